package replication

import (
	"math"
	"unsafe"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/sim"
)

// ErrorSmoother smooths out the prediction errors of one entity. For each interpolated field, it keeps the offset
// between the value that is shown and the corrected one.
type ErrorSmoother struct {
	entity sim.Entity
	fields []smoothedField
}

type smoothedField struct {
	*Field
	kind            int
	noted           bool
	value, residual float64
}

// NewErrorSmoother returns a smoother that has no entity yet.
func NewErrorSmoother(s *Schema) *ErrorSmoother {
	e := &ErrorSmoother{}
	for kind := range s.Components {
		for i := range s.Components[kind].Fields {
			if f := &s.Components[kind].Fields[i]; f.interpolation != interpolateNone {
				e.fields = append(e.fields, smoothedField{Field: f, kind: kind})
			}
		}
	}
	return e
}

// Note records an entity's predicted state. If the entity differs from the last one, the offsets are cleared.
func (e *ErrorSmoother) Note(state *sim.Snapshot, of sim.Entity) {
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

// Correct takes a new prediction of the moment that was noted, and adds the difference to the offsets.
func (e *ErrorSmoother) Correct(state *sim.Snapshot) {
	for i := range e.fields {
		f := &e.fields[i]
		if in := e.component(state, f); in == nil || !f.noted {
			f.residual = 0
		} else {
			f.residual += f.value - f.real(in)
			if f.Form == Angle {
				f.residual = math.Remainder(f.residual, 2*math.Pi)
			}
		}
	}
}

// Fade multiplies the offsets by keep.
func (e *ErrorSmoother) Fade(keep float32) {
	const epsilon = 1e-5
	for i := range e.fields {
		f := &e.fields[i]
		f.residual *= float64(keep)
		if !(math.Abs(f.residual) > epsilon) {
			f.residual = 0
		}
	}
}

// Shift returns the offset of the entity's shown position from its predicted one.
func (e *ErrorSmoother) Shift() geom.Vec3 {
	var shift sim.Place
	for i := range e.fields {
		if f := &e.fields[i]; f.kind == int(sim.Places) {
			f.setReal(unsafe.Pointer(&shift), f.residual)
		}
	}
	return shift.At
}

// Apply adds the offsets to the predicted entity, which gives the entity to show.
func (e *ErrorSmoother) Apply(state *sim.Snapshot) {
	for i := len(e.fields) - 1; i >= 0; i-- { // backward, so that a quaternion is whole at its first field
		f := &e.fields[i]
		in := e.component(state, f)
		if in == nil {
			continue
		}
		f.setReal(in, f.real(in)+f.residual)
		if f.interpolation == interpolateSlerp {
			turn := (*geom.Quat)(unsafe.Add(in, f.offset))
			*turn = normaliseQuat(*turn)
		}
	}
}

func (e *ErrorSmoother) component(state *sim.Snapshot, f *smoothedField) unsafe.Pointer {
	if !state.Exists(e.entity) {
		return nil
	}
	return privileged.Of(state).Get(f.kind, slotOf(e.entity))
}
