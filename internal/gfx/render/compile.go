//go:build cgo

package render

import (
	"fmt"

	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/shaders"
)

// shaderError is a compile or link error. A link error has no line.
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

// linkFastest is link, but first tries the form of the program that the driver runs fastest.
func (r *Renderer) linkFastest(vertex, fragment shaders.Source) (gpu.Program, *shaderError) {
	if r.flatUniforms {
		if id, err := link(shaders.WithFlatUniforms(vertex, fragment)); err == nil {
			return id, nil
		}
	}
	return link(vertex, fragment)
}

// link builds a program, and traces any error to its file and line.
func link(vertex, fragment shaders.Source) (gpu.Program, *shaderError) {
	id, err := gpu.NewProgram(vertex.Text, fragment.Text)
	if err == nil {
		return id, nil
	}
	var source shaders.Source
	switch err.Stage {
	case gpu.VertexStage:
		source = vertex
	case gpu.FragmentStage:
		source = fragment
	}
	file, line, problem := source.Explain(err.Log)
	return 0, &shaderError{file, line, problem}
}
