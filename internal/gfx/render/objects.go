//go:build cgo

package render

import "github.com/go-gl/gl/v3.3-core/gl"

// Objects asks the driver how many objects of each kind are alive, so it also counts any that the renderer has lost.
func (*Renderer) Objects() map[string]int {
	return map[string]int{
		"buffers": alive(gl.IsBuffer), "arrays": alive(gl.IsVertexArray), "textures": alive(gl.IsTexture),
		"framebuffers": alive(gl.IsFramebuffer), "renderbuffers": alive(gl.IsRenderbuffer),
		"programs": alive(gl.IsProgram), "shaders": alive(gl.IsShader),
	}
}

// alive counts the names in use. Drivers give them out from 1 upward.
func alive(inUse func(name uint32) bool) (n int) {
	const longestGap = 2048
	for name, last := uint32(1), uint32(0); name-last <= longestGap; name++ {
		if inUse(name) {
			n, last = n+1, name
		}
	}
	return n
}
