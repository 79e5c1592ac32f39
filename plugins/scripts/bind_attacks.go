package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxBoltSpeed       = 200 // metres a second
	maxRowWidth        = 20  // metres
	maxOutlineReach    = 4   // metres from the upright eye
	maxAttackTicks     = 10 * sim.TicksPerSecond
	maxStartedAttacks  = 64 // under way at once, from one mod
	stepsPerFlightTick = 50
	restStep           = "."
)

func attackBindings() []binding {
	return []binding{
		bind(about{name: "attack", when: loading, declares: true, required: 2,
			doc: "Adds an attack, which rides, enemies and maps can name. Each step takes a beat. It is the name of another attack, such as `\"wall\"` or `\"bolt\"`; or `\".\"` for a rest; or `function(aim)`, whose bolts should arrive after `aim.flight` ticks; or a dict of `width`, `marked` or a `strike`, which is a dict of `form`, `a`, `b` and `radius`. With `fixed`, it never comes mirrored.",
		}, declareAttack),
		bind(about{name: "start_attack", when: simulating, required: 2, steps: 10 * eventSteps,
			doc: "Begins an attack on a player, from `origin` or else from the shooter's chest. Its times are in ticks. Returns False if the target is no living player, or the shooter is gone.",
		}, startAttack, startAttackArgs{AttackOrder: plugins.AttackOrder{Damage: 14}}),
		bind(about{name: "launch", when: changing, steps: 2 * eventSteps,
			doc: "Fires a bolt that can be dodged. Further arguments replace the fields of `aim`: `origin`, `shooter`, a `target` or a point to fly `toward`, a `speed` or a `flight` in ticks, `damage`, `chest`, `marked`, and the `width` of a row. Returns the bolt, or `nobody` if it has nothing to fly at.",
		}, launchBolt),
	}
}

type attackArgs struct {
	Name  string
	Steps []starlark.Value
	Fixed bool
}

// attackPart is an element of a script's list of steps.
type attackPart struct {
	name string // of another attack, or restStep; if it is empty, the part is the step
	step plugins.AttackStep
}

func declareAttack(m *mod, a attackArgs) (none, error) {
	parts := make([]attackPart, len(a.Steps))
	for i, value := range a.Steps {
		if err := m.readAttackPart(&parts[i], value); err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	m.addToRules(func(*sim.Rules) error {
		attack := plugins.Attack{Name: a.Name, Fixed: a.Fixed}
		if err := m.appendParts(&attack, parts); err != nil {
			return err
		}
		return m.attacks.AddAttack(attack)
	})
	return nil, checkName(a.Name)
}

func (m *mod) readAttackPart(part *attackPart, value starlark.Value) error {
	switch value.(type) {
	case starlark.String:
		return m.convert.Assign(reflect.ValueOf(&part.name).Elem(), value)
	case starlark.Callable:
		return m.convert.Assign(reflect.ValueOf(&part.step.Launch).Elem(), value)
	case *starlark.Dict:
		err := m.convert.Assign(reflect.ValueOf(&part.step).Elem(), value)
		if part.step.Beat != 0 {
			return errors.New(`a step comes on the next free beat; put "." before it for a rest`)
		}
		return cmp.Or(err, checkOutline(part.step.Strike))
	}
	return fmt.Errorf("got %s, want the name of an attack, a function or a dict", value.Type())
}

func checkOutline(o *sim.Outline) error {
	if o == nil {
		return nil
	}
	reach := max(geom.Abs(o.A.Right), geom.Abs(o.A.Up), geom.Abs(o.B.Right), geom.Abs(o.B.Up))
	return cmp.Or(checkBounds("the metres from the eye to a and b", reach, 0, maxOutlineReach), checkBounds("radius", o.Radius, 0, 1))
}

// appendParts gives an attack its steps, one after another.
func (m *mod) appendParts(attack *plugins.Attack, parts []attackPart) error {
	rest := 0
	for _, part := range parts {
		if part.name == restStep {
			rest++
			continue
		}
		steps := []plugins.AttackStep{part.step}
		if part.name != "" {
			other, err := m.attackNamed(part.name)
			if err != nil {
				return err
			}
			steps = other.Steps
		}
		first := attack.Beats() + rest
		rest = 0
		for _, step := range steps {
			step.Beat += first
			attack.Steps = append(attack.Steps, step)
		}
	}
	return nil
}

// attackNamed returns an attack. In a game without the plugin for attacks, every one is empty.
func (m *mod) attackNamed(name string) (plugins.Attack, error) {
	var names []string
	for _, attack := range m.attacks.Attacks() {
		if strings.EqualFold(attack.Name, name) {
			return attack, nil
		}
		names = append(names, attack.Name)
	}
	if names == nil {
		return plugins.Attack{}, nil
	}
	return plugins.Attack{}, described.Unknown("attack", name, names)
}

// startedAttacks is the component of the match's entity that limits start_attack, whose entities cannot be adopted.
type startedAttacks struct {
	Ends [maxStartedAttacks]sim.Tick `net:"-"` // when the last step of each arrives
}

type startAttackArgs struct {
	Name   string
	Target sim.Entity
	plugins.AttackOrder
}

func startAttack(m *mod, a startAttackArgs) (bool, error) {
	order := a.AttackOrder
	order.Name = a.Name
	order.Target = a.Target
	attack, err := m.attackNamed(a.Name)
	if err := cmp.Or(err, checkOrder(order)); err != nil {
		return false, err
	}
	w := m.world
	if sim.Players.Get(w, order.Target) == nil || !sim.Living(w, order.Target) || order.Shooter != 0 && !w.Exists(order.Shooter) {
		return false, nil
	}
	if order.From == (geom.Vec3{}) && sim.Figures.Get(w, order.Shooter) == nil {
		return false, errors.New("it needs an origin, or a shooter that has a body")
	}
	started := m.started.Get(w, w.MatchEntity())
	if started == nil {
		started = m.started.Set(w, w.MatchEntity(), startedAttacks{})
	}
	free := slices.IndexFunc(started.Ends[:], func(end sim.Tick) bool { return end <= w.Tick() })
	if free < 0 {
		return false, fmt.Errorf("the mod has %d attacks under way, which is the limit", maxStartedAttacks)
	}
	beat := max(order.Beat, sim.Ticks(plugins.DefaultBeat))
	started.Ends[free] = w.Tick() + order.WindUp + order.Flight + sim.Tick(1+attack.Beats())*beat
	return m.attacks.StartAttack(w, order), nil
}

func checkOrder(order plugins.AttackOrder) error {
	return cmp.Or(
		checkBounds("damage", order.Damage, 0, maxDamage),
		checkBounds("wind_up", order.WindUp, 0, maxAttackTicks),
		checkBounds("flight", order.Flight, 0, maxAttackTicks),
		checkBounds("beat", order.Beat, 0, maxAttackTicks),
	)
}

type launchArgs struct {
	Aim    sim.Aim
	Fields bridge.Keywords
}

func launchBolt(m *mod, a launchArgs) (sim.Entity, error) {
	aim := a.Aim
	if err := m.convert.SetFields(reflect.ValueOf(&aim).Elem(), a.Fields); err != nil {
		return 0, err
	}
	if err := checkAim(aim); err != nil {
		return 0, err
	}
	if target := sim.Figures.Get(m.world, aim.Target); target != nil { // Its path is extrapolated for the whole flight.
		flight := aim.Flight
		if flight == 0 {
			flight = sim.Ticks(aim.From.Dist(target.Eye()) / aim.Speed)
		}
		if flight > maxAttackTicks {
			flight = maxAttackTicks
			aim.Flight = flight
		}
		if err := m.machine.Charge(stepsPerFlightTick*int64(flight), 0); err != nil {
			return 0, err
		}
	}
	bolt := m.world.Launch(aim)
	if bolt == 0 || aim.Width == 0 {
		return m.adopt(bolt)
	}
	return bolt, m.adoptRow(aim)
}

func checkAim(aim sim.Aim) error {
	switch {
	case aim.Flight == 0 && aim.Speed == 0:
		return errors.New("a bolt needs a speed, or a flight in ticks")
	case aim.Flight == 0 && (aim.Speed < 1 || aim.Speed > maxBoltSpeed):
		return checkBounds("speed", aim.Speed, 1, maxBoltSpeed)
	}
	return cmp.Or(
		checkBounds("flight", aim.Flight, 0, maxAttackTicks),
		checkBounds("damage", aim.Damage, 0, maxDamage),
		checkBounds("width", aim.Width, 0, maxRowWidth),
	)
}

// adoptRow adopts every bolt of a row, of which a launch returns only the middle one.
func (m *mod) adoptRow(aim sim.Aim) error {
	for e, bolt := range sim.Bolts.All(m.world) {
		if bolt.Origin != aim.From || bolt.Shooter != aim.Shooter {
			continue
		}
		if _, err := m.adopt(e); err != nil {
			return err
		}
	}
	return m.machine.Charge(stepsPerEntity*int64(sim.Bolts.Count(m.world)), 0)
}
