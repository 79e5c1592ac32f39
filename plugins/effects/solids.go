package effects

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// solid is the mesh with which a mesh particle is drawn. Such particles are opaque, and shrink away instead of fading, so
// they need no blending or sorting, and the depth test spares the pixels that they hide from each other.
type solid uint8

const (
	noSolid solid = iota
	fireball
	spike // of fire; it points the way that it flies
	cinder
	ring // a shock wave, across the direction of its burst
	chip
	solidCount
)

const (
	minSolidSize = 0.0008 // radius over distance; anything smaller would flicker between pixels
	spikeGirth   = 0.17   // of its length
	ringHeight   = 0.07   // metres, from its middle to its edge
)

func addSolids(s *scene.Scene) [solidCount]scene.Object {
	fire := s.Material("explosion")
	return [...]scene.Object{
		fireball: {Mesh: s.Meshes.Add(icosahedron()), Material: fire},
		spike:    {Mesh: s.Meshes.Add(bipyramid(colour.White, 4)), Material: fire},
		cinder:   {Mesh: s.Meshes.Add(bipyramid(colour.White, 3)), Material: fire},
		ring:     {Mesh: s.Meshes.Add(hoop())},
		chip:     {Mesh: s.Meshes.Add(bipyramid(0x3a414dff, 3))},
	}
}

// icosahedron returns one of radius 1.
func icosahedron() *model.Mesh {
	const sides, latitude = 5, 0.4636 // radians: the arctangent of a half
	m := &model.Mesh{}
	corner := func(i int) geom.Vec3 { return geom.Heading(math.Pi*float32(i)/sides, latitude*float32(1-i%2*2)) }
	for i := range 2 * sides {
		addFacet(m, colour.White, corner(i), corner(i+1), corner(i+2))
		addFacet(m, colour.White, corner(i), corner(i+2), geom.V(0, float32(1-i%2*2), 0))
	}
	return m
}

// bipyramid returns one that reaches from Z = 1 to Z = -1, and is widest toward +Z.
func bipyramid(tint colour.RGBA, sides int) *model.Mesh {
	m := &model.Mesh{}
	corner := func(i int) geom.Vec3 {
		angle := 2 * math.Pi * float32(i) / float32(sides)
		return geom.V(geom.Cos(angle), geom.Sin(angle), 0.4)
	}
	for i := range sides {
		addFacet(m, tint, corner(i), corner(i+1), geom.V(0, 0, 1))
		addFacet(m, tint, corner(i), corner(i+1), geom.V(0, 0, -1))
	}
	return m
}

// hoop returns a glowing band of radius 1, from Y = -1 to Y = 1, which shows from inside and outside.
func hoop() *model.Mesh {
	const sides = 24
	m := &model.Mesh{}
	for i := range uint32(sides) {
		for _, y := range [...]float32{-1, 1} {
			at := geom.Heading(2*math.Pi*float32(i)/sides, 0).Raised(y)
			m.Vertices = append(m.Vertices, model.Vertex{At: at, Normal: geom.V(0, 1, 0), Paint: model.Paint{Colour: 0xffd9a0ff, Glow: 2}})
		}
		a, b := 2*i, 2*((i+1)%sides)
		m.Indices = append(m.Indices, a, b, b+1, a, b+1, a+1, a, b+1, b, a, a+1, b+1)
	}
	m.Bind(0)
	return m
}

// addFacet adds a triangle that faces away from the origin. It is bound to a joint, since only a joint can scale an object.
func addFacet(m *model.Mesh, tint colour.RGBA, a, b, c geom.Vec3) {
	normal := b.Sub(a).Cross(c.Sub(a)).Unit()
	if normal.Dot(a) < 0 {
		b, c = c, b
		normal = normal.Scale(-1)
	}
	for _, at := range [...]geom.Vec3{a, b, c} {
		m.Indices = append(m.Indices, uint32(len(m.Vertices)))
		m.Vertices = append(m.Vertices, model.Vertex{At: at, Normal: normal, Paint: model.Paint{Colour: tint}})
	}
	m.Bind(0)
}

// drawSolid draws a mesh particle, at a share of the radius that its age gives it.
func (e *effects) drawSolid(f *plugins.Frame, p *particle, radius, share float32) {
	progress := p.age / p.life
	remaining := 1 - geom.Ease(0.3, 1.1, progress)
	radius *= share
	scale := geom.V(1, 0.85, 1.1).Scale(radius * remaining)
	turn := geom.Euler(p.spin, 1.7*p.spin, 0)
	switch p.solid {
	case spike:
		girth := spikeGirth * radius * (1 - progress)
		scale = geom.V(girth, girth, radius*remaining)
		turn = geom.Arc(geom.V(0, 0, -1), p.axis)
	case ring:
		scale = geom.V(radius, ringHeight*p.size*(1-progress), radius)
		turn = geom.Arc(geom.V(0, 1, 0), p.axis)
	case chip, cinder:
		scale.X *= 0.35
		scale.Y *= 0.7
	}
	if scale.Y < minSolidSize*p.at.Dist(f.Scene.Camera.Pose.At) {
		return
	}
	o := e.solids[p.solid]
	o.Pose = geom.Pose{At: p.at, Turn: turn}
	o.NoShadow = true
	p.scale[0] = model.Transform{Scale: scale}.Matrix()
	o.Joints = p.scale[:]

	// The start colour is an overlay that clears as the particle cools, and the end colour one that then covers it.
	const cooled = 0.35 // of its life
	if progress > cooled {
		o.Flash = p.endColour.Fade(geom.Ease(cooled, 0.8, progress))
	} else if f.Comfort.Flashes {
		o.Flash = p.startColour.Fade(geom.Ease(cooled, 0, progress))
	}
	f.Scene.Draw(o)
}
