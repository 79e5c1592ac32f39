// Package scene is what is to be drawn, as plain data. Meshes, textures and
// materials are added once and known by handle. Objects, glows, lights and the
// canvas are submitted afresh for each frame. Nothing here touches OpenGL.
package scene

import (
	"image"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// Scene is one frame, and the resources that it draws on.
type Scene struct {
	Meshes    Shelf[*model.Mesh]
	Textures  Shelf[*image.RGBA]
	Materials Shelf[Finish]

	Camera  Camera
	Sky     Sky
	Objects []Object
	Glows   []Glow
	Lights  []Light
	Canvas  Canvas
}

// Mesh is the handle of a shape.
type Mesh = Handle[*model.Mesh]

// Texture is the handle of a picture.
type Texture = Handle[*image.RGBA]

// Material is the handle of a finish.
type Material = Handle[Finish]

// Begin empties the frame, for a picture of that many pixels.
func (s *Scene) Begin(width, height int) {
	s.Objects, s.Glows, s.Lights = s.Objects[:0], s.Glows[:0], s.Lights[:0]
	s.Canvas.begin(width, height)
}

// Draw submits an object.
func (s *Scene) Draw(o Object) { s.Objects = append(s.Objects, o) }

// Glow submits a glow.
func (s *Scene) Glow(g Glow) { s.Glows = append(s.Glows, g) }

// Light submits a light. Of many, the nearest are used.
func (s *Scene) Light(l Light) { s.Lights = append(s.Lights, l) }

// Project returns where a point of the world shows on the canvas, and whether it is in front of the camera.
func (s *Scene) Project(p geom.Vec3) (at Point, ahead bool) {
	local, half := s.Camera.Pose.Inverse().Apply(p), s.Camera.FOV/2
	scale := s.Canvas.H / 2 * geom.Cos(half) / geom.Sin(half) / max(-local.Z, 1e-3)
	return Point{s.Canvas.W/2 + local.X*scale, s.Canvas.H/2 - local.Y*scale}, local.Z < 0
}

// Finish is how a material takes the light.
type Finish struct {
	Colour    colour.RGBA
	Texture   Texture // scales the colour, and its alpha scales the roughness; optional
	Tile      float32 // metres after which the texture repeats
	Roughness float32 // 0 is a mirror, and 1 is chalk
	Metal     float32 // 0 to 1
	Glow      float32 // light given off, as a multiple of the colour
	Clear     float32 // 0 to 1: how much shows through where it does not glow; what is clear casts no shadow
}

// Object is a mesh in a place.
type Object struct {
	Mesh     Mesh
	Material Material
	Pose     geom.Pose
	Flash    colour.RGBA // laid over the surface, by its alpha
	Held     bool        // see HeldFOV
}

// HeldFOV is the vertical field of view for what the player holds. Held things
// keep their size whatever the camera's, never poke into walls, and cast no shadow.
const HeldFOV = 55 * geom.Degree

// Glow is a soft streak of light with a white-hot core. With To equal to From it is a ball.
type Glow struct {
	From, To geom.Vec3
	Radius   float32
	Colour   colour.RGBA
	Held     bool
}

// Light is a point of light that fades out at Range.
type Light struct {
	At       geom.Vec3
	Colour   colour.RGBA
	Strength float32 // the sun's is about 1
	Range    float32
}

// Camera is the eye. It looks along its pose's -Z.
type Camera struct {
	Pose geom.Pose
	FOV  float32 // vertical, in radians
}

// Sky is the daylight.
type Sky struct {
	Sun     geom.Vec3 // the unit vector toward it
	Clouds  Texture   // red is their thickness
	Seconds float32   // moves the clouds
}
