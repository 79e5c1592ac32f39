package replication

import (
	"slices"

	"github.com/flinch-game/flinch/sim"
)

// row is the quantised state of one entity at one time. It is immutable, so equal pointers mean equal state.
type row struct {
	frame      frame // in which it was captured or, on a receiver, sent
	generation uint32
	own        bool // whether it is exact and has every field, as its owner gets it
	parts      []part
	bytes      int32 // on a receiver: the memory of its parts and their values

	original bool  // on a server: whether it is as the match began, which every client knows
	before   frame // on a server: the frame of the row that it replaced
}

// part is one component of a row: the quantised values of the fields that the viewer may see.
type part struct {
	kind   int
	values []int64
}

func (r *row) alive() bool { return r.generation%2 == 1 }

func (r *row) entity(slot int) sim.Entity { return sim.Entity(r.generation)<<32 | sim.Entity(slot) }

// part returns the part for a kind of component, or nil. The row may be nil.
func (r *row) part(kind int) *part {
	if r != nil {
		for i := range r.parts {
			if r.parts[i].kind == kind {
				return &r.parts[i]
			}
		}
	}
	return nil
}

// isSameEntity reports whether another row, which may be nil, is of the same entity with the same visible fields.
func (r *row) isSameEntity(other *row) bool {
	return other != nil && r.generation == other.generation && r.own == other.own
}

func (r *row) hasShapeOf(other *row) bool {
	return r.isSameEntity(other) && slices.EqualFunc(r.parts, other.parts, func(a, b part) bool { return a.kind == b.kind })
}
