package main

import (
	"context"
	"fmt"

	"github.com/shelfrank/shelfrank/internal/app"
	"github.com/shelfrank/shelfrank/internal/shop"
	"github.com/shelfrank/shelfrank/internal/web/console"
)

type demoCmd struct{}

func (*demoCmd) Run(ctx context.Context, p *process) error {
	a, err := p.openServer(ctx)
	if err != nil {
		return err
	}
	notice("Preparing the shop demo. All of it is generated sample data.")
	sh, err := a.PrepareDemo(ctx, actor())
	if err != nil {
		return err
	}
	keys := map[shop.Role]string{}
	for _, role := range []shop.Role{shop.Storefront, shop.Backend, shop.Admin} {
		keys[role], err = a.Shops.CreateKey(ctx, sh, actor(), role, "demo")
		if err != nil {
			return err
		}
	}
	password, err := a.OperatorPassword()
	if err != nil {
		return err
	}
	url := a.PublicURL()
	fmt.Printf(`
Console         %[6]s
GraphQL         %[1]s/graphql
River UI        %[1]s/jobs/  (user operator, password %[2]s)
Storefront key  %[3]s
Backend key     %[4]s
Admin key       %[5]s

curl %[1]s/graphql -H 'Authorization: Bearer %[3]s' -H 'Content-Type: application/json' \
  -d '{"query": "{ rankings(period: WEEKLY, size: 3) { entries { rank product { name } } } }"}'

`, url, password, keys[shop.Storefront], keys[shop.Backend], keys[shop.Admin], console.SignInURL(url, keys[shop.Admin]))
	notice("Serving. Press Ctrl-C to stop.")
	return a.Serve(ctx, app.Everything)
}
