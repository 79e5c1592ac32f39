//go:build cgo

package gpu

import (
	"image"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Framebuffer is a set of images to draw into. The zero value is the window's. Its methods leave it bound.
type Framebuffer uint32

// Window is the default framebuffer.
const Window Framebuffer = 0

// NewFramebuffer returns a framebuffer with no attachments.
func NewFramebuffer() Framebuffer { return Framebuffer(newName(gl.GenFramebuffers)) }

// Delete frees the framebuffer, but not its attachments. It does nothing to the window's.
func (f Framebuffer) Delete() { deleteName(gl.DeleteFramebuffers, uint32(f)) }

func (f Framebuffer) bind() { gl.BindFramebuffer(gl.FRAMEBUFFER, uint32(f)) }

// Bind directs drawing into the framebuffer, with a viewport of the given size.
func (f Framebuffer) Bind(width, height int32) {
	f.bind()
	gl.Viewport(0, 0, width, height)
}

// ClearDepthIn directs drawing into an area of the framebuffer, and resets the depth there.
func (f Framebuffer) ClearDepthIn(area image.Rectangle) {
	f.bind()
	x, y, width, height := int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy())
	gl.Viewport(x, y, width, height)
	gl.Scissor(x, y, width, height)
	gl.Enable(gl.SCISSOR_TEST)
	ClearDepth()
	gl.Disable(gl.SCISSOR_TEST)
}

// AttachColour makes one level of a 2D texture, or of a cube's face, the colour attachment.
func (f Framebuffer) AttachColour(t Texture, face, level int) {
	f.bind()
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, t.faceTarget(face), t.id, int32(level))
}

// AttachDepth makes a 2D texture the depth attachment.
func (f Framebuffer) AttachDepth(t Texture) {
	f.bind()
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, uint32(t.kind), t.id, 0)
}

// AttachDepthLayer makes one layer of a texture array the depth attachment.
func (f Framebuffer) AttachDepthLayer(t Texture, layer int) {
	f.bind()
	gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, t.id, 0, int32(layer))
}

// AttachColourBuffer makes a renderbuffer the colour attachment.
func (f Framebuffer) AttachColourBuffer(b Renderbuffer) {
	f.bind()
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, uint32(b))
}

// AttachDepthBuffer makes a renderbuffer the depth attachment.
func (f Framebuffer) AttachDepthBuffer(b Renderbuffer) {
	f.bind()
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, uint32(b))
}

// DisableColour makes the framebuffer depth-only.
func (f Framebuffer) DisableColour() {
	f.bind()
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
}

// Complete reports whether the driver can draw into the framebuffer. If not, it clears the error that an attachment
// may have raised.
func (f Framebuffer) Complete() bool {
	f.bind()
	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		gl.GetError()
		return false
	}
	return true
}

// SetViewport confines drawing to a rectangle of the bound framebuffer, measured from its bottom left corner.
func SetViewport(area image.Rectangle) {
	gl.Viewport(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
}

// Blit copies colour from one framebuffer to another, and scales it or resolves its samples. Bind a framebuffer
// before drawing again.
func Blit(from Framebuffer, fromWidth, fromHeight int32, to Framebuffer, toWidth, toHeight int32, filter Filter) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, uint32(from))
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, uint32(to))
	gl.BlitFramebuffer(0, 0, fromWidth, fromHeight, 0, 0, toWidth, toHeight, gl.COLOR_BUFFER_BIT, uint32(filter))
}

// CopyDepth copies the depth in an area from one framebuffer to another of the same format. Of several samples it takes
// one. Bind a framebuffer before drawing again.
func CopyDepth(from, to Framebuffer, area image.Rectangle) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, uint32(from))
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, uint32(to))
	left, bottom, right, top := int32(area.Min.X), int32(area.Min.Y), int32(area.Max.X), int32(area.Max.Y)
	gl.BlitFramebuffer(left, bottom, right, top, left, bottom, right, top, gl.DEPTH_BUFFER_BIT, gl.NEAREST)
}

// ReadPixels returns a framebuffer's colour as RGBA8, bottom row first.
func ReadPixels(from Framebuffer, width, height int32) []byte {
	pixels := make([]byte, 4*int(width)*int(height))
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, uint32(from))
	gl.ReadPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pointerTo(pixels))
	return pixels
}

// Renderbuffer is an attachment that shaders cannot sample. The zero value is no renderbuffer.
type Renderbuffer uint32

// NewRenderbuffer allocates a renderbuffer. With 0 samples it is not multisampled.
func NewRenderbuffer(format Format, width, height, samples int32) Renderbuffer {
	id := newName(gl.GenRenderbuffers)
	gl.BindRenderbuffer(gl.RENDERBUFFER, id)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, uint32(format), width, height)
	return Renderbuffer(id)
}

// Delete frees the renderbuffer, if there is one.
func (b Renderbuffer) Delete() { deleteName(gl.DeleteRenderbuffers, uint32(b)) }
