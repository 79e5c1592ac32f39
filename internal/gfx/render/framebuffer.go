//go:build cgo

package render

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// surface is something to draw on. The zero framebuffer is the window's.
type surface struct {
	layout
	framebuffer uint32
	texture     uint32    // its colour, unless it has samples
	buffers     [2]uint32 // its colour if it has, and its depth
}

type layout struct {
	width, height, samples int32
	format                 uint32
	depth                  bool
}

// shape gives the surface a layout, and loses what it held if that is a change.
func (s *surface) shape(l layout) error {
	if s.layout == l {
		return nil
	}
	s.free()
	gl.GenFramebuffers(1, &s.framebuffer)
	gl.GenRenderbuffers(2, &s.buffers[0])
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	attach := func(buffer, format, role uint32) {
		gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, l.samples, format, l.width, l.height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, role, gl.RENDERBUFFER, buffer)
	}
	if l.samples > 0 {
		attach(s.buffers[0], l.format, gl.COLOR_ATTACHMENT0)
	} else {
		gl.GenTextures(1, &s.texture)
		bind(patternUnit, gl.TEXTURE_2D, s.texture)
		gl.TexImage2D(gl.TEXTURE_2D, 0, int32(l.format), l.width, l.height, 0, gl.RGB, gl.UNSIGNED_BYTE, nil)
		clamp(gl.TEXTURE_2D, gl.LINEAR)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, s.texture, 0)
	}
	if l.depth {
		attach(s.buffers[1], gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT)
	}
	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		gl.GetError()
		return fmt.Errorf("the graphics driver cannot draw %dx%d pixels: choose a smaller size or render scale", l.width, l.height)
	}
	s.layout = l
	return nil
}

func (s *surface) free() {
	gl.DeleteFramebuffers(1, &s.framebuffer)
	gl.DeleteTextures(1, &s.texture)
	gl.DeleteRenderbuffers(2, &s.buffers[0])
	*s = surface{}
}

func (s *surface) bind() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.framebuffer)
	gl.Viewport(0, 0, s.width, s.height)
}

// copyTo stretches the colour over another surface, or merges its samples into one of its size.
func (s *surface) copyTo(other *surface, filter uint32) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, s.framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, other.framebuffer)
	gl.BlitFramebuffer(0, 0, s.width, s.height, 0, 0, other.width, other.height, gl.COLOR_BUFFER_BIT, filter)
}

// read returns the pixels, top row first.
func (s *surface) read() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, int(s.width), int(s.height)))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, s.framebuffer)
	gl.ReadPixels(0, 0, s.width, s.height, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(img.Pix))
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
