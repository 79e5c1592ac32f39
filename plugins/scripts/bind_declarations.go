package scripts

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/sim"
)

func declarationBindings() []binding {
	return []binding{
		bind(about{name: "component", when: loading, declares: true, required: 1,
			doc: "Declares a kind of state that any entity can have, as `entity.NAME`. Each further argument is a field and its default: a whole number, a number with a point, True or False, a vec, `nobody`, or a list of one of those, whose length is then fixed.",
		}, declareComponent),
		bind(about{name: "event", when: loading, declares: true, required: 1,
			doc: "Declares an event, with fields as a component has, and also text. The log and other mods know it as `MOD.NAME`.",
		}, declareEvent),
		bind(about{name: "action", when: loading, declares: true, required: 1,
			doc: "Adds a control that players can rebind, and that a controller can test. Its name in the settings file is `mod_MOD_NAME`. A key that another action has too does both.",
		}, declareAction),
		bind(about{name: "option", when: loading, declares: true, required: 2,
			doc: "Adds the rule option `MOD.NAME`, of the type of its default, and returns a function that reads it. A number needs `min` and `max`, and a text needs `choices`.",
		}, declareOption),
		bind(about{name: "damage_filter", when: loading, declares: true, required: 1,
			doc: "Changes hits before they land. Each function is given the hit, and returns None to leave it alone. `cancel` returns True to cancel it, `add` points to add, `scale` a factor, and `absorb` the points that it stops.",
		}, declareDamageFilter),
		bind(about{name: "modifier", when: loading, limit: maxOwnBudgets, declares: true, required: 2,
			doc: "Calls `function(entity, factors)` for each body that walks, in each tick. It may set `factors.speed`, `gravity` and `jump`, which begin at 1, and may change nothing else.",
		}, func(m *mod, a modifierArgs) (none, error) {
			m.addToRules(func(r *sim.Rules) error {
				r.AddModifier(m.qualified(a.Name), a.Function)
				return nil
			})
			return nil, nil
		}),
	}
}

type modifierArgs struct {
	Name     string
	Function sim.Modifier
}

type recordArgs struct {
	Name   string
	Fields bridge.Keywords
}

func declareComponent(m *mod, a recordArgs) (none, error) {
	if slices.Contains(writableComponents, a.Name) || a.Name == "player" || a.Name == "enemy" {
		return nil, fmt.Errorf("it would hide the game's own entity.%s; choose another name", a.Name)
	}
	defaults, err := m.newRecord(a, false)
	m.addToRules(func(r *sim.Rules) error {
		c := &component{AnyComponent: r.RegisterAny(m.qualified(a.Name), defaults.Type()), defaults: defaults}
		m.components[a.Name] = c
		m.components[m.qualified(a.Name)] = c
		return nil
	})
	return nil, err
}

func declareEvent(m *mod, a recordArgs) (none, error) {
	defaults, err := m.newRecord(a, true)
	m.addToRules(func(r *sim.Rules) error {
		kind := eventKind{name: m.qualified(a.Name), defaults: defaults}
		r.DeclareAny(kind.name, defaults.Type())
		m.events[a.Name] = kind
		m.events[kind.name] = kind
		return nil
	})
	return nil, err
}

func declareAction(m *mod, a plugins.Action) (none, error) {
	if err := checkName(a.Name); err != nil {
		return nil, err
	}
	if a.Label == "" {
		a.Label = a.Name
	}
	a.Name = m.actionPrefix() + a.Name
	m.addToPlugin(func(p *plugins.Plugin) { p.Actions = append(p.Actions, a) })
	m.addToRules(func(r *sim.Rules) error {
		r.AddButton(a.Name)
		return nil
	})
	return nil, nil
}

type optionArgs struct {
	Name         string
	Default      starlark.Value
	Min, Max     float32
	Choices      []string
	Label, About string
}

func declareOption(m *mod, a optionArgs) (starlark.Callable, error) {
	switch a.Default.(type) {
	case starlark.Bool:
		return addOption(m, a, sim.Option[bool]{})
	case starlark.Int:
		return addOption(m, a, sim.Option[int]{Min: int(a.Min), Max: int(a.Max)})
	case starlark.Float:
		return addOption(m, a, sim.Option[float32]{Min: a.Min, Max: a.Max})
	case starlark.String:
		return addOption(m, a, sim.Option[string]{Choices: a.Choices})
	}
	return nil, errors.New("the default must be True or False, a number or a text")
}

func addOption[T bool | int | float32 | string](m *mod, a optionArgs, o sim.Option[T]) (starlark.Callable, error) {
	o.Name = m.qualified(a.Name)
	o.Label = a.Label
	o.About = a.About
	m.addToRules(func(r *sim.Rules) error {
		read := sim.AddOption(r, o)
		m.options[a.Name] = func(s *sim.Snapshot) any { return read(s) }
		return nil
	})
	reader := bind(about{name: a.Name, when: reading}, func(m *mod, _ struct{}) (starlark.Value, error) {
		if m.spawningMap {
			return nil, errors.New("options are set only after the map has spawned")
		}
		return m.value(m.options[a.Name](m.snapshot())), nil
	})
	return m.builtin(reader), m.convert.Assign(reflect.ValueOf(&o.Default).Elem(), a.Default)
}

type damageFilterArgs struct {
	Name                       string
	Cancel, Add, Scale, Absorb starlark.Callable
}

func declareDamageFilter(m *mod, a damageFilterArgs) (none, error) {
	filter := sim.DamageFilter{Name: m.qualified(a.Name)}
	err := errors.Join(
		setStage(m, &filter.Cancel, a.Cancel, false),
		setStage(m, &filter.Add, a.Add, 0),
		setStage(m, &filter.Scale, a.Scale, 1),
		setStage(m, &filter.Absorb, a.Absorb, 0),
	)
	m.addToRules(func(r *sim.Rules) error {
		r.AddDamageFilter(filter)
		return nil
	})
	return nil, err
}

// setStage sets one stage of a damage filter, if the script has a function for it. Without a result, the stage is neutral.
func setStage[T any](m *mod, stage *func(*sim.World, sim.Hit) T, function starlark.Callable, neutral T) error {
	if function == nil {
		return nil
	}
	s, err := m.addSlot(function, 1)
	*stage = func(w *sim.World, hit sim.Hit) T {
		result := neutral
		m.callInto(reflect.ValueOf(&result).Elem(), inWorld(w, simulating), m.function(s), m.value(hit))
		return result
	}
	if err != nil {
		return fmt.Errorf("a stage is given the hit: %w", err)
	}
	return nil
}
