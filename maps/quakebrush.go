package maps

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// QuakeUnits is how many of a .map file's units make a metre.
const QuakeUnits = 32

// quakeVec is a vector in Quake's axes, in which Z is up.
type quakeVec [3]float64

func (t quakeVec) toYUp() geom.Vec3 { return geom.V(float32(t[0]), float32(t[2]), float32(-t[1])) }

func (t quakeVec) metres() geom.Vec3 { return t.toYUp().Scale(1.0 / QuakeUnits) }

func (t quakeVec) minus(u quakeVec) quakeVec { return quakeVec{t[0] - u[0], t[1] - u[1], t[2] - u[2]} }

func (t quakeVec) dot(u quakeVec) float64 { return t[0]*u[0] + t[1]*u[1] + t[2]*u[2] }

// normal is zero if the face's points lie on a line.
func (f *quakeFace) normal() quakeVec {
	a, b := f.points[0].minus(f.points[1]), f.points[2].minus(f.points[1])
	n := quakeVec{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
	length := math.Sqrt(n.dot(n))
	if length < 1e-9 {
		return quakeVec{}
	}
	return quakeVec{n[0] / length, n[1] / length, n[2] / length}
}

// textureAxes returns the directions in which the texture runs right and down. In the Standard format they are those
// of the nearest axis-aligned plane, rotated within it.
func (f *quakeFace) textureAxes() [2]quakeVec {
	if f.axes != [2]quakeVec{} {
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
	var axes [2]quakeVec
	sin, cos := math.Sincos(f.rotation * math.Pi / 180)
	axes[0][right], axes[0][up] = cos, sin
	axes[1][right], axes[1][up] = sin, -cos
	return axes
}

// side returns the face's material and texture mapping for a surface.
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
			texel = -texel // the engine's V axis runs upward
		}
		side.Axes[i] = axis.toYUp().Scale(float32(QuakeUnits * texel / scale))
		side.Shift[i] = float32(f.shift[i] * texel)
	}
	return side
}

// brush builds a brush, and returns its contents too. The brush has no shape if it is degenerate.
func (c *converter) brush(faces []quakeFace, offset geom.Vec3) (Brush, contentType) {
	faces = slices.DeleteFunc(slices.Clone(faces), func(f quakeFace) bool { return f.normal() == quakeVec{} })
	planes := make([]geom.Plane, len(faces))
	sides := make([]Side, len(faces))
	for i, f := range faces {
		n := f.normal()
		planes[i] = geom.Plane{Normal: n.toYUp(), Dist: float32(n.dot(f.points[0])/QuakeUnits) + n.toYUp().Dot(offset)}
	}
	shape, err := geom.NewConvex(planes)
	if err != nil || !inWorldBounds(shape.Bounds().Min) || !inWorldBounds(shape.Bounds().Max) || minComponent(shape.Bounds().Size()) < 1e-3 {
		c.Import.Degenerate++
		return Brush{}, ignored
	}
	b := Brush{Shape: shape, Material: Barrier, Sides: sides}
	var areas [numContentTypes]float32
	var total, largest float32
	for _, face := range shape.Faces {
		f := &faces[face.Index]
		area := areaOf(face)
		s := c.textures.surface(f)
		sides[face.Index] = f.side(s)
		sides[face.Index].shiftBy(offset)
		areas[s.contentType] += area
		total += area
		if s.material != "" && area > largest {
			b.Material, largest = s.material, area
		}
		c.addSurfaceLight(f.texture, face)
	}
	contents := contentsOf(areas, total)
	b.Solid = contents == solid || contents == clip || contents == sky
	return b, contents
}

// hideSkyBrushes hides the whole of each brush that seals the level with sky, as its outer faces would keep the sun out.
func (c *converter) hideSkyBrushes() {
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
		from := centreOf(face).Along(face.Plane.Normal, ahead)
		_, blocked := c.collision.sweep(geom.Sweep{From: from, To: from.Raised(-longDrop)})
		return blocked
	}
	if up := face.Plane.Normal.Y; geom.Abs(up) > steep {
		return up < 0 && overGround(gap)
	}
	return overGround(gap) && !overGround(-gap-lengthAlong(b.Shape.Bounds().Size(), face.Plane.Normal))
}

// contentsOf decides a brush's contents from the area of its faces of each kind.
func contentsOf(areas [numContentTypes]float32, total float32) contentType {
	if areas[sky] > total/4 { // as in a slab with sky on one side
		return sky
	}
	for _, s := range [...]contentType{solid, lava, slime, water, ignored} {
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

func centreOf(f geom.Face) (middle geom.Vec3) {
	for _, corner := range f.Corners {
		middle = middle.Along(corner, 1/float32(len(f.Corners)))
	}
	return middle
}

func minComponent(v geom.Vec3) float32 { return min(v.X, v.Y, v.Z) }

func inWorldBounds(p geom.Vec3) bool {
	return max(geom.Abs(p.X), geom.Abs(p.Y), geom.Abs(p.Z)) <= maxCoordinate
}
