//go:build cgo

package render

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// target is a picture off the screen, with colour and depth.
type target struct {
	framebuffer            uint32
	buffers                [2]uint32
	width, height, samples int32
	complete               bool
}

// resize reports whether the driver can provide such a target.
func (t *target) resize(width, height, samples int32) bool {
	if t.width == width && t.height == height && t.samples == samples {
		return t.complete
	}
	t.free()
	t.width, t.height, t.samples = width, height, samples
	gl.GenFramebuffers(1, &t.framebuffer)
	gl.GenRenderbuffers(2, &t.buffers[0])
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	for i, b := range [...]struct{ format, role uint32 }{{gl.RGBA8, gl.COLOR_ATTACHMENT0}, {gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT}} {
		gl.BindRenderbuffer(gl.RENDERBUFFER, t.buffers[i])
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, b.format, width, height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, b.role, gl.RENDERBUFFER, t.buffers[i])
	}
	t.complete = gl.CheckFramebufferStatus(gl.FRAMEBUFFER) == gl.FRAMEBUFFER_COMPLETE
	return t.complete
}

func (t *target) free() {
	gl.DeleteFramebuffers(1, &t.framebuffer)
	gl.DeleteRenderbuffers(2, &t.buffers[0])
	*t = target{}
}

// read returns the pixels, top row first.
func (t *target) read() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, int(t.width), int(t.height)))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	for y := range t.height {
		gl.ReadPixels(0, t.height-1-y, t.width, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(img.Pix[int(y)*img.Stride:]))
	}
	return img
}
