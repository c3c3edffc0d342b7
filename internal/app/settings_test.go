package app_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/caarlos0/env/v11"

	"github.com/shelfrank/shelfrank/internal/app"
	. "github.com/shelfrank/shelfrank/internal/testenv"
)

func TestTheManualHasEverySettingAndItsDefault(t *testing.T) {
	t.Parallel()
	fields, err := env.GetFieldParamsWithOptions(&app.Settings{}, env.Options{Prefix: "SHELFRANK_"})
	Must(t, err)
	var rows []string
	for _, f := range fields {
		if f.HasDefaultValue {
			f.Key += "` | `" + f.DefaultValue
		}
		rows = append(rows, f.Key)
	}
	slices.Sort(rows)
	documented := found(t, regexp.MustCompile("(?m)^\\| `(SHELFRANK_\\w+(?:` \\| `[^`]+)?)` \\|"), "docs/reference/settings.md")
	Equal(t, slices.Sorted(maps.Keys(documented)), rows)
}

func TestABadSettingIsNamed(t *testing.T) {
	t.Parallel()
	for _, setting := range []string{
		"PARTITIONS=many", "PARTITIONS=-1", "REFRESH_INTERVAL=60", "REFRESH_INTERVAL=0s", "RATE_LIMIT=-1", "REQUEST_TIMEOUT=0s",
		"CORS_ORIGINS=shop.example", "TRUSTED_PROXIES=proxy", "LOG_FORMAT=xml", "LOG_LEVEL=loud", "IMAGE_WORKERS=two", "KAFKA_TLS=perhaps",
		"PUBLIC_URL=rank.shop.example", "PUBLIC_URL=https://rank.shop.example/?a=1",
	} {
		name, _, _ := strings.Cut("SHELFRANK_"+setting, "=")
		if _, err := app.ReadSettings([]string{"SHELFRANK_" + setting}); err == nil || !strings.HasPrefix(err.Error(), name) {
			t.Errorf("%s gave %v", setting, err)
		}
	}
}

func TestABadSettingSaysWhatWouldDo(t *testing.T) {
	t.Parallel()
	for setting, want := range map[string]string{"INTROSPECTION=off": "true or false", "LOG_LEVEL=warning": "warn or error", "SHUTDOWN_DELAY=5": "30s"} {
		if _, err := app.ReadSettings([]string{"SHELFRANK_" + setting}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", setting, err)
		}
	}
}
