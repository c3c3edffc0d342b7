package table

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// Limits on a workbook's parts, unzipped. A full sheet of 30 columns is about 1.3 GiB.
const (
	maxWorkbookBytes = 4 << 30
	maxStringsBytes  = 512 << 20
	maxStylesBytes   = 64 << 20
	// maxListBytes is for the lists of sheets and of parts.
	maxListBytes = 8 << 20
	maxSheets    = 1000
)

// workbook streams an XLSX file's sheets. Excelize does not: it tells a cell's type and format only by
// loading the whole sheet, and it unpacks customers' details into named temporary files.
type workbook struct {
	zip     *zip.Reader
	texts   *texts
	formats numberFormats
}

// openWorkbook fills shared, which the caller closes.
func openWorkbook(f *os.File, shared *texts) (*File, error) {
	file, err := (&workbook{texts: shared}).open(f)
	if _, tooLarge := errors.AsType[overLimit](err); tooLarge {
		return nil, fmt.Errorf("the workbook is too large, as %w: save it as CSV", err)
	}
	if err != nil {
		return nil, fmt.Errorf("this is a ZIP archive but no readable XLSX workbook (%w): unpack it, or save it as .xlsx or CSV", err)
	}
	return file, nil
}

func (w *workbook) open(f *os.File) (*File, error) {
	if err := w.openArchive(f); err != nil {
		return nil, err
	}
	root, err := w.relations("")
	if err != nil {
		return nil, err
	}
	parts, err := w.relations(root["officeDocument"])
	if err != nil {
		return nil, err
	}
	if parts["styles"] != "" {
		if err := w.readFormats(parts["styles"]); err != nil {
			return nil, err
		}
	}
	if parts["sharedStrings"] != "" {
		var text richText
		err := each(w, parts["sharedStrings"], "si", maxStringsBytes, &text, func() error { return w.texts.add(text.String()) })
		if err != nil {
			return nil, err
		}
	}
	if err := w.texts.finish(); err != nil {
		return nil, err
	}
	return w.sheets(root["officeDocument"], parts)
}

// openArchive reads the archive's directory, which the library holds at five times its size.
func (w *workbook) openArchive(f *os.File) error {
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	archive := &meteredFile{file: f, room: maxListBytes}
	w.zip, err = zip.NewReader(archive, size)
	archive.room = math.MaxInt64
	return err
}

var errTooManyParts = overLimit("it has too many parts")

// meteredFile fails once so many bytes have been read.
type meteredFile struct {
	file io.ReaderAt
	room int64
}

func (m *meteredFile) ReadAt(p []byte, offset int64) (int, error) {
	m.room -= int64(len(p))
	if m.room < 0 {
		return 0, errTooManyParts
	}
	return m.file.ReadAt(p, offset)
}

// sheets lists the sheets that the workbook's main part names.
func (w *workbook) sheets(book string, parts map[string]string) (*File, error) {
	var properties struct {
		Date1904 bool `xml:"date1904,attr"`
	}
	// An extension may have an element of the same name further in.
	if err := each(w, book, "workbook>workbookPr", maxListBytes, &properties, func() error { return nil }); err != nil {
		return nil, err
	}
	var sheet struct {
		Name  string `xml:"name,attr"`
		State string `xml:"state,attr"`
		ID    string `xml:"id,attr"`
	}
	file := &File{Format: "XLSX"}
	err := each(w, book, "sheets>sheet", maxListBytes, &sheet, func() error {
		// Excel allows 31 characters.
		name := fmt.Sprintf("%.100s", sheet.Name)
		switch {
		case len(file.Sheets)+len(file.Hidden) == maxSheets:
			return overLimit(fmt.Sprintf("it has more than the limit of %d sheets", maxSheets))
		case sheet.State == "hidden" || sheet.State == "veryHidden":
			file.Hidden = append(file.Hidden, name)
		default:
			file.Sheets = append(file.Sheets, Sheet{Name: name, Ragged: true, Date1904: properties.Date1904, Rows: w.rows(parts["#"+sheet.ID])})
		}
		return nil
	})
	if err == nil && file.Sheets == nil {
		return nil, errors.New("it shows no sheet")
	}
	return file, err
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
	return paths, each(w, dir+"_rels/"+name+".rels", "Relationship", maxListBytes, &r, func() error {
		target, absolute := strings.CutPrefix(r.Target, "/")
		if !absolute {
			target = path.Join(dir, target)
		}
		paths["#"+r.ID] = target
		paths[path.Base(r.Type)] = target
		if len(paths) > MaxColumns {
			return errTooManyParts
		}
		return nil
	})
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
