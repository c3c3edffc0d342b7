package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
	"github.com/shelfrank/shelfrank/internal/testenv/naive"
)

// export is a file that has been imported and not undone.
type export struct {
	path string
	// orders are the same in every file but for their quantities, so the last file's count. All files' loose rows do.
	orders, loose []naive.Event
}

// importedEvents returns what counts by the exports that stand.
func (n *tenant) importedEvents() (events []naive.Event) {
	for i, e := range n.exports {
		events = append(events, e.loose...)
		if i == len(n.exports)-1 {
			events = append(events, e.orders...)
		}
	}
	return events
}

// importOrUndo imports an export that edits the one before it, or undoes any that stands.
func (u *user) importOrUndo(turn int) {
	if len(u.exports) > 0 && u.IntN(3) == 0 {
		at := u.IntN(len(u.exports))
		u.undo(u.exports[at].path)
		u.exports = slices.Delete(u.exports, at, at+1)
		return
	}
	e := export{path: filepath.Join(u.t.TempDir(), "export.csv")}
	text := "order,sku,qty,price,date,status\n"
	row := func(order string, product int, at time.Time, status string) naive.Event {
		quantity := 1 + u.Int64N(9)
		text += fmt.Sprintf("%s,%s,%d,%d,%s,%s\n", order, u.product(product), quantity, u.price, at.Format(time.RFC3339Nano), status)
		return naive.Event{Type: "ORDER", Product: u.product(product), At: at, Quantity: quantity, Amount: quantity * u.price}
	}
	for i := range 20 {
		e.orders = append(e.orders, row(fmt.Sprint("file-", i%5), i, u.daysAgo(i%5%days), "paid"))
		// These count for nothing, but lock the orders that states are being sent for.
		row(fmt.Sprint(u.IntN(syncedOrders)), i, u.began, "failed")
	}
	e.loose = append(e.loose, row("", u.IntN(products), u.daysAgo(1).Add(time.Duration(turn+1)*time.Microsecond), "paid"))
	Must(u.t, os.WriteFile(e.path, []byte(text), 0o600))
	u.persistCommand("import", "--shop", u.slug, e.path)
	u.exports = append(u.exports, e)
}

// undo takes back every import of a file. There are several if an answer was lost.
func (u *user) undo(path string) {
	for !u.t.Failed() {
		listed := strings.Split(u.persistCommand("import", "list", "--shop", u.slug), "\n")
		at := slices.IndexFunc(listed, func(line string) bool { return strings.Contains(line, path) && !strings.Contains(line, " undone ") })
		if at < 0 {
			return
		}
		u.tryCommand("import", "undo", "--shop", u.slug, strings.Fields(listed[at])[0])
	}
}

func (u *user) persistCommand(args ...string) (output string) {
	for done := false; !done && !u.t.Failed(); {
		output, done = u.tryCommand(args...)
	}
	return output
}

// tryCommand runs a command, which may fail only during an outage.
func (u *user) tryCommand(args ...string) (output string, ok bool) {
	began := time.Now()
	out, err := u.command(args...).CombinedOutput()
	if err != nil {
		u.failures.Add(1)
		if !u.outages.explain(u.servers[0], began) && !u.outages.explain(u.servers[1], began) {
			u.t.Errorf("shelfrank %s failed with no outage to explain it: %v\n%s", strings.Join(args, " "), err, out)
		}
		time.Sleep(200 * time.Millisecond)
	}
	return string(out), err == nil
}
