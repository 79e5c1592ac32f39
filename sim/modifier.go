package sim

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The limits of the combined factors. Collision with the map is swept, and holds at any speed. Beyond these, bodies
// would outrun the body grid, and clients would take their motion for teleporting.
const (
	maxSpeedFactor   = 4
	maxGravityFactor = 10
	maxJumpFactor    = 10
)

// Factors scale how a [Body] moves. A factor of 1 changes nothing.
type Factors struct {
	// Speed scales running, sprinting, crouching, steering in the air and sidesteps. At 0 the body cannot walk, but
	// can still turn, lean, duck and jump.
	Speed float32
	// Gravity scales the acceleration of a fall. It leaves the speed of a take-off alone, so at half the gravity a
	// jump is twice as high. At 0 the body floats.
	Gravity float32
	// Jump scales the height of a jump. At 0 the body cannot jump.
	Jump float32
}

// A Modifier says how an entity's movement is changed just now. It is given factors that are all 1, and sets those
// that it wants to change. It is asked anew in each tick for each body that walks, be it a player's or an enemy's, so
// there is nothing to undo when an effect ends.
//
// Clients call it to predict their player, so the rules of a [Controller] apply. It must change nothing in the
// world, and draw no random numbers: bolts are aimed by calling it with the tick and the entity's [Place] and [Body]
// moved into the future. A factor that is not a number counts as a panic of the modifier's plugin.
// docs/modifiers.md is the guide.
type Modifier func(w *World, e Entity, f *Factors)

// namedModifier is a modifier with the panic guard of its plugin.
type namedModifier struct {
	name    string
	modify  Modifier
	guard   Guard
	scratch Cache[Factors] // what the modifier writes to; a local variable would be allocated in each call
}

// AddModifier adds a movement modifier. A plugin begins the name with its own, as in "swamp.mud". A missing function,
// or a name that is empty or taken, is an error, which the host reports at the start.
func (r *Rules) AddModifier(name string, modify Modifier) {
	i, taken := slices.BinarySearchFunc(r.modifiers, name, func(other namedModifier, name string) int {
		return strings.Compare(other.name, name)
	})
	switch {
	case name == "":
		r.fail(errors.New("a movement modifier needs a name"))
	case taken:
		r.fail(fmt.Errorf("movement modifier %q is added twice", name))
	case modify == nil:
		r.fail(fmt.Errorf("movement modifier %q needs a function", name))
	default:
		scratch := NewCache(r, func(*World) *Factors { return new(Factors) })
		r.modifiers = slices.Insert(r.modifiers, i, namedModifier{name, modify, r.Guard(), scratch})
	}
}

// Factors returns the product of what every [Modifier] says of an entity now, which [World.Walk] moves it by. A
// controller that sets a velocity itself, such as a double jump, can follow them too. A modifier must not call it.
//
// They are multiplied in the order of their names, so the order of the plugins changes not even the rounding. A
// negative factor counts as 0. The product is at most 4 for Speed, and 10 for Gravity and Jump.
func (w *World) Factors(e Entity) Factors {
	product := Factors{Speed: 1, Gravity: 1, Jump: 1}
	for i := range w.rules.modifiers {
		f := w.rules.modifiers[i].evaluate(w, e)
		product.Speed = multiply(product.Speed, f.Speed)
		product.Gravity = multiply(product.Gravity, f.Gravity)
		product.Jump = multiply(product.Jump, f.Jump)
	}
	return Factors{
		Speed:   min(product.Speed, maxSpeedFactor),
		Gravity: min(product.Gravity, maxGravityFactor),
		Jump:    min(product.Jump, maxJumpFactor),
	}
}

// evaluate returns the modifier's own factors, which are all 1 if its plugin is disabled.
func (m *namedModifier) evaluate(w *World, e Entity) Factors {
	result := Factors{Speed: 1, Gravity: 1, Jump: 1}
	f := m.scratch.Of(w)
	*f = result
	m.guard.Run(func() {
		m.modify(w, e, f)
		if isNaN(f.Speed) || isNaN(f.Gravity) || isNaN(f.Jump) {
			panic(fmt.Sprintf("movement modifier %q set a factor to NaN: %+v", m.name, *f))
		}
		result = *f
	})
	return result
}
