package upload

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/ingest/importer"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/record"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// These keep a report small, whatever the files hold.
const (
	maxQuestions = 30
	// maxDetailed is how many files have their sheets, and their bad rows, described.
	maxDetailed = 30
	maxSheets   = 20
	maxColumns  = 200
)

// describe makes the report that of an import or of its preview.
func (r *Report) describe(sh *shop.Shop, s *importer.Summary, stored bool) {
	r.Questions = nil
	r.Summary = SummaryOf(sh, s, stored)
	withSheets, withBadRows := 0, 0
	for i, read := range s.Files {
		f := &File{Name: read.Path, Size: r.Files[i].Size, Format: unlessBlank(read.Format), Refused: read.Err != nil, Rows: read.Rows, BadRows: read.Bad}
		r.Files[i] = f
		r.explain(i, read.Err)
		if read.Bad > 0 && withBadRows < maxDetailed {
			withBadRows++
			for _, bad := range read.BadRows {
				bad.Remedy = nil
				f.Problems = append(f.Problems, bad.Error())
			}
		}
		r.offer(i, read)

		sheets := sheetsOf(read.Sheets)
		if like := slices.IndexFunc(r.Files[:i], func(f *File) bool { return sheets != nil && reflect.DeepEqual(f.Sheets, sheets) }); like >= 0 {
			f.ReadLike = &like
		} else if sheets != nil && withSheets < maxDetailed {
			f.Sheets = sheets
			withSheets = withSheets + 1
			for _, table := range read.Samples {
				f.Samples = append(f.Samples, &Sample{Headings: table[0], Rows: table[1:]})
			}
		}
	}
	// Required questions come first, since a file cannot be stored until they are answered.
	optional := slices.DeleteFunc(slices.Clone(r.Questions), func(q *Question) bool { return q.Required })
	all := append(slices.DeleteFunc(r.Questions, func(q *Question) bool { return !q.Required }), optional...)
	r.Questions = all[:min(len(all), maxQuestions)]
}

// explain turns each cause of a file's refusal into a question, or else into a problem.
func (r *Report) explain(file int, refusal error) {
	if joined, ok := refusal.(interface{ Unwrap() []error }); ok {
		for _, cause := range joined.Unwrap() {
			r.explain(file, cause)
		}
	} else if q, ok := errors.AsType[*ask.Question](refusal); ok && len(q.Choices) > 0 {
		// The question's own error ends with a hint about flags. This drops the hint, and keeps the prefix that says
		// where in the file the question arose.
		r.ask(file, strings.TrimSuffix(refusal.Error(), q.Error())+q.Text, true, q.Choices)
	} else if refusal != nil && !errors.Is(refusal, importer.ErrBadRows) {
		r.Files[file].Problems = append(r.Files[file].Problems, refusal.Error())
	}
}

// offer adds a file's optional questions: those that need no answer for it to be stored.
func (r *Report) offer(file int, read *importer.File) {
	for _, bad := range read.BadRows {
		if remedy := bad.Remedy; remedy != nil {
			bad.Remedy = nil
			r.ask(file, bad.Error(), false, []ask.Choice{*remedy})
		}
	}
	for _, t := range slices.Concat(read.UnknownTypes, read.Notices) {
		if t.Question != nil {
			r.ask(file, t.Question.Text, false, t.Question.Choices)
		}
	}
}

// ask adds a question, or adds the file to one that has the same choices.
func (r *Report) ask(file int, text string, required bool, choices []ask.Choice) {
	at := slices.IndexFunc(r.Questions, func(q *Question) bool { return slices.Equal(q.Choices, choices) })
	if at < 0 && !required && len(r.Questions) >= maxQuestions {
		return
	} else if at < 0 {
		at = len(r.Questions)
		r.Questions = append(r.Questions, &Question{Text: text, Choices: choices})
	}
	q := r.Questions[at]
	q.Required = q.Required || required
	if !slices.Contains(q.Files, file) {
		q.Files = append(q.Files, file)
	}
}

func sheetsOf(read []record.Sheet) (sheets []*Sheet) {
	for _, s := range read[:min(len(read), maxSheets)] {
		l := s.Layout
		sheet := &Sheet{Name: unlessBlank(s.Name), ReadAs: cmp.Or(l.Profile.Name, string(l.Kind))}
		for i := range min(l.Width(), maxColumns) {
			sheet.Columns = append(sheet.Columns, fmt.Sprintf("%.200s", l.Label(i)))
		}
		for role := range column.Roles {
			described := &Role{Name: role.String()}
			if l.Has(role) {
				described.Source = new(fmt.Sprintf("%.400s", l.Describe(role)))
			}
			if l.Has(role) && l.Index[role] < len(sheet.Columns) {
				described.Position = new(l.Index[role] + 1)
			}
			if l.Has(role) || l.Applies(role) {
				sheet.Roles = append(sheet.Roles, described)
			}
		}
		sheets = append(sheets, sheet)
	}
	return sheets
}

// SummaryOf describes an import or, unless it is stored, its preview.
func SummaryOf(sh *shop.Shop, s *importer.Summary, stored bool) *Summary {
	out := &Summary{
		Files: len(s.Files) - s.Refused, Products: s.Products(), Rows: s.Rows, SkippedRows: s.Skipped,
		Units: s.Totals.Units, Revenue: sh.Currency.Format(s.Totals.Revenue),
	}
	if days := s.Totals.Days; days != nil {
		out.FirstDay, out.LastDay = &days.First, &days.Last
	}
	for _, typ := range ledger.Types {
		if n := s.Totals.Events[typ]; n > 0 {
			out.Events = append(out.Events, &Count{typ, n})
		}
	}
	for _, t := range s.Statuses {
		out.Statuses = append(out.Statuses, &Status{Value: t.Value, Rows: t.Rows, Amount: sh.Currency.Format(t.Amount), CountedAs: t.Effect.Outcome()})
	}
	for _, t := range s.UnknownTypes {
		out.Notices = append(out.Notices, &Notice{fmt.Sprintf("left out for the unknown event type %.60q", t.Value), t.Rows})
	}
	for _, t := range s.Notices {
		if t.Question == nil {
			out.Notices = append(out.Notices, &Notice{t.Value, t.Rows})
		} else if stored {
			out.Notices = append(out.Notices, &Notice{t.Question.Text, t.Rows})
		}
	}
	if stored {
		out.Stored = &Stored{Added: s.Added, Duplicates: s.Duplicates, Edits: s.Edited, MarketsFilled: s.Markets, CatalogChanges: s.Changed}
		for _, lines := range s.Unmatched {
			out.Stored.UnmatchedLines += lines
		}
		ids := slices.SortedFunc(maps.Keys(s.Unmatched), func(a, b string) int {
			return cmp.Or(cmp.Compare(s.Unmatched[b], s.Unmatched[a]), cmp.Compare(a, b))
		})
		out.Stored.UnmatchedIDs = ids[:min(len(ids), 3)]
	}
	return out
}

func unlessBlank(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}
