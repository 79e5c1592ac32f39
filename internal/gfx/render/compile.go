//go:build cgo

package render

import (
	"fmt"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/shaders"
)

// shaderError is what a driver has against a shader. One that only the linker finds has no line.
type shaderError struct {
	file    string
	line    int
	problem string
}

func (f shaderError) Error() string {
	switch {
	case f.file == "":
		return f.problem
	case f.line == 0:
		return f.file + ": " + f.problem
	}
	return fmt.Sprintf("%s:%d: %s", f.file, f.line, f.problem)
}

func link(vertex, fragment shaders.Source) (id uint32, f *shaderError) {
	id = gl.CreateProgram()
	f = attach(id, gl.VERTEX_SHADER, vertex)
	if f == nil {
		f = attach(id, gl.FRAGMENT_SHADER, fragment)
	}
	if f == nil {
		gl.LinkProgram(id)
		f = errorOf(id, shaders.Source{}, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if f != nil {
		gl.DeleteProgram(id)
		return 0, f
	}
	return id, nil
}

func attach(program, kind uint32, source shaders.Source) *shaderError {
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader) // it lives on in the program
	text, free := gl.Strs(source.Text + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	return errorOf(shader, source, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

// errorOf reads the log of a shader or a program, if its status is bad.
func errorOf(id uint32, source shaders.Source, status uint32, ask func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8)) *shaderError {
	var good, length int32
	ask(id, status, &good)
	if good != 0 {
		return nil
	}
	text := make([]byte, 4096)
	log(id, int32(len(text)), &length, &text[0])
	file, line, problem := source.Explain(string(text[:length]))
	return &shaderError{file, line, problem}
}
