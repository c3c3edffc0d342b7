package table

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Excel itself allows 65,490 styles, and some 250 formats of 255 characters.
const (
	maxStyles      = 1 << 18
	maxFormats     = 10_000
	maxFormatBytes = 1024
)

// numberFormats is the part of a workbook's styles that says how numbers are shown.
type numberFormats struct {
	// byStyle holds each style's format, by its ID, and custom the codes of those that are not built in.
	byStyle []int
	custom  map[int]string

	// scratch is a workbook of one cell, through which Excelize applies a format.
	scratch *excelize.File
}

func (w *workbook) readFormats(part string) error {
	f := &w.formats
	f.custom = map[int]string{}
	var format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	err := each(w, part, "numFmts>numFmt", maxStylesBytes, &format, func() error {
		if len(f.custom) == maxFormats || len(format.Code) > maxFormatBytes {
			return overLimit(fmt.Sprintf("its number formats are over the limit of %d, of %d bytes each", maxFormats, maxFormatBytes))
		}
		f.custom[format.ID] = format.Code
		return nil
	})
	if err != nil {
		return err
	}
	return each(w, part, "cellXfs>xf", maxStylesBytes, &format, func() error {
		if len(f.byStyle) == maxStyles {
			return overLimit(fmt.Sprintf("it has more than the limit of %d styles", maxStyles))
		}
		f.byStyle = append(f.byStyle, format.ID)
		return nil
	})
}

// show applies a cell's format to its number, of which a spreadsheet keeps 15 digits. Where that
// would show an exponent, and so hide digits that are there, it gives the digits.
func (f *numberFormats) show(number string, style int) (shown string) {
	n, _ := strconv.ParseFloat(number, 64)
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'e', 14, 64), 64)
	shown = strconv.FormatFloat(n, 'f', -1, 64)
	if style < 0 || style >= len(f.byStyle) || f.byStyle[style] == 0 {
		return shown
	}
	// A format is a small program from the file, and one that breaks the library leaves the plain number.
	defer func() { _ = recover() }()
	format := excelize.Style{NumFmt: f.byStyle[style]}
	if code, isCustom := f.custom[format.NumFmt]; isCustom {
		format = excelize.Style{CustomNumFmt: &code}
	}
	if f.scratch == nil {
		f.scratch = excelize.NewFile()
	}
	id, err := f.scratch.NewStyle(&format)
	err = errors.Join(err, f.scratch.SetCellDefault("Sheet1", "A1", shown), f.scratch.SetCellStyle("Sheet1", "A1", "A1", id))
	if text, _ := f.scratch.GetCellValue("Sheet1", "A1"); err == nil && strings.TrimSpace(text) != "" && !strings.Contains(text, "E+") {
		return strings.TrimSpace(text)
	}
	return shown
}
