package woostore

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Refuse answers with an error as WordPress does.
func Refuse(w http.ResponseWriter, status int, code, message string) {
	w.WriteHeader(status)
	_, _ = io.WriteString(w, encode(Object{"code": code, "message": message, "data": Object{"status": status}}))
}

var route = regexp.MustCompile(`^/wp-json/wc/v3/(orders|refunds|products/categories|products|webhooks)(?:/(\d+)(?:/(refunds|variations))?)?$`)

var goneCodes = map[Kind]string{Orders: "woocommerce_rest_shop_order_invalid_id", Products: "woocommerce_rest_product_invalid_id"}

func (s *Store) answer(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json; charset=UTF-8")
	reply := func(resource Object) { _, _ = io.WriteString(w, project(encode(resource), r.FormValue("_fields"))) }
	m := route.FindStringSubmatch(r.URL.Path)
	switch path := strings.TrimPrefix(r.URL.Path, "/wp-json"); {
	case path == r.URL.Path:
		http.NotFound(w, r)
	case path == "/":
		reply(Object{"name": "Fake store", "home": home(r), "gmt_offset": 0, "timezone_string": s.Zone})
	case path == shownProducts:
		s.showProducts(w, r.URL.Query())
	case path == shownProducts+"/categories":
		s.showCategories(w)
	case path == statusTotals || path == analyticsOrders:
		if s.authorized(w, r) {
			s.report(w, path)
		}
	case m == nil && path != "/wc/v3/data/currencies/current" && (path != "/wc-admin/options" || s.WeekStart == ""):
		Refuse(w, http.StatusNotFound, "rest_no_route", "No such route.")
	case !s.authorized(w, r):
	case path == "/wc-admin/options":
		reply(Object{"start_of_week": s.WeekStart})
	case m == nil:
		reply(Object{"code": s.Currency})
	default:
		kind := Kind(strings.TrimPrefix(m[1], "products/"))
		id, _ := strconv.ParseInt(m[2], 10, 64)
		if r.Method != http.MethodGet {
			reply(s.write(r, kind, id))
		} else {
			s.read(w, r.URL.Query(), kind, id, Kind(m[3]))
		}
	}
}

func (s *Store) write(r *http.Request, kind Kind, id int64) Object {
	given := Object{}
	_ = json.NewDecoder(r.Body).Decode(&given)
	switch r.Method {
	case http.MethodPost:
		id = int64(s.Count(kind)) + 1
		s.Put(kind, With(given, Object{"id": id, "status": "active"}))
	case http.MethodPut:
		s.Change(kind, id, given)
	case http.MethodDelete:
		s.Delete(kind, id)
	}
	return Object{"id": id}
}

func (s *Store) read(w http.ResponseWriter, query url.Values, kind Kind, id int64, below Kind) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	at, found := s.find(kind, id)
	switch {
	case id == 0:
		s.list(w, query, kind, 0)
	case !found:
		Refuse(w, http.StatusNotFound, goneCodes[kind], "Invalid ID.")
	case below != "":
		s.list(w, query, below, id)
	default:
		_, _ = io.WriteString(w, s.render(kind, s.tables[kind][at], query))
	}
}

func (s *Store) list(w http.ResponseWriter, query url.Values, kind Kind, parent int64) {
	number := func(name string, otherwise int) int {
		n, _ := strconv.Atoi(query.Get(name))
		return cmp.Or(n, otherwise)
	}
	size, after := number("per_page", 10), s.modifiedAfter(query)
	if size > 100 {
		Refuse(w, http.StatusBadRequest, "rest_invalid_param", "Invalid parameter(s): per_page")
		return
	}
	statuses, included := strings.Split(cmp.Or(query.Get("status"), "any"), ","), strings.Split(query.Get("include"), ",")
	var items []*item
	for i := range s.tables[kind] {
		it := &s.tables[kind][i]
		listed := slices.Contains(statuses, it.status)
		if slices.Contains(statuses, "any") {
			listed = it.status != "trash" && it.status != "checkout-draft" && !slices.Contains(s.unregistered, it.status)
		}
		if query.Has("parent") && !slices.Contains(strings.Split(query.Get("parent"), ","), strconv.FormatInt(it.parent, 10)) {
			continue
		}
		if listed && (parent == 0 || it.parent == parent) && (after == "" || it.modified > after) &&
			(included[0] == "" || slices.Contains(included, strconv.FormatInt(it.id, 10))) {
			items = append(items, it)
		}
	}
	if query.Get("orderby") == "modified" {
		slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(a.modified, b.modified) })
	}
	if query.Get("order") != "asc" {
		slices.Reverse(items)
	}
	total, offset := len(items), number("offset", (number("page", 1)-1)*size)
	if s.SortsTerms && kind == Categories {
		// Terms that tie in the plugin's order do not keep their places from one page to the next.
		slices.Reverse(items)
		if offset > 0 && offset < total {
			items[0], items[offset] = items[offset], items[0]
		}
	}
	items = items[min(offset, total):min(offset+size, total)]
	if len(items) == 0 && kind == Orders {
		total = 0
	}
	texts := make([]string, len(items))
	for i, it := range items {
		texts[i] = s.render(kind, *it, query)
	}
	w.Header().Set("X-WP-Total", strconv.Itoa(total))
	w.Header().Set("X-WP-TotalPages", strconv.Itoa((total+size-1)/size))
	_, _ = io.WriteString(w, "["+strings.Join(texts, ",")+"]")
}

// modifiedAfter returns the bound in UTC. A time with a Z together with dates_are_gmt is wrong by the store's offset.
func (s *Store) modifiedAfter(query url.Values) string {
	text, hasZ := strings.CutSuffix(query.Get("modified_after"), "Z")
	zone, _ := time.LoadLocation(s.Zone)
	at, err := time.Parse("2006-01-02T15:04:05", text)
	_, seconds := at.In(zone).Zone()
	switch offset, inGMT := time.Duration(seconds)*time.Second, query.Get("dates_are_gmt") == "true"; {
	case err != nil:
		return ""
	case hasZ && inGMT:
		at = at.Add(offset)
	case !hasZ && !inGMT:
		at = at.Add(-offset)
	}
	return Stamp(at)
}

// render adds what the store derives: an order's refunds, without their lines, and a product's variations.
func (s *Store) render(kind Kind, it item, query url.Values) string {
	text := it.json
	if child, ok := map[Kind]Kind{Orders: Refunds, Products: Variations}[kind]; ok {
		var children []string
		for _, c := range slices.Backward(s.tables[child]) {
			if c.parent == it.id {
				children = append(children, fmt.Sprintf(map[Kind]string{Refunds: `{"id":%d}`, Variations: "%d"}[child], c.id))
			}
		}
		text = fmt.Sprintf(`%s,%q:[%s]}`, strings.TrimSuffix(text, "}"), child, strings.Join(children, ","))
	}
	return project(text, query.Get("_fields"))
}

// project keeps the fields, which may name a part of an object, as billing.country does.
func project(text, fields string) string {
	if fields == "" {
		return text
	}
	wanted := map[string][]string{}
	for name := range strings.SplitSeq(fields, ",") {
		name, part, _ := strings.Cut(name, ".")
		wanted[name] = append(wanted[name], part)
	}
	var kept []string
	for key, value := range gjson.Parse(text).ForEach {
		if parts, ok := wanted[key.Str]; ok {
			kept = append(kept, key.Raw+":"+project(value.Raw, strings.Join(parts, ",")))
		}
	}
	return "{" + strings.Join(kept, ",") + "}"
}
