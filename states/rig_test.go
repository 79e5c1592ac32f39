package states

import (
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	frameSeconds = 1.0 / 100 // out of step with the ticks
	ground       = "[[box]]\nat = [0, -1, 0]\nsize = [99, 1, 99]\nmaterial = 'chrome'\n[[entity]]\nclass = 'player'\nat = [0, 0, 0]\n"
	rifleman     = "[[entity]]\nclass = 'rifleman'\nat = [0, 0, -10]\nyaw = 180\nhold = true\n"
)

// rig is the whole game but for the window, on a screen of 960 by 600.
type rig struct {
	*client.Client
	t      *testing.T
	game   *Game
	window *fakeWindow
	events []sim.Event

	warnings []string // any that are left at the end fail the test
}

func newRig(t *testing.T, mapTOML string, extra ...plugins.Plugin) *rig {
	t.Helper()
	return newModdedRig(t, ground+mapTOML, nil, extra...)
}

func newModdedRig(t *testing.T, mapTOML string, mods []string, extra ...plugins.Plugin) *rig {
	t.Helper()
	r := &rig{t: t}
	witness := plugins.Plugin{Name: "witness", Draw: func(f *plugins.Frame) { r.events = append(r.events, f.Events...) }}
	complain := func(err error) { r.warnings = append(r.warnings, err.Error()) }
	guard, list := host.NewGuard(append(withCombat(extra), witness), complain)
	h, err := host.Load(list, nil, mods...)
	r.must(err)
	guard.Watch(h)
	t.Cleanup(func() {
		if len(r.warnings) > 0 {
			t.Error(r.warnings)
		}
	})
	s, err := settings.New(h.Plugins)
	r.must(err)
	m, err := maps.Parse("yard", []byte(mapTOML))
	r.must(err)
	r.Client = client.New(client.Config{Host: h, Settings: s, Map: m, Complain: complain, Seed: new(uint64(1))})
	r.game = NewGame(r.Client)
	r.Devices.Focused = true
	r.window = &fakeWindow{devices: &r.Devices}
	r.game.Window = r.window
	closePlugins, err := r.Present(r.game)
	r.must(err)
	t.Cleanup(closePlugins)
	t.Cleanup(r.game.Close)
	r.must(r.game.Begin(true))
	r.run(0.1)
	return r
}

// withCombat adds the weapons and the enemies to a list that lacks them.
func withCombat(list []plugins.Plugin) []plugins.Plugin {
	if slices.ContainsFunc(list, func(p plugins.Plugin) bool { return p.Name == "weapons" }) {
		return list
	}
	return append(list, weapons.Plugin(), enemies.Plugin())
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) run(seconds float32) {
	for range max(1, int(seconds/frameSeconds)) {
		r.frame(frameSeconds)
	}
}

func (r *rig) frame(seconds float32) {
	r.Input.Update(&r.Devices, seconds)
	r.must(r.game.Frame(seconds, 960, 600))
	r.Devices.NextFrame()
}

func (r *rig) runUntil(what string, done func() bool) {
	r.t.Helper()
	for range int(60 / frameSeconds) {
		r.run(0)
		if done() {
			return
		}
	}
	r.t.Fatalf("a minute passed without %s", what)
}

func (r *rig) set(name string, level float32) {
	control, err := input.ParseControl(name)
	r.must(err)
	r.Devices.Set(control, level)
}

// tap presses and releases each control within a frame of its own.
func (r *rig) tap(names ...string) {
	for _, name := range names {
		r.set(name, 1)
		r.set(name, 0)
		r.run(0)
	}
}

func (r *rig) find(text string) (scene.Point, bool) {
	marks := r.Scene.Canvas.Marks
	if i := slices.IndexFunc(marks, func(m scene.Mark) bool { return strings.Contains(m.Text, text) }); i >= 0 {
		return marks[i].Corners[0], true
	}
	return scene.Point{}, false
}

func (r *rig) expectText(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if _, shown := r.find(text); !shown {
			r.t.Fatalf("the screen does not show %q", text)
		}
	}
}

func (r *rig) pointAt(text string) {
	r.t.Helper()
	r.expectText(text)
	at, _ := r.find(text)
	r.Devices.PointerX = at.X
	r.Devices.PointerY = at.Y
	r.Devices.PointerMoved = true
}

func (r *rig) click(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		r.pointAt(text)
		r.tap("MouseLeft")
	}
}

func (r *rig) state() string { return r.game.top().Name() }

func (r *rig) stance() sim.Stance { return sim.Bodies.Get(r.Match.Now, r.Match.Player).Stance }

func eventsOf[E sim.Event](r *rig) (found []E) {
	for _, event := range r.events {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}
