//go:build cgo

package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
)

// Renderer draws one scene, frame after frame.
type Renderer struct {
	// Scale is the render scale: the world's resolution relative to the output. The canvas is always drawn at full resolution.
	Scale float32
	// Profile, if it is set, is called with the name of each pass of a frame, once the GPU has drawn that.
	Profile func(pass string)

	driver       string
	software     bool
	warn         func(error)
	failure      error // of one of the engine's own shaders, in this frame
	maxQuality   scene.Quality
	flatUniforms bool // whether programs are built with [shaders.WithFlatUniforms]

	scene  *scene.Scene // of this frame, like the next two
	preset *qualityPreset
	calls  int

	flushedAt int64 // the count of triangles at the last flush

	offScreen bool            // whether one of the scene's own passes is being drawn
	warned    map[string]bool // the mistakes in passes that have been reported

	programs  programs
	meshes    []*mesh // by handle, like targets
	targets   []*target
	pool      pool
	textures  textures
	frame     frame
	queue     queue
	drawList  drawList
	instances instanceBuffer
	shadows   shadowMaps
	relief    reliefTexture
	particles particles
	post      postTargets
	screen    screenPasses
	grading   grading
	quads     quads
	canvas    canvasBatch
	steps     steps
	samples   sampleMeshes
}

// New returns a renderer for the current context. It calls warn once for each of a scene's shaders that does not compile,
// and for each kind of mistake in its passes.
func New(warn func(error)) (*Renderer, error) {
	if err := gpu.Init(); err != nil {
		return nil, err
	}
	r := &Renderer{
		Scale:      1,
		driver:     gpu.Driver(),
		warn:       warn,
		warned:     map[string]bool{},
		maxQuality: scene.High,
		programs:   newPrograms(),
		frame:      newFrame(),
		samples:    sampleMeshes{},
		queue:      newQueue(),
		instances:  newInstanceBuffer(),
		quads:      newQuads(),
		canvas:     newCanvasBatch(),
	}
	r.flatUniforms = strings.Contains(r.driver, "llvmpipe")
	r.software = softwareDriver.MatchString(r.driver)
	// With anisotropic filtering, llvmpipe takes half a minute for a frame.
	if !r.software {
		r.textures.maxAnisotropy = gpu.MaxAnisotropy()
	}
	return r, nil
}

// Driver returns the name of the graphics driver, and whether it is a software renderer.
func (r *Renderer) Driver() (name string, software bool) {
	return r.driver, r.software
}

// Suits returns the quality that the driver is likely to draw smoothly.
func (r *Renderer) Suits() scene.Quality { return qualityFor(r.driver) }

// MaxQuality returns the highest quality whose shaders the driver has not refused.
func (r *Renderer) MaxQuality() scene.Quality { return r.maxQuality }

// Calls returns how many draw calls the last frame took.
func (r *Renderer) Calls() int { return r.calls }

// Triangles returns how many triangles have been submitted so far, in all frames and passes.
func (*Renderer) Triangles() int64 { return gpu.Triangles() }

// Objects returns how many GPU objects of each kind exist, including any that have leaked.
func (*Renderer) Objects() map[string]int { return gpu.LiveObjects() }

// Finish waits until the GPU has completed all drawing.
func (r *Renderer) Finish() { gpu.Finish() }

// Draw draws a scene in the window, which has that many pixels.
func (r *Renderer) Draw(s *scene.Scene, width, height int) error {
	r.post.window.width, r.post.window.height = int32(width), int32(height)
	return r.drawInto(&r.post.window, s)
}

// Picture draws a scene into an image, without the private marks of its canvas.
func (r *Renderer) Picture(s *scene.Scene, width, height int) (*image.RGBA, error) {
	var out surface
	defer out.free()
	if err := out.allocate(surfaceFormat{width: int32(width), height: int32(height), format: gpu.RGBA8, depth: true}); err != nil {
		return nil, err
	}
	if err := r.drawInto(&out, s); err != nil {
		return nil, err
	}
	img := out.read()
	if err := gpu.Err(); errors.Is(err, gpu.ErrOutOfMemory) {
		return nil, fmt.Errorf("%w: try a smaller size or a lower quality", err)
	} else if err != nil {
		return nil, err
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
		gpu.ClearErrors()        // Drawing without a program raised some.
	}
	if refusal != nil {
		r.warn(fmt.Errorf("%w, so the quality is lowered: update the driver", refusal))
	}
	return nil
}

func (r *Renderer) drawFrame(out *surface, s *scene.Scene) error {
	r.scene = s
	r.preset = &presets[s.Quality]
	r.calls = 0
	r.releaseStale()
	finished, err := r.grading.prepare(out, s.ColourBlind)
	if err != nil {
		return err
	}
	r.sortScreenPasses()
	world, err := r.post.prepare(finished, r.preset, cmp.Or(r.Scale, 1), len(r.screen.sorted) > 0)
	if err != nil {
		return err
	}
	if err := r.screen.prepare(finished, r.preset); err != nil {
		return err
	}
	r.frame.begin(s, r.preset)
	r.bindBaked()
	r.bindRelief()
	r.buildQueue()
	r.endPass("queue")
	r.drawShadows()
	r.endPass("shadows")
	r.runPasses()
	r.endPass("targets")
	world.bind()
	r.drawMainView(float32(out.width) / float32(out.height))
	if len(r.screen.sorted) == 0 {
		r.postProcess(world, finished)
	} else {
		r.postProcessWithScreenPasses(world, finished)
	}
	r.endPass("post")
	r.drawCanvas(out == &r.post.window)
	if finished != out {
		r.grade(out)
	}
	r.endPass("canvas")
	return nil
}
