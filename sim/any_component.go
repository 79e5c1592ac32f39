package sim

import (
	"fmt"
	"iter"
	"reflect"
)

// AnyComponent is a [Component] for code that learns its type only at run time, such as a scripting language or an
// inspector. [Rules.RegisterAny] adds one, and [Rules.Components] returns one for every kind, typed or not. Two keys to
// the same kind are equal.
type AnyComponent struct {
	rules  *Rules
	index  int
	name   string
	goType reflect.Type
}

// RegisterAny is [Register] for a struct type that is made at run time, as by [reflect.StructOf]. The same fields and
// tags are allowed. Several components may share one type, and a struct without fields serves to mark entities.
func (r *Rules) RegisterAny(name string, t reflect.Type) AnyComponent {
	if t == nil || t.Kind() != reflect.Struct {
		r.fail(fmt.Errorf("component %q must be a struct", name))
		t = reflect.TypeFor[struct{}]()
	}
	return r.component(r.addKind(name, t, func(spans []span) anyTable { return newDynamicTable(t, spans) }))
}

// Components returns every kind of component that has been registered so far, in the order of registration.
func (r *Rules) Components() []AnyComponent {
	components := make([]AnyComponent, len(r.kinds))
	for i := range components {
		components[i] = r.component(i)
	}
	return components
}

func (r *Rules) component(index int) AnyComponent {
	return AnyComponent{r, index, r.kinds[index].Name, r.kinds[index].Type}
}

// Name returns the name under which the component was registered.
func (c AnyComponent) Name() string { return c.name }

// Type returns the type of the component's values. One that was added with [Register] need not be a struct.
func (c AnyComponent) Type() reflect.Type { return c.goType }

// Enumeration returns the names for which the numbers in a field stand, or nil if [Component.Enumerate] was not
// given that field. Call it only once all plugins have added to the rules.
func (c AnyComponent) Enumeration(field string) []string {
	if names := c.rules.kinds[c.index].Lists[field]; names != nil {
		return names()
	}
	return nil
}

// Get returns an entity's component, or the zero Value if it has none or is gone. The value is addressable, and stays
// good until the component is removed. Get allocates nothing.
func (c AnyComponent) Get(s State, e Entity) reflect.Value {
	snapshot := s.state()
	if !snapshot.Exists(e) {
		return reflect.Value{}
	}
	return snapshot.tables[c.index].value(e.index())
}

// Add returns an entity's component, after giving it a zero one if it has none. For an entity that is gone, it returns
// the zero Value.
func (c AnyComponent) Add(w *World, e Entity) reflect.Value {
	if !w.Exists(e) {
		return reflect.Value{}
	}
	t := w.tables[c.index]
	t.address(e.index(), true)
	return t.value(e.index())
}

// Remove takes the component from an entity.
func (c AnyComponent) Remove(w *World, e Entity) {
	if w.Exists(e) {
		w.tables[c.index].remove(e.index())
	}
}

// All visits the entities that have the component, as [Component.All] does.
func (c AnyComponent) All(s State) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		snapshot := s.state()
		t := snapshot.tables[c.index]
		for i := t.next(0); i >= 0; i = t.next(i + 1) {
			if !yield(snapshot.entityAt(i)) {
				return
			}
		}
	}
}

// Count returns how many entities have the component.
func (c AnyComponent) Count(s State) int { return s.state().tables[c.index].length() }
