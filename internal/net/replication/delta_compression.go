package replication

import "slices"

// These code the run of unchanged values before a changed one. Most runs are empty.
const (
	noGap = iota
	noMore
)

// writeRowDelta delta-compresses a row against a baseline that is age frames old, or nil. It writes the row's list of
// components if that differs, and then the values that differ.
func (s *Schema) writeRowDelta(w *bitWriter, r, base *row, age frame) {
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
	if !r.isSameEntity(base) {
		base = nil
	}
	gap := 0
	for _, p := range r.parts {
		record := &s.Components[p.kind]
		old := base.part(p.kind)
		if old != nil && len(p.values) > 0 && &old.values[0] == &p.values[0] {
			gap += len(p.values)
			continue
		}
		for i, field := range record.visibleFields(r.own) {
			var was int64
			if old != nil {
				was = old.values[i]
			}
			if p.values[i] == was {
				gap++
				continue
			}
			writeGap(w, gap)
			record.Fields[field].writeDelta(w, was, p.values[i], age, r.own)
			gap = 0
		}
	}
	w.number(noMore, 0)
}

func writeGap(w *bitWriter, gap int) {
	if gap > 0 {
		gap += noMore
	}
	w.number(uint64(gap), 0)
}

// readGap returns the length of a run of unchanged values, or -1 when no more have changed.
func readGap(r *bitReader) int {
	switch code := r.below(maxRecords*maxFields, 0); {
	case r.failed || code == noMore:
		return -1
	case code == noGap:
		return 0
	default:
		return code - noMore
	}
}

// readRowDelta is the inverse of writeRowDelta. Unchanged components share their values with the baseline. It charges
// the row's memory to a budget, and fails when that runs out.
func (s *Schema) readRowDelta(in *bitReader, base *row, age frame, budget *int) *row {
	r := s.readShape(in, base)
	if !r.isSameEntity(base) {
		base = nil
	}
	size := cap(r.parts) * partBytes
	for _, p := range r.parts {
		size += len(s.Components[p.kind].visibleFields(r.own)) * valueBytes
	}
	*budget -= 2*rowBytes + size // An entity that has rested gets a second row.
	if *budget < 0 {
		in.failed = true
		return r
	}
	r.bytes = int32(size)
	gap := readGap(in)
	for i := range r.parts {
		p := &r.parts[i]
		record := &s.Components[p.kind]
		old := base.part(p.kind)
		seen := record.visibleFields(r.own)
		if old != nil && (gap < 0 || gap >= len(seen)) {
			p.values = old.values
		} else {
			p.values = make([]int64, len(seen))
			if old != nil {
				copy(p.values, old.values)
			}
		}
		for gap >= 0 && gap < len(seen) {
			p.values[gap] = record.Fields[seen[gap]].readDelta(in, p.values[gap], age, r.own)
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
	in.failed = in.failed || gap >= 0
	return r
}

func (s *Schema) readShape(in *bitReader, base *row) *row {
	if in.flag() {
		if base == nil {
			in.failed = true
			return &row{}
		}
		return &row{generation: base.generation, own: base.own, parts: slices.Clone(base.parts)}
	}
	r := &row{generation: uint32(in.number(1)), own: in.flag()}
	next := 0
	for range in.below(len(s.Components)+1, 2) {
		next += in.below(len(s.Components)-next, 0)
		if in.failed {
			break
		}
		r.parts = append(r.parts, part{kind: next})
		next++
	}
	in.failed = in.failed || !r.alive() && len(r.parts) > 0
	return r
}
