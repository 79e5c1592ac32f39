package physics

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// Shape is a convex solid with its mass properties. It does not change once
// made, so bodies and worlds can share one.
type Shape struct {
	hull                    hull // about the centre of mass
	centre                  geom.Vec3
	volume                  float32
	inertia, inverseInertia matrix  // for a mass of one kilogram
	outer                   float32 // the bounding radius, from the centre to the farthest corner
}

// NewShape returns the shape of a solid, in the solid's own coordinates.
func NewShape(solid *geom.Convex) *Shape { return new(shapeOf(hullOf(solid))) }

// Centre returns the centre of mass, in the shape's own coordinates.
func (s *Shape) Centre() geom.Vec3 { return s.centre }

func shapeOf(h hull) Shape {
	s := Shape{hull: h}
	s.computeMassProperties()
	s.hull.shift(s.centre.Scale(-1))
	for _, p := range h.corners {
		s.outer = max(s.outer, lengthSq(p))
	}
	s.outer = geom.Sqrt(s.outer)
	s.hull.fitInnerSphere(geom.Vec3{})
	return s
}

// computeMassProperties sums the tetrahedra between one corner and each face, as in Blow and Binstock's "How to find
// the inertia tensor". A needle's inertia needs float64.
func (s *Shape) computeMassProperties() {
	h := &s.hull
	apex := h.corners[0]
	var volume, x, y, z, xx, yy, zz, xy, xz, yz float64
	for face := range h.planes {
		loop := h.loop(face)
		if slices.Contains(loop, 0) {
			continue
		}
		for i := 2; i < len(loop); i++ {
			a := h.corners[loop[0]].Sub(apex)
			b := h.corners[loop[i-1]].Sub(apex)
			c := h.corners[loop[i]].Sub(apex)
			v := float64(a.Dot(b.Cross(c))) / 6
			sum := a.Add(b).Add(c)
			volume += v
			x += v * float64(sum.X)
			y += v * float64(sum.Y)
			z += v * float64(sum.Z)
			for _, p := range [...]geom.Vec3{a, b, c, sum} {
				px := float64(p.X)
				py := float64(p.Y)
				pz := float64(p.Z)
				xx += v * px * px
				yy += v * py * py
				zz += v * pz * pz
				xy += v * px * py
				xz += v * px * pz
				yz += v * py * pz
			}
		}
	}
	first, second := 1/(4*volume), 1/(20*volume)
	x *= first
	y *= first
	z *= first
	xx = xx*second - x*x
	yy = yy*second - y*y
	zz = zz*second - z*z
	xy = x*y - xy*second
	xz = x*z - xz*second
	yz = y*z - yz*second
	xx, yy, zz = yy+zz, xx+zz, xx+yy // now the inertia

	cx, cy, cz := yy*zz-yz*yz, xz*yz-xy*zz, xy*yz-xz*yy // cofactors
	s.inertia = symmetric(1, xx, yy, zz, xy, xz, yz)
	s.inverseInertia = symmetric(1/(xx*cx+xy*cy+xz*cz), cx, xx*zz-xz*xz, xx*yy-xy*xy, cy, cz, xy*xz-xx*yz)
	s.volume = float32(volume)
	s.centre = apex.Add(geom.V(float32(x), float32(y), float32(z)))
}

func finite(v geom.Vec3) bool { return lengthSq(v) < far }
