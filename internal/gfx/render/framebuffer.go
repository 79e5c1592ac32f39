//go:build cgo

package render

import (
	"fmt"
	"image"

	"github.com/flinch-game/flinch/internal/gfx/gpu"
)

// surface is a framebuffer with the attachments that it owns. With the zero framebuffer, it is the window.
type surface struct {
	surfaceFormat
	framebuffer  gpu.Framebuffer
	texture      gpu.Texture      // the colour, unless it is multisampled
	colourBuffer gpu.Renderbuffer // the colour, if it is multisampled
	depthBuffer  gpu.Renderbuffer
}

type surfaceFormat struct {
	width, height, samples int32
	format                 gpu.Format
	depth                  bool
}

// allocate gives the surface a size and a format. If they have changed, its contents are lost.
func (s *surface) allocate(f surfaceFormat) error {
	if s.surfaceFormat == f {
		return nil
	}
	s.free()
	s.framebuffer = gpu.NewFramebuffer()
	if f.samples > 0 {
		s.colourBuffer = gpu.NewRenderbuffer(f.format, f.width, f.height, f.samples)
		s.framebuffer.AttachColourBuffer(s.colourBuffer)
	} else {
		s.texture = gpu.NewTexture(gpu.Texture2D)
		s.texture.Bind(patternUnit)
		s.texture.Upload(gpu.Image{Format: f.format, Width: f.width, Height: f.height})
		s.texture.SetFilter(gpu.Linear, gpu.Linear)
		s.texture.Clamp()
		s.framebuffer.AttachColour(s.texture, 0, 0)
	}
	if f.depth {
		s.depthBuffer = gpu.NewRenderbuffer(gpu.Depth24, f.width, f.height, f.samples)
		s.framebuffer.AttachDepthBuffer(s.depthBuffer)
	}
	if !s.framebuffer.Complete() {
		return fmt.Errorf("the graphics driver cannot draw %dx%d pixels: choose a smaller size or render scale", f.width, f.height)
	}
	s.surfaceFormat = f
	return nil
}

func (s *surface) free() {
	s.framebuffer.Delete()
	s.texture.Delete()
	s.colourBuffer.Delete()
	s.depthBuffer.Delete()
	*s = surface{}
}

func (s *surface) bind() { s.framebuffer.Bind(s.width, s.height) }

// copyTo stretches the colour over another surface, or resolves its samples into one of the same size.
func (s *surface) copyTo(other *surface, filter gpu.Filter) {
	gpu.Blit(s.framebuffer, s.width, s.height, other.framebuffer, other.width, other.height, filter)
}

// read returns the pixels, opaque and top row first.
func (s *surface) read() *image.RGBA {
	img := &image.RGBA{
		Pix:    gpu.ReadPixels(s.framebuffer, s.width, s.height),
		Stride: 4 * int(s.width),
		Rect:   image.Rect(0, 0, int(s.width), int(s.height)),
	}
	spare := make([]byte, img.Stride)
	for top, bottom := 0, len(img.Pix)-img.Stride; top < bottom; top, bottom = top+img.Stride, bottom-img.Stride {
		copy(spare, img.Pix[top:])
		copy(img.Pix[top:top+img.Stride], img.Pix[bottom:])
		copy(img.Pix[bottom:], spare)
	}
	for alpha := 3; alpha < len(img.Pix); alpha += 4 {
		img.Pix[alpha] = 255
	}
	return img
}
