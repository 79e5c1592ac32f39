package cli

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/hill"
	"github.com/flinch-game/flinch/sim"
)

func runWithHill(t *testing.T, args ...string) (stdout, stderr string, status int) {
	weather := plugins.Plugin{Name: "weather", Simulate: func(r *sim.Rules) error {
		sim.AddOption(r, sim.Option[string]{Name: "weather.sky", Default: "rain", Choices: []string{"clear", "rain"}})
		return nil
	}}
	var out, errs strings.Builder
	status = Run(t.Context(), args, &out, &errs, hill.Plugin(), weather)
	return out.String(), errs.String(), status
}

func TestModesAreListedWithTheirPluginsAndTheOptionsWithWhatTheyTake(t *testing.T) {
	stdout, _, _ := runWithHill(t, "modes", "--json")
	var report modesReport
	if err := json.Unmarshal([]byte(stdout), &report); err != nil || len(report.Modes) != 3 || len(report.Options) != 3 {
		t.Fatalf("%v in %s", err, stdout)
	}
	if m := report.Modes[2]; m.Name != "hill" || m.Plugin != "hill" || m.Goal != 60 || len(m.Teams) != 2 || report.Modes[0].Plugin != "" {
		t.Errorf("the modes are %+v", report.Modes)
	}
	sky := optionEntry{Name: "weather.sky", Label: "weather.sky", Type: "string", Default: "rain", Choices: []string{"clear", "rain"}}
	if radius := report.Options[0]; radius.Min != "2" || radius.Max != "20" || radius.Default != "4" || !reflect.DeepEqual(report.Options[2], sky) {
		t.Errorf("the options are %+v", report.Options)
	}
	stdout, _, _ = runWithHill(t, "modes")
	for _, want := range []string{"hill 60 Blue, Gold hill Your team", "hill.radius 4 a number from 2 to 20", "weather.sky rain clear or rain"} {
		if !strings.Contains(strings.Join(strings.Fields(stdout), " "), want) {
			t.Errorf("%q is not in:\n%s", want, stdout)
		}
	}
}

func TestAServerRefusesAModeOrAnOptionThatItLacksAndSaysWhatItTakes(t *testing.T) {
	for flags, want := range map[string]string{
		"--mode koth":                "choose from coop, deathmatch, hill",
		"--mode solo":                "choose from coop, deathmatch, hill",
		"--mode hill --without hill": "choose from coop, deathmatch)",
		"--mode=":                    "give the name of a mode",
		"--option hill.radios=3":     `did you mean "hill.radius"`,
		"--option hill.radius=21":    "a number from 2 to 20",
		"--option weather.sky":       "NAME=VALUE",
		"--bots 65":                  "from 0 to 64",
	} {
		args := append([]string{"serve", "plaza", "--listen", "0"}, strings.Fields(flags)...)
		if _, stderr, status := runWithHill(t, args...); status != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s gave status %d and %q, want %q", flags, status, stderr, want)
		}
	}
}
