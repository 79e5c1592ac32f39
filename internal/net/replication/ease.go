package replication

import (
	"math"
	"unsafe"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/sim"
)

// Easing hides the corrections to one predicted entity. For each field that moves smoothly, it keeps
// how far what is shown still lies from what is now known.
type Easing struct {
	entity sim.Entity
	fields []eased
}

type eased struct {
	*Field
	kind           int
	noted          bool
	value, residue float64
}

// NewEasing returns an easing that has noted nothing.
func NewEasing(s *Schema) *Easing {
	e := &Easing{}
	for kind := range s.Components {
		for i := range s.Components[kind].Fields {
			if f := &s.Components[kind].Fields[i]; f.motion != stepping {
				e.fields = append(e.fields, eased{Field: f, kind: kind})
			}
		}
	}
	return e
}

// Note remembers an entity as it is predicted. If it is another than before, nothing is left to hide.
func (e *Easing) Note(state *sim.Snapshot, of sim.Entity) {
	if of != e.entity {
		e.entity = of
		e.Fade(0)
	}
	for i := range e.fields {
		f := &e.fields[i]
		in := e.component(state, f)
		f.noted = in != nil
		if f.noted {
			f.value = f.real(in)
		}
	}
}

// Correct is given a better prediction of the moment that was noted, and hides the difference.
func (e *Easing) Correct(state *sim.Snapshot) {
	for i := range e.fields {
		f := &e.fields[i]
		if in := e.component(state, f); in == nil || !f.noted {
			f.residue = 0
		} else {
			f.residue += f.value - f.real(in)
			if f.Form == Angle {
				f.residue = math.Remainder(f.residue, 2*math.Pi)
			}
		}
	}
}

// Fade keeps only a share of what is hidden.
func (e *Easing) Fade(keep float32) {
	const unseen = 1e-5
	for i := range e.fields {
		f := &e.fields[i]
		f.residue *= float64(keep)
		if !(math.Abs(f.residue) > unseen) {
			f.residue = 0
		}
	}
}

// Shift returns how far the entity is shown from its place.
func (e *Easing) Shift() geom.Vec3 {
	var shift sim.Place
	for i := range e.fields {
		if f := &e.fields[i]; f.kind == int(sim.Places) {
			f.setReal(unsafe.Pointer(&shift), f.residue)
		}
	}
	return shift.At
}

// Apply turns the entity as it is predicted into the entity as it is shown.
func (e *Easing) Apply(state *sim.Snapshot) {
	for i := len(e.fields) - 1; i >= 0; i-- { // backward, so that a quaternion is whole at its first field
		f := &e.fields[i]
		in := e.component(state, f)
		if in == nil {
			continue
		}
		f.setReal(in, f.real(in)+f.residue)
		if f.motion == turning {
			turn := (*geom.Quat)(unsafe.Add(in, f.offset))
			*turn = unit(*turn)
		}
	}
}

func (e *Easing) component(state *sim.Snapshot, f *eased) unsafe.Pointer {
	if !state.Exists(e.entity) {
		return nil
	}
	return backstage.Of(state).Get(f.kind, slotOf(e.entity))
}
