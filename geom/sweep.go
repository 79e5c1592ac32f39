package geom

// skin is the gap, in metres, that a sweep leaves before what it hits. It keeps
// rounding from starting the next sweep inside.
const skin = 0.002

// Sweep is a box cast: an axis-aligned box whose centre moves along a line. With a zero Half it is a ray cast.
// If From equals To, it is a test for overlap. A moving sweep stops 2 mm short of what it hits,
// and one that starts inside a solid may leave it but not go deeper.
type Sweep struct {
	From, To Vec3
	Half     Vec3 // half of the box's size
}

// At returns the box's centre after a fraction of the way.
func (s Sweep) At(fraction float32) Vec3 { return s.From.Lerp(s.To, fraction) }

// Hit is the place where a sweep was stopped.
type Hit struct {
	Fraction float32 // how much of the way from From to To it got, from 0 to 1
	Normal   Vec3    // the unit normal of the surface that was hit
}

// Plane holds the points p for which Normal·p = Dist. Normal points outside.
type Plane struct {
	Normal Vec3
	Dist   float32
}

// Height returns the signed distance from the plane to a point, which is positive outside.
func (p Plane) Height(point Vec3) float32 { return p.Normal.Dot(point) - p.Dist }

// sweepPlanes clips a sweep against the solid behind all the planes, each pushed out by the swept box (their Minkowski
// sum). A sweep that starts inside may leave but not go deeper, so nothing is ever stuck for good.
func sweepPlanes(planes []Plane, s Sweep) (Hit, bool) {
	const grazing = 1e-5 // metres of approach that count as moving along a plane
	motion := s.To.Sub(s.From)
	enter := Hit{Fraction: -1}
	leave := float32(1)
	outside := false
	var nearest Vec3
	nearestHeight := float32(-1e30)
	for _, p := range planes {
		from := p.Height(s.From) - p.Normal.abs().Dot(s.Half)
		approach := -p.Normal.Dot(motion)
		switch {
		case from > 0 && (from-approach >= skin || approach <= grazing):
			return Hit{}, false
		case from > 0:
			outside = true
			if f := max(0, (from-skin)/approach); f > enter.Fraction {
				enter = Hit{f, p.Normal}
			}
		case from-approach > 0:
			leave = min(leave, from/approach)
		}
		if from > nearestHeight {
			nearest, nearestHeight = p.Normal, from
		}
	}
	if !outside {
		return Hit{Normal: nearest}, nearest.Dot(motion) < -grazing || s.From == s.To
	}
	return enter, enter.Fraction <= leave
}
