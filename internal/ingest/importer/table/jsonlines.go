package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// ListSeparator joins the items of a JSON array into one cell.
const ListSeparator = "|"

const (
	maxKeys = 1000
	// maxKeyBytes cuts a key, with those of the objects around it. No column that has a role is near so long.
	maxKeyBytes = 1000
	// maxNesting is how deep objects are opened into columns, such as product.brand.id.
	maxNesting = 3
)

// itemsKey matches the keys under which an order or an event lists its products.
var itemsKey = regexp.MustCompile(`(?i)(^|\.)((line_?|order_?)?items|products|(order_?)?lines)$`)

type jsonLines struct {
	text
	keys    []string
	columns map[string]int
	// list is the key of the items, if a line has any.
	list string
}

// openJSONLines reads the whole file for its keys, since one such as "amount" may first appear on the last line.
func openJSONLines(t text) (*File, error) {
	j, items := &jsonLines{text: t, columns: map[string]int{}}, &jsonLines{columns: map[string]int{}}
	l := t.lines()
	for line, ok := l.next(); ok; line, ok = l.next() {
		object, _ := parseObject(line)
		eachValue(object, "", 1, func(key string, v gjson.Result) {
			j.add(key, v)
			if j.list == "" && v.IsArray() && itemsKey.MatchString(key) && v.Get("0").IsObject() {
				j.list = strings.Clone(key)
			}
			if key == j.list && key != "" {
				for item := range itemsOf(v) {
					eachValue(item, "", 1, items.add)
				}
			}
		})
		if len(j.keys) > maxKeys {
			return nil, fmt.Errorf("by line %d the file has more than the limit of %d different keys", l.number, maxKeys)
		}
	}
	if l.err != nil {
		return nil, l.err
	}
	if len(j.keys) == 0 {
		return nil, errors.New("no line is a whole JSON object, and JSON Lines has one on each line: convert the file with jq -c")
	}
	sheet := j.sheet(false)
	if j.list != "" && len(items.keys) <= maxKeys {
		for _, key := range items.keys {
			j.add(key, gjson.Result{})
		}
		sheet.Items = new(j.sheet(true))
	}
	return &File{Format: "JSON Lines", Sheets: []Sheet{sheet}}, nil
}

func (j *jsonLines) add(key string, _ gjson.Result) {
	if _, ok := j.columns[key]; !ok && len(j.keys) <= 2*maxKeys {
		key = strings.Clone(key)
		j.columns[key], j.keys = len(j.keys), append(j.keys, key)
	}
}

func parseObject(line string) (gjson.Result, error) {
	line = strings.TrimSpace(line)
	if !strings.HasPrefix(line, "{") || !json.Valid([]byte(line)) {
		return gjson.Result{}, errors.New("the line is not one whole JSON object")
	}
	return gjson.Parse(line), nil
}

// sheet has a row for each line, or for each of a line's items. An item's value wins over its line's.
func (j *jsonLines) sheet(byItem bool) Sheet {
	keys := j.keys
	return Sheet{Keyed: true, Ragged: true, Rows: func(yield func(*Row, error) bool) {
		l, more := j.lines(), yield(&Row{Cells: keys}, nil)
		own, row := newRow(len(keys)), newRow(len(keys))
		for line, ok := l.next(); ok && more; line, ok = l.next() {
			if strings.TrimSpace(line) == "" {
				continue
			}
			object, err := parseObject(line)
			row.Line, row.Offset, row.Err = l.number, l.pass.offset(), err
			clear(own.Cells)
			clear(own.types)
			items := j.fill(own, object, byItem)
			emit := func(item gjson.Result) {
				copy(row.Cells, own.Cells)
				copy(row.types, own.types)
				j.fill(row, item, false)
				more = more && yield(row, nil)
			}
			hasItems := false
			for item := range itemsOf(items) {
				hasItems = true
				emit(item)
			}
			if !hasItems {
				emit(gjson.Result{})
			}
		}
		if more && l.err != nil {
			yield(nil, l.err)
		}
	}}
}

func newRow(width int) *Row {
	return &Row{Cells: make([]string, width), types: make([]CellType, width)}
}

// fill puts an object's values into a row. If byItem is set, it returns the items instead of joining them.
func (j *jsonLines) fill(row *Row, object gjson.Result, byItem bool) (items gjson.Result) {
	eachValue(object, "", 1, func(key string, v gjson.Result) {
		if column, ok := j.columns[key]; byItem && key == j.list {
			items = v
		} else if ok && column < len(row.Cells) {
			row.Cells[column], row.types[column] = jsonCell(v)
		}
	})
	return items
}

// itemsOf yields an array's items, or any other value alone. As a list, they would take 40 times their text.
func itemsOf(v gjson.Result) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		if v.IsArray() {
			v.ForEach(func(_, item gjson.Result) bool { return yield(item) })
		} else if v.Type != gjson.Null {
			yield(v)
		}
	}
}

func eachValue(object gjson.Result, prefix string, depth int, visit func(key string, v gjson.Result)) {
	if !object.IsObject() {
		return
	}
	object.ForEach(func(key, v gjson.Result) bool {
		name := prefix + key.Str
		if len(name) > maxKeyBytes {
			name = strings.ToValidUTF8(name[:maxKeyBytes], "")
		}
		switch {
		case v.IsObject() && depth < maxNesting:
			eachValue(v, name+".", depth+1, visit)
		case key.Str == "event_params" && v.IsArray():
			// BigQuery lists an event's parameters as pairs, of which no other has a use here.
			visit(prefix+"event_params.currency", v.Get(`#(key=="currency").value.string_value`))
		default:
			visit(name, v)
		}
		return true
	})
}

func jsonCell(v gjson.Result) (string, CellType) {
	switch {
	case v.Type == gjson.Number:
		return v.Raw, Number
	case v.IsArray():
		var joined strings.Builder
		separator := ""
		for item := range itemsOf(v) {
			if item.IsObject() {
				item = item.Get("id")
				if !item.Exists() {
					return v.Raw, Text
				}
			}
			joined.WriteString(separator)
			joined.WriteString(item.String())
			separator = ListSeparator
		}
		return joined.String(), Text
	}
	return v.String(), Text
}
