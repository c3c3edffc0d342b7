package monitor_test

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"testing"
)

const alerts, alertTests = "../../../examples/alerts.yml", "../../../examples/alerts_test.yml"

func TestTheExampleAlertsFireWhenTheyShould(t *testing.T) {
	if out, err := exec.CommandContext(t.Context(), "promtool", "test", "rules", alertTests).CombinedOutput(); err != nil {
		t.Errorf("promtool, which `make test` installs: %v\n%s", err, out)
	}
	rules, err := os.ReadFile(alerts)
	if err != nil {
		t.Fatal(err)
	}
	tests, err := os.ReadFile(alertTests)
	if err != nil {
		t.Fatal(err)
	}
	for _, alert := range regexp.MustCompile(`alert: (\w+\n)`).FindAllSubmatch(rules, -1) {
		if !bytes.Contains(tests, append([]byte("- alertname: "), alert[1]...)) {
			t.Errorf("no test sees this alert fire: %s", alert[1])
		}
	}
}
