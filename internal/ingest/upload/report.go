package upload

import (
	"github.com/shelfrank/shelfrank/internal/ingest/importer/ask"
	"github.com/shelfrank/shelfrank/internal/platform/calendar"
	"github.com/shelfrank/shelfrank/internal/store/bulk"
	"github.com/shelfrank/shelfrank/internal/store/ledger"
)

// Report is what a job has found, as the API's schema describes it. It is stored as JSON, so its
// fields, and those of its parts, keep their names.
type Report struct {
	Files     []*File
	Questions []*Question
	// Summary is nil until the files have been read.
	Summary *Summary
	Undone  *bulk.Undone
}

// File is how one file is understood.
type File struct {
	Name   string
	Size   int64
	Format *string
	// Refused is set if nothing of the file can be stored. Problems or a question says why.
	Refused       bool
	Rows, BadRows int
	Problems      []string
	// ReadLike is the index of an earlier file with the same columns. Sheets and Samples are then empty.
	ReadLike *int
	Sheets   []*Sheet
	Samples  []*Sample
}

// Sheet gives the roles of a table's columns.
type Sheet struct {
	Name    *string
	ReadAs  string
	Columns []string
	Roles   []*Role
}

// Role is something that a column of the sheet may mean.
type Role struct {
	Name string
	// Source says where its values come from, and Position which of the sheet's own columns has it, from 1.
	Source   *string
	Position *int
}

// Sample is a table of a file's first rows, as they are understood.
type Sample struct {
	Headings []string
	Rows     [][]string
}

// Question is a choice for the admin, which is the same for some files.
type Question struct {
	Text string
	// Required is set if the files cannot be stored as they are read now.
	Required bool
	Choices  []ask.Choice
	Files    []int
}

// Summary sums the files that are not refused.
type Summary struct {
	Files, Products   int
	Rows, SkippedRows int64
	Events            []*Count
	FirstDay, LastDay *calendar.Date
	Units             int64
	Revenue           string
	Statuses          []*Status
	Notices           []*Notice
	// Stored is nil until the files are stored.
	Stored *Stored
}

// Count is how many events have a type.
type Count struct {
	Type  ledger.Type
	Count int64
}

// Status sums the rows that have one order status, such as "paid".
type Status struct {
	Value, Amount, CountedAs string
	Rows                     int
}

// Notice is a sentence about so many rows, or about a file if Rows is 0.
type Notice struct {
	Text string
	Rows int
}

// Stored is what storing the files changed.
type Stored struct {
	Added, Duplicates, Edits, MarketsFilled, UnmatchedLines int64
	CatalogChanges                                          int
	// UnmatchedIDs are the three products with the most unmatched lines.
	UnmatchedIDs []string
}

// forgetRows removes the sample rows from the report when the files are deleted, since they may hold customers'
// details. The causes of bad rows stay, for the admin to correct the file. With all set, only the files' names and
// sizes stay.
func (r *Report) forgetRows(all bool) {
	for i, f := range r.Files {
		f.Samples = nil
		if all {
			r.Files[i] = &File{Name: f.Name, Size: f.Size}
		}
	}
	if all {
		r.Questions, r.Summary = nil, nil
	}
}
