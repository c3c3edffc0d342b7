package graph

import (
	"math"
	"strconv"

	"github.com/shelfrank/shelfrank/graph/model"
	"github.com/shelfrank/shelfrank/internal/platform/fault"
	"github.com/shelfrank/shelfrank/internal/platform/field"
)

// connection returns a page of first nodes. It lists one more, to know whether any follow.
func connection[T any](first int, list func(size int32) ([]T, error), cursor func(T) string) ([]T, *model.PageInfo, error) {
	if err := field.PageSize("first", first); err != nil {
		return nil, nil, err
	}
	nodes, err := list(int32(first) + 1)
	if err != nil {
		return nil, nil, err
	}
	info := &model.PageInfo{HasNextPage: len(nodes) > first}
	nodes = nodes[:min(first, len(nodes))]
	if len(nodes) > 0 {
		info.EndCursor = new(cursor(nodes[len(nodes)-1]))
	}
	return nodes, info, nil
}

// newestFirst is connection for rows that are listed by descending ID, from below a bound.
func newestFirst[T any](first int, after *string, list func(below int64, size int32) ([]T, error), id func(T) int64) ([]T, *model.PageInfo, error) {
	below, err := numericCursor(after, math.MaxInt64, 64)
	if err != nil {
		return nil, nil, err
	}
	return connection(first, func(size int32) ([]T, error) { return list(below, size) },
		func(node T) string { return strconv.FormatInt(id(node), 10) })
}

// oneOf finds one row through the function that lists its kind for newestFirst. It returns nil if there is none.
func oneOf[T any](rawID string, list func(below int64, size int32) ([]*T, error), id func(*T) int64) (*T, error) {
	wanted := model.ParseRowID(rawID)
	rows, err := list(min(wanted, math.MaxInt64-1)+1, 1)
	if len(rows) == 0 || id(rows[0]) != wanted {
		return nil, err
	}
	return rows[0], err
}

func numericCursor(after *string, start int64, bits int) (int64, error) {
	if after == nil {
		return start, nil
	}
	n, err := strconv.ParseInt(*after, 10, bits)
	if err != nil {
		return 0, fault.New(fault.Invalid, "after", "after must be the endCursor of an earlier page")
	}
	return n, nil
}
