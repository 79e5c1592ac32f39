//go:build cgo

package render

import (
	"fmt"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/shaders"
)

// The texture units.
const (
	patternUnit = iota
	shadowUnit
)

// program is a linked pair of shaders, and the places of the uniforms that any
// of ours may have. OpenGL ignores a write to one that it lacks.
type program struct {
	id                                    uint32
	toWorld, repeats, tint, finish, flash int32
	matrix                                geom.Mat4 // a local would escape to the heap with each call
}

func (p *program) build(name string, definitions ...string) error {
	gl.DeleteProgram(p.id)
	p.id = gl.CreateProgram()
	for extension, kind := range map[string]uint32{".vert": gl.VERTEX_SHADER, ".frag": gl.FRAGMENT_SHADER} {
		source, err := shaders.Source(name+extension, definitions...)
		if err != nil {
			return err
		}
		if err := p.attach(kind, source); err != nil {
			return fmt.Errorf("shader %s%s: %w", name, extension, err)
		}
	}
	gl.LinkProgram(p.id)
	if err := complaint(p.id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		return fmt.Errorf("shader %s: %w", name, err)
	}

	find := func(uniform string) int32 { return gl.GetUniformLocation(p.id, gl.Str(uniform+"\x00")) }
	p.toWorld, p.repeats, p.tint, p.finish, p.flash = find("toWorld"), find("repeats"), find("tint"), find("finish"), find("flash")
	gl.UseProgram(p.id)
	gl.Uniform1i(find("pattern"), patternUnit)
	gl.Uniform1i(find("shadowMap"), shadowUnit)
	return nil
}

func (p *program) attach(kind uint32, source string) error {
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader) // it lives on in the program
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(p.id, shader)
	return complaint(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

// complaint returns the log of a shader or a program, in one line, if its status is bad.
func complaint(id, status uint32, ask func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8)) error {
	var good, length int32
	if ask(id, status, &good); good != 0 {
		return nil
	}
	text := make([]byte, 512)
	log(id, int32(len(text)), &length, &text[0])
	return fmt.Errorf("the graphics driver refuses it (%s): update the driver", strings.Join(strings.Fields(string(text[:length])), " "))
}

func (p *program) place(toWorld geom.Mat4) {
	p.matrix = toWorld
	gl.UniformMatrix4fv(p.toWorld, 1, false, &p.matrix[0])
}
