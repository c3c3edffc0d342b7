package record

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/shelfrank/shelfrank/internal/ingest/activity"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
)

// A file's questions are all asked at once. So reading goes on after one, and gives no more events.

// ask adds a question, unless it is nil.
func (f *File) ask(question error) {
	if question != nil {
		f.questions = append(f.questions, question)
	}
}

// askAhead adds to a refusal that is a question about the columns those that the values will raise once it is answered.
func (f *File) askAhead(ctx context.Context, sheets []*sheet, refusal error) error {
	if _, isQuestion := errors.AsType[*ask.Question](refusal); !isQuestion {
		return refusal
	}
	f.sheets = slices.DeleteFunc(sheets, func(s *sheet) bool { return len(s.head) == 0 || s.layout.Orders != nil && s.orders == nil })
	for _, s := range f.sheets {
		if s.layout.Kind != column.OrderTable && s.layout.Kind != column.Catalog {
			s.probe(ctx)
		}
	}
	f.ask(f.checkWords())
	return errors.Join(refusal, errors.Join(f.questions...))
}

// probe reads each cell that has a role on its own, since the row as a whole cannot be read yet.
func (s *sheet) probe(ctx context.Context) {
	a := &activityRows{sheet: s}
	for r, err := range s.rows(ctx) {
		if err != nil {
			return
		}
		if r.isTotal() || !r.checkShape() {
			continue
		}
		s.file.Rows++
		look := func() *row { return new(*r) }
		typ := activity.Order
		if s.layout.Has(column.Type) {
			typ = a.eventType(look())
		}
		if r.has(column.Time) {
			look().instant(column.Time, look().timeText(column.Time))
		}
		if typ != activity.Order && typ != activity.Cancel {
			continue
		} else if typ == activity.Order {
			s.file.sales++
		}
		for _, role := range decimalMarks.roles {
			if r.has(role) {
				look().decimal(r.index(role))
			}
		}
		a.event.Order = look().id(column.Order)
		a.event.Product = look().id(column.Product)
		a.figures(look())
		a.state.read(look(), a.event.Order)
		a.state.count(&s.file.Contents, 0)
	}
	s.file.ask(a.totals.verdict(s))
}

// within says of each of the errors that err joins where it arose.
func within(place string, err error) error {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return fmt.Errorf("%s%w", place, err)
	}
	var placed []error
	for _, cause := range joined.Unwrap() {
		placed = append(placed, within(place, cause))
	}
	return errors.Join(placed...)
}
