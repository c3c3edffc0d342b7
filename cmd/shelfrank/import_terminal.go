package main

import (
	"context"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

// importBar draws progress on standard error.
type importBar struct{ bar *progressbar.ProgressBar }

func (b *importBar) show(done, total int64) {
	if b.bar == nil {
		if total == 0 {
			total = -1 // A stream has no size, and gets a spinner.
		}
		b.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("Importing"),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetPredictTime(true))
	}
	// A large file is read long before it is stored, and a full bar would look stuck.
	if done == total {
		b.bar.Describe("Storing")
	}
	_ = b.bar.Set64(done)
}

func (b *importBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}

// interruptible ends a read of standard input when the context does, which closing it would not.
type interruptible struct {
	ctx  context.Context // Read cannot take one.
	r    io.Reader
	pipe *io.PipeReader
}

func (i *interruptible) Read(p []byte) (int, error) {
	if i.pipe == nil {
		var w *io.PipeWriter
		i.pipe, w = io.Pipe()
		context.AfterFunc(i.ctx, func() { w.CloseWithError(i.ctx.Err()) })
		go func() {
			_, err := io.Copy(w, i.r)
			w.CloseWithError(err)
		}()
	}
	return i.pipe.Read(p)
}
