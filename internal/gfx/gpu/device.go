//go:build cgo

package gpu

import (
	"errors"
	"fmt"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Init loads OpenGL's functions for the current context, and sets the state that never changes.
func Init() error {
	if err := gl.Init(); err != nil {
		return fmt.Errorf("OpenGL 3.3 lacks %w: update the graphics driver", err)
	}
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.DepthFunc(gl.LEQUAL)
	gl.Enable(gl.TEXTURE_CUBE_MAP_SEAMLESS)
	return nil
}

// Driver returns the OpenGL version and the name of the device.
func Driver() string {
	return gl.GoStr(gl.GetString(gl.VERSION)) + " on " + gl.GoStr(gl.GetString(gl.RENDERER))
}

// MaxAnisotropy returns the driver's limit for anisotropic filtering, or 0 if it lacks the extension.
func MaxAnisotropy() (limit float32) {
	gl.GetFloatv(gl.MAX_TEXTURE_MAX_ANISOTROPY, &limit)
	gl.GetError()
	return limit
}

// Flush has the driver start on the commands so far.
func Flush() { gl.Flush() }

// Finish waits until the GPU has completed the commands so far.
func Finish() { gl.Finish() }

// ErrOutOfMemory means that the driver could not allocate something.
var ErrOutOfMemory = errors.New("the graphics driver is out of memory")

// Err returns and clears an error that the driver has recorded, if there is one.
func Err() error {
	switch code := gl.GetError(); code {
	case gl.NO_ERROR:
		return nil
	case gl.OUT_OF_MEMORY:
		return ErrOutOfMemory
	default:
		return fmt.Errorf("OpenGL reports error %#x", code)
	}
}

// ClearErrors discards all recorded errors. OpenGL keeps one flag for each kind.
func ClearErrors() {
	const kinds = 8
	for range kinds {
		gl.GetError()
	}
}

// LiveObjects asks the driver how many objects of each kind exist, so the counts include any that have leaked.
func LiveObjects() map[string]int {
	latestBuffer := newName(gl.GenBuffers) // Each restart takes many names, which some drivers never give out again.
	deleteName(gl.DeleteBuffers, latestBuffer)
	return map[string]int{
		"buffers":       countLive(gl.IsBuffer, latestBuffer),
		"arrays":        countLive(gl.IsVertexArray, 0),
		"textures":      countLive(gl.IsTexture, 0),
		"framebuffers":  countLive(gl.IsFramebuffer, 0),
		"renderbuffers": countLive(gl.IsRenderbuffer, 0),
		"programs":      countLive(gl.IsProgram, 0),
		"shaders":       countLive(gl.IsShader, 0),
	}
}

// countLive counts the object names in use. Drivers give them out from 1 upward. It looks at least as far as a name.
func countLive(inUse func(name uint32) bool, atLeast uint32) (n int) {
	const maxGap = 2048
	for name, last := uint32(1), uint32(0); name <= max(last, atLeast)+maxGap; name++ {
		if inUse(name) {
			n++
			last = name
		}
	}
	return n
}
