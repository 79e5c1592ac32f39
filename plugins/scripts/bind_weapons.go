package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxDamage          = 1e6
	maxScriptedPellets = 20   // each is a call with a budget of its own, and together they have that of a tick
	maxProjectileRate  = 60   // bolts or grenades a second, from one gun
	maxShotRange       = 500  // metres
	shotRadius         = 0.03 // metres by which a shot may miss a body and still count
	headFactor         = 2.2  // by which a shot to the head does more damage
)

func weaponBindings() []binding {
	return []binding{
		bind(about{name: "weapon", when: loading, declares: true, required: 1,
			doc: "Adds a gun that every player carries, as a weapon's file does, but with angles in radians. `shoot(player, origin, direction)` replaces the shot of each pellet, and may do what a controller may. `grenade` is a dict of `damage`, `radius`, `speed`, `fuse` and `bounce`.",
		}, declareWeapon, weaponArgs{Weapon: plugins.Weapon{Damage: 20, Pellets: 1, Interval: 0.3, Reload: 1.5, Magazine: 12, Reserve: 96, Colour: colour.Cyan}}),
		bind(about{name: "hitscan", when: changing, required: 4, steps: traceSteps + eventSteps,
			doc: "Fires an ordinary shot, which hurts a body, breaks glass, or marks a wall. Returns what it met, as `trace` does.",
		}, hitscan, hitscanArgs{Range: maxShotRange, HeadFactor: headFactor}),
		bind(about{name: "supply", when: changing, required: 1,
			doc: "Gives a player magazines for each of their weapons. Returns whether they had room.",
		}, func(m *mod, a supplyArgs) (bool, error) {
			if err := checkBounds("magazines", a.Magazines, 1, 1000); err != nil {
				return false, err
			}
			return m.weapons.Supply(m.world, a.Player, a.Magazines), nil
		}, supplyArgs{Magazines: 1}),
		bind(about{name: "arm", when: simulating, required: 2, steps: 100,
			doc: "Leaves a player only the named weapons, full and with the first in hand, until they next spawn.",
		}, arm),
	}
}

// checkBounds returns an error unless an argument is from low to high.
func checkBounds[T ~int | ~int32 | ~float32](name string, value, low, high T) error {
	if value < low || value > high {
		return fmt.Errorf("%s must be from %s to %s, and is %s", name, plainNumber(low), plainNumber(high), plainNumber(value))
	}
	return nil
}

// plainNumber writes a number without an exponent.
func plainNumber[T ~int | ~int32 | ~float32](n T) string {
	return strconv.FormatFloat(float64(n), 'f', -1, 32)
}

type weaponArgs struct {
	plugins.Weapon
	Grenade starlark.Value // a dict, which is laid over the defaults
	Muzzle  struct{}       `script:"-"` // It belongs to a model, which only a file can give.
}

func declareWeapon(m *mod, a weaponArgs) (none, error) {
	w := a.Weapon
	if a.Grenade != nil && a.Grenade != starlark.None {
		w.Grenade = &plugins.Grenade{Damage: 100, Radius: 4, Speed: 20, Fuse: 2, Bounce: 0.45}
		err := m.convert.Assign(reflect.ValueOf(w.Grenade).Elem(), a.Grenade)
		if err := cmp.Or(err, checkGrenade(*w.Grenade)); err != nil {
			return nil, fmt.Errorf("grenade: %w", err)
		}
	}
	if w.Shoot != nil {
		w.Shoot = m.orOrdinaryShot(w.Shoot, w.Damage)
	}
	m.addToRules(func(*sim.Rules) error { return m.weapons.AddWeapon(w) })
	return nil, cmp.Or(checkName(w.Name), checkWeapon(w), checkProjectiles(w))
}

// orOrdinaryShot keeps a gun working while the mod is switched off, since it may be a player's only one.
func (m *mod) orOrdinaryShot(own plugins.Shoot, damage float32) plugins.Shoot {
	return func(w *sim.World, player sim.Entity, from, direction geom.Vec3) {
		if !m.isOff(w) {
			own(w, player, from, direction)
			return
		}
		fireShot(w, hitscanArgs{Shooter: player, From: from, Direction: direction, Damage: damage, Range: maxShotRange, HeadFactor: headFactor})
	}
}

// checkWeapon holds a weapon to the limits of a weapon's file.
func checkWeapon(w plugins.Weapon) error {
	return cmp.Or(
		checkBounds("slot", w.Slot, 0, 9),
		checkBounds("damage", w.Damage, 0, maxDamage),
		checkBounds("pellets", w.Pellets, 1, 100),
		checkBounds("spread, in radians,", w.Spread, 0, 0.8),
		checkBounds("interval", w.Interval, 0.01, 60),
		checkBounds("reload", w.Reload, 0, 60),
		checkBounds("magazine", w.Magazine, 1, 9999),
		checkBounds("reserve", w.Reserve, 0, 99999),
		checkBounds("recoil, in radians,", w.Recoil, 0, 0.55),
	)
}

// checkProjectiles limits what a weapon fires in place of the ordinary shot.
func checkProjectiles(w plugins.Weapon) error {
	bolts := w.BoltSpeed != 0
	grenades := w.Grenade != nil
	switch {
	case w.Shoot != nil && (bolts || grenades), bolts && grenades:
		return errors.New("give only one of shoot, grenade and bolt_speed")
	case w.Shoot != nil:
		return checkBounds("pellets, with shoot,", w.Pellets, 1, maxScriptedPellets)
	case (bolts || grenades) && float32(w.Pellets)/w.Interval > maxProjectileRate:
		return fmt.Errorf("it may fire at most %d bolts or grenades a second; lower pellets, or raise interval", maxProjectileRate)
	case bolts:
		return checkBounds("bolt_speed", w.BoltSpeed, 1, maxBoltSpeed)
	}
	return nil
}

func checkGrenade(g plugins.Grenade) error {
	return cmp.Or(
		checkBounds("damage", g.Damage, 0, maxDamage),
		checkBounds("radius", g.Radius, 0.1, 50),
		checkBounds("speed", g.Speed, 1, 200),
		checkBounds("fuse", g.Fuse, 0.05, 10),
		checkBounds("bounce", g.Bounce, 0, 1),
	)
}

type hitscanArgs struct {
	Shooter                   sim.Entity
	From, Direction           geom.Vec3
	Damage, Range, HeadFactor float32
}

func hitscan(m *mod, a hitscanArgs) (sim.Contact, error) {
	if a.Direction.Unit() == (geom.Vec3{}) {
		return sim.Contact{}, errors.New("direction must not be zero")
	}
	err := cmp.Or(
		checkBounds("damage", a.Damage, 0, maxDamage),
		checkBounds("range", a.Range, 0, maxShotRange),
		checkBounds("head_factor", a.HeadFactor, 0, 100),
	)
	if err != nil {
		return sim.Contact{}, err
	}
	return fireShot(m.world, a), nil
}

func fireShot(w *sim.World, a hitscanArgs) sim.Contact {
	way := a.Direction.Unit()
	met := w.Collision().Shot(w, a.Shooter, a.From, a.From.Along(way, a.Range), shotRadius)
	if met.Head {
		a.Damage *= a.HeadFactor
	}
	if sim.Living(w, met.Entity) {
		w.Hurt(sim.Hit{Target: met.Entity, By: a.Shooter, Damage: a.Damage, Head: met.Head, At: met.At, From: a.From})
	} else if met.Hit {
		w.Emit(sim.Impact{By: a.Shooter, At: met.At, Normal: met.Normal, On: met.Entity, Way: way, Damage: a.Damage})
	}
	return met
}

type supplyArgs struct {
	Player    sim.Entity
	Magazines int
}

type armArgs struct {
	Player sim.Entity
	Weapon string
	Others bridge.Rest
}

func arm(m *mod, a armArgs) (none, error) {
	var others []string
	if err := m.convert.Assign(reflect.ValueOf(&others).Elem(), starlark.Tuple(a.Others)); err != nil {
		return nil, fmt.Errorf("others: %w", err)
	}
	if !m.world.Exists(a.Player) {
		return nil, nil
	}
	return nil, m.loadouts.Arm(m.world, a.Player, append([]string{a.Weapon}, others...)...)
}
