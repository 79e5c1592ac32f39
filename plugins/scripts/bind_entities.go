package scripts

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/sim"
)

// What each entity that a query looks at costs of the budget.
const stepsPerEntity, bytesPerEntity = 2, 32

func entityBindings() []binding {
	return []binding{
		bind(about{name: "entities", when: reading, required: 1,
			doc: "Returns a list of the entities that have all of the named components, always in the same order. With `near`, it has only those whose place is within `radius` of that. Name the rarest component first.",
		}, queryEntities),
		bind(about{name: "players", when: reading,
			doc: "Returns a list of the players, living or dead.",
		}, func(m *mod, _ struct{}) (starlark.Value, error) {
			return queryEntities(m, queryArgs{Component: "player"})
		}),
		bind(about{name: "match_entity", when: reading,
			doc: "Returns the entity that lasts as long as the match. Add a component to it for state of which a match has only one.",
		}, func(m *mod, _ struct{}) (sim.Entity, error) { return m.snapshot().MatchEntity(), nil }),
		bind(about{name: "spawn", when: changing, steps: 100,
			doc: "Returns a new entity. It has a `place` if `at` is given. With `health`, it also has a person's body, which can be shot.",
		}, spawnEntity),
		bind(about{name: "despawn", when: changing, required: 1, steps: 100,
			doc: "Ends an entity, which must not be a player. It is then false, and its components are None.",
		}, func(m *mod, a entityArgs) (none, error) {
			if sim.Players.Get(m.world, a.Entity) != nil {
				return nil, errors.New("a player cannot be despawned; use hurt or respawn")
			}
			despawn(m.world, a.Entity)
			return nil, nil
		}),
		bind(about{name: "add", when: changing, required: 2,
			doc: "Gives an entity one of the mod's components, unless it has it already, and sets any fields that are given. Returns the component, or None if the entity does not exist.",
		}, addComponent),
		bind(about{name: "remove", when: changing, required: 2,
			doc: "Takes one of the mod's components from an entity.",
		}, func(m *mod, a componentArgs) (none, error) {
			c, err := m.ownComponent(a.Component)
			if err == nil {
				c.Remove(m.world, a.Entity)
			}
			return nil, err
		}),
		bind(about{name: "get", when: reading, required: 2,
			doc: "Returns a component by its full name, such as another mod's `\"MOD.NAME\"`, or None.",
		}, func(m *mod, a componentArgs) (starlark.Value, error) {
			c, err := m.component(a.Component)
			if err != nil {
				return nil, err
			}
			return m.view(c, a.Entity), nil
		}),
		bind(about{name: "alive", when: reading, required: 1,
			doc: "Returns whether an entity has health left.",
		}, func(m *mod, a entityArgs) (bool, error) { return sim.Living(m.state, a.Entity), nil }),
		bind(about{name: "eye", when: reading, required: 1,
			doc: "Returns the middle of an entity's head, or None if it has no body.",
		}, func(m *mod, a entityArgs) (at *geom.Vec3, _ error) {
			if figure := sim.Figures.Get(m.state, a.Entity); figure != nil {
				at = new(figure.Eye())
			}
			return at, nil
		}),
	}
}

type entityArgs struct{ Entity sim.Entity }

type componentArgs struct {
	Entity    sim.Entity
	Component string
}

type queryArgs struct {
	Component string
	Others    bridge.Rest
	Near      *geom.Vec3
	Radius    float32
}

func queryEntities(m *mod, a queryArgs) (starlark.Value, error) {
	first, err := m.component(a.Component)
	if err != nil {
		return nil, err
	}
	others, err := m.componentsNamed(a.Others)
	if err != nil {
		return nil, err
	}
	if (a.Near == nil) != (a.Radius == 0) {
		return nil, errors.New("near and radius go together")
	}
	count := int64(first.Count(m.state))
	if err := m.machine.Charge(count*stepsPerEntity*int64(1+len(others)), count*bytesPerEntity); err != nil {
		return nil, err
	}
	found := make([]starlark.Value, 0, count)
	for e := range first.All(m.state) {
		lacks := func(c *component) bool { return !c.Get(m.state, e).IsValid() }
		if !slices.ContainsFunc(others, lacks) && (a.Near == nil || isWithin(m.state, e, *a.Near, a.Radius)) {
			found = append(found, m.entity(e))
		}
	}
	return starlark.NewList(found), nil
}

func (m *mod) componentsNamed(names bridge.Rest) (components []*component, err error) {
	for _, value := range names {
		name, ok := starlark.AsString(value)
		if !ok {
			return nil, fmt.Errorf("got %s, want the name of a component", value.Type())
		}
		c, err := m.component(name)
		if err != nil {
			return nil, err
		}
		components = append(components, c)
	}
	return components, nil
}

func isWithin(s sim.State, e sim.Entity, centre geom.Vec3, radius float32) bool {
	place := sim.Places.Get(s, e)
	return place != nil && place.At.Dist(centre) <= radius
}

type spawnArgs struct {
	At          *geom.Vec3
	Yaw, Health float32
}

func spawnEntity(m *mod, a spawnArgs) (sim.Entity, error) {
	switch {
	case a.Health != 0 && (a.At == nil || a.Health < 0):
		return 0, errors.New("a body needs at, and a health above 0")
	case a.Health > 0:
		return m.adopt(m.world.SpawnBody(sim.Place{At: *a.At, Yaw: a.Yaw}, sim.Body{}, a.Health))
	}
	e := m.world.Spawn()
	if a.At != nil {
		sim.Places.Set(m.world, e, sim.Place{At: *a.At, Yaw: a.Yaw})
	}
	return m.adopt(e)
}

type addArgs struct {
	Entity    sim.Entity
	Component string
	Fields    bridge.Keywords
}

func addComponent(m *mod, a addArgs) (starlark.Value, error) {
	c, err := m.ownComponent(a.Component)
	if err != nil || !m.world.Exists(a.Entity) {
		return starlark.None, err
	}
	if !c.Get(m.world, a.Entity).IsValid() {
		c.Add(m.world, a.Entity).Set(c.defaults)
	}
	return m.view(c, a.Entity), m.convert.SetFields(c.Get(m.world, a.Entity), a.Fields)
}
