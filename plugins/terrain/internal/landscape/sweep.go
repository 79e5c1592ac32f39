package landscape

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// A sweep hits the ground when it comes within the distance touch, and is then pulled back to leave a gap of skin, as
// at other solids. So a body that moves along a slope does not hit it again through rounding.
const (
	skin    = 0.002 // metres, upright
	touch   = skin / 2
	grazing = 1e-6 // metres of approach that count as moving along the ground
)

// Sweep returns where s first touches the ground. The normal always points upward, since triangles have
// no sides to catch on. A sweep that starts under the surface may rise, but not go deeper.
func (b *Heightfield) Sweep(s geom.Sweep) (geom.Hit, bool) {
	const rounding = 0.002 // metres
	cell := float64(b.Cell)
	t := trace{
		Heightfield: b, still: s.From == s.To, fraction: 1,
		x: (float64(s.From.X) - float64(b.Origin.X)) / cell, dx: (float64(s.To.X) - float64(s.From.X)) / cell, halfX: float64(s.Half.X) / cell,
		z: (float64(s.From.Z) - float64(b.Origin.Z)) / cell, dz: (float64(s.To.Z) - float64(s.From.Z)) / cell, halfZ: float64(s.Half.Z) / cell,
		y: float64(s.From.Y) - float64(s.Half.Y) - touch, dy: float64(s.To.Y) - float64(s.From.Y),
		cells: b.cellsUnder(geom.BoxAround(s.From, s.To).Grown(s.Half.Add(geom.V(rounding, 0, rounding)))),
	}
	if math.IsNaN(t.dx + t.dy + t.dz) {
		return geom.Hit{}, false
	}
	level := min(t.level(), len(b.maxMips))
	t.visit(level, t.left>>level, t.near>>level)
	if !t.met {
		return geom.Hit{}, false
	}
	if approach := t.approach(t.slope); approach > 0 {
		t.fraction = max(0, t.fraction-(skin-touch+t.depth)/approach)
	}
	return geom.Hit{Fraction: float32(t.fraction), Normal: geom.V(float32(-t.slope.x/cell), 1, float32(-t.slope.z/cell)).Unit()}, true
}

// trace is a sweep in progress. It follows the centre of the box's underside, with X and Z in cells and Y in metres.
type trace struct {
	*Heightfield
	cells
	x, y, z, dx, dy, dz float64
	halfX, halfZ        float64
	still               bool

	met             bool
	fraction, depth float64
	slope           slope
}

// slope is the metres by which a plane rises over a cell.
type slope struct{ x, z float64 }

func (t *trace) approach(s slope) float64 { return s.x*t.dx + s.z*t.dz - t.dy }

// span is an interval of the sweep's fraction. It is empty if it ends before it begins.
type span struct{ enter, leave float64 }

// below narrows the span to where start + fraction × change is at most 0.
func (s span) below(start, change float64) span {
	switch {
	case start+s.enter*change > 0 && start+s.leave*change > 0:
		return span{1, 0}
	case start+s.enter*change > 0:
		s.enter = -start / change
	case start+s.leave*change > 0:
		s.leave = -start / change
	}
	return s
}

func (s span) empty() bool { return s.enter > s.leave }

// visit descends the maximum mipmaps. It searches two by two squares of 1<<level cells, nearest first, and skips those
// that the box clears.
func (t *trace) visit(level, left, near int) {
	first := 0
	if t.dx < 0 {
		first |= 1
	}
	if t.dz < 0 {
		first |= 2
	}
	for i := range 4 {
		x, z := left+(i^first)&1, near+(i^first)>>1
		if x < t.left>>level || x > t.right>>level || z < t.near>>level || z > t.far>>level {
			continue
		}
		over := span{0, t.fraction}.below(t.y-float64(t.maxHeight(level, x, z)), t.dy)
		if !over.empty() {
			over = over.within(t.x-float64(x<<level), t.dx, t.halfX, level)
		}
		if !over.empty() {
			over = over.within(t.z-float64(z<<level), t.dz, t.halfZ, level)
		}
		switch {
		case over.empty():
		case level > 0:
			t.visit(level-1, 2*x, 2*z)
		default:
			t.tryCell(x, z, over)
		}
	}
}

// within narrows the span to where the box overlaps the first 1<<level cells along an axis.
func (s span) within(start, change, half float64, level int) span {
	half += seam
	s = s.below(-start-half, -change)
	if s.empty() {
		return s
	}
	return s.below(start-half-float64(int(1)<<level), change)
}

const seam = 1e-9 // cells by which triangles overlap, so that no ray passes between two

func (t *trace) tryCell(x, z int, over span) {
	near, far := t.Heights[z*t.Columns+x:], t.Heights[(z+1)*t.Columns+x:]
	first := float64(near[0])
	right := float64(near[1])
	left := float64(far[0])
	last := float64(far[1])
	u := t.x - float64(x)
	v := t.z - float64(z)
	y := t.y - first
	reach := t.halfX + t.halfZ + seam
	t.tryTriangle(u, y, v, slope{right - first, last - right}, 1, over.below(v-u-reach, t.dz-t.dx))
	t.tryTriangle(u, y, v, slope{last - left, left - first}, 0, over.below(u-v-reach, t.dx-t.dz))
}

// tryTriangle tests the triangle from (0, 0) by (corner, 1-corner) to (1, 1), for a start relative to its first point.
//
// The Minkowski sum of the triangle and the box has a roof of six planes: its own, a level one, and those along an
// edge of each. The box touches it when it is under all six.
func (t *trace) tryTriangle(u, y, v float64, face slope, corner float64, over span) {
	rise := face.x + face.z
	roof := [...]slope{face, {}, {x: face.x}, {z: face.z}, {x: rise}, {z: rise}}
	planes := roof[:]
	if t.halfX == 0 && t.halfZ == 0 {
		planes = roof[:1]
	}
	var gaps [len(roof)]float64
	for i, p := range planes {
		if over.empty() {
			return
		}
		lift := max(0, corner*(face.x-p.x)+(1-corner)*(face.z-p.z), rise-p.x-p.z)
		gaps[i] = y - p.x*u - p.z*v - lift - math.Abs(p.x)*t.halfX - math.Abs(p.z)*t.halfZ
		over = over.below(gaps[i], -t.approach(p))
	}
	if over.empty() {
		return
	}
	nearest, depth := face, math.Inf(1)
	for i, p := range planes {
		if d := over.enter*t.approach(p) - gaps[i]; d < depth {
			nearest, depth = p, d
		}
	}
	// The roof is convex, so what does not near it here never will.
	stopped := t.approach(nearest) > grazing || t.still && depth > touch
	if stopped && (!t.met || over.enter < t.fraction || over.enter == t.fraction && depth > t.depth) {
		t.met = true
		t.fraction = over.enter
		t.depth = depth
		t.slope = nearest
	}
}
