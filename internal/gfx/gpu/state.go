//go:build cgo

package gpu

import "github.com/go-gl/gl/v3.3-core/gl"

// BlendMode says how a fragment's colour is combined with the framebuffer's.
type BlendMode uint8

// The blend modes.
const (
	BlendAlpha         BlendMode = iota // straight alpha
	BlendPremultiplied                  // premultiplied alpha
	BlendAdd
	BlendMultiply // by a premultiplied colour
)

var blendFactors = [...]struct{ source, destination uint32 }{
	BlendAlpha:         {gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA},
	BlendPremultiplied: {gl.ONE, gl.ONE_MINUS_SRC_ALPHA},
	BlendAdd:           {gl.ONE, gl.ONE},
	BlendMultiply:      {gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA},
}

// SetBlendMode sets the mode that applies while blending is on. No mode changes the framebuffer's alpha, or a
// compositor might show the desktop through the window.
func SetBlendMode(mode BlendMode) {
	gl.BlendFuncSeparate(blendFactors[mode].source, blendFactors[mode].destination, gl.ZERO, gl.ONE)
}

// SetBlending turns blending on or off.
func SetBlending(on bool) { enable(gl.BLEND, on) }

// SetCulling turns back-face culling on or off.
func SetCulling(on bool) { enable(gl.CULL_FACE, on) }

// SetDepthTest turns the depth test on or off. Equal depths pass.
func SetDepthTest(on bool) { enable(gl.DEPTH_TEST, on) }

// SetDepthWrite says whether drawing and clearing change the depth buffer.
func SetDepthWrite(on bool) { gl.DepthMask(on) }

// SetColourWrite says whether drawing changes the colour buffer.
func SetColourWrite(on bool) { gl.ColorMask(on, on, on, on) }

// SetDepthRange maps the near and far planes to a part of the depth buffer's range, which is 0 to 1.
func SetDepthRange(near, far float64) { gl.DepthRange(near, far) }

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

// ClearDepth resets the bound framebuffer's depth to the far plane.
func ClearDepth() { gl.Clear(gl.DEPTH_BUFFER_BIT) }

// ClearColour fills the bound framebuffer with a colour.
func ClearColour(r, g, b, a float32) {
	gl.ClearColor(r, g, b, a)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

// State is the framebuffer, the viewport, and whether blending and the depth test are on.
type State struct {
	framebuffer         int32
	viewport            [4]int32
	blending, depthTest bool
}

// SaveState reads the state back from the driver. That is slow and allocates, so it is not for ordinary frames.
func SaveState() State {
	s := State{blending: gl.IsEnabled(gl.BLEND), depthTest: gl.IsEnabled(gl.DEPTH_TEST)}
	gl.GetIntegerv(gl.DRAW_FRAMEBUFFER_BINDING, &s.framebuffer)
	gl.GetIntegerv(gl.VIEWPORT, &s.viewport[0])
	return s
}

// Restore makes a saved state current again.
func (s State) Restore() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, uint32(s.framebuffer))
	gl.Viewport(s.viewport[0], s.viewport[1], s.viewport[2], s.viewport[3])
	SetBlending(s.blending)
	SetDepthTest(s.depthTest)
}
