package scripts

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// rig is a match with one mod, named "test", whose only script the test may change.
type rig struct {
	*plugintest.Match
	t        testing.TB
	files    fstest.MapFS
	plugin   plugins.Plugin
	rules    *sim.Rules
	printed  []string // without their places
	warnings []string
}

const mainScript = "scripts/main.star"

// loadRig runs a script's top level, and starts no match.
func loadRig(t testing.TB, script string) (*rig, error) {
	r := &rig{t: t, files: fstest.MapFS{mainScript: {Data: []byte(script)}}}
	plugin, err := Plugin().FromMod(plugins.Mod{
		Name: "test", Files: r.files,
		Warn: func(err error) { r.warnings = append(r.warnings, err.Error()) },
		Print: func(line string) {
			_, text, _ := strings.Cut(line, ": ")
			r.printed = append(r.printed, text)
		},
	})
	if err == nil {
		r.plugin = *plugin
	}
	return r, err
}

// newRig starts a match with a script, after some other plugins.
func newRig(t testing.TB, script, mapTOML string, others ...plugins.Plugin) *rig {
	t.Helper()
	r, err := loadRig(t, script)
	if err != nil {
		t.Fatal(err)
	}
	spy := plugins.Plugin{Name: "spy", Simulate: func(rules *sim.Rules) error {
		r.rules = rules
		return nil
	}}
	r.Match = plugintest.New(t, mapTOML, append(others, r.plugin, spy)...)
	return r
}

// save replaces the script, as an editor does during a game.
func (r *rig) save(script string) error {
	r.files[mainScript].Data = []byte(script)
	return r.plugin.Reload([]string{mainScript})
}

// wantPrinted checks what has been printed since it was last called, and that nothing has gone wrong.
func (r *rig) wantPrinted(lines ...string) {
	r.t.Helper()
	if got, want := strings.Join(r.printed, "\n"), strings.Join(lines, "\n"); got != want || len(r.warnings) > 0 {
		r.t.Errorf("it printed %q, want %q; the warnings are %q", got, want, r.warnings)
	}
	r.printed = nil
}

// wantWarning checks that there has been one warning since it was last called, with some words in it.
func (r *rig) wantWarning(parts ...string) {
	r.t.Helper()
	for _, part := range parts {
		if len(r.warnings) != 1 || !strings.Contains(r.warnings[0], part) {
			r.t.Errorf("the warnings are %q, want one with %q", r.warnings, part)
			break
		}
	}
	r.warnings = nil
}
