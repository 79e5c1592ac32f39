package occlusion

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

const (
	columns, rows = 128, 72

	// A box must be this much behind an occluder, which allows for rounding here and in the GPU's depth buffer.
	relativeBias = 1e-3
	absoluteBias = 1e-5 // per metre
	edgeMargin   = 0.05 // cells by which occluders shrink and boxes grow, for the same reason
)

// View is a perspective view.
type View struct {
	Eye       geom.Pose // It looks along its -Z.
	Low, High geom.Vec3 // the corners of the near plane's rectangle, in the eye's frame
	ToClip    geom.Mat4 // the same view, as a projection from the world to clip space
}

// Buffer is the occluders' depths in one view. The zero value hides nothing.
type Buffer struct {
	// Each cell holds an inverse depth, which is linear on the screen. It is 0 where there is no occluder.
	cells [rows][columns]float32
	view  View
	drawn int // occluders
	work  int // what is left of workBudget

	polygon polygon // scratch
}

// rect is a range of cells, without its right and top edges.
type rect struct{ left, right, bottom, top int }

func (r rect) isEmpty() bool { return r.left >= r.right || r.bottom >= r.top }

// footprint is the cells that a box may touch, and its largest inverse depth. That is infinite if it reaches the near plane.
type footprint struct {
	rect
	nearest float32
}

// IsFor reports whether the buffer holds any occluders, and has them as a projection shows them.
func (b *Buffer) IsFor(toClip *geom.Mat4) bool { return b.drawn > 0 && b.view.ToClip == *toClip }

// Hides reports whether no part of a box can be seen. The matrix takes the box to the clip space of the buffer's view.
func (b *Buffer) Hides(box *geom.Box, toClip *geom.Mat4) bool {
	return b.drawn > 0 && b.covers(b.project(box, toClip))
}

func (b *Buffer) covers(f footprint) bool {
	if f.isEmpty() {
		return true
	}
	limit := f.nearest*(1+relativeBias) + absoluteBias
	for y := f.top - 1; y >= f.bottom; y-- { // The top is the likeliest part to show.
		for _, cell := range b.cells[y][f.left:f.right] {
			if cell < limit {
				return false
			}
		}
	}
	return true
}

// clipPoint is a point in clip space, without its Z.
type clipPoint struct{ x, y, w float32 }

func (p clipPoint) plus(q clipPoint) clipPoint { return clipPoint{p.x + q.x, p.y + q.y, p.w + q.w} }

// cornersOf returns a box's corners in clip space. The bits of an index say which are at the maximum of X, Y and Z.
func cornersOf(box *geom.Box, m *geom.Mat4, corners *[8]clipPoint) {
	at, size := box.Min, box.Size()
	x := clipPoint{m[0] * size.X, m[1] * size.X, m[3] * size.X}
	y := clipPoint{m[4] * size.Y, m[5] * size.Y, m[7] * size.Y}
	z := clipPoint{m[8] * size.Z, m[9] * size.Z, m[11] * size.Z}
	corners[0] = clipPoint{
		m[0]*at.X + m[4]*at.Y + m[8]*at.Z + m[12],
		m[1]*at.X + m[5]*at.Y + m[9]*at.Z + m[13],
		m[3]*at.X + m[7]*at.Y + m[11]*at.Z + m[15],
	}
	corners[1] = corners[0].plus(x)
	corners[2] = corners[0].plus(y)
	corners[3] = corners[1].plus(y)
	for i := range 4 {
		corners[4+i] = corners[i].plus(z)
	}
}

// extent is a growing rectangle in normalised device coordinates, with the least depth within it.
type extent struct{ left, right, bottom, top, depth float32 }

// include uses comparisons, since min and max take several times as long over NaN and the sign of zero.
func (e *extent) include(p clipPoint) {
	inverse := 1 / p.w
	x, y := p.x*inverse, p.y*inverse
	if x < e.left {
		e.left = x
	}
	if x > e.right {
		e.right = x
	}
	if y < e.bottom {
		e.bottom = y
	}
	if y > e.top {
		e.top = y
	}
	if p.w < e.depth {
		e.depth = p.w
	}
}

// project returns the footprint of the part of a box that is beyond the near plane.
func (b *Buffer) project(box *geom.Box, toClip *geom.Mat4) footprint {
	const huge = math.MaxFloat32
	near := b.near()
	var corners [8]clipPoint
	cornersOf(box, toClip, &corners)
	e := extent{huge, -huge, huge, -huge, huge}
	clipped := false
	for i, p := range &corners {
		if p.w >= near {
			e.include(p)
			continue
		}
		clipped = true
		for axis := range 3 {
			if q := corners[i^1<<axis]; q.w >= near {
				t := (near - p.w) / (q.w - p.w)
				e.include(clipPoint{p.x + t*(q.x-p.x), p.y + t*(q.y-p.y), near})
			}
		}
	}
	f := footprint{nearest: 1 / e.depth}
	if clipped {
		f.nearest = float32(math.Inf(1))
	}
	f.left, f.right = cellsBetween(e.left, e.right, columns)
	f.bottom, f.top = cellsBetween(e.bottom, e.top, rows)
	return f
}

// cellsBetween returns which of a line of cells touch a range of normalised device coordinates.
func cellsBetween(low, high float32, count int) (from, to int) {
	half := float32(count) / 2
	return clampedFloor((low+1)*half-edgeMargin, count), clampedFloor((high+1)*half+1+edgeMargin, count)
}

func clampedFloor(x float32, limit int) int {
	switch {
	case x >= float32(limit):
		return limit
	case x > 0:
		return int(x)
	}
	return 0
}

// near returns the distance to the near plane, in metres.
func (b *Buffer) near() float32 { return -b.view.Low.Z }
