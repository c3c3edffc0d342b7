package table

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/tidwall/gjson"
)

// ListSeparator joins the items of a JSON array into one cell.
const ListSeparator = "|"

const (
	maxKeys = 1000
	// maxNesting is how deep objects are opened into columns, such as product.brand.id.
	maxNesting = 3
)

var errNotObject = errors.New("the line is not one whole JSON object")

type jsonLines struct {
	text
	keys    []string
	columns map[string]int
}

// openJSONLines reads the whole file for its keys, since one such as "amount" may first appear on the last line.
func (f *File) openJSONLines(t text) error {
	j := &jsonLines{text: t, columns: map[string]int{}}
	for line, err := range j.lines() {
		if err != nil {
			return err
		}
		eachValue(line.object, "", 1, func(key string, _ gjson.Result) {
			if _, ok := j.columns[key]; !ok {
				key = strings.Clone(key)
				j.columns[key] = len(j.keys)
				j.keys = append(j.keys, key)
			}
		})
		if len(j.keys) > maxKeys {
			return fmt.Errorf("by line %d the file has more than the limit of %d different keys", line.number, maxKeys)
		}
	}
	if len(j.keys) == 0 {
		return errors.New("no line is a whole JSON object, and JSON Lines has one on each line: convert the file with jq -c")
	}
	f.Format = "JSON Lines"
	f.Sheets = []Sheet{{Keyed: true, Ragged: true, Rows: j.rows}}
	return nil
}

type jsonLine struct {
	number int
	offset int64
	object gjson.Result // the zero value if the line is not an object
}

func (j *jsonLines) lines() iter.Seq2[jsonLine, error] {
	return func(yield func(jsonLine, error) bool) {
		r, offset, err := j.open()
		if err != nil {
			yield(jsonLine{}, err)
			return
		}
		scanner := bufio.NewScanner(r)
		scanner.Buffer(nil, MaxRowBytes)
		number := 1
		for ; scanner.Scan(); number++ {
			raw := bytes.TrimSpace(scanner.Bytes())
			if len(raw) == 0 {
				continue
			}
			line := jsonLine{number: number, offset: offset()}
			if raw[0] == '{' && json.Valid(raw) {
				line.object = gjson.ParseBytes(raw)
			}
			if err := j.check(raw, number); !yield(line, err) || err != nil {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(jsonLine{}, rowTooLong(number))
		} else if err != nil {
			yield(jsonLine{}, unreadable(err))
		}
	}
}

func (j *jsonLines) rows(yield func(*Row, error) bool) {
	if !yield(&Row{Cells: j.keys}, nil) {
		return
	}
	cells, types := make([]string, len(j.keys)), make([]CellType, len(j.keys))
	row := Row{Cells: cells, typeOf: func(column int) CellType { return types[column] }}
	for line, err := range j.lines() {
		if err != nil {
			yield(nil, err)
			return
		}
		clear(cells)
		clear(types)
		row.Line, row.Offset, row.Err = line.number, line.offset, nil
		if !line.object.Exists() {
			row.Err = errNotObject
		}
		eachValue(line.object, "", 1, func(key string, v gjson.Result) {
			if column, ok := j.columns[key]; ok {
				cells[column], types[column] = jsonCell(v)
			}
		})
		if !yield(&row, nil) {
			return
		}
	}
}

func eachValue(object gjson.Result, prefix string, depth int, visit func(key string, v gjson.Result)) {
	object.ForEach(func(key, v gjson.Result) bool {
		if v.IsObject() && depth < maxNesting {
			eachValue(v, prefix+key.Str+".", depth+1, visit)
		} else {
			visit(prefix+key.Str, v)
		}
		return true
	})
}

func jsonCell(v gjson.Result) (string, CellType) {
	switch {
	case v.Type == gjson.Number:
		return v.Raw, Number
	case v.IsArray():
		var items []string
		for _, item := range v.Array() {
			if item.IsObject() {
				if item = item.Get("id"); !item.Exists() {
					return v.Raw, Text
				}
			}
			items = append(items, item.String())
		}
		return strings.Join(items, ListSeparator), Text
	}
	return v.String(), Text
}
