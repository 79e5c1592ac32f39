//go:build cgo

package gpu

import "github.com/go-gl/gl/v3.3-core/gl"

// Program is a linked vertex and fragment shader. The zero value is no program.
type Program uint32

// Stage is a step in building a program.
type Stage uint8

// The stages.
const (
	VertexStage Stage = iota
	FragmentStage
	LinkStage
)

// BuildError is the driver's log from the stage at which a program failed.
type BuildError struct {
	Stage Stage
	Log   string
}

func (e *BuildError) Error() string { return e.Log }

// NewProgram compiles and links a program from GLSL.
func NewProgram(vertex, fragment string) (Program, *BuildError) {
	p := Program(gl.CreateProgram())
	if err := p.build(vertex, fragment); err != nil {
		p.Delete()
		return 0, err
	}
	return p, nil
}

func (p Program) build(vertex, fragment string) *BuildError {
	if log, ok := p.compile(gl.VERTEX_SHADER, vertex); !ok {
		return &BuildError{VertexStage, log}
	}
	if log, ok := p.compile(gl.FRAGMENT_SHADER, fragment); !ok {
		return &BuildError{FragmentStage, log}
	}
	gl.LinkProgram(uint32(p))
	var status int32
	gl.GetProgramiv(uint32(p), gl.LINK_STATUS, &status)
	if status == gl.FALSE {
		return &BuildError{LinkStage, readLog(uint32(p), gl.GetProgramInfoLog)}
	}
	return nil
}

// compile compiles a shader, and attaches it to the program.
func (p Program) compile(kind uint32, source string) (log string, ok bool) {
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader) // The program keeps it alive.
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(uint32(p), shader)
	var status int32
	gl.GetShaderiv(shader, gl.COMPILE_STATUS, &status)
	if status == gl.FALSE {
		return readLog(shader, gl.GetShaderInfoLog), false
	}
	return "", true
}

func readLog(id uint32, getLog func(id uint32, size int32, length *int32, text *uint8)) string {
	var length int32
	text := make([]byte, 4096)
	getLog(id, int32(len(text)), &length, &text[0])
	return string(text[:length])
}

// Delete frees the program, if there is one.
func (p Program) Delete() { gl.DeleteProgram(uint32(p)) }

// Use makes the program current.
func (p Program) Use() { gl.UseProgram(uint32(p)) }

// BindBlock has a uniform block read from a binding point, if the program has that block.
func (p Program) BindBlock(name string, binding uint32) {
	if block := gl.GetUniformBlockIndex(uint32(p), gl.Str(name+"\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(uint32(p), block, binding)
	}
}

// Samplers returns the names of the samplers that the program uses.
func (p Program) Samplers() (names []string) {
	var count, length, size int32
	var kind uint32
	var name [256]byte
	gl.GetProgramiv(uint32(p), gl.ACTIVE_UNIFORMS, &count)
	for i := range uint32(count) {
		gl.GetActiveUniform(uint32(p), i, int32(len(name)), &length, &size, &kind, &name[0])
		if isSampler(kind) {
			names = append(names, string(name[:length]))
		}
	}
	return names
}

func isSampler(kind uint32) bool {
	return kind >= gl.SAMPLER_1D && kind <= gl.SAMPLER_2D_RECT_SHADOW ||
		kind >= gl.SAMPLER_1D_ARRAY && kind <= gl.SAMPLER_CUBE_SHADOW ||
		kind >= gl.INT_SAMPLER_1D && kind <= gl.UNSIGNED_INT_SAMPLER_BUFFER ||
		kind >= gl.SAMPLER_2D_MULTISAMPLE && kind <= gl.UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY
}

// Uniform is the location of a uniform. Its setters write to the current program, and do nothing if it does not exist.
type Uniform int32

// Uniform looks up a uniform by name.
func (p Program) Uniform(name string) Uniform {
	return Uniform(gl.GetUniformLocation(uint32(p), gl.Str(name+"\x00")))
}

// Exists reports whether the program uses the uniform.
func (u Uniform) Exists() bool { return u >= 0 }

// SetInt sets an int, or a sampler's texture unit.
func (u Uniform) SetInt(x int32) { gl.Uniform1i(int32(u), x) }

// SetFloat sets a float.
func (u Uniform) SetFloat(x float32) { gl.Uniform1f(int32(u), x) }

// SetVec2 sets a vec2.
func (u Uniform) SetVec2(x, y float32) { gl.Uniform2f(int32(u), x, y) }

// SetVec3 sets a vec3.
func (u Uniform) SetVec3(x, y, z float32) { gl.Uniform3f(int32(u), x, y, z) }

// SetVec4 sets a vec4.
func (u Uniform) SetVec4(x, y, z, w float32) { gl.Uniform4f(int32(u), x, y, z, w) }

// SetVec4s sets an array of vec4 from one or more values.
func (u Uniform) SetVec4s(values [][4]float32) {
	gl.Uniform4fv(int32(u), int32(len(values)), &values[0][0])
}
