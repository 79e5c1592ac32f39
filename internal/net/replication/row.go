package replication

import (
	"slices"

	"github.com/flinch-game/flinch/sim"
)

// row is one entity at one time. It does not change once made, so two that are the same pointer are the same.
type row struct {
	frame      frame // in which it was taken, or for a receiver sent
	generation uint32
	own        bool // whether it is exact and whole, as its owner gets it
	parts      []part
	bytes      int32 // on a receiver, of its parts and their lanes

	original bool  // on a server: whether it is as the match began, which every client knows
	before   frame // and when the row that it replaced was taken
}

// part is one component, as the lanes of the fields that are seen.
type part struct {
	kind  int
	lanes []int64
}

func (r *row) alive() bool { return r.generation%2 == 1 }

func (r *row) entity(slot int) sim.Entity { return sim.Entity(r.generation)<<32 | sim.Entity(slot) }

// part returns a component's lanes, or nil. The row may be nil.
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

// isKin reports whether another row, which may be nil, is of the same entity seen the same way.
func (r *row) isKin(other *row) bool {
	return other != nil && r.generation == other.generation && r.own == other.own
}

func (r *row) hasShapeOf(other *row) bool {
	return r.isKin(other) && slices.EqualFunc(r.parts, other.parts, func(a, b part) bool { return a.kind == b.kind })
}

// The code for the gap before a lane that has changed. Mostly there is none.
const (
	noGap = iota
	noMore
)

// write codes a row against another that is some frames old, or nil: its shape if that differs, and then the lanes that do.
func (s *Schema) write(w *writer, r, base *row, age frame) {
	alike := r.hasShapeOf(base)
	w.flag(alike)
	if !alike {
		w.number(uint64(r.generation), 1)
		w.flag(r.own)
		w.number(uint64(len(r.parts)), 2)
		next := 0
		for _, p := range r.parts {
			w.number(uint64(p.kind-next), 0)
			next = p.kind + 1
		}
	}
	if !r.isKin(base) {
		base = nil
	}
	gap := 0
	for _, p := range r.parts {
		record, old := &s.Components[p.kind], base.part(p.kind)
		if old != nil && len(p.lanes) > 0 && &old.lanes[0] == &p.lanes[0] {
			gap += len(p.lanes)
			continue
		}
		for i, field := range record.seen(r.own) {
			var was int64
			if old != nil {
				was = old.lanes[i]
			}
			if p.lanes[i] == was {
				gap++
				continue
			}
			writeGap(w, gap)
			record.Fields[field].writeChange(w, was, p.lanes[i], age, r.own)
			gap = 0
		}
	}
	w.number(noMore, 0)
}

func writeGap(w *writer, gap int) {
	if gap > 0 {
		gap += noMore
	}
	w.number(uint64(gap), 0)
}

// readGap returns -1 when no more lanes have changed.
func readGap(r *reader) int {
	switch code := r.below(mostRecords*mostFields, 0); {
	case r.spent || code == noMore:
		return -1
	case code == noGap:
		return 0
	default:
		return code - noMore
	}
}

// read is the inverse of write. Components that have not changed share their lanes with the base. It takes
// their bytes from an allowance, and gives up when that runs out.
func (s *Schema) read(in *reader, base *row, age frame, allowance *int) *row {
	r := s.readShape(in, base)
	if !r.isKin(base) {
		base = nil
	}
	size := cap(r.parts) * partBytes
	for _, p := range r.parts {
		size += len(s.Components[p.kind].seen(r.own)) * laneBytes
	}
	*allowance -= 2*rowBytes + size // An entity that has rested gets a second row.
	if *allowance < 0 {
		in.spent = true
		return r
	}
	r.bytes = int32(size)
	gap := readGap(in)
	for i := range r.parts {
		p := &r.parts[i]
		record, old := &s.Components[p.kind], base.part(p.kind)
		seen := record.seen(r.own)
		if old != nil && (gap < 0 || gap >= len(seen)) {
			p.lanes = old.lanes
		} else {
			p.lanes = make([]int64, len(seen))
			if old != nil {
				copy(p.lanes, old.lanes)
			}
		}
		for gap >= 0 && gap < len(seen) {
			p.lanes[gap] = record.Fields[seen[gap]].readChange(in, p.lanes[gap], age, r.own)
			if next := readGap(in); next < 0 {
				gap = next
			} else {
				gap += next + 1
			}
		}
		if gap >= 0 {
			gap -= len(seen)
		}
	}
	in.spent = in.spent || gap >= 0
	return r
}

func (s *Schema) readShape(in *reader, base *row) *row {
	if in.flag() {
		if base == nil {
			in.spent = true
			return &row{}
		}
		return &row{generation: base.generation, own: base.own, parts: slices.Clone(base.parts)}
	}
	r, next := &row{generation: uint32(in.number(1)), own: in.flag()}, 0
	for range in.below(len(s.Components)+1, 2) {
		next += in.below(len(s.Components)-next, 0)
		if in.spent {
			break
		}
		r.parts, next = append(r.parts, part{kind: next}), next+1
	}
	in.spent = in.spent || !r.alive() && len(r.parts) > 0
	return r
}
