package ledger

import (
	"slices"

	"github.com/jackc/pgx/v5/pgtype"
)

// Part says how a Row comes of a file's row.
type Part uint8

// The parts. A file's row has one Main part, unless it counts for nothing.
const (
	Main Part = iota
	// Opposite is the amount of a row whose quantity has the other sign.
	Opposite
	// Reversal cancels the Main part, because of the row's status.
	Reversal
	// Withdrawal is a Reversal that holds only if an earlier file stored the line as a sale.
	Withdrawal
	// Unsold is a line that sells nothing. It is not stored, but replaces an earlier file's lines.
	Unsold
)

// Row is an entry as a file has it. The writer sets its Repeat, Import and ByStatus.
type Row struct {
	Entry
	Part Part
	// Identified is set if the digest is of an event ID, and not of the row's values.
	Identified bool
	// Withdraws is the digest of the sale that a Withdrawal would cancel.
	Withdraws Digest
	// Former, unless it is zero, is the digest that an earlier release gave the same row.
	Former Digest
	// Whole says that the file has all the lines of the row's order.
	Whole bool

	// taken is set if the event ID has been seen before, or the ledger has the row by its former digest.
	taken bool
}

// File is a file's rows, or those of them that one transaction stores. All the rows of an order,
// and all rows with one digest, must come together.
type File struct {
	Rows []Row
	// Newest says that the file's lines replace earlier files' whatever they are. Without it they do
	// so only where the file has a line never seen before, as suits one that comes again or lacks rows.
	Newest bool
	// Erased holds what Erase has told the file's task while its rows waited.
	Erased []pgtype.UUID
}

// Outcome counts what became of files' rows.
type Outcome struct {
	// Added counts the new entries, of which a cancelled line is two, and Duplicates the rows that were known.
	Added, Duplicates int64
	// Edited counts the products of orders whose earlier lines were replaced or removed.
	Edited int64
	// KnownRefunds counts the duplicates that a status or a live event had taken off.
	KnownRefunds int64
	// Withdrawn counts the earlier sales that have since failed.
	Withdrawn int64
	// Trimmed counts the cancelled lines of which refunds had taken off some or all.
	Trimmed int64
	// Markets counts the stored entries that had no market, and were given that of their row.
	Markets int64
}

// Add adds another outcome's counts.
func (o *Outcome) Add(more Outcome) {
	o.Added, o.Duplicates, o.Edited = o.Added+more.Added, o.Duplicates+more.Duplicates, o.Edited+more.Edited
	o.KnownRefunds, o.Withdrawn, o.Trimmed = o.KnownRefunds+more.KnownRefunds, o.Withdrawn+more.Withdrawn, o.Trimmed+more.Trimmed
	o.Markets += more.Markets
}

func (o *Outcome) duplicate(r *Row) {
	if r.Part == Main {
		o.Duplicates++
	}
}

// filing is the storing of one file.
type filing struct {
	*File
	*Outcome
	importID int64
	// sameSource holds the imports whose lines this file may replace.
	sameSource map[int64]bool
	// unsold holds the lines that an export had as failed before any had them as sales. A sale is then
	// the later word, as when a payment is retried, and the old export must not cancel it.
	unsold map[Digest]bool
	// repeats counts the file's rows by digest.
	repeats map[Digest]int32
}

// number gives a row its key.
func (f *filing) number(r *Row) {
	if !r.Identified {
		f.repeats[r.Digest]++
		r.Repeat = f.repeats[r.Digest]
	}
}

// file adds a file's rows of this order.
func (b *Book) file(f *filing, rows []*Row) {
	if b.State != nil {
		b.cancelState(f, rows)
		return
	}
	shareMarket(rows)
	b.Entries = slices.Grow(b.Entries, len(rows))
	own := make([]*Row, 0, len(rows))
	for _, r := range rows {
		if len(b.Entries)+len(b.Aside) > 0 {
			r.Member = b.unlessErased(r.Member)
		}
		if r.Part < Reversal {
			f.number(r)
			own = append(own, r)
		}
	}
	reversals, failed := b.reversals(f, rows)
	revived := b.edit(f, rows, failed)

	known := b.keys()
	for _, a := range b.Aside {
		known[a.Key] = known[a.Key] || a.ReplacedBy == 0 || !f.Newest
	}
	for _, r := range own {
		switch refund := r.Type == Cancel && r.Part == Main; {
		case r.taken || known[r.Key] || r.Type == Order && !b.imported:
			f.duplicate(r)
		case refund && b.balance().cancelled(&r.Entry):
			f.Duplicates, f.KnownRefunds = f.Duplicates+1, f.KnownRefunds+1
		case refund && b.balance().countedFromOther(&r.Entry):
			f.Duplicates, f.KnownRefunds = f.Duplicates+1, f.KnownRefunds+1
			b.setAside(Aside{Entry: r.Entry})
		default:
			if b.add(r.Entry); revived[r.Key] {
				f.duplicate(r)
			} else {
				f.Added++
			}
			if r.Identified {
				known[r.Key] = true
			}
		}
	}
	b.reverse(f, reversals, known)
	b.reconsiderRefunds()
	b.fillMarkets(f, rows)
}
