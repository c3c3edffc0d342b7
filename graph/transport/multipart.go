package transport

import (
	"errors"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"
)

const (
	// maxMultipart is a 50 MiB image, with room for the form around it.
	maxMultipart = 51 << 20
	// uploadMemory is how much of a request's files stays in memory; the rest goes to disk.
	uploadMemory = 1 << 20
	// uploadTime takes the place of the server's timeouts. It allows 50 MiB at 250 kbit/s.
	uploadTime = 30 * time.Minute
	// answerTime follows it, for storing the files and answering.
	answerTime = 10 * time.Minute
)

var errUploadTooLarge = refuse(http.StatusRequestEntityTooLarge, "the upload is over the limit of 50 MiB")

// uploads are the files of a request in the GraphQL multipart form.
type uploads struct {
	form   *multipart.Form
	opened []multipart.File
}

func readMultipart(w http.ResponseWriter, r *http.Request) (*Request, error) {
	if r.ContentLength > maxMultipart {
		return nil, errUploadTooLarge
	}
	// Only a writer with no deadlines fails to move them.
	connection := http.NewResponseController(w)
	_ = connection.SetReadDeadline(time.Now().Add(uploadTime))
	_ = connection.SetWriteDeadline(time.Now().Add(uploadTime + answerTime))
	r.Body = http.MaxBytesReader(w, r.Body, maxMultipart)
	err := r.ParseMultipartForm(uploadMemory)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, errUploadTooLarge
	} else if err != nil {
		return nil, refuse(http.StatusBadRequest, "the multipart form could not be read: %v", err)
	}
	req := &Request{Method: r.Method, Raw: []byte(r.PostFormValue("operations")), uploads: &uploads{form: r.MultipartForm}}
	if len(req.Raw) == 0 || len(r.MultipartForm.Value["map"]) == 0 {
		req.Close()
		return nil, refuse(http.StatusBadRequest, "a multipart request needs the parts operations and map")
	} else if len(req.Raw) > MaxBody {
		req.Close()
		return nil, errBodyTooLarge
	}
	return req, nil
}

// addTo puts each file at the variables that the form's map names.
func (u *uploads) addTo(params *graphql.RawParams) (err error) {
	var places map[string][]string
	if err := decode("map", []byte(u.form.Value["map"][0]), &places); err != nil {
		return err
	}
	defer func() {
		// AddUpload asserts the types along a path instead of checking them.
		if recover() != nil {
			err = refuse(http.StatusBadRequest, "map names a place that the variables do not have")
		}
	}()
	for name, paths := range places {
		headers := u.form.File[name]
		if len(headers) != 1 || len(paths) != 1 {
			return refuse(http.StatusBadRequest, "map must give %.40q one file and one variable", name)
		}
		file, err := headers[0].Open()
		if err != nil {
			return err
		}
		u.opened = append(u.opened, file)
		upload := graphql.Upload{File: file, Filename: headers[0].Filename, Size: headers[0].Size, ContentType: headers[0].Header.Get("Content-Type")}
		if err := params.AddUpload(upload, name, paths[0]); err != nil {
			return refuse(http.StatusBadRequest, "%s", err.Message)
		}
	}
	return nil
}

func (u *uploads) close() {
	for _, file := range u.opened {
		_ = file.Close()
	}
	_ = u.form.RemoveAll()
}
