package graph

import (
	"github.com/shelfrank/shelfrank/graph/model"
	"github.com/shelfrank/shelfrank/internal/ingest/upload"
)

func importJobPayload(job *upload.Job, err error) (*model.ImportJobPayload, error) {
	if err != nil {
		refused, err := userErrors(err)
		return &model.ImportJobPayload{UserErrors: refused}, err
	}
	return &model.ImportJobPayload{Job: job}, nil
}
