//go:build cgo

package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/scene"
)

// Renderer draws one scene, frame after frame. Its GPU resources are freed with the context.
type Renderer struct {
	// Scale is the render scale: the world's resolution relative to the output. The canvas is always drawn at full resolution.
	Scale float32

	driver     string
	warn       func(error)
	failure    error // of one of the engine's own shaders, in this frame
	maxQuality scene.Quality

	scene  *scene.Scene // of this frame, like the next two
	preset *qualityPreset
	calls  int

	programs  programs
	meshes    []*mesh // by handle, like targets
	targets   []*target
	pool      pool
	textures  textures
	frame     frame
	queue     queue
	shadows   shadowMaps
	particles particles
	post      postTargets
	quads     quads
	glyphs    glyphAtlas
	steps     steps
}

// New returns a renderer for the current context. It calls warn once for each of a scene's shaders that does not compile.
func New(warn func(error)) (*Renderer, error) {
	if err := gl.Init(); err != nil {
		return nil, fmt.Errorf("OpenGL 3.3 lacks %w: update the graphics driver", err)
	}
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.DepthFunc(gl.LEQUAL)
	gl.Enable(gl.TEXTURE_CUBE_MAP_SEAMLESS)
	r := &Renderer{
		Scale: 1, warn: warn, driver: gl.GoStr(gl.GetString(gl.VERSION)) + " on " + gl.GoStr(gl.GetString(gl.RENDERER)),
		programs: newPrograms(), frame: newFrame(), queue: newQueue(), quads: newQuads(), glyphs: newGlyphAtlas(),
	}
	r.maxQuality = scene.High
	// With anisotropic filtering, llvmpipe takes half a minute for a frame.
	if !softwareDriver.MatchString(r.driver) {
		r.textures.maxAnisotropy = maxAnisotropy()
	}
	return r, nil
}

// Driver returns the name of the graphics driver, and whether it is a software renderer.
func (r *Renderer) Driver() (name string, software bool) {
	return r.driver, softwareDriver.MatchString(r.driver)
}

// Suits returns the quality that the driver is likely to draw smoothly.
func (r *Renderer) Suits() scene.Quality { return qualityFor(r.driver) }

// MaxQuality returns the highest quality whose shaders the driver has not refused.
func (r *Renderer) MaxQuality() scene.Quality { return r.maxQuality }

// Calls returns how many draw calls the last frame took.
func (r *Renderer) Calls() int { return r.calls }

// Finish waits until the GPU has completed all drawing.
func (r *Renderer) Finish() { gl.Finish() }

// Draw draws a scene in the window, which has that many pixels.
func (r *Renderer) Draw(s *scene.Scene, width, height int) error {
	r.post.window.width, r.post.window.height = int32(width), int32(height)
	return r.drawInto(&r.post.window, s)
}

// Picture draws a scene into an image, without the private marks of its canvas.
func (r *Renderer) Picture(s *scene.Scene, width, height int) (*image.RGBA, error) {
	var out surface
	defer out.free()
	if err := out.shape(layout{width: int32(width), height: int32(height), format: gl.RGBA8, depth: true}); err != nil {
		return nil, err
	}
	if err := r.drawInto(&out, s); err != nil {
		return nil, err
	}
	img := out.read()
	if code := gl.GetError(); code == gl.OUT_OF_MEMORY {
		return nil, errors.New("the graphics driver is out of memory: try a smaller size or a lower quality")
	} else if code != gl.NO_ERROR {
		return nil, fmt.Errorf("OpenGL reports error %#x", code)
	}
	return img, nil
}

// drawInto draws a frame. While the driver refuses one of the engine's shaders, it lowers the scene's quality and draws again.
func (r *Renderer) drawInto(out *surface, s *scene.Scene) error {
	var refusal error
	for {
		s.Quality = min(s.Quality, r.maxQuality)
		r.failure = nil
		if err := r.drawFrame(out, s); err != nil {
			return err
		}
		if r.failure == nil {
			break
		}
		if s.Quality == scene.Low {
			return fmt.Errorf("%w: update the driver", r.failure)
		}
		refusal = r.failure
		r.maxQuality = s.Quality - 1
		clear(r.programs.broken) // A hook may have failed only with the text of that quality.
		clearErrors()
	}
	if refusal != nil {
		r.warn(fmt.Errorf("%w, so the quality is lowered: update the driver", refusal))
	}
	return nil
}

// clearErrors forgets the errors of drawing without a program. OpenGL keeps one flag for each kind.
func clearErrors() {
	const kinds = 8
	for range kinds {
		gl.GetError()
	}
}

func (r *Renderer) drawFrame(out *surface, s *scene.Scene) error {
	r.scene = s
	r.preset = &presets[s.Quality]
	r.calls = 0
	world, err := r.post.prepare(out, r.preset, cmp.Or(r.Scale, 1))
	if err != nil {
		return err
	}
	r.frame.begin(s, r.preset)
	r.bindBaked()
	r.bindRelief()
	r.buildQueue()
	r.drawShadows()
	for i := range s.Passes {
		r.runPass(&s.Passes[i])
		r.yieldAfterPass()
	}
	world.bind()
	r.drawMainView(float32(out.width) / float32(out.height))
	r.postProcess(world, out)
	r.drawCanvas(out == &r.post.window)
	return nil
}
