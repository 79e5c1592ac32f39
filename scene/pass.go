package scene

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
)

// Shader is the handle of a program.
type Shader = Handle[*Program]

// Program is a shader hook: GLSL that the renderer compiles into its own shaders. docs/materials.md and docs/passes.md
// say what it must define. If it does not compile, its name and the line are reported once, and it is left out.
type Program struct {
	assets.GLSL
	Uniforms []Uniform // read afresh for each frame, so they may change without a Set
}

// Uniform fills the GLSL uniform of its name: a sampler from a texture or a target, or else an array of vec4.
type Uniform struct {
	Name    string
	Texture Texture
	Target  Target
	Depth   bool // whether the sampler reads the depth of the last view drawn into the target, and not its colour
	Values  [][4]float32
}

// Target is the handle of a render target: a texture that passes draw into, and shaders read.
type Target = Handle[TargetFormat]

// TargetFormat is the size and kind of a [Target]. A target keeps what was drawn into it until its format is Set
// again.
type TargetFormat struct {
	Size   int  // its width in pixels
	Height int  // the same as Size, if zero or if it is a cube
	Levels int  // mipmap levels; 1, if zero
	Cube   bool // whether it has six faces
	HDR    bool // whether it holds light beyond 1
	Alpha  bool // whether it has alpha although it is HDR, which doubles its memory
}

// Pass is a render pass, for one frame.
//
// With a target, it draws into that for a shader to read later, as for a mirror. Such passes run in the order in which they
// are submitted, after the shadows and before the main view.
//
// Without a target it is a screen pass, which has only Shader, Values and Order. It paints over the finished view, under
// the HUD, and the alpha that it returns is its opacity. docs/passes.md has more. Its shader may use these:
//
//	vec3  sceneColour(vec2 uv) // the picture so far, in sRGB from 0 to 1
//	float sceneDepth(vec2 uv)  // metres ahead of the camera, or skyDepth
//	vec3  scenePlace(vec2 uv)  // the world position
//	vec2  sceneSize            // pixels
type Pass struct {
	Into        Target
	Face, Level int // the face is as in [CubeView], and level 0 is the largest

	// Area is the viewport, in pixels from the bottom left corner. If it is empty, the pass fills the target.
	Area image.Rectangle
	// Clear makes the whole face and level transparent black first.
	Clear bool

	// With a shader, which defines vec4 paint(vec2 uv, vec3 way), the pass paints each pixel.
	Shader Shader
	Values [4]float32 // the shader's uniform vec4 values
	// Order sorts the screen passes, lowest first, and each sees the result of the last. Passes of equal order are sorted
	// by their programs' names, so the order of the plugins does not matter.
	Order int

	// Without a shader, it draws the world from this view. The target's mipmaps are then generated from its first level.
	View View
	// OnlyMoving leaves out the sky and transparent objects, and has static ones hide what is behind them without being
	// drawn. Opaque objects write an alpha of 1, and particles leave alpha alone.
	OnlyMoving bool
}

// View is a view frustum: an eye, and a rectangle on the near plane, which may be off centre.
type View struct {
	Eye       geom.Pose // it looks along its -Z
	Low, High geom.Vec3 // the rectangle's corners in the eye's frame, with equal Z
	Moving    bool      // whether it shows moving objects as well as the sky and static ones

	// Clip, if it has a normal, is an oblique near plane in the world, such as a mirror's. The eye must be behind it, and
	// sees only what is in front. A point's depth is then an eighth of its height over the plane, divided by its distance
	// along the eye's axis.
	Clip geom.Plane
}

// CubeView returns the view from a point that fills one face of a cube, from 0 to 5.
func CubeView(at geom.Vec3, face int) View {
	const near, quarter = 0.1, math.Pi / 2
	angles := [...][3]float32{{-1, 0, 2}, {1, 0, 2}, {0, 1, 0}, {0, -1, 0}, {2, 0, 2}, {0, 0, 2}}[face]
	return View{
		Eye: geom.Pose{At: at}.Turned(angles[0]*quarter, angles[1]*quarter, angles[2]*quarter),
		Low: geom.V(-near, -near, -near), High: geom.V(near, near, -near),
	}
}

// View returns the camera's frustum for an aspect ratio, which is width over height.
func (c Camera) View(aspect float32) View {
	const near = 0.07 // metres
	up := near * geom.Sin(c.FOV/2) / geom.Cos(c.FOV/2)
	return View{Eye: c.Pose, Low: geom.V(-up*aspect, -up, -near), High: geom.V(up*aspect, up, -near), Moving: true}
}

// Pass submits a pass.
func (s *Scene) Pass(p Pass) { s.Passes = append(s.Passes, p) }
