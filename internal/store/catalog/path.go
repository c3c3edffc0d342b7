package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/platform/field"
)

// Path names a category as exports do, from the top down: Men > Shoes.
type Path []Level

// Level is one category of a path.
type Level struct {
	// ID is empty if the catalog is to choose it: the name, or the path if another category has the name.
	ID   string `json:",omitempty"`
	Name string `json:",omitempty"`
	// Shared is set if the name is known to have several parents, so that none of them can claim it.
	Shared bool `json:",omitempty"`
	// URL, unless it is empty, becomes the category's link.
	URL string `json:",omitempty"`
}

func (p Path) String() string {
	names := make([]string, len(p))
	for i, level := range p {
		names[i] = cmp.Or(level.Name, level.ID)
	}
	return strings.Join(names, " > ")
}

// ID returns the path as an ID, which is never a bare name: one of a single level is "> Shoes". One that is too
// long ends in a digest of it.
func (p Path) ID() string {
	id := p.String()
	if len(p) == 1 {
		id = "> " + id
	}
	return field.ShortID(id)
}

// MarkShared marks, in place, each level whose name has more than one parent among the paths. The top counts as one.
func MarkShared(paths []Path) {
	parents, shared := map[string]string{}, map[string]bool{}
	for _, path := range paths {
		for i, level := range path {
			if level.ID != "" {
				continue
			}
			parent := path[:i].String()
			if known, seen := parents[level.Name]; seen && known != parent {
				shared[level.Name] = true
			}
			parents[level.Name] = parent
		}
	}
	for _, path := range paths {
		for i := range path {
			path[i].Shared = path[i].ID == "" && shared[path[i].Name]
		}
	}
}

// CheckPaths returns a fault if a product cannot have the paths.
func CheckPaths(paths []Path) error {
	if len(paths) == 1 && len(paths[0]) == 1 {
		return nil
	}
	categories := map[string]bool{}
	for _, path := range paths {
		if len(path) > MaxDepth {
			return errTooDeep
		}
		for i := range path {
			categories[cmp.Or(path[i].ID, path[:i+1].String())] = true
			if len(categories) > MaxCategories {
				return errTooManyCategories
			}
		}
	}
	return nil
}

func cleanPaths(given []Path) (paths []Path, err error) {
	for _, path := range given {
		path = slices.Clone(path)
		for i := range path {
			if path[i].ID == "" {
				path[i].Name, err = field.LabelID("categories.name", path[i].Name)
			} else {
				var label Label
				label, err = Label{path[i].ID, path[i].Name}.clean("categories.")
				path[i].ID, path[i].Name = label.ID, label.Name
			}
			if err != nil {
				return nil, err
			}
			path[i].URL, err = optionalLink("categories.url", path[i].URL)
			if err != nil {
				return nil, err
			}
		}
		paths = append(paths, path)
	}
	return paths, CheckPaths(paths)
}

// follow returns the category of every level of the paths, and adds to the tree what it lacks. It
// refuses nothing: a level that cannot go below the one before stays where it is.
func (e *edit) follow(paths []Path, keepParents bool) (ids []string) {
	for _, path := range paths {
		parentID := ""
		for i, level := range path {
			id, name := level.ID, level.Name
			if id == "" {
				id = e.tree.Identify(path[:i+1], parentID)
				if e.tree.Has(id) {
					name = ""
				}
			}
			mayMove := e.tree.Parent(id) == "" || level.ID != "" && !keepParents
			e.tree.ensure(id)
			if parentID != "" && mayMove && e.tree.check(id, parentID) == nil {
				e.move(id, parentID)
			}
			note(e.categories, Label{id, name})
			if level.URL != "" {
				e.setURL(id, level.URL)
			}
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
			parentID = id
		}
	}
	return ids
}

// Identify chooses the ID of a path's last level. A category that exists keeps its ID. One with the name but
// another parent is taken to be the same if either of the two is at the top, unless the name is shared.
func (t *Tree) Identify(path Path, parentID string) string {
	level := path[len(path)-1]
	byPath, storedParent := path.ID(), t.Parent(level.Name)
	isFree := !level.Shared && (parentID == "" || storedParent == "" && t.check(level.Name, parentID) == nil)
	if !t.Has(byPath) && (storedParent == parentID || isFree) {
		return level.Name
	}
	return byPath
}
