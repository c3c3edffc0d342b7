package shelf

import (
	"slices"
	"strings"

	"github.com/shelfrank/shelfrank/internal/store/catalog"
)

// nameOf returns what a shopper would take for the same name.
func nameOf(category *catalog.Label) string { return strings.ToLower(category.Name) }

// namesakesOf returns, by name, all the categories that have the name of one of those given.
func namesakesOf[T any](tree *catalog.Tree, given map[string]T) map[string][]string {
	namesakes := make(map[string][]string, len(given))
	for id := range given {
		namesakes[nameOf(tree.Label(id))] = nil
	}
	for id := range tree.IDs() {
		name := nameOf(tree.Label(id))
		if ids, wanted := namesakes[name]; wanted {
			namesakes[name] = append(ids, id)
		}
	}
	return namesakes
}

// distinctName returns the shortest end of a category's path that no rival's path ends in, or else the whole path.
// Of Shop > Men > Shoes and Shop > Women > Shoes, the first is Men > Shoes.
func distinctName(tree *catalog.Tree, id string, rivals []string) string {
	var names []string
	for id != "" {
		category := tree.Label(id)
		names = slices.Insert(names, 0, category.Name)
		var parents []string
		for _, rival := range rivals {
			if rival != "" && nameOf(tree.Label(rival)) == nameOf(category) {
				parents = append(parents, tree.Parent(rival))
			}
		}
		if parents == nil {
			break
		}
		id = tree.Parent(id)
		rivals = parents
	}
	return strings.Join(names, " > ")
}
