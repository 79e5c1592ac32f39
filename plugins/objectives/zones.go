package objectives

import (
	_ "embed"
	"math"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In metres.
const (
	wallHeight    = 0.7
	bandWidth     = 0.6 // on the ground, inside the wall
	groundLift    = 0.03
	segmentLength = 0.35
	beaconRadius  = 0.7 // of the ring around a point
	beamRadius    = 0.07
	beamHeight    = 12
)

const minSegments, maxSegments = 24, 192

// maxSlope is the rise for each metre along a ring, above which the ground is taken to have a step.
const maxSlope = 0.8

//go:embed zone.glsl
var zoneShader string

// zones draws the objectives in the world: a low wall around each zone, and a ring and a beam at each point.
type zones struct {
	material scene.Material
	slots    []*zone // one for each objective, in order
}

// zone is the mesh of one objective, which is rebuilt when that changes.
type zone struct {
	handle scene.Mesh
	mesh   model.Mesh
	shape  shape
}

// shape is all that a zone's mesh depends on, besides the map.
type shape struct {
	at     geom.Vec3
	radius float32
	tint   colour.RGBA
}

func (z *zones) draw(f *plugins.Frame, objectives []sim.Objective) {
	for i, o := range objectives {
		if i == len(z.slots) {
			z.addSlot(f.Scene)
		}
		slot := z.slots[i]
		tint := tintOf(f.Now, o)
		if wanted := (shape{o.At, o.Radius, tint}); wanted != slot.shape {
			slot.build(f.Collision, wanted)
			f.Scene.Meshes.Set(slot.handle, &slot.mesh)
		}
		f.Scene.Draw(scene.Object{Mesh: slot.handle, Material: z.material, Pose: geom.Pose{At: o.At}, NoShadow: true})
		if o.Radius <= 0 && !isAt(viewpoint(f), o) {
			drawBeam(f.Scene, o.At, tint)
		}
	}
}

func (z *zones) forgetMap() {
	for i := range z.slots {
		z.slots[i].shape = shape{}
	}
}

// addSlot also makes the material when it is first needed, so that playing alone compiles no shader for it.
func (z *zones) addSlot(s *scene.Scene) {
	if z.material == 0 {
		z.material = s.NewMaterial("zone", assets.Material{
			Optics: assets.Optics{Colour: colour.White, Roughness: 1, Transparency: 0.5, Tile: 1},
			Shader: assets.GLSL{Name: "zone.glsl", Text: zoneShader},
		})
	}
	z.slots = append(z.slots, &zone{handle: s.Meshes.Add(nil)})
}

// drawBeam draws a column of light. It widens with distance, so that it is seen across a map.
func drawBeam(s *scene.Scene, at geom.Vec3, tint colour.RGBA) {
	const minPixels = 3
	radius := max(beamRadius, minPixels*s.PixelSize(at))
	s.Glow(scene.Glow{From: at, To: at.Raised(beamHeight), Radius: radius, Colour: tint.Fade(0.7)})
	s.Glow(scene.Glow{From: at, To: at.Raised(wallHeight * 2), Radius: 2 * radius, Colour: tint})
	s.Light(scene.Light{At: at.Raised(wallHeight), Colour: tint, Strength: 1, Range: 4})
}

// build makes a ring that follows the ground, around the origin.
func (z *zone) build(c *sim.Collision, s shape) {
	z.shape = s
	z.mesh.Vertices = z.mesh.Vertices[:0]
	z.mesh.Indices = z.mesh.Indices[:0]
	radius := s.radius
	if radius <= 0 {
		radius = beaconRadius
	}
	around := 2 * math.Pi * radius
	segments := int(geom.Clamp(around/segmentLength, minSegments, maxSegments))
	length := around / float32(segments)
	stripeLength := float32(max(1, int(around))) / float32(segments) // A whole number of metres hides the seam.
	band := min(bandWidth, radius/2)
	groundAt := func(i int, radius float32) geom.Vec3 {
		offset := geom.Heading(2*math.Pi*float32(i)/float32(segments), 0).Scale(radius)
		return offset.Raised(groundHeight(c, s.at.Add(offset), radius) + groundLift)
	}
	var outer, inner [maxSegments + 1]geom.Vec3
	for i := range segments + 1 {
		outer[i] = groundAt(i, radius)
		inner[i] = groundAt(i, radius-band)
	}
	// Faces are blended in this order, which is from back to front for someone outside.
	for i := range segments {
		from, to := levelStep(outer[i], outer[i+1], length)
		z.addQuad([4]geom.Vec3{from, to, beside(to, inner[i+1], band), beside(from, inner[i], band)}, 0, 0, -1)
		z.addWall(to, from, stripeLength*float32(i+1), stripeLength*float32(i))
	}
	for i := range segments {
		from, to := levelStep(outer[i], outer[i+1], length)
		z.addWall(from, to, stripeLength*float32(i), stripeLength*float32(i+1))
	}
}

func (z *zone) addWall(from, to geom.Vec3, u0, u1 float32) {
	z.addQuad([4]geom.Vec3{from, to, to.Raised(wallHeight), from.Raised(wallHeight)}, u0, u1, 1)
}

// groundHeight returns how far the ground is above a point, which is some metres from the middle of a zone. It looks
// from waist height first, so that a roof is not taken for the ground. It returns 0 inside a wall and over a drop.
func groundHeight(c *sim.Collision, at geom.Vec3, distance float32) float32 {
	const waist = 1 // metres
	reach := waist + maxSlope*distance/2
	for _, above := range [...]float32{waist, reach} {
		contact := c.Sweep(geom.Sweep{From: at.Raised(above), To: at.Raised(-reach)}, sim.Sight)
		if contact.Hit && contact.Fraction > 0 {
			return contact.At.Y - at.Y
		}
	}
	return 0
}

// levelStep lowers one end of a segment that crosses a step, so that the ring runs into the step and not up through the air.
func levelStep(a, b geom.Vec3, length float32) (from, to geom.Vec3) {
	if geom.Abs(a.Y-b.Y) > maxSlope*length {
		a.Y = min(a.Y, b.Y)
		b.Y = a.Y
	}
	return a, b
}

// beside returns a point on the inner edge of the band. Across a step, it is level with the outer edge.
func beside(outer, inner geom.Vec3, width float32) geom.Vec3 {
	if geom.Abs(inner.Y-outer.Y) > maxSlope*width {
		inner.Y = outer.Y
	}
	return inner
}

// addQuad adds a face whose first two corners are at the foot of the wall. Its texture coordinates are those of zone.glsl.
func (z *zone) addQuad(corners [4]geom.Vec3, u0, u1, v float32) {
	first := uint32(len(z.mesh.Vertices))
	for i, uv := range [4][2]float32{{u0, 0}, {u1, 0}, {u1, v}, {u0, v}} {
		vertex := model.Vertex{At: corners[i], Normal: geom.V(0, 1, 0), U: uv[0], V: uv[1], Paint: model.Paint{Colour: z.shape.tint}}
		z.mesh.Vertices = append(z.mesh.Vertices, vertex)
	}
	z.mesh.Indices = append(z.mesh.Indices, first, first+1, first+2, first, first+2, first+3)
}
