package backup

import (
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shelfrank/shelfrank/db"
)

var createdName = regexp.MustCompile(
	`(?i)\b(?:CREATE (?:OR REPLACE |UNLOGGED |MATERIALIZED )?(?:TABLE|VIEW|SEQUENCE|TYPE|FUNCTION|PROCEDURE)(?: IF NOT EXISTS)?|RENAME TO) (\w+)`)

var createdByMigrations = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	// Reading what is embedded cannot fail.
	files, _ := fs.Glob(db.Migrations, "migrations/*")
	for _, file := range files {
		text, _ := db.Migrations.ReadFile(file)
		for _, match := range createdName.FindAllSubmatch(text, -1) {
			names[string(match[1])] = true
		}
	}
	return names
})

// isOurs reports whether an object of that name is made by our migrations, by River's or by goose.
func isOurs(name string) bool {
	return createdByMigrations()[name] || name == "goose_db_version" || strings.HasPrefix(name, "river_")
}

// An entry of pg_restore's listing is three numbers, and then an object's kind, schema, name and owner.
var (
	installedEntry = regexp.MustCompile(`(?m)^\d+; \d+ \d+ PROCEDURE (.+) own_by_shop\(`)
	leadingName    = regexp.MustCompile(`^\w*`)
)

// ourEntries returns the schema that shelfrank's tables were dumped from, and the listing less what
// belongs to users who own nothing of shelfrank's, such as the functions that a managed service adds.
func ourEntries(listing string) (schema, entries string, err error) {
	installed := installedEntry.FindAllStringSubmatch(listing, -1)
	if len(installed) != 1 {
		return "", "", errors.New("the file is not a backup of one shelfrank database")
	}
	schema = installed[0][1]
	lines, owners := slices.Collect(strings.Lines(listing)), map[string]bool{}
	ownerOf := func(line string) string { return line[strings.LastIndexByte(line, ' ')+1:] }
	for _, line := range lines {
		if _, rest, found := strings.Cut(line, " "+schema+" "); found && isOurs(leadingName.FindString(rest)) {
			owners[ownerOf(line)] = true
		}
	}
	return schema, strings.Join(slices.DeleteFunc(lines, func(line string) bool { return !owners[ownerOf(line)] }), ""), nil
}
