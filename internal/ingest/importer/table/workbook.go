package table

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// Limits on a workbook's parts, unzipped. A full sheet of 30 columns is about 1.3 GiB. The shared
// strings, which are each different text once, are held in memory.
const (
	maxWorkbookBytes = 4 << 30
	maxStringsBytes  = 256 << 20
)

// workbook streams an XLSX file's sheets. Excelize does not: it tells a cell's type and format only by
// loading the whole sheet, and it unpacks customers' details into named temporary files.
type workbook struct {
	zip *zip.Reader
	// strings holds the shared strings end to end, and string n lies between ends[n] and ends[n+1].
	strings strings.Builder
	ends    []int32
	formats numberFormats
}

func openWorkbook(f *os.File) (*File, error) {
	file := &File{Format: "XLSX"}
	if err := (&workbook{ends: []int32{0}}).open(f, file); err != nil {
		return nil, fmt.Errorf("this is a ZIP archive but no readable XLSX workbook (%w): unpack it, or save it as .xlsx or CSV", err)
	}
	return file, nil
}

func (w *workbook) open(f *os.File, file *File) error {
	size, err := f.Seek(0, io.SeekEnd)
	if err == nil {
		w.zip, err = zip.NewReader(f, size)
	}
	if err != nil {
		return err
	}
	root, err := w.relations("")
	if err != nil {
		return err
	}
	var book struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			ID    string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	parts, err := w.relations(root["officeDocument"])
	if err = errors.Join(err, each(w, root["officeDocument"], "workbook", &book, nil)); err != nil {
		return err
	}
	if parts["styles"] != "" {
		err = each(w, parts["styles"], "styleSheet", &w.formats, nil)
	}
	if s := new(richText); parts["sharedStrings"] != "" && err == nil {
		err = each(w, parts["sharedStrings"], "si", s, func() error {
			w.strings.WriteString(s.String())
			if w.ends = append(w.ends, int32(w.strings.Len())); w.strings.Len()+4*len(w.ends) > maxStringsBytes {
				return fmt.Errorf("its different texts are over the limit of %d MiB", maxStringsBytes>>20)
			}
			return nil
		})
	}
	for _, s := range book.Sheets {
		if s.State == "hidden" || s.State == "veryHidden" {
			file.Hidden = append(file.Hidden, s.Name)
		} else {
			file.Sheets = append(file.Sheets, Sheet{Name: s.Name, Ragged: true, Date1904: book.Properties.Date1904, Rows: w.rows(parts["#"+s.ID])})
		}
	}
	if err == nil && file.Sheets == nil {
		return errors.New("it shows no sheet")
	}
	return err
}

// relations returns the paths of the parts that a part refers to, by their type and by "#" and their ID.
func (w *workbook) relations(part string) (map[string]string, error) {
	var r struct {
		ID     string `xml:"Id,attr"`
		Type   string `xml:",attr"`
		Target string `xml:",attr"`
	}
	dir, name := path.Split(part)
	paths := map[string]string{}
	return paths, each(w, dir+"_rels/"+name+".rels", "Relationship", &r, func() error {
		target, absolute := strings.CutPrefix(r.Target, "/")
		if !absolute {
			target = path.Join(dir, target)
		}
		if paths["#"+r.ID], paths[path.Base(r.Type)] = target, target; len(paths) > MaxColumns {
			return errors.New("it has too many parts")
		}
		return nil
	})
}

// each decodes every element of a part that has a name into v, and then calls visit. With no visit it reads one.
func each[T any](w *workbook, part, element string, v *T, visit func() error) error {
	f, err := w.zip.Open(part)
	if err != nil {
		return err
	}
	defer f.Close()
	// The decoder would gather a text of any length, so it gets a few rows' worth of bytes at a time.
	room := &io.LimitedReader{R: f}
	d := xml.NewDecoder(room)
	for d.InputOffset() < maxWorkbookBytes {
		room.N = 8 * MaxRowBytes
		token, err := d.Token()
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == element {
			*v = *new(T)
			if err = d.DecodeElement(v, &start); visit == nil {
				return err
			} else if err == nil {
				err = visit()
			}
		}
		if errors.Is(err, io.EOF) && room.N > 0 {
			return nil
		} else if err != nil {
			return err
		}
	}
	return fmt.Errorf("a sheet unzips to more than the limit of %d GiB", maxWorkbookBytes>>30)
}

// richText is a text, whole or in runs of different styles.
type richText struct {
	Text string   `xml:"t"`
	Runs []string `xml:"r>t"`
}

var escapedChar = regexp.MustCompile(`_x[0-9a-fA-F]{4}_`)

func (t *richText) String() string {
	text := t.Text + strings.Join(t.Runs, "")
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedChar.ReplaceAllStringFunc(text, func(escape string) string {
		char, _ := strconv.Unquote(`"\u` + escape[2:6] + `"`)
		return char
	})
}
