package physics

import "github.com/flinch-game/flinch/geom"

// preventTunnelling stops any centre of mass that the step carried into a static, as happens to a body that is struck
// in mid-step. With its centre outside, the solver pushes the body out on the correct side.
func (w *World) preventTunnelling(members []int32) {
	for _, i := range members {
		b := &w.bodies[i]
		skin := b.shape.hull.inner / 2
		if lengthSq(b.at.Sub(b.start)) < skin*skin/4 {
			continue
		}
		path := grown(geom.Box{Min: minVec(b.start, b.at), Max: maxVec(b.start, b.at)}, skin)
		w.found = w.statics.within(w.found[:0], &path)
		for _, static := range w.found {
			if fraction, ok := w.bodies[static].shape.hull.entry(b.start, b.at, skin); ok {
				b.at = b.start.Lerp(b.at, fraction)
			}
		}
	}
}

// entry returns the fraction of its way at which a moving point enters the hull,
// grown by a skin. A point in the skin may not go deeper.
func (h *hull) entry(from, to geom.Vec3, skin float32) (fraction float32, ok bool) {
	enter, leave := float32(0), float32(1)
	for _, p := range h.planes {
		start, end := p.Height(from)-skin, p.Height(to)-skin
		switch {
		case end >= 0 && start >= 0, start > -skin && end >= start:
			return 0, false
		case start > -skin && end < 0:
			enter, ok = max(enter, start/(start-end)), true
		case end > 0:
			leave = min(leave, start/(start-end))
		}
	}
	return enter, ok && enter <= leave
}
