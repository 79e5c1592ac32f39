package scripts

import (
	"maps"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

// eventKind is a kind of event, as a mod's scripts may use it.
type eventKind struct {
	name     string        // in full
	defaults reflect.Value // of one that the mod has declared, and so may emit
}

// indexEvents lets scripts name every declared event. The mod's own are known by their short names too.
func (m *mod) indexEvents() {
	for name := range m.rules.Events() {
		if _, own := m.events[name]; !own {
			m.events[name] = eventKind{name: name}
		}
	}
}

func (m *mod) eventKind(name string) (eventKind, error) {
	if kind, ok := m.events[name]; ok {
		return kind, nil
	}
	return eventKind{}, described.Unknown("event", name, slices.Collect(maps.Keys(m.events)))
}

func (m *mod) eventValue(event sim.Event) starlark.Value {
	fields := any(event)
	if declared, ok := event.(sim.AnyEvent); ok {
		fields = declared.Fields
	}
	return m.convert.Value(reflect.ValueOf(fields), "the event has already happened; to change a hit, use damage_filter")
}
