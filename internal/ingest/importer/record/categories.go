package record

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/shelfrank/shelfrank/internal/ingest/importer/column"
	"github.com/shelfrank/shelfrank/internal/ingest/importer/table"
	"github.com/shelfrank/shelfrank/internal/ingest/value"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// categories returns the paths in the category columns. The last level has its ID if that has a column.
func (r *row) categories() []catalog.Path {
	profile := r.sheet.layout.Profile
	paths, below := r.paths(r.index(column.Category)), r.paths(r.index(column.Subcategory))
	hasOneParent := len(paths) == 1 && !profile.LooseSubcategory
	if ids := slices.Concat(r.paths(r.index(column.CategoryID))...); len(ids) == 1 && paths != nil {
		last := paths[len(paths)-1]
		last[len(last)-1].ID = ids[0].Name
	} else {
		for _, id := range ids {
			paths = append(paths, catalog.Path{{ID: id.Name}})
		}
	}
	for _, path := range below {
		if hasOneParent {
			path = slices.Concat(paths[0], path)
		}
		paths = append(paths, path)
	}
	for _, path := range paths {
		// A name on its own says nothing of where its category is, unless the platform always writes the whole path.
		if len(path) == 1 && path[0].ID == "" && !profile.WholePaths {
			path[0] = catalog.Level{ID: path[0].Name}
		}
	}
	if err := catalog.CheckPaths(paths); err != nil {
		r.fail(max(r.index(column.Category), 0), "is refused: "+err.Error())
	}
	return paths
}

// These turn "Root/Men/Shoes,Root/Sale" into "Men>Shoes,Sale". A slash within a name is written `\/`.
var (
	pathRoot   = regexp.MustCompile(`(^|,)[^/,]*/?`)
	slashPaths = strings.NewReplacer(`\/`, "/", "/", ">")
)

// paths splits a cell of categories. A comma separates only under a plural heading, since one
// category may be "Food, Beverages & Tobacco"; there, `\,` is a comma within a name.
func (r *row) paths(index int) (paths []catalog.Path) {
	cell := r.cell(index)
	if cell == "" {
		return nil
	}
	if r.sheet.layout.Profile.RootedPaths {
		cell = commaLists.Replace(slashPaths.Replace(pathRoot.ReplaceAllString(cell, "$1")))
	} else if strings.Contains(cell, ",") && index == r.sheet.layout.Named("categories productcategories categoryids categoriesxyz") {
		cell = commaLists.Replace(cell)
	} else if !strings.ContainsAny(cell, ">"+separators) {
		return []catalog.Path{{{Name: r.idAt(index)}}}
	}
	for _, item := range items(cell) {
		var path catalog.Path
		for name := range strings.SplitSeq(item, ">") {
			name = value.Trim(name)
			if name != "" {
				path = append(path, catalog.Level{Name: r.limited(index, name, field.MaxID)})
			}
		}
		if path != nil {
			paths = append(paths, path)
		}
	}
	return paths
}

// tags returns nil for a blank cell. A comma separates, and `\,` is a comma within a tag.
func (r *row) tags() *[]string {
	cell := r.cell(r.index(column.Tags))
	if cell == "" {
		return nil
	}
	tags, err := catalog.CleanTags("the cell", items(commaLists.Replace(cell)))
	if err != nil {
		r.fail(r.index(column.Tags), "is refused: "+err.Error(), leaveOut(column.Tags)...)
	}
	if tags == nil {
		return nil
	}
	return &tags
}

const separators = ";" + table.ListSeparator

var commaLists = strings.NewReplacer(`\,`, ",", ",", table.ListSeparator)

func items(cell string) []string {
	return strings.FieldsFunc(norm.NFC.String(unescape(cell)), func(c rune) bool { return strings.ContainsRune(separators, c) })
}

// addPaths adds those of more that paths lacks. Past the limit, which the catalog then refuses, it adds none.
func addPaths(paths, more []catalog.Path) []catalog.Path {
	for _, path := range more {
		if len(paths) <= catalog.MaxCategories && !slices.ContainsFunc(paths, func(p catalog.Path) bool { return slices.Equal(p, path) }) {
			paths = append(paths, path)
		}
	}
	return paths
}

// markShared finds the names that have several parents anywhere in the file.
func (c *Contents) markShared() {
	var all []catalog.Path
	for _, p := range c.Products {
		all = append(all, p.Paths...)
	}
	for _, m := range c.Mentions {
		all = append(all, m.Categories...)
	}
	catalog.MarkShared(all)
}
