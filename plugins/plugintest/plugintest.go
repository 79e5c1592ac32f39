// Package plugintest runs plugins in a match without a window, for their tests.
// It needs no cgo.
package plugintest

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Match is a world with one player, who starts at the origin of a wide floor and faces -Z.
type Match struct {
	*sim.World
	Player sim.Entity
	Input  sim.Command // what the player does in each tick from now on

	t      testing.TB
	rules  *sim.Rules
	events []sim.Event
}

const floor = `
[[box]]
at = [0, -1, 0]
size = [400, 1, 400]
[[entity]]
class = "player"
at = [0, 0, 0]
`

// New starts a match. The TOML, which may be empty, adds to the map.
func New(t testing.TB, mapTOML string, list ...plugins.Plugin) *Match {
	t.Helper()
	h, err := host.Load(list, nil)
	if err != nil {
		t.Fatal(err)
	}
	m, err := maps.Parse("test map", []byte(mapTOML+floor))
	if err != nil {
		t.Fatal(err)
	}
	w, err := sim.NewWorld(h.Rules, m, 1)
	if err != nil {
		t.Fatal(err)
	}
	return &Match{World: w, Player: w.Join(), t: t, rules: h.Rules}
}

// Run plays for some seconds of game time.
func (m *Match) Run(seconds float32) {
	for range max(1, sim.Ticks(seconds)) {
		m.Command(m.Player, m.Input)
		m.events = append(m.events, m.Step()...)
	}
}

// Hold plays for some seconds with an action's button down, and then for one tick with it up.
func (m *Match) Hold(action string, seconds float32) {
	m.t.Helper()
	button := m.rules.Button(action)
	if button == 0 {
		m.t.Fatalf("no plugin has a button for %q", action)
	}
	m.Input.Buttons |= button
	m.Run(seconds)
	m.Input.Buttons &^= button
	m.Run(0)
}

// LookAt turns the player toward a point.
func (m *Match) LookAt(point geom.Vec3) {
	place, stance := *sim.Places.Get(m, m.Player), sim.Bodies.Get(m, m.Player).Stance
	for range 4 { // a leaning eye moves as the player turns
		place.Yaw, place.Pitch = point.Sub(m.Collision().Eye(place, stance)).Angles()
	}
	m.Input.Yaw, m.Input.Pitch = place.Yaw, place.Pitch
}

// Dummy spawns a person-shaped target that stands still.
func (m *Match) Dummy(at geom.Vec3, health float32) sim.Entity {
	return m.SpawnBody(sim.Place{At: at}, sim.Body{Stature: 1}, health)
}

// Events returns the events of type E so far.
func Events[E sim.Event](m *Match) []E {
	var found []E
	for _, event := range m.events {
		if e, ok := event.(E); ok {
			found = append(found, e)
		}
	}
	return found
}
