package sim

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/flinch-game/flinch/internal/base/raw"
)

// Component is the key to one kind of state that an entity can have. [Register] returns one, and [Places],
// [Bodies] and the like are built in. Reading works on a [World] or a [Snapshot], and changing needs the world.
// A key is good only for the rules that it was registered with, and must be registered before it is used.
type Component[T any] int

// State is what components can be read from: a *[World] or a *[Snapshot], or a struct that embeds one.
type State interface{ state() *Snapshot }

// Register adds a kind of component to the rules. T holds only numbers, truth
// values, arrays and structs, so that it can be copied, hashed and sent.
// A plugin begins the name with its own, as in "weapons.holster".
//
// Every field reaches every player, exactly. A tag can save bandwidth; on a struct or an array it holds for all within:
//
//	net:"-"           stays on the server
//	net:"own"         goes only to the player whose entity or vehicle it is, for their prediction
//	net:"0.01"        is rounded to that, and moves smoothly between two snapshots
//	net:"0.01,steps"  is rounded, and does not
//	net:"angle"       is radians, likewise rounded and smooth
//	net:"noise"       is a whole number that is nothing like its last value, such as a set of bits
func Register[T any](r *Rules, name string) Component[T] {
	return Component[T](r.addKind(name, reflect.TypeFor[T](), func(spans []span) anyTable { return &table[T]{spans: spans} }))
}

// addKind adds a kind of component, and returns its index.
func (r *Rules) addKind(name string, t reflect.Type, newTable func([]span) anyTable) int {
	spans, err := dataSpans(t, 0)
	if err != nil {
		r.fail(fmt.Errorf("component %q: %w", name, err))
	}
	for _, k := range r.kinds {
		if k.Name == name {
			r.fail(fmt.Errorf("component %q is registered twice", name))
		}
	}
	r.kinds = append(r.kinds, kind{raw.Kind{Name: name, Type: t}, func() anyTable { return newTable(spans) }})
	return len(r.kinds) - 1
}

// Enumerate says that some of the component's fields count through a list to which a mod or a release may add, such as
// the kinds of enemy: each is an index into it, or an array with an element for each entry. A replay then stores the
// entries' names, and stays true when their order changes. It calls names once all plugins have added to the rules.
func (c Component[T]) Enumerate(r *Rules, names func() []string, fields ...string) {
	k := &r.kinds[c]
	if k.Lists == nil {
		k.Lists = map[string]func() []string{}
	}
	for _, field := range fields {
		if k.Type.Kind() != reflect.Struct || !slices.ContainsFunc(reflect.VisibleFields(k.Type), func(f reflect.StructField) bool { return f.Name == field }) {
			r.fail(fmt.Errorf("component %q has no field %s to enumerate", k.Name, field))
		}
		k.Lists[field] = names
	}
}

// Get returns an entity's component, or nil if it has none or is gone. The
// pointer stays good until the component is removed.
func (c Component[T]) Get(s State, e Entity) *T {
	if !s.state().Exists(e) {
		return nil
	}
	return c.table(s).get(e.index())
}

// Set gives an entity the component, and returns it. For an entity that is gone, it returns nil.
func (c Component[T]) Set(w *World, e Entity, value T) *T {
	if !w.Exists(e) {
		return nil
	}
	return c.table(w).set(e.index(), value)
}

// Remove takes the component from an entity.
func (c Component[T]) Remove(w *World, e Entity) {
	if w.Exists(e) {
		c.table(w).remove(e.index())
	}
}

// All visits the entities that have the component, always in the same order.
// The loop may spawn and despawn; whether it visits what it spawned is not promised.
func (c Component[T]) All(s State) iter.Seq2[Entity, *T] {
	// With nothing outside the closure this is inlined, and a loop allocates nothing.
	return func(yield func(Entity, *T) bool) {
		snapshot := s.state()
		t := c.table(s)
		for i := t.next(0); i >= 0; i = t.next(i + 1) {
			if !yield(snapshot.entityAt(i), t.get(i)) {
				return
			}
		}
	}
}

// Count returns how many entities have the component.
func (c Component[T]) Count(s State) int { return c.table(s).count }

func (c Component[T]) table(s State) *table[T] { return s.state().tables[c].(*table[T]) }

// A span is a run of bytes in a component that holds data and not padding.
type span struct{ from, to uintptr }

func dataSpans(t reflect.Type, offset uintptr) ([]span, error) {
	var spans []span
	add := func(part reflect.Type, at uintptr) error {
		inner, err := dataSpans(part, at)
		spans = append(spans, inner...)
		return err
	}
	switch k := t.Kind(); {
	case k >= reflect.Bool && k <= reflect.Float64 && k != reflect.Uintptr:
		return []span{{offset, offset + t.Size()}}, nil
	case k == reflect.Array:
		for i := range t.Len() {
			if err := add(t.Elem(), offset+uintptr(i)*t.Elem().Size()); err != nil {
				return nil, err
			}
		}
	case k == reflect.Struct:
		for field := range t.Fields() {
			if err := add(field.Type, offset+field.Offset); err != nil {
				return nil, fmt.Errorf("field %s: %w", field.Name, err)
			}
		}
	default:
		return nil, fmt.Errorf("a %s cannot be part of a snapshot; use numbers, arrays and structs", k)
	}
	return spans, nil
}
