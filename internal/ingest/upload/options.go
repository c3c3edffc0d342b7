package upload

import (
	"errors"
	"io"
	"slices"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// Options are what the admin says about the files. They are stored as JSON, so their fields keep their names.
type Options struct {
	Answers             []*Answer
	SkipBadRows         bool
	Source, URLTemplate string
}

// Answer is a choice that applies to some files. If two answers set the same option for a file, the later one wins.
type Answer struct {
	ask.Choice
	// Files holds their indexes, and is nil for all.
	Files []int
}

// request returns the import of the job's files, which open gives by their index.
func (j *Job) request(open func(file int) io.Reader) importer.Request {
	o := j.Options
	req := importer.Request{
		Options:     record.Options{Source: o.Source, URLTemplate: o.URLTemplate, MaxProducts: maxProducts},
		SkipBadRows: o.SkipBadRows, Actor: j.Actor, Inputs: make([]record.Input, len(j.Files)),
	}
	for i, f := range j.Files {
		in := &req.Inputs[i]
		in.Path = f.Name
		in.Size = f.Size
		in.Stream = open(i)
		for _, a := range o.Answers {
			if a.Files == nil || slices.Contains(a.Files, i) {
				in.Answers = append(in.Answers, a.Choice)
			}
		}
	}
	return req
}

// checkOptions refuses what the importer would, before any file is read.
func (s *Service) checkOptions(sh *shop.Shop, j *Job) error {
	o := &j.Options
	if len(o.Answers) > maxAnswers {
		return fault.New(fault.LimitExceeded, "answers", "answers has %d items; the limit is %d", len(o.Answers), maxAnswers)
	}
	var errs [2]error
	o.Source, errs[0] = field.Text("source", o.Source, field.MaxID)
	o.URLTemplate, errs[1] = field.Text("urlTemplate", o.URLTemplate, field.MaxLink)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	for i, a := range o.Answers {
		if len(a.Label)+len(a.Value) > field.MaxLink {
			return fault.New(fault.LimitExceeded, "answers", "an answer's label and value are over the limit of %d bytes", field.MaxLink).At(i)
		}
		if len(a.Files) > len(j.Files) || slices.ContainsFunc(a.Files, func(file int) bool { return file < 0 || file >= len(j.Files) }) {
			return fault.New(fault.Invalid, "answers", "an answer's files must be from 0 to %d, each once", len(j.Files)-1).At(i)
		}
	}
	req := j.request(func(int) io.Reader { return nil })
	if _, err := record.NewReader(sh, s.Now(), req.Options, []record.Input{{}}); err != nil {
		return fault.New(fault.Invalid, "urlTemplate", "%v", err)
	}
	if _, err := record.NewReader(sh, s.Now(), req.Options, req.Inputs); err != nil {
		return fault.New(fault.Invalid, "answers", "%v", err)
	}
	return nil
}
