package scripts

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// These keep a test that loops over a slow binding from running for long.
const startSteps, joinSteps, consoleSteps = 1_000_000, 500_000, 50_000

// bindings returns the functions that only tests have.
func (t *tester) bindings() []binding {
	return append([]binding{
		bind(about{name: "start", when: simulating, steps: startSteps,
			doc: "Begins another match, in place of the solo one on a wide floor. `options` is a dict, in which the mod's own need no prefix.",
		}, t.restart, startArgs{HeadlessMatch: plugins.HeadlessMatch{Seed: 1}}),
		bind(about{name: "me", when: simulating,
			doc: "Returns the player whose screen is drawn. On the floor, they start at the origin and face -Z.",
		}, func(*mod, struct{}) (sim.Entity, error) { return t.player, nil }),
		bind(about{name: "join", when: simulating, steps: joinSteps,
			doc: "Adds another player, and returns them. `at` moves them from their spawn point.",
		}, joinPlayer),
		bind(about{name: "dummy", when: simulating, required: 1, steps: 100,
			doc: "Returns a new target of a person's shape, which stands still with its feet at a point.",
		}, func(m *mod, a dummyArgs) (sim.Entity, error) {
			return spawnEntity(m, spawnArgs{At: &a.At, Health: a.Health})
		}, dummyArgs{Health: 100}),
		bind(about{name: "run", when: simulating,
			doc: "Plays for some seconds of game time, and for at least one tick. Listeners hear then of what the test has done.",
		}, func(_ *mod, a struct{ Seconds float32 }) (none, error) { return nil, t.play(a.Seconds) }),
		bind(about{name: "hold", when: simulating, required: 1,
			doc: "Plays for some seconds with an action's button down, such as `\"fire\"` or `\"jump\"`, and then for one tick with it up. Here and below, `player` is `me()` unless it is given.",
		}, t.hold),
		bind(about{name: "move", when: simulating,
			doc: "Sets how a player walks, leans and ducks from now on, each from -1 to 1. `move()` stops them.",
		}, func(_ *mod, a moveArgs) (none, error) {
			return nil, t.steer(a.Player, func(c *sim.Command) {
				c.Forward = a.Forward
				c.Right = a.Right
				c.Lean = a.Lean
				c.Duck = a.Duck
			})
		}),
		bind(about{name: "look_at", when: simulating, required: 1,
			doc: "Turns a player toward a point, such as `eye(target)`.",
		}, t.lookAt),
		bind(about{name: "console", when: simulating, required: 1, steps: consoleSteps,
			doc: "Runs a line as the console does, such as `\"god\"` or one of the mod's commands, and returns what it prints.",
		}, func(_ *mod, a struct{ Line string }) (string, error) { return t.game.Console(a.Line) }),
		bind(about{name: "events", when: simulating, required: 1,
			doc: "Returns a list of the match's events of one name, up to the latest tick.",
		}, t.eventsNamed),
		bind(about{name: "hud_texts", when: simulating, steps: 1000,
			doc: "Returns a list of the texts that were on the screen after the latest tick, each once. They are as drawn, so the caption of a readout is in capitals.",
		}, t.hudTexts),
	}, expectationBindings()...)
}

type (
	startArgs struct {
		plugins.HeadlessMatch
		Options starlark.Value
	}
	dummyArgs struct {
		At     geom.Vec3
		Health float32
	}
	holdArgs struct {
		Action  string
		Seconds float32
		Player  *sim.Entity
	}
	moveArgs struct {
		Forward, Right, Lean, Duck sim.Axis
		Player                     *sim.Entity
	}
	lookArgs struct {
		Point  geom.Vec3
		Player *sim.Entity
	}
)

func (t *tester) restart(m *mod, a startArgs) (none, error) {
	match := a.HeadlessMatch
	if a.Options == nil {
		return nil, t.start(match)
	}
	options, ok := a.Options.(*starlark.Dict)
	if !ok {
		return nil, fmt.Errorf("options: got %s, want dict", a.Options.Type())
	}
	match.Options = map[string]string{}
	for key, value := range options.Entries() {
		name := m.optionText(key)
		if m.options[name] != nil {
			name = m.qualified(name)
		}
		match.Options[name] = m.optionText(value)
	}
	return nil, t.start(match)
}

// optionText returns a value as --option takes it.
func (m *mod) optionText(v starlark.Value) string {
	switch v := v.(type) {
	case starlark.String:
		return string(v)
	case starlark.Bool:
		return fmt.Sprint(bool(v))
	}
	return m.brief(v)
}

func joinPlayer(m *mod, a struct{ At *geom.Vec3 }) (sim.Entity, error) {
	player := m.world.Join()
	if a.At != nil {
		sim.Places.Get(m.world, player).At = *a.At
	}
	return player, nil
}

// playerOr returns the player that a binding was given, or else the test's own.
func (t *tester) playerOr(given *sim.Entity) sim.Entity {
	if given != nil {
		return *given
	}
	return t.player
}

// steer changes what a player does in each tick from now on.
func (t *tester) steer(given *sim.Entity, change func(*sim.Command)) error {
	w := t.runner.world
	player := sim.Players.Get(w, t.playerOr(given))
	if player == nil {
		return errors.New("that entity is not a player")
	}
	command := player.Command
	change(&command)
	w.Command(t.playerOr(given), command)
	return nil
}

func (t *tester) hold(m *mod, a holdArgs) (none, error) {
	button, err := m.button(a.Action)
	if err != nil {
		return nil, err
	}
	if err := t.steer(a.Player, func(c *sim.Command) { c.Buttons |= button }); err != nil {
		return nil, err
	}
	if err := t.play(a.Seconds); err != nil {
		return nil, err
	}
	if err := t.steer(a.Player, func(c *sim.Command) { c.Buttons &^= button }); err != nil {
		return nil, err
	}
	return nil, t.play(0)
}

func (t *tester) lookAt(m *mod, a lookArgs) (none, error) {
	const refinements = 4 // A leaning eye moves as the player turns.
	return nil, t.steer(a.Player, func(c *sim.Command) {
		place := *sim.Places.Get(m.world, t.playerOr(a.Player))
		stance := sim.Bodies.Get(m.world, t.playerOr(a.Player)).Stance
		for range refinements {
			place.Yaw, place.Pitch = a.Point.Sub(m.collision.Eye(place, stance)).Angles()
		}
		c.Yaw = place.Yaw
		c.Pitch = place.Pitch
	})
}

func (t *tester) eventsNamed(m *mod, a struct{ Event string }) (starlark.Value, error) {
	const bytesPerEvent = 128
	kind, err := m.eventKind(a.Event)
	if err != nil {
		return nil, err
	}
	var found []starlark.Value
	for _, event := range t.events {
		if event.EventName() == kind.name {
			found = append(found, m.eventValue(event))
		}
	}
	return starlark.NewList(found), m.machine.Charge(int64(len(t.events)), int64(len(found))*bytesPerEvent)
}

func (t *tester) hudTexts(m *mod, _ struct{}) (starlark.Value, error) {
	if m.world.Tick() == 0 {
		return nil, errors.New("nothing has been drawn yet; call run() first")
	}
	var texts []starlark.Value
	for _, mark := range t.game.Scene().Canvas.Marks {
		if text := starlark.Value(starlark.String(mark.Text)); mark.Text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return starlark.NewList(texts), nil
}
