package upload

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/shelfrank/shelfrank/internal/platform/blobstore"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// A job's files are under the shop's own prefix, which is deleted with the shop.
func jobPrefix(sh *shop.Shop, jobID int64) string {
	return fmt.Sprintf("%s/imports/%d/", sh.UID, jobID)
}

func fileKey(sh *shop.Shop, jobID int64, file int) string {
	return fmt.Sprint(jobPrefix(sh, jobID), file)
}

// keptFiles reads a job's files from the blob store. A failure of the store cancels ctx. Otherwise the importer would
// refuse that one file as unreadable, and go on to the next.
type keptFiles struct {
	ctx  context.Context // A reader cannot be given one.
	stop context.CancelCauseFunc
	open func(file int) (blobstore.Blob, error)
	// blob is the file that is being read. The importer copies each whole before it turns to another.
	blob blobstore.Blob
}

func (s *Service) openFiles(ctx context.Context, sh *shop.Shop, j *Job) *keptFiles {
	k := &keptFiles{}
	k.ctx, k.stop = context.WithCancelCause(ctx)
	k.open = func(file int) (blobstore.Blob, error) { return s.Blobs.Open(k.ctx, fileKey(sh, j.ID, file)) }
	return k
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// reader returns a file, which is not opened until it is read.
func (k *keptFiles) reader(file int) io.Reader {
	opened := false
	return readerFunc(func(p []byte) (n int, err error) {
		if !opened {
			k.closeBlob()
			k.blob, err = k.open(file)
			opened = err == nil
		}
		if err == nil {
			n, err = k.blob.Read(p)
		}
		if err != nil && (!opened || !errors.Is(err, io.EOF)) {
			k.stop(err)
		}
		return n, err
	})
}

// err returns why the reading was stopped, if it was.
func (k *keptFiles) err() error {
	if blobstore.Missing(context.Cause(k.ctx)) {
		return fault.New(fault.NotFound, "", "The files are no longer in the server's storage, which all its instances must share. Upload them again.")
	}
	return context.Cause(k.ctx)
}

func (k *keptFiles) closeBlob() {
	if k.blob != nil {
		_ = k.blob.Close()
	}
}

func (k *keptFiles) close() {
	k.closeBlob()
	k.stop(nil)
}
