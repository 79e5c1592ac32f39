package command

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
)

func tableOf(t *testing.T, lists ...[]plugins.Command) (*Table, error) {
	t.Helper()
	var list []plugins.Plugin
	for i, commands := range lists {
		list = append(list, plugins.Plugin{Name: fmt.Sprint("p", i), Commands: commands})
	}
	h, err := host.Load(list, nil)
	if err != nil {
		t.Fatal(err)
	}
	return NewTable(h, nil)
}

func doNothing(plugins.CommandCall) error { return nil }

func TestAFaultyCommandIsRefusedWithItsPluginsName(t *testing.T) {
	wave := []plugins.Command{{Name: "wave", Run: doNothing}}
	for want, second := range map[string][]plugins.Command{
		`plugin "p1": command "wave" is added by plugin "p0" too`: wave,
		`command "god" is one of the engine's`:                    {{Name: "god", Run: doNothing}},
		`command "Two words" needs a name`:                        {{Name: "Two words", Run: doNothing}},
		`command "idle" needs a Run`:                              {{Name: "idle"}},
	} {
		if _, err := tableOf(t, wave, second); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTabExtendsTheLastWordAsFarAsItsMatchesAgree(t *testing.T) {
	table, err := tableOf(t, []plugins.Command{{Name: "visit", Run: doNothing, Complete: First(func() []string {
		return []string{"old town", "old tower", "east.gate", "west.gate", "é1", "è2", "north.tower"}
	})}})
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"VI":               "visit ",
		"god; nocl":        "god; noclip ",
		"visit o":          `visit "old tow`,
		`visit "old towe`:  `visit "old tower" `,
		"visit st.g":       "visit st.g",
		"visit wes":        "visit west.gate ",
		"visit tow":        "visit north.tower ",
		"visit ast":        "visit east.gate ",
		"visit ":           "visit ",
		"visit west.gate ": "visit west.gate ",
		"spawn player y":   "spawn player yaw=",
		"unknown a":        "unknown a",
	} {
		if got, _ := table.Complete(line); got != want {
			t.Errorf("%q becomes %q, want %q", line, got, want)
		}
	}
}
