package plugintest

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/replication"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// Match is a world with one player, who starts at the origin of a wide floor and faces -Z.
type Match struct {
	*sim.World
	Player sim.Entity
	Input  sim.Command // what the player does in each tick from now on

	t         testing.TB
	host      *host.Host
	level     *maps.Map
	screen    *Screen // once it is shown
	afterTick func([]sim.Event)
	events    []sim.Event

	source  *replication.Source // nil until it has clients
	clients []*Match
	link    *link // nil unless this match is a client's
}

// New starts a match with some plugins, or fails the test. The TOML, which may be empty, is added to the map, and
// is written as in docs/maps.md.
func New(t testing.TB, mapTOML string, list ...plugins.Plugin) *Match {
	t.Helper()
	h, err := host.Load(list, nil)
	if err != nil {
		t.Fatal(err)
	}
	m, err := h.FloorMap(mapTOML)
	if err != nil {
		t.Fatal(err)
	}
	match := &Match{t: t, host: h, level: m, afterTick: func([]sim.Event) {}}
	match.World = match.newWorld()
	match.Player = match.Join()
	return match
}

func (m *Match) newWorld() *sim.World {
	m.t.Helper()
	w, err := sim.NewWorld(m.host.Rules, m.level, 1)
	if err != nil {
		m.t.Fatal(err)
	}
	return w
}

// SetMode turns the match into one that a server would run. The goal is the score that wins, or 0 for no end.
// Call it before any more players join. The first joined before the mode was set, so they keep their place and their
// weapons until [sim.World.Respawn] has them enter anew.
func (m *Match) SetMode(mode sim.Mode, goal int32) { privileged.Of(m.World).SetMode(mode, goal) }

// Mode returns the mode that has a name, or fails the test.
func (m *Match) Mode(name string) sim.Mode {
	m.t.Helper()
	i := slices.IndexFunc(m.host.Rules.Modes(), func(mode sim.ModeRules) bool { return mode.Name == name })
	if i < 0 {
		m.t.Fatalf("no plugin has a mode named %q", name)
	}
	return sim.Mode(i)
}

// SetOption sets a rule option as --option would, or fails the test. Call it before [Match.SetMode].
func (m *Match) SetOption(name, value string) {
	m.t.Helper()
	if err := privileged.Of(m.World).SetOption(name, value); err != nil {
		m.t.Fatal(err)
	}
}

// Run plays for some seconds of game time, and for at least one tick.
func (m *Match) Run(seconds float32) {
	for range max(1, sim.Ticks(seconds)) {
		switch {
		case m.screen == nil:
			m.stepUnshown()
		case m.screen.State() == "play":
			m.screen.draw(m.step(m.screen.buttons()))
		default:
			m.screen.draw(nil)
		}
	}
}

// stepUnshown plays a tick, and draws a frame for whichever connected match is shown.
func (m *Match) stepUnshown() {
	shown := m.shownPeer()
	if shown == nil {
		m.step(0)
		return
	}
	shown.screen.draw(shown.step(shown.screen.buttons()))
}

// step plays a tick with some more buttons down, and returns its events.
func (m *Match) step(more sim.Buttons) []sim.Event {
	held, earlier := m.Input.Buttons, len(m.events)
	m.Input.Buttons |= more
	if m.link != nil {
		m.link.server.advance()
	} else {
		m.advance()
	}
	m.Input.Buttons = held
	return m.events[earlier:]
}

// advance plays a tick with everyone's input.
func (m *Match) advance() {
	m.Command(m.Player, m.Input)
	for _, client := range m.clients {
		client.Input.Sequence++
		client.Input.Viewed = client.Tick()
		privileged.Of(m.World).Play(client.Player, client.Input)
	}
	events := m.Step()
	m.events = append(m.events, events...)
	m.serve(events)
	m.afterTick(events)
}

// Button returns an action's button, or fails the test. Set it in [Match.Input] to keep it down while other things
// happen.
func (m *Match) Button(action string) sim.Buttons {
	m.t.Helper()
	button := m.host.Rules.Button(action)
	if button == 0 {
		m.t.Fatalf("no plugin has a button for %q", action)
	}
	return button
}

// Hold plays for some seconds with an action's button down, and then for one tick with it up.
func (m *Match) Hold(action string, seconds float32) {
	m.t.Helper()
	button := m.Button(action)
	m.Input.Buttons |= button
	m.Run(seconds)
	m.Input.Buttons &^= button
	m.Run(0)
}

// LookAt turns the player toward a point.
func (m *Match) LookAt(point geom.Vec3) {
	place := *sim.Places.Get(m, m.Player)
	stance := sim.Bodies.Get(m, m.Player).Stance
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
