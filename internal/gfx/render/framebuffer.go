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
	framebuffer               gpu.Framebuffer
	texture, depthTexture     gpu.Texture      // unless it is multisampled
	colourBuffer, depthBuffer gpu.Renderbuffer // if it is multisampled
}

type surfaceFormat struct {
	width, height, samples int32
	format                 gpu.Format
	depth                  bool
}

// allocate gives the surface a size and a format. If they have changed, its contents are lost. The zero format frees it.
func (s *surface) allocate(f surfaceFormat) error {
	if s.surfaceFormat == f {
		return nil
	}
	s.free()
	if f == (surfaceFormat{}) {
		return nil
	}
	s.framebuffer = gpu.NewFramebuffer()
	if f.samples > 0 {
		s.attachRenderbuffers(f)
	} else {
		s.attachTextures(f)
	}
	if !s.framebuffer.Complete() {
		return fmt.Errorf("the graphics driver cannot draw %dx%d pixels: choose a smaller size or render scale", f.width, f.height)
	}
	s.surfaceFormat = f
	return nil
}

func (s *surface) attachRenderbuffers(f surfaceFormat) {
	s.colourBuffer = gpu.NewRenderbuffer(f.format, f.width, f.height, f.samples)
	s.framebuffer.AttachColourBuffer(s.colourBuffer)
	if f.depth {
		s.depthBuffer = gpu.NewRenderbuffer(gpu.Depth24, f.width, f.height, f.samples)
		s.framebuffer.AttachDepthBuffer(s.depthBuffer)
	}
}

func (s *surface) attachTextures(f surfaceFormat) {
	attachment := func(format gpu.Format, filter gpu.Filter) gpu.Texture {
		t := gpu.NewTexture(gpu.Texture2D)
		t.Bind(patternUnit)
		t.Upload(gpu.Image{Format: format, Width: f.width, Height: f.height})
		t.SetFilter(filter, filter)
		t.Clamp()
		return t
	}
	s.texture = attachment(f.format, gpu.Linear)
	s.framebuffer.AttachColour(s.texture, 0, 0)
	if f.depth {
		s.depthTexture = attachment(gpu.Depth24, gpu.Nearest)
		s.framebuffer.AttachDepth(s.depthTexture)
	}
}

func (s *surface) free() {
	s.depthTexture.Delete()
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
