// Package docs holds the manual. Its tests only read files, so they link nothing of the app.
package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	project = os.DirFS("..")

	fencedCode = regexp.MustCompile("(?ms)^```.*?^```")
	inlineCode = regexp.MustCompile("`([^`\n]+)`")
	link       = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.+)$`)
	// GitHub leaves these characters out of a heading's anchor.
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// files lists the project's files that have the extension.
func files(t *testing.T, extension string) []string {
	t.Helper()
	var found []string
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if slices.Contains([]string{".git", "node_modules", "vendor", "testdata"}, entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		if path.Ext(name) == extension {
			found = append(found, name)
		}
		return nil
	})
	if err != nil || len(found) == 0 {
		t.Fatalf("found no %s files: %v", extension, err)
	}
	return found
}

// prose returns a page without its blocks of code.
func prose(t *testing.T, page string) string {
	t.Helper()
	text, err := fs.ReadFile(project, page)
	if err != nil {
		t.Fatal(err)
	}
	return fencedCode.ReplaceAllString(string(text), "")
}

func anchors(text string) []string {
	var found []string
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		found = append(found, strings.ReplaceAll(words, " ", "-"))
	}
	return found
}

func TestEveryLinkResolvesAndEveryPageIsLinked(t *testing.T) {
	pages := files(t, ".md")
	linked := map[string]bool{}
	for _, page := range pages {
		text := inlineCode.ReplaceAllString(prose(t, page), "")
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(match[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
				linked[target] = true
			}
			_, err := fs.Stat(project, target)
			if err != nil {
				t.Errorf("%s links to %s: %v", page, match[1], err)
			} else if anchor != "" && !slices.Contains(anchors(prose(t, target)), anchor) {
				t.Errorf("%s links to %s, but %s has no such heading", page, match[1], target)
			}
		}
	}
	for _, page := range pages {
		if strings.HasPrefix(page, "docs/") && !linked[page] {
			t.Errorf("no page links to %s", page)
		}
	}
}

// A row of the table has folders in its first cell, and names the packages below them in its second.
func TestArchitectureNamesEveryPackage(t *testing.T) {
	_, section, _ := strings.Cut(prose(t, "docs/architecture.md"), "\n## Code\n")
	section, _, _ = strings.Cut(section, "\n## ")
	named := map[string]bool{}
	for row := range strings.Lines(section) {
		cells := strings.Split(row, "|")
		if len(cells) < 3 {
			continue
		}
		for _, folder := range inlineCode.FindAllStringSubmatch(cells[1], -1) {
			named[folder[1]] = true
			for _, below := range inlineCode.FindAllStringSubmatch(cells[2], -1) {
				named[path.Join(folder[1], below[1])] = true
			}
		}
	}
	for folder := range named {
		_, err := fs.Stat(project, folder)
		if err != nil {
			t.Errorf("architecture.md names a folder that is not there: %v", err)
		}
	}
	for _, file := range files(t, ".go") {
		folder := path.Dir(file)
		if !named[folder] {
			t.Errorf("the table under Code in architecture.md lacks %s", folder)
			named[folder] = true
		}
	}
}
