package transport

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"
)

const (
	// formRoom is what a form may hold besides its files.
	formRoom = 1 << 20
	// uploadMemory sends every file to disk. The library allows a form's other parts, which stay in
	// memory for as long as the upload takes, 10 MiB more than this.
	uploadMemory = formRoom - 10<<20
	// slowestUpload, in bytes a second, takes the place of the server's timeouts. It gives 50 MiB half an hour.
	slowestUpload = 29_000
	// answerTime follows the upload, for storing the files and answering.
	answerTime = 10 * time.Minute
)

// uploads are the files of a request in the GraphQL multipart form. gqlgen's transport for it would
// refuse parts in another order, take operations of any size, and panic at a wrong path in the map.
type uploads struct {
	form   *multipart.Form
	opened []multipart.File
}

func readMultipart(w http.ResponseWriter, r *http.Request, req *Request, limit int64) error {
	errTooLarge := refuse(http.StatusRequestEntityTooLarge, "the upload is over the limit of %d MiB", limit>>20)
	if r.ContentLength > limit+formRoom {
		return errTooLarge
	}
	// Only a writer with no deadlines fails to move them.
	connection, deadline := http.NewResponseController(w), time.Now().Add(time.Duration(limit/slowestUpload)*time.Second)
	_ = connection.SetReadDeadline(deadline)
	_ = connection.SetWriteDeadline(deadline.Add(answerTime))
	r.Body = http.MaxBytesReader(w, r.Body, limit+formRoom)
	err := r.ParseMultipartForm(uploadMemory)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return errTooLarge
	} else if errors.Is(err, multipart.ErrMessageTooLarge) {
		return refuse(http.StatusRequestEntityTooLarge, "the form is over the limit of 1,000 parts, or of 1 MiB besides its files")
	} else if err != nil {
		return refuse(http.StatusBadRequest, "the multipart form could not be read: %v", err)
	}
	// net/http notices that a client has left only once the body has been read to its end.
	_, _ = io.Copy(io.Discard, r.Body)
	req.Raw = []byte(r.PostFormValue("operations"))
	req.uploads = &uploads{form: r.MultipartForm}
	if len(req.Raw) == 0 || len(r.MultipartForm.Value["map"]) == 0 {
		return refuse(http.StatusBadRequest, "a multipart request needs the parts operations and map")
	}
	return nil
}

// addFiles puts each of the request's files at the variables that the form's map names.
func (r *Request) addFiles(params *graphql.RawParams) (err error) {
	u := r.uploads
	if u == nil {
		return nil
	}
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
		if len(headers) != 1 || len(paths) == 0 {
			return refuse(http.StatusBadRequest, "map must give %.40q one file and at least one variable", name)
		}
		file, err := headers[0].Open()
		if err != nil {
			return err
		}
		u.opened = append(u.opened, file)
		upload := graphql.Upload{File: file, Filename: headers[0].Filename, Size: headers[0].Size, ContentType: headers[0].Header.Get("Content-Type")}
		for _, path := range paths {
			if err := params.AddUpload(upload, name, path); err != nil {
				return refuse(http.StatusBadRequest, "%s", err.Message)
			}
		}
	}
	return nil
}

// Content returns a new reader of a whole upload. Resolvers read through it, since one file may
// fill several variables, and one variable several arguments.
func Content(upload graphql.Upload) *io.SectionReader {
	return io.NewSectionReader(upload.File.(io.ReaderAt), 0, upload.Size)
}

func (u *uploads) close() {
	for _, file := range u.opened {
		_ = file.Close()
	}
	_ = u.form.RemoveAll()
}
