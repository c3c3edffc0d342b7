package app

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/adrg/xdg"
	"github.com/caarlos0/env/v11"

	"github.com/shelfrank/shelfrank/graph"
	"github.com/shelfrank/shelfrank/internal/ingest/kafka"
	"github.com/shelfrank/shelfrank/internal/ingest/source"
	"github.com/shelfrank/shelfrank/internal/platform/field"
	"github.com/shelfrank/shelfrank/internal/platform/logging"
	"github.com/shelfrank/shelfrank/internal/platform/memory"
	"github.com/shelfrank/shelfrank/internal/serve/outbox"
	"github.com/shelfrank/shelfrank/internal/serve/preview"
)

const settingPrefix = "SHELFRANK_"

// Settings come from the environment, each named by its tag after SHELFRANK_.
type Settings struct {
	DatabaseURL      string `env:"DATABASE_URL"`
	RedisURL         string `env:"REDIS_URL"`
	BlobURL          string `env:"BLOB_URL"`
	DataDir          string `env:"DATA_DIR"`
	Listen           string `env:"LISTEN" envDefault:"127.0.0.1:8080"`
	PublicURL        string `env:"PUBLIC_URL"`
	OperatorPassword string `env:"OPERATOR_PASSWORD"`

	// Partitions is 0 to choose from the size of the run.
	Partitions      int           `env:"PARTITIONS"`
	RefreshInterval time.Duration `env:"REFRESH_INTERVAL" envDefault:"1m"`

	Memory memory.Limit `env:"MEMORY_MB" envDefault:"500"`

	// ShutdownDelay is how long to go on serving while unready, for a load balancer to notice.
	ShutdownDelay time.Duration `env:"SHUTDOWN_DELAY"`

	Endpoint graph.Settings
	Logging  logging.Settings
	Outbox   outbox.Settings
	Sources  source.Settings
	Images   preview.Settings `envPrefix:"IMAGE_"`
	Kafka    kafka.Settings   `envPrefix:"KAFKA_"`
}

// forms describe the valid values of a type, for an error such as "SHELFRANK_PARTITIONS must be a whole number". The
// parsers' own errors do not say what is valid.
var forms = map[reflect.Type]string{
	reflect.TypeFor[bool]():          "true or false",
	reflect.TypeFor[int]():           "a whole number",
	reflect.TypeFor[memory.Limit]():  "a whole number",
	reflect.TypeFor[time.Duration](): "a time with its unit, such as 30s, 10m or 1h",
	reflect.TypeFor[*slog.Level]():   "debug, info, warn or error",
}

// ReadSettings reads the settings from variables such as os.Environ gives.
func ReadSettings(environ []string) (Settings, error) {
	s, err := env.ParseAsWithOptions[Settings](env.Options{Prefix: settingPrefix, Environment: env.ToMap(environ)})
	if bad, ok := errors.AsType[env.ParseError](err); ok {
		name := settingPrefix + variableOf(reflect.TypeFor[Settings](), bad.Name)
		if form, known := forms[bad.Type]; known {
			return s, fmt.Errorf("%s must be %s", name, form)
		}
		return s, fmt.Errorf("%s: %w", name, bad.Err)
	} else if err != nil {
		return s, err
	}
	switch {
	case s.DataDir != "":
	case os.Geteuid() == 0:
		// PostgreSQL cannot run as root, and its user cannot reach root's home.
		s.DataDir = "/var/lib/shelfrank"
	default:
		s.DataDir = filepath.Join(xdg.DataHome, "shelfrank")
	}
	return s, s.check()
}

func (s *Settings) check() error {
	switch {
	case s.PublicURL != "" && !isBaseURL(s.PublicURL):
		return errors.New("SHELFRANK_PUBLIC_URL must be an http or https address with no query, such as https://rank.shop.example")
	case s.Partitions < 0 || s.Partitions > 1024:
		return errors.New("SHELFRANK_PARTITIONS must be from 1 to 1024, or unset")
	case s.RefreshInterval <= 0:
		return errors.New("SHELFRANK_REFRESH_INTERVAL must be above 0, such as 1m")
	case s.Endpoint.RequestTimeout < time.Millisecond || s.Endpoint.RequestTimeout > time.Hour:
		return errors.New("SHELFRANK_REQUEST_TIMEOUT must be from 1ms to 1h, such as 30s")
	case s.Sources.PollInterval < time.Second:
		return errors.New("SHELFRANK_SOURCE_POLL_INTERVAL must be 1s or more, such as 1m")
	case s.Endpoint.RateLimit < 0:
		return errors.New("SHELFRANK_RATE_LIMIT must be a number of requests a second, or 0 for no limit")
	case s.Memory < memory.MinLimit:
		return fmt.Errorf("SHELFRANK_MEMORY_MB must be %d or more", memory.MinLimit)
	case s.ShutdownDelay < 0:
		return errors.New("SHELFRANK_SHUTDOWN_DELAY must not be negative")
	}
	return s.Images.Check()
}

// BlobLocation returns the URL of the blobs, or the path of their default folder.
func (s *Settings) BlobLocation() (string, error) {
	if s.BlobURL != "" {
		return s.BlobURL, nil
	}
	return filepath.Abs(filepath.Join(s.DataDir, "blobs"))
}

func isBaseURL(text string) bool {
	_, ok := field.WebAddress(text)
	return ok && !strings.ContainsAny(text, "?# ")
}

// variableOf returns the tag of the named field, which may be in a group of settings.
func variableOf(settings reflect.Type, name string) string {
	for f := range settings.Fields() {
		if tag := f.Tag.Get("env"); f.Name == name && tag != "" {
			return tag
		} else if tag == "" && f.Type.Kind() == reflect.Struct {
			tag = variableOf(f.Type, name)
			if tag != "" {
				return f.Tag.Get("envPrefix") + tag
			}
		}
	}
	return ""
}
