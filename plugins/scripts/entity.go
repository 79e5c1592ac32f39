package scripts

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

// component is a kind of component, as a mod's scripts may use it.
type component struct {
	sim.AnyComponent
	defaults reflect.Value // of one that the mod has declared, and so may add and remove
	readOnly string        // why the mod may not change it, if it may not
}

// writableComponents are those of the engine that any value leaves valid. The rest hold indices and times that their
// owners rely on.
var writableComponents = []string{"place", "body", "health"}

// indexComponents lets scripts name every component. The mod's own are known by their short names too.
func (m *mod) indexComponents() {
	for _, kind := range m.rules.Components() {
		if m.components[kind.Name()] != nil || strings.Contains(kind.Name(), ".script-") {
			continue
		}
		c := &component{AnyComponent: kind}
		if !slices.Contains(writableComponents, kind.Name()) {
			c.readOnly = "a script can change only its mod's components, and " + strings.Join(writableComponents, ", ")
		}
		m.components[kind.Name()] = c
	}
}

func (m *mod) component(name string) (*component, error) {
	if c := m.components[name]; c != nil {
		return c, nil
	}
	return nil, described.Unknown("component", name, slices.Collect(maps.Keys(m.components)))
}

// ownComponent returns a component that the mod has declared.
func (m *mod) ownComponent(name string) (*component, error) {
	c, err := m.component(name)
	if err == nil && !c.defaults.IsValid() {
		err = fmt.Errorf("%s is not this mod's component, so it cannot be added or removed", name)
	}
	return c, err
}

// view returns an entity's component, or None.
func (m *mod) view(c *component, e sim.Entity) starlark.Value {
	v := c.Get(m.state, e)
	if !v.IsValid() {
		return starlark.None
	}
	if m.phase&changing == 0 {
		return m.convert.Value(v, "that "+refusal(changing, m.phase))
	}
	return m.convert.Value(v, c.readOnly)
}

// entity is a script's handle to an entity. Its attributes are its components, and it is true while it exists.
type entity struct {
	mod *mod
	id  sim.Entity
}

var (
	_ starlark.HasSetField = entity{}
	_ starlark.Comparable  = entity{}
)

func (m *mod) entity(e sim.Entity) starlark.Value { return entity{m, e} }

// Entity implements bridge.EntityValue.
func (e entity) Entity() sim.Entity { return e.id }

func (entity) Type() string            { return "entity" }
func (entity) Freeze()                 {}
func (e entity) Hash() (uint32, error) { return uint32(e.id), nil }

func (e entity) Truth() starlark.Bool {
	return starlark.Bool(e.id != 0 && e.mod.snapshot().Exists(e.id))
}

func (e entity) String() string {
	if e.id == 0 {
		return "nobody"
	}
	number, _ := e.id.MarshalJSON() // It never fails, and gives the number that the event log shows.
	return "entity " + string(number)
}

func (e entity) CompareSameType(op syntax.Token, other starlark.Value, _ int) (bool, error) {
	return starlark.Compare(op, starlark.MakeInt(cmp.Compare(e.id, other.(entity).id)), starlark.MakeInt(0))
}

func (e entity) AttrNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.mod.components)), func(name string) bool { return strings.Contains(name, ".") })
}

func (e entity) Attr(name string) (starlark.Value, error) {
	if e.mod.phase == loading {
		return nil, fmt.Errorf("reading a component %s", refusal(reading, loading))
	}
	if c := e.mod.components[name]; c != nil {
		return e.mod.view(c, e.id), nil
	}
	return nil, described.Unknown("component", name, e.AttrNames())
}

func (entity) SetField(name string, _ starlark.Value) error {
	return fmt.Errorf("a component cannot be assigned; set a field, as in entity.%s.field = 1, or use add(entity, %q)", name, name)
}
