package catalog

import (
	"context"
	"strings"

	"github.com/shelfrank/shelfrank/db/dbgen"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/postgres"
	"github.com/shelfrank/shelfrank/internal/shop"
)

// The limits on a product's tags, and on the characters of each. They are Shopify's.
const (
	MaxTags      = 250
	MaxTagLength = 255
)

// FoldTag returns the form in which tags are compared.
func FoldTag(tag string) string { return strings.ToLower(tag) }

// CleanTags trims tags, and drops those that are blank or differ from an earlier one only in case.
func CleanTags(name string, given []string) (tags []string, err error) {
	if len(given) > MaxTags {
		return nil, fault.New(fault.LimitExceeded, name, "%s has %d tags; the limit is %d", name, len(given), MaxTags)
	}
	seen := map[string]bool{"": true}
	for _, tag := range given {
		tag, err = field.Text(name, tag, MaxTagLength)
		if err != nil {
			return nil, err
		}
		if folded := FoldTag(tag); !seen[folded] {
			tags, seen[folded] = append(tags, tag), true
		}
	}
	return tags, nil
}

// TagsOf returns each product's tags, in the order given to it.
func (s *Service) TagsOf(ctx context.Context, sh *shop.Shop, keys []int32) (map[int32][]string, error) {
	rows, err := s.db.Shop(sh.ID).ProductTags(ctx, keys)
	found := make(map[int32][]string, len(keys))
	for _, row := range rows {
		found[row.ProductKey] = append(found[row.ProductKey], row.Spelling)
	}
	return found, err
}

func storeTags(ctx context.Context, tx postgres.Tx, drafts []*draft) error {
	if len(drafts) == 0 {
		return nil
	}
	var keys []int32
	var p dbgen.ProductTagsInsertParams
	for _, d := range drafts {
		keys = append(keys, d.key)
		for position, tag := range d.tags {
			p.Keys, p.Positions = append(p.Keys, d.key), append(p.Positions, int32(position))
			p.Tags, p.Spellings = append(p.Tags, FoldTag(tag)), append(p.Spellings, tag)
		}
	}
	if err := tx.ProductTagsDelete(ctx, keys); err != nil {
		return err
	}
	return tx.ProductTagsInsert(ctx, p)
}
