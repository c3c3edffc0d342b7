package woocommerce

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/shelfrank/shelfrank/internal/ingest/source"
)

// maxPage is the most that the API gives at once.
const maxPage, minPage = 100, 10

// resource is orders or products.
type resource struct {
	kind          source.Kind
	route, fields string
	// goneCode is the error code with which WooCommerce says that it has no such ID.
	goneCode string
}

// voidFields are all that is needed of a void order.
const voidFields = "id,status,date_created_gmt,date_modified_gmt,date_paid_gmt,date_completed_gmt"

var (
	orders = resource{
		source.OrderKind, "/wc/v3/orders",
		voidFields + ",parent_id,created_via,meta_data,currency,customer_id,billing.country,billing.email,shipping.country,line_items,refunds",
		"woocommerce_rest_shop_order_invalid_id",
	}
	products = resource{
		source.ProductKind, "/wc/v3/products",
		"id,parent_id,type,status,name,sku,permalink,price,catalog_visibility,post_password,stock_status,date_created_gmt,date_modified_gmt,categories,brands,tags,images,variations",
		"woocommerce_rest_product_invalid_id",
	}
)

// list is a resource in some statuses. The API's "any" leaves out the trash, which cannot be asked for together with it.
type list struct {
	resource
	status string
}

// lists has products before the orders that name them.
var lists = []list{{products, "any"}, {products, "trash"}, {orders, "any"}, {orders, "trash"}}

func (l list) name() string { return string(l.kind) + " " + l.status }

// query asks for the fields that are needed, with amounts unrounded, since an order may be in any currency.
func (w *worker) query(r resource, more ...string) url.Values {
	query := url.Values{"_fields": {r.fields}}
	if r.kind == source.OrderKind {
		query.Set("dp", "6")
		query.Set("include_meta", rateKeys())
	}
	return with(query, more...)
}

// with returns a copy of the query with more parameters, given as names and values in turn.
func with(query url.Values, more ...string) url.Values {
	copied := url.Values{}
	maps.Copy(copied, query)
	for pair := range slices.Chunk(more, 2) {
		copied.Set(pair[0], pair[1])
	}
	return copied
}

// page is a part of a list, each of whose items has an ID.
type page struct {
	*reply
	items []gjson.Result
}

func idOf(item gjson.Result) int64 { return item.Get("id").Int() }

func idsOf(items []gjson.Result) []int64 {
	ids := make([]int64, len(items))
	for i, item := range items {
		ids[i] = idOf(item)
	}
	return ids
}

func idText(id int64) string { return strconv.FormatInt(id, 10) }

func idList(ids []int64) string {
	texts := make([]string, len(ids))
	for i, id := range ids {
		texts[i] = idText(id)
	}
	return strings.Join(texts, ",")
}

func (c *client) page(ctx context.Context, route string, query url.Values) (*page, error) {
	r, err := c.get(ctx, route, query)
	if err != nil {
		return nil, err
	}
	items := r.Array()
	if !r.IsArray() || slices.ContainsFunc(items, func(item gjson.Result) bool { return idOf(item) <= 0 }) {
		return nil, passing("the store's answer for %s is not a list of things with IDs. A plugin may be changing it", route)
	}
	return &page{r, items}, nil
}

// byID reads those of the IDs that a list has, so many at a time.
func (c *client) byID(ctx context.Context, route string, query url.Values, ids []int64, size int) (items []gjson.Result, err error) {
	for some := range slices.Chunk(ids, size) {
		p, err := c.page(ctx, route, with(query, "include", idList(some), "per_page", strconv.Itoa(len(some))))
		if err != nil {
			return nil, err
		}
		items = append(items, p.items...)
	}
	return items, nil
}

// crashed reports whether PHP died while answering, as it does for every page with one broken item, or with too many for its memory.
func crashed(err error) bool {
	f := failureOf(err)
	return f != nil && f.status == http.StatusInternalServerError
}
