package scene

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// Scene is one frame, and the resources that it draws on.
type Scene struct {
	sceneAccess
	Meshes    Shelf[*model.Mesh]
	Textures  Shelf[*image.RGBA]
	Materials Shelf[Finish]
	Sprites   Shelf[*image.NRGBA]
	Shaders   Shelf[*Program]
	Targets   Shelf[TargetFormat]

	// The host sets these for each frame, and plugins read them.
	Quality  Quality
	Camera   Camera
	Sky      Sky
	Exposure float32 // scales all light except emission

	// ColourBlind has the whole picture drawn in the colour-blind palette. The host sets it, and plugins need do nothing.
	ColourBlind bool

	// These are emptied for each frame. Add to the lists with [Scene.Draw], [Scene.Glow] and the like.
	Relief    *Relief // optional
	Objects   []Object
	Glows     []Glow
	Particles []Particle
	Lights    []Light
	Passes    []Pass
	Canvas    Canvas

	named []named
	baked baked
	lods  map[Mesh]lodChain
}

// Quality is how much detail the player's machine can afford.
type Quality uint8

// The qualities.
const (
	Low Quality = iota
	Medium
	High
)

// Mesh is the handle of a triangle mesh.
type Mesh = Handle[*model.Mesh]

// Texture is the handle of an image.
type Texture = Handle[*image.RGBA]

// Begin empties the frame, for a picture of that many pixels. The host calls it before any plugin draws.
func (s *Scene) Begin(width, height int) {
	s.Objects = s.Objects[:0]
	s.Glows = s.Glows[:0]
	s.Particles = s.Particles[:0]
	s.Lights = s.Lights[:0]
	s.Passes = s.Passes[:0]
	s.Relief = nil
	s.baked.Occluders = nil
	s.Canvas.begin(width, height)
}

// Draw submits an object.
func (s *Scene) Draw(o Object) {
	o.Mesh = s.selectLOD(&o)
	s.Objects = append(s.Objects, o)
}

// Glow submits a glow.
func (s *Scene) Glow(g Glow) { s.Glows = append(s.Glows, g) }

// GlowRing submits a level ring of glows, as a polygon with the given number of sides. Thickness is each glow's radius.
func (s *Scene) GlowRing(centre geom.Vec3, radius, thickness float32, sides int, tint colour.RGBA) {
	corner := func(i int) geom.Vec3 {
		return centre.Along(geom.Heading(2*math.Pi*float32(i)/float32(sides), 0), radius)
	}
	for i := range sides {
		s.Glow(Glow{From: corner(i), To: corner(i + 1), Radius: thickness, Colour: tint})
	}
}

// Particle submits a particle.
func (s *Scene) Particle(p Particle) { s.Particles = append(s.Particles, p) }

// Light submits a light. Of many, the nearest are used.
func (s *Scene) Light(l Light) { s.Lights = append(s.Lights, l) }

// Project returns where a point of the world shows on the canvas, and whether it is in front of the camera.
func (s *Scene) Project(p geom.Vec3) (at Point, ahead bool) {
	local, half := s.Camera.Pose.Inverse().Apply(p), s.Camera.FOV/2
	scale := s.Canvas.H / 2 * geom.Cos(half) / geom.Sin(half) / max(-local.Z, 1e-3)
	return Point{s.Canvas.W/2 + local.X*scale, s.Canvas.H/2 - local.Y*scale}, local.Z < 0
}

// PixelSize returns the metres that one pixel of the picture covers at a point's distance from the camera. Choose a level of
// detail by it.
func (s *Scene) PixelSize(at geom.Vec3) float32 {
	half := s.Camera.FOV / 2
	return 2 * geom.Sin(half) / geom.Cos(half) * at.Dist(s.Camera.Pose.At) / max(s.Canvas.H*s.Canvas.Scale, 1)
}

// Object is a mesh instance to be drawn. Objects that share a mesh and a material are drawn in one call.
type Object struct {
	Mesh     Mesh
	Part     Part // of the mesh; all of it, if zero
	Material Material
	Pose     geom.Pose
	Joints   []geom.Mat4 // the skinning matrices: each joint's transform from its bind pose, in the frame of Pose
	Flash    colour.RGBA // a colour laid over the surface, as strongly as its alpha
	Held     bool        // whether it is part of the view model, in the player's hands: see [HeldFOV]
	Static   bool        // whether it is part of the map, and so shows in a View without Moving; its shadow is cached, and lags a change
	NoShadow bool        // whether it casts no shadow
	Overlay  bool        // whether, if transparent, it is drawn after other transparent objects, as cracks are after glass
}

// Part is a submesh: a range of a mesh's indices.
type Part struct{ From, To int }

// HeldFOV is the vertical field of view of the view model, which is what the player holds. It may be tuned. Held objects
// keep their size whatever the camera's field of view, never clip into walls, and cast no shadow.
const HeldFOV = 55 * geom.Degree

// Light is a dynamic point light that fades out at Range.
type Light struct {
	At       geom.Vec3
	Colour   colour.RGBA
	Strength float32 // the sun's is about 1
	Range    float32
}

// Camera is a perspective camera. It looks along its pose's -Z.
type Camera struct {
	Pose geom.Pose
	FOV  float32 // vertical, in radians
}
