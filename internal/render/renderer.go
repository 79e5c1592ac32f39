//go:build cgo

package render

import (
	"errors"
	"fmt"
	"image"
	"regexp"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/scene"
)

// detail is what a quality stands for.
type detail struct {
	shadowSize  int32   // texels
	shadowReach float32 // metres to each side of the shadow map's middle
	softShadows int     // 0 or 1
	samples     int32
	filter      int32
	anisotropy  float32
}

var details = map[string]detail{
	"low":    {shadowSize: 1024, shadowReach: 36, filter: gl.LINEAR_MIPMAP_NEAREST, anisotropy: 1},
	"medium": {shadowSize: 2048, shadowReach: 48, softShadows: 1, samples: 2, filter: gl.LINEAR_MIPMAP_LINEAR, anisotropy: 4},
	"high":   {shadowSize: 4096, shadowReach: 64, softShadows: 1, samples: 4, filter: gl.LINEAR_MIPMAP_LINEAR, anisotropy: 16},
}

// Renderer draws one scene, frame after frame. What it holds goes with the context.
type Renderer struct {
	quality                           string
	detail                            detail
	surface, depth, sky, glow, canvas program

	held, opaque, clear []*scene.Object // of this frame

	store   store
	frame   frame
	shadows shadowMap
	samples target // where a frame is drawn before its samples are merged
	sprites sprites
	glyphs  glyphAtlas
}

// New returns a renderer for the current context. Set its quality before it draws.
func New() (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("OpenGL 3.3 lacks %w: update the graphics driver", err)
	}
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.BlendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	gl.DepthFunc(gl.LEQUAL)
	return &Renderer{store: newStore(), frame: newFrame(), sprites: newSprites(), glyphs: newGlyphAtlas()}, nil
}

var softwareDriver = regexp.MustCompile(`(?i)llvmpipe|softpipe|swrast|swiftshader|software|basic render`)

// Driver names what does the drawing, and says whether that is the processor.
func (r *Renderer) Driver() (name string, software bool) {
	name = gl.GoStr(gl.GetString(gl.VERSION)) + " on " + gl.GoStr(gl.GetString(gl.RENDERER))
	return name, softwareDriver.MatchString(name)
}

// SetQuality chooses one of the [Qualities].
func (r *Renderer) SetQuality(quality string) error {
	if quality == r.quality {
		return nil
	}
	_, software := r.Driver()
	switch r.quality = quality; {
	case quality == "auto" && software:
		quality = "low"
	case quality == "auto":
		quality = "high"
	}
	if r.detail = details[quality]; software {
		r.detail.anisotropy = 1 // any more, and llvmpipe takes half a minute for a frame
	}
	r.store.setFilter(r.detail.filter, r.detail.anisotropy)
	r.shadows.resize(r.detail.shadowSize)
	soft := fmt.Sprint("SOFT_SHADOWS ", r.detail.softShadows)
	return errors.Join(
		r.surface.build("surface", soft), r.depth.build("depth"), r.sky.build("sky"),
		r.glow.build("glow"), r.canvas.build("canvas"))
}

// Draw draws a scene in the window, which has that many pixels.
func (r *Renderer) Draw(s *scene.Scene, width, height int) {
	r.drawInto(0, s, int32(width), int32(height))
}

// Picture draws a scene into an image.
func (r *Renderer) Picture(s *scene.Scene, width, height int) (*image.RGBA, error) {
	var out target
	defer out.free()
	if !out.resize(int32(width), int32(height), 0) {
		return nil, fmt.Errorf("the graphics driver cannot draw %dx%d pixels: choose a smaller size", width, height)
	}
	r.drawInto(out.framebuffer, s, out.width, out.height)
	return out.read(), nil
}

func (r *Renderer) drawInto(framebuffer uint32, s *scene.Scene, width, height int32) {
	smooth := r.detail.samples > 0 && r.samples.resize(width, height, r.detail.samples)
	r.frame.begin(s)
	r.sort(s)
	r.drawShadows(s)

	if smooth {
		gl.BindFramebuffer(gl.FRAMEBUFFER, r.samples.framebuffer)
	} else {
		gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	}
	gl.Viewport(0, 0, width, height)
	r.drawWorld(s, float32(width)/float32(height))
	r.drawCanvas(s)
	if smooth {
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer)
		gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST)
	}
}
