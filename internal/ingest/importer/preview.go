package importer

import (
	"context"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/bulk"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Preview reads the files as Import would, and asks the same questions. It stores nothing, and cannot tell duplicates.
func (s *Service) Preview(ctx context.Context, sh *shop.Shop, req Request) (*Summary, error) {
	reader, err := record.NewReader(sh, s.now(), req.Options, req.inputs())
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	w, err := s.Begin(ctx, sh, bulk.Options{Source: req.Source})
	if err != nil {
		return nil, err
	}
	defer w.Drop(ctx)
	mayDispute, err := w.MayDispute(ctx)
	if err != nil {
		return nil, err
	}
	summary := newSummary()
	progress := req.progress(reader)
	var begun int64
	for i, in := range reader.Inputs() {
		p := preview{writer: w, keepsOrders: mayDispute}
		f := readFile(ctx, reader, i, req, record.Sink{
			Progress: func(offset int64) { progress(begun + min(offset, in.Size)) },
			Event:    func(e *record.Event) error { return p.see(ctx, e) },
		})
		if err := p.end(ctx, f); err != nil {
			return nil, err
		}
		f.Samples = samples(sh, p.first, f.Products)
		summary.add(f)
		begun += in.Size
		progress(begun)
	}
	return summary, nil
}

// preview is the reading of one file.
type preview struct {
	writer *bulk.Writer
	first  []record.Event
	// keepsOrders is set if the rows are needed, to compare their orders with earlier imports'.
	keepsOrders bool
	rows        []ledger.Row
	// err is the writer's, and so no fault of the file.
	err error
}

func (p *preview) see(ctx context.Context, e *record.Event) error {
	if len(p.first) < sampleSize && e.Part < ledger.Failed {
		p.first = append(p.first, *e)
	}
	if p.keepsOrders {
		p.rows = append(p.rows, e.Row)
	}
	if len(p.rows) >= p.writer.StepSize {
		p.err = p.writer.Stage(ctx, p.rows)
		p.rows = p.rows[:0]
	}
	return p.err
}

func (p *preview) end(ctx context.Context, f *File) error {
	if p.err != nil {
		return p.err
	}
	if f.Err != nil || !p.keepsOrders {
		p.writer.Drop(ctx)
		return ctx.Err()
	}
	dispute, err := p.writer.Rehearse(ctx, f.forWriter(p.rows))
	f.refuse(dispute)
	return err
}
