package scripts

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/sim"
)

func runningBindings() []binding {
	return []binding{
		bind(about{name: "on", when: loading, required: 2,
			doc: "Calls `function(event)` for each event of that name, where the match really runs. It may change the match.",
		}, func(m *mod, a listenerArgs) (none, error) { return nil, m.addListener(m.loading.listeners, a) }),
		bind(about{name: "on_tick", when: loading, required: 1,
			doc: "Calls `function()` 60 times a second, where the match really runs, while it has a player.",
		}, func(m *mod, a functionArgs) (none, error) {
			return every(m, everyArgs{sim.TickSeconds, a.Function})
		}),
		bind(about{name: "every", when: loading, required: 2,
			doc: "Calls `function()` at that interval of game time, likewise.",
		}, every),
		bind(about{name: "after", when: changing, required: 2, steps: 100,
			doc: "Calls `function()` once, or `function(entity)` if that is given and still exists. The function must be defined with `def` at the top level. Returns the timer, which `despawn` cancels.",
		}, after),
		bind(about{name: "controller", when: loading, limit: maxOwnBudgets, required: 1,
			doc: "Calls `function(player, input)` in each tick for each living player on foot. `input.pressed(action)` and `input.held(action)` test its buttons. A client runs it too, to predict its own player.",
		}, func(m *mod, a functionArgs) (none, error) {
			m.loading.controllers = append(m.loading.controllers, a.Function)
			return nil, checkArity(a.Function, 2)
		}),
		bind(about{name: "on_seen", when: loading, required: 2,
			doc: "Calls `function(event)` on each player's machine, and in replays, as they learn of the event. It may draw and play sounds.",
		}, func(m *mod, a listenerArgs) (none, error) { return nil, m.addListener(m.loading.viewers, a) }),
		bind(about{name: "on_frame", when: loading, required: 1,
			doc: "Calls `function()` for each frame on each player's machine, likewise.",
		}, func(m *mod, a functionArgs) (none, error) {
			m.loading.drawers = append(m.loading.drawers, a.Function)
			return nil, checkArity(a.Function, 0)
		}),
	}
}

type functionArgs struct{ Function starlark.Callable }

type listenerArgs struct {
	Event    string
	Function starlark.Callable
}

func (m *mod) addListener(byEvent map[string][]starlark.Callable, a listenerArgs) error {
	m.addCheck(func() error {
		kind, err := m.eventKind(a.Event)
		byEvent[kind.name] = append(byEvent[kind.name], a.Function)
		return err
	})
	return checkArity(a.Function, 1)
}

type everyArgs struct {
	Seconds  float32
	Function starlark.Callable
}

func every(m *mod, a everyArgs) (none, error) {
	if a.Seconds <= 0 {
		return nil, errors.New("seconds must be above 0")
	}
	m.loading.periodic = append(m.loading.periodic, periodic{max(1, sim.Ticks(a.Seconds)), a.Function})
	return nil, checkArity(a.Function, 0)
}

type afterArgs struct {
	Seconds  float32
	Function starlark.Callable
	Entity   *sim.Entity
}

func after(m *mod, a afterArgs) (sim.Entity, error) {
	f, ok := a.Function.(*starlark.Function)
	if !ok || !m.program.isGlobal(f) {
		return 0, fmt.Errorf("%s must be defined with def at the top level, since a timer is saved with the match", a.Function.Name())
	}
	t := timer{Due: m.world.Tick() + max(1, sim.Ticks(a.Seconds)), Function: functionID(f)}
	arguments := 0
	if a.Entity != nil {
		t.Subject = *a.Entity
		arguments = 1
	}
	if err := checkArity(f, arguments); err != nil || a.Entity != nil && t.Subject == 0 {
		return 0, err
	}
	e := m.world.Spawn()
	m.timers.Set(m.world, e, t)
	return m.adopt(e)
}
