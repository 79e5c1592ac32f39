package states

import (
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

type panickingState struct{}

func (panickingState) Name() string       { return "trap" }
func (panickingState) Update(float32)     { panic("oops") }
func (panickingState) Draw(*scene.Canvas) {}

func TestAPluginThatPanicsOnThePlayersSideIsNamedOnceAndPlayGoesOn(t *testing.T) {
	for where, clumsy := range map[string]plugins.Plugin{
		"Present":   {Present: func(*plugins.Client) error { panic("oops") }},
		"Draw":      {Draw: func(*plugins.Frame) { panic("oops") }},
		"a widget":  {Widgets: []plugins.Widget{{Draw: func(*plugins.Frame, scene.Rect) { panic("oops") }}}},
		"its state": {Draw: func(f *plugins.Frame) { f.Push(panickingState{}) }},
	} {
		clumsy.Name = "clumsy"
		r := newRig(t, "", clumsy)
		r.run(0.5)
		if len(r.warnings) != 1 || !strings.Contains(r.warnings[0], `"clumsy" panicked at guard_test.go`) || !r.game.Playing() || r.Match.Now.Tick() < 20 {
			t.Errorf("in %s: %q, at tick %d", where, r.warnings, r.Match.Now.Tick())
		}
		r.warnings = nil
	}
}
