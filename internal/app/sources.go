package app

import (
	"github.com/shelfrank/shelfrank/internal/kafka"
)

// SourceSettings say where events come from, besides the API.
type SourceSettings struct {
	Kafka kafka.Settings `envPrefix:"KAFKA_"`
}

func (a *App) openSources() error {
	a.Rejections = kafka.NewRejections(a.DB, a.Now)
	settings := a.Settings.Kafka
	// Commands consume nothing, so they need no access to the certificates.
	if a.listener == nil {
		return nil
	}
	if len(settings.Brokers) == 0 {
		if len(settings.Topics) > 0 {
			a.Log.Warn("SHELFRANK_KAFKA_TOPICS is set, but without SHELFRANK_KAFKA_BROKERS nothing is consumed")
		}
		return nil
	}
	source, err := kafka.NewSource(kafka.Options{
		Settings: settings, Shops: a.Shops, Activity: a.Activity, Rejections: a.Rejections, Log: a.Log, Metrics: a.Metrics,
	})
	if err != nil {
		return err
	}
	a.sources = append(a.sources, source.Run)
	return nil
}
