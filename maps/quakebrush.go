package maps

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// QuakeUnits is how many of a .map file's units make a metre.
const QuakeUnits = 32

// triple is a vector in Quake's axes, in which Z is up.
type triple [3]float64

func (t triple) turned() geom.Vec3 { return geom.V(float32(t[0]), float32(t[2]), float32(-t[1])) }

func (t triple) metres() geom.Vec3 { return t.turned().Scale(1.0 / QuakeUnits) }

func (t triple) minus(u triple) triple { return triple{t[0] - u[0], t[1] - u[1], t[2] - u[2]} }

func (t triple) dot(u triple) float64 { return t[0]*u[0] + t[1]*u[1] + t[2]*u[2] }

// normal is zero if the face's points lie on a line.
func (f *quakeFace) normal() triple {
	a, b := f.points[0].minus(f.points[1]), f.points[2].minus(f.points[1])
	n := triple{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
	length := math.Sqrt(n.dot(n))
	if length < 1e-9 {
		return triple{}
	}
	return triple{n[0] / length, n[1] / length, n[2] / length}
}

// textureAxes returns the ways in which the texture runs right and down. In the Standard form they
// are those of the floor or wall that the face is most like, rotated within it.
func (f *quakeFace) textureAxes() [2]triple {
	if f.axes != [2]triple{} {
		return f.axes
	}
	const tie = 1e-6
	n := f.normal()
	right := 0
	up := 2
	if x, y, z := math.Abs(n[0]), math.Abs(n[1]), math.Abs(n[2]); z+tie >= max(x, y) {
		up = 1
	} else if x+tie >= y {
		right = 1
	}
	var axes [2]triple
	sin, cos := math.Sincos(f.rotation * math.Pi / 180)
	axes[0][right], axes[0][up] = cos, sin
	axes[1][right], axes[1][up] = sin, -cos
	return axes
}

// side lays a surface on the face.
func (f *quakeFace) side(s surface) Side {
	side := Side{Material: s.material}
	if s.texel == [2]float64{} {
		return side
	}
	for i, axis := range f.textureAxes() {
		scale, texel := f.scale[i], s.texel[i]
		if math.Abs(scale) < 1e-6 {
			scale = 1
		}
		if i == 1 {
			texel = -texel // our pictures run upward
		}
		side.Axes[i], side.Shift[i] = axis.turned().Scale(float32(QuakeUnits*texel/scale)), float32(f.shift[i]*texel)
	}
	return side
}

// brush builds a brush, and says what it is made of. It has no shape if it is degenerate.
func (c *converter) brush(faces []quakeFace, offset geom.Vec3) (Brush, stuff) {
	faces = slices.DeleteFunc(slices.Clone(faces), func(f quakeFace) bool { return f.normal() == triple{} })
	planes, sides := make([]geom.Plane, len(faces)), make([]Side, len(faces))
	for i, f := range faces {
		n := f.normal()
		planes[i] = geom.Plane{Normal: n.turned(), Dist: float32(n.dot(f.points[0])/QuakeUnits) + n.turned().Dot(offset)}
	}
	shape, err := geom.NewConvex(planes)
	if err != nil || !inReach(shape.Bounds().Min) || !inReach(shape.Bounds().Max) || leastOf(shape.Bounds().Size()) < 1e-3 {
		c.Import.Degenerate++
		return Brush{}, nothing
	}
	b := Brush{Shape: shape, Material: Barrier, Sides: sides}
	var areas [stuffs]float32
	var total, largest float32
	for _, face := range shape.Faces {
		f, area := &faces[face.Index], areaOf(face)
		s := c.textures.surface(f)
		sides[face.Index] = f.side(s)
		sides[face.Index].shiftBy(offset)
		areas[s.stuff], total = areas[s.stuff]+area, total+area
		if s.material != "" && area > largest {
			b.Material, largest = s.material, area
		}
		c.lightSurface(f.texture, face)
	}
	made := stuffOf(areas, total)
	b.Solid = made == solid || made == clip || made == sky
	return b, made
}

// openSky hides the whole of each brush that seals the level with sky, as its outer faces would keep the sun out.
func (c *converter) openSky() {
	for _, i := range c.partSky {
		if b := &c.Brushes[i]; c.seals(b) {
			b.Material = Barrier
		}
	}
}

// seals reports whether a brush's sky is a ceiling over the level, or a wall with the level before it and nothing behind.
func (c *converter) seals(b *Brush) bool {
	const gap, steep = 0.1, 0.5
	var face geom.Face
	for _, f := range b.Shape.Faces {
		if b.MaterialOf(f) == "" && areaOf(f) > areaOf(face) {
			face = f
		}
	}
	overGround := func(ahead float32) bool {
		from := middleOf(face).Along(face.Plane.Normal, ahead)
		_, met := c.ground.sweep(geom.Sweep{From: from, To: from.Raised(-longDrop)})
		return met
	}
	if up := face.Plane.Normal.Y; geom.Abs(up) > steep {
		return up < 0 && overGround(gap)
	}
	return overGround(gap) && !overGround(-gap-lengthAlong(b.Shape.Bounds().Size(), face.Plane.Normal))
}

// stuffOf decides what a brush is, from how much of its area each stuff has.
func stuffOf(areas [stuffs]float32, total float32) stuff {
	if areas[sky] > total/4 { // as has a slab with sky on one side
		return sky
	}
	for _, s := range [...]stuff{solid, lava, slime, water, nothing} {
		if areas[s] > 0 {
			return s
		}
	}
	return clip
}

func (s *Side) shiftBy(offset geom.Vec3) {
	for i, axis := range s.Axes {
		s.Shift[i] -= axis.Dot(offset)
	}
}

func areaOf(f geom.Face) (area float32) {
	for i := 2; i < len(f.Corners); i++ {
		area += f.Corners[i-1].Sub(f.Corners[0]).Cross(f.Corners[i].Sub(f.Corners[0])).Len() / 2
	}
	return area
}

func middleOf(f geom.Face) (middle geom.Vec3) {
	for _, corner := range f.Corners {
		middle = middle.Along(corner, 1/float32(len(f.Corners)))
	}
	return middle
}

func leastOf(v geom.Vec3) float32 { return min(v.X, v.Y, v.Z) }

func inReach(p geom.Vec3) bool { return max(geom.Abs(p.X), geom.Abs(p.Y), geom.Abs(p.Z)) <= reach }
