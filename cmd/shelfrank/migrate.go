package main

import "context"

type migrateCmd struct{}

func (*migrateCmd) Run(ctx context.Context, p *process) error {
	if _, err := p.open(ctx); err != nil {
		return err
	}
	notice("The schema is up to date.")
	return nil
}
