package attacks

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

const (
	opacityLevels = 16 // An object has no opacity of its own, so each level is a material.
	rodSides      = 16
)

// painter draws unlit, translucent solids. Each is a unit mesh under one joint, whose matrix gives it any size and
// shear, so that they batch and nothing is uploaded in a frame.
type painter struct {
	scene           *scene.Scene
	box, wedge, rod scene.Mesh
	materials       [opacityLevels]scene.Material
	joints          []geom.Mat4 // of this frame's objects
}

func newPainter(s *scene.Scene) painter {
	circle := make([]geom.Vec3, rodSides)
	for i := range circle {
		angle := 2 * math.Pi * float32(i) / rodSides
		circle[i] = geom.V(geom.Cos(angle), geom.Sin(angle), 0)
	}
	p := painter{
		scene: s,
		box:   s.Meshes.Add(prism(geom.V(0, 0, 0), geom.V(1, 0, 0), geom.V(1, 1, 0), geom.V(0, 1, 0))),
		wedge: s.Meshes.Add(prism(geom.V(0, 0, 0), geom.V(1, 0, 0), geom.V(0, 1, 0))),
		rod:   s.Meshes.Add(prism(circle...)),
	}
	for i := range p.materials {
		finish := scene.Plain()
		finish.Roughness = 1
		finish.Transparency = 1 - float32(i+1)/opacityLevels
		p.materials[i] = s.Materials.Add(finish)
	}
	return p
}

// prism returns a convex polygon, given anticlockwise, that is extruded from Z = 0 to Z = 1.
func prism(corners ...geom.Vec3) *model.Mesh {
	m := &model.Mesh{}
	for _, corner := range corners {
		for _, z := range [...]float32{0, 1} {
			m.Vertices = append(m.Vertices, model.Vertex{At: geom.V(corner.X, corner.Y, z), Normal: geom.V(0, 0, 1), Paint: model.Paint{Colour: colour.White}})
		}
	}
	count := uint32(len(corners))
	for i := range count {
		this := 2 * i
		next := 2 * ((i + 1) % count)
		m.Indices = append(m.Indices, this, next, next+1, this, next+1, this+1)
		if i > 0 && i < count-1 {
			m.Indices = append(m.Indices, 0, next, this, 1, this+1, next+1)
		}
	}
	m.Bind(0)
	return m
}

// begin starts a frame.
func (p *painter) begin() { p.joints = p.joints[:0] }

// solid draws a unit mesh with its origin at a point and its axes along three vectors.
func (p *painter) solid(mesh scene.Mesh, at, x, y, z geom.Vec3, ink colour.RGBA) {
	level := (int(ink&0xff)*opacityLevels + 127) / 255
	volume := x.Cross(y).Dot(z)
	if level == 0 || volume == 0 {
		return
	}
	if volume < 0 { // A reflection would turn the faces inside out.
		x, y = y, x
	}
	p.joints = append(p.joints, geom.Mat4{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, at.X, at.Y, at.Z, 1})
	p.scene.Draw(scene.Object{
		Mesh: mesh, Material: p.materials[level-1], Pose: geom.At(0, 0, 0), Joints: p.joints[len(p.joints)-1:],
		Flash: ink | 0xff, NoShadow: true,
	})
}

// pixel returns the metres that one pixel of a picture 360 high covers at a point. Lines keep a least width in these.
func (p *painter) pixel(at geom.Vec3) float32 {
	const radians = 0.0034
	return radians * at.Dist(p.scene.Camera.Pose.At)
}

// ray draws a thin line of light, which is about as wide on the screen at both ends.
func (p *painter) ray(from, to geom.Vec3, pixels float32, ink colour.RGBA) {
	const pieces, shrink = 7, 0.55 // Each piece leaves this share of the way, as the end is the nearer to the eye.
	for i := range pieces {
		next := to.Lerp(from, shrink)
		if i == pieces-1 {
			next = to
		}
		radius := pixels / 2 * p.pixel(from.Lerp(next, 0.6))
		x, y := next.Sub(from).Unit().Tangents()
		p.solid(p.rod, from, x.Scale(radius), y.Scale(radius), next.Sub(from), ink)
		from = next
	}
}
