package scripts

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/plugins/scripts/internal/sandbox"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxSpawnedByClass = 10_000 // in one map; a client holds 16,384 entities in all
	maxKeyMagnitude   = 1e6
)

var errTooMany = fmt.Errorf("its class has spawned more than %d entities", maxSpawnedByClass)

// placeKeys are the fields that every class's function is given, before the class's own keys.
var placeKeys = []starlark.Tuple{{starlark.String("at"), bridge.Vec{}}, {starlark.String("yaw"), starlark.Float(0)}}

func classBindings() []binding {
	return []binding{
		bind(about{name: "entity_class", when: loading, declares: true, required: 2,
			doc: "Lets maps place a kind of entity. As each match begins, `spawn(placed)` is called for each one, and may spawn anything. `keys` is a dict of the keys that a map may give, with their defaults: numbers, True or False, vecs or text. `placed` has `at`, `yaw`, and a field for each key. An error refuses the map.",
		}, declareClass),
	}
}

type classArgs struct {
	Name  string
	Spawn starlark.Callable
	Keys  starlark.Value
	About string

	Floats, Scenery, Resupplies bool
}

// scriptedClass is an entity class whose function is a script's.
type scriptedClass struct {
	mod      *mod
	spawn    slot
	defaults reflect.Value // a struct of placeKeys and the class's own keys
	tallies  sim.Cache[classTally]
	accepted map[string]*classTally // the entities that have spawned well, with the tally of the first match to have them
}

// classTally is what all of one class's entities in a map have used.
type classTally struct {
	budget  sandbox.Budget
	spawned int
}

func declareClass(m *mod, a classArgs) (none, error) {
	fields, keys, err := classKeys(a.Keys)
	if err != nil {
		return nil, err
	}
	c := &scriptedClass{mod: m, accepted: map[string]*classTally{}}
	c.defaults, err = m.newRecord(recordArgs{Name: a.Name, Fields: fields}, true)
	if err != nil {
		return nil, err
	}
	m.addToRules(func(r *sim.Rules) error {
		c.tallies = sim.NewCache(r, func(*sim.World) *classTally { return &classTally{budget: loadBudget} })
		r.AddClass(sim.Class{
			Name: a.Name, About: a.About, Keys: keys, Spawn: c.spawnFromMap,
			Floats: a.Floats, Scenery: a.Scenery, Resupplies: a.Resupplies,
		})
		return nil
	})
	c.spawn, err = m.addSlot(a.Spawn, 1)
	return nil, err
}

// classKeys returns the fields that a class's function is given, and the keys that a map may use.
func classKeys(declared starlark.Value) (fields bridge.Keywords, keys []string, err error) {
	fields = slices.Clone(placeKeys)
	if declared == nil || declared == starlark.None {
		return fields, nil, nil
	}
	dict, ok := declared.(*starlark.Dict)
	if !ok {
		return nil, nil, fmt.Errorf(`keys: got %s, want a dict of names and defaults, as in {"height": 2.0}`, declared.Type())
	}
	for _, pair := range dict.Items() {
		name, isText := pair[0].(starlark.String)
		if !isText || name == "class" || name == "at" || name == "yaw" {
			return nil, nil, errors.New("keys: each name must be a text other than class, at and yaw")
		}
		switch key := string(name); pair[1].(type) {
		case starlark.Bool, starlark.Int, starlark.Float, starlark.String:
			keys = append(keys, key)
		case bridge.Vec:
			keys = append(keys, key+"_x", key+"_y", key+"_z")
		default:
			return nil, nil, fmt.Errorf("keys: the default of %.50s must be a number, True or False, a vec or a text", key)
		}
		fields = append(fields, pair)
	}
	return fields, keys, nil
}

// read returns the argument of the class's function for one of a map's entities.
func (c *scriptedClass) read(e maps.Entity) (reflect.Value, error) {
	placed := reflect.New(c.defaults.Type()).Elem()
	placed.Set(c.defaults)
	placed.Field(0).Set(reflect.ValueOf(e.At))
	placed.Field(1).SetFloat(float64(e.Yaw))
	for i := len(placeKeys); i < placed.NumField(); i++ {
		if err := readKey(e, placed.Type().Field(i).Tag.Get("json"), placed.Field(i).Addr().Interface()); err != nil {
			return placed, err
		}
	}
	return placed, nil
}

// readKey parses a key into a variable that holds its default.
func readKey(e maps.Entity, key string, into any) (err error) {
	if vector, ok := into.(*geom.Vec3); ok {
		*vector, err = e.Vector(key, *vector)
		return err
	}
	text, given := e.Keys[key]
	if !given {
		return nil
	}
	switch into := into.(type) {
	case *string:
		*into = text
	case *bool:
		*into, err = e.Bool(key, false)
	case *int64:
		var n int
		n, err = e.Integer(key, 0, -maxKeyMagnitude, maxKeyMagnitude)
		*into = int64(n)
	case *float64:
		_, err = e.Number(key, 0, -maxKeyMagnitude, maxKeyMagnitude)
		*into, _ = strconv.ParseFloat(text, 64) // Through a float32, a map's 0.1 would differ from a script's.
	}
	return err
}

// spawnFromMap refuses the map if an entity fails as that loads. If it fails only in a later match, by chance or after
// a save, the mod is switched off instead, since a match that cannot start would end the program.
func (c *scriptedClass) spawnFromMap(w *sim.World, e maps.Entity) error {
	placed, err := c.read(e)
	if err != nil || c.mod.isOff(w) {
		return err
	}
	tally := c.tallies.Of(w)
	key := fmt.Sprint(e.Where, placed)
	err = c.spawnCounted(w, e, tally, placed)
	switch first := c.accepted[key]; {
	case err == nil && first == nil:
		c.accepted[key] = tally
	case err != nil && first != nil && first != tally:
		c.mod.fail(inWorld(w, simulating), err)
		return nil
	case err != nil && !errors.Is(err, errTooMany):
		return c.mod.named(err)
	}
	return err
}

func (c *scriptedClass) spawnCounted(w *sim.World, e maps.Entity, tally *classTally, placed reflect.Value) error {
	m := c.mod
	if err := c.call(w, &tally.budget, placed); err != nil {
		return err
	}
	for spawned := range m.spawns.All(w) { // These belong to the map, and so do not count against the mod's limits.
		m.spawns.Remove(w, spawned)
		tally.spawned++
	}
	if tally.spawned > maxSpawnedByClass {
		return fmt.Errorf("with this %s, %w", e.Class, errTooMany)
	}
	return nil
}

// call runs the class's function. If that fails in a version that was saved during the game, the one before has its turn.
func (c *scriptedClass) call(w *sim.World, budget *sandbox.Budget, placed reflect.Value) error {
	m := c.mod
	within := inWorld(w, simulating)
	within.spawningMap = true
	defer m.enter(m.enter(within))
	before := *budget
	_, err := m.machine.Call(budget, m.function(c.spawn), m.argument(placed))
	if err == nil || m.lastGood == nil {
		return err
	}
	m.fail(within, err)
	for spawned := range m.spawns.All(w) {
		despawn(w, spawned)
	}
	*budget = before
	_, err = m.machine.Call(budget, m.function(c.spawn), m.argument(placed))
	return err
}
