package scripts

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/sim"
)

const (
	eventSteps        = 500 // so that a mod emits at most 2,000 events in a tick, which a snapshot has room for
	stepsPerEventByte = 5   // for an event of more than 100 bytes
	traceSteps        = 200
	maxBlastRadius    = 100 // metres
)

func matchBindings() []binding {
	return []binding{
		bind(about{name: "now", when: reading,
			doc: "Returns the number of the tick. There are 60 in a second.",
		}, func(m *mod, _ struct{}) (sim.Tick, error) { return m.snapshot().Tick(), nil }),
		bind(about{name: "ticks", when: always, required: 1,
			doc: "Returns the number of ticks in a time.",
		}, func(_ *mod, a struct{ Seconds float32 }) (sim.Tick, error) { return sim.Ticks(a.Seconds), nil }),
		bind(about{name: "random", when: changing,
			doc: "Returns a number from `low` up to `high`, from the match's seed.",
		}, func(m *mod, a rangeArgs) (float64, error) {
			return a.Low + (a.High-a.Low)*m.world.Random().Float64(), nil
		}, rangeArgs{High: 1}),
		bind(about{name: "random_int", when: changing, required: 1,
			doc: "Returns a whole number from 0 to `count` - 1, likewise.",
		}, func(m *mod, a struct{ Count int32 }) (int32, error) {
			if a.Count < 1 {
				return 0, errors.New("count must be 1 or more")
			}
			return m.world.Random().Int32N(a.Count), nil
		}),
		bind(about{name: "emit", when: changing, required: 1, steps: eventSteps,
			doc: "Emits one of the mod's events. Fields that are not given have their defaults.",
		}, emit),
		bind(about{name: "announce", when: changing, required: 1, steps: eventSteps,
			doc: "Shows every player a line for a few seconds.",
		}, func(m *mod, a sim.Announcement) (none, error) {
			return nil, m.emit(a, reflect.ValueOf(a))
		}),
		bind(about{name: "hurt", when: changing, required: 2, steps: eventSteps,
			doc: "Does damage, if the target is alive and the damage filters let it.",
		}, hurt),
		bind(about{name: "heal", when: changing, required: 2,
			doc: "Gives a living entity health, up to its maximum. Returns whether it needed any.",
		}, func(m *mod, a healArgs) (bool, error) { return m.world.Heal(a.Entity, a.Amount), nil }),
		bind(about{name: "award", when: changing, required: 2,
			doc: "Gives a player points, times their multiplier.",
		}, func(m *mod, a awardArgs) (none, error) {
			m.world.Award(a.Player, a.Points)
			return nil, nil
		}),
		bind(about{name: "explode", when: changing, required: 1, steps: 20 * eventSteps,
			doc: "Sets off a blast, which hurts, breaks glass and moves crates.",
		}, func(m *mod, a blastArgs) (none, error) {
			b := a.Blast
			b.At = a.At
			if b.Radius <= 0 || b.Radius > maxBlastRadius {
				return nil, fmt.Errorf("radius must be above 0, and %d at most", maxBlastRadius)
			}
			plugins.Explode(m.world, b)
			return nil, nil
		}, blastArgs{Blast: plugins.Blast{Radius: 4, Damage: 50}}),
		bind(about{name: "trace", when: reading, required: 2, steps: traceSteps,
			doc: "Returns the first wall or body that a shot along a line would meet. It passes through `shooter`.",
		}, func(m *mod, a traceArgs) (sim.Contact, error) {
			if m.collision == nil {
				return sim.Contact{}, errNoCollision
			}
			return m.collision.Shot(m.state, a.Shooter, a.From, a.To, geom.Clamp(a.Radius, 0, 1)), nil
		}),
		bind(about{name: "sees", when: reading, required: 2, steps: traceSteps,
			doc: "Returns whether no wall lies between two points.",
		}, func(m *mod, a struct{ From, To geom.Vec3 }) (bool, error) {
			if m.collision == nil {
				return false, errNoCollision
			}
			return m.collision.Sees(a.From, a.To), nil
		}),
	}
}

type (
	rangeArgs struct{ Low, High float64 }
	healArgs  struct {
		Entity sim.Entity
		Amount float32
	}
	awardArgs struct {
		Player sim.Entity
		Points int32
	}
	traceArgs struct {
		From, To geom.Vec3
		Shooter  sim.Entity
		Radius   float32
	}
	emitArgs struct {
		Event  string
		Fields bridge.Keywords
	}
	blastArgs struct {
		At geom.Vec3
		plugins.Blast
	}
	hurtArgs struct {
		Target sim.Entity
		Damage float32
		sim.Hit
	}
)

func emit(m *mod, a emitArgs) (none, error) {
	kind, err := m.eventKind(a.Event)
	if err != nil {
		return nil, err
	}
	if !kind.defaults.IsValid() {
		return nil, fmt.Errorf("%s is not this mod's event; declare one with event(...)", a.Event)
	}
	fields := reflect.New(kind.defaults.Type()).Elem()
	fields.Set(kind.defaults)
	if err := m.convert.SetFields(fields, a.Fields); err != nil {
		return nil, err
	}
	return nil, m.emit(sim.AnyEvent{Name: kind.name, Fields: fields.Interface()}, fields)
}

// emit pays for the size of an event's fields, which are sent, logged and recorded, and then emits it.
func (m *mod) emit(event sim.Event, fields reflect.Value) error {
	bytes := int64(fields.Type().Size()) + textBytes(fields)
	if err := m.machine.Charge(stepsPerEventByte*bytes-eventSteps, 0); err != nil {
		return err
	}
	m.world.Emit(event)
	return nil
}

// textBytes returns the length of all the text in a value.
func textBytes(v reflect.Value) (bytes int64) {
	switch v.Kind() {
	case reflect.String:
		bytes = int64(v.Len())
	case reflect.Array:
		for i := range v.Len() {
			bytes += textBytes(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += textBytes(v.Field(i))
		}
	}
	return bytes
}

// hurt does a hit. Where the script gives no places, it lands on the target's chest, and comes from the attacker's eye.
func hurt(m *mod, a hurtArgs) (none, error) {
	hit := a.Hit
	hit.Target = a.Target
	hit.Damage = a.Damage
	if figure := sim.Figures.Get(m.world, hit.Target); figure != nil && hit.At == (geom.Vec3{}) {
		hit.At = figure.Heart()
	}
	if hit.From == (geom.Vec3{}) {
		hit.From = hit.At
		if figure := sim.Figures.Get(m.world, hit.By); figure != nil {
			hit.From = figure.Eye()
		}
	}
	m.world.Hurt(hit)
	return nil, nil
}
