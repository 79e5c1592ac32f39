// Package shaders holds the engine's GLSL, and assembles its programs. It is not part of the plugin API.
//
// A program is NAME.frag, with NAME.vert or else screen.vert. Either may pull in a shared
// .glsl file with a line of the form #include "FILE". Four of those are hooks, which a
// material or a plugin replaces: docs/materials.md says what each must define.
package shaders

import (
	"embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets"
)

//go:embed *.glsl *.vert *.frag
var files embed.FS

// engineFile returns one of the engine's files, such as "frame.glsl".
func engineFile(name string) (file assets.GLSL, found bool) {
	text, err := files.ReadFile(name)
	return assets.GLSL{Name: name, Text: string(text)}, err == nil
}

// Hooks are the files that stand in for material.glsl, environment.glsl, paint.glsl and shape.glsl. Each is optional.
type Hooks struct{ Material, Environment, Paint, Shape assets.GLSL }

// Source is a shader as OpenGL takes it.
type Source struct {
	Text    string
	origins []origin // of each line
}

type origin struct {
	file string
	line int
}

// Program returns the two shaders of one of the engine's programs, such as "surface".
func Program(name string, v Variant, hooks Hooks) (vertex, fragment Source) {
	first := name + ".vert"
	if _, found := engineFile(first); !found {
		first = "screen.vert"
	}
	return assemble(first, v, hooks), assemble(name+".frag", v, hooks)
}

func assemble(name string, v Variant, hooks Hooks) Source {
	a := assembly{hooks: map[string]assets.GLSL{
		"material.glsl": hooks.Material, "environment.glsl": hooks.Environment, "paint.glsl": hooks.Paint, "shape.glsl": hooks.Shape,
	}}
	if hooks != (Hooks{}) {
		a.engineText = assemble(name, v, Hooks{}).Text
	}
	shading := "#define SHAPED 0\n#define PER_FACE flat\n"
	if hooks.Shape.Name != "" { // A Shape's vertex colours are interpolated.
		shading = "#define SHAPED 1\n#define PER_FACE smooth\n"
	}
	a.add(assets.GLSL{Name: "the variant", Text: "#version 330 core\n" + v.definitions() + shading}, nil)
	a.include(name)
	return Source{a.text.String(), a.origins}
}

type assembly struct {
	hooks      map[string]assets.GLSL
	engineText string // the whole shader, without the hooks
	text       strings.Builder
	origins    []origin
}

var versionLine = regexp.MustCompile(`(?m)^[ \t]*#version.*$`)

func (a *assembly) include(name string) {
	if hook := a.hooks[name]; hook.Name != "" {
		hook.Text = versionLine.ReplaceAllString(stripComments(hook.Text), "")
		a.addHook(hook, strings.TrimSuffix(name, ".glsl"))
		return
	}
	file, found := engineFile(name)
	if !found {
		file.Text = "#error there is no such shader"
	}
	file.Text = stripComments(file.Text)
	a.add(file, a.include)
}

// add appends a file. Without include, its includes are left for the compiler to refuse.
func (a *assembly) add(f assets.GLSL, include func(name string)) {
	for i, line := range strings.Split(strings.TrimRight(f.Text, "\n"), "\n") {
		if other, includes := strings.CutPrefix(line, "#include "); includes && include != nil {
			include(strings.Trim(other, "\" \r"))
			continue
		}
		a.text.WriteString(line + "\n")
		a.origins = append(a.origins, origin{f.Name, i + 1})
	}
}

// errorLine matches "0:12(3): error" from Mesa, "0(12) : error" from NVIDIA, and "ERROR: 0:12:" from the rest.
var errorLine = regexp.MustCompile(`(?m)^(?:ERROR: 0:(\d+):|0[:(](\d+)[()\d ]*: (?:preprocessor )?error:?) *(.*)$`)

// Explain returns the first error in a compiler's log, and the file and line that it is in, if it names any.
func (s Source) Explain(log string) (file string, line int, problem string) {
	if match := errorLine.FindStringSubmatch(log); match != nil {
		if n, _ := strconv.Atoi(match[1] + match[2]); n >= 1 && len(s.origins) > 0 {
			at := s.origins[min(n, len(s.origins))-1]
			return at.file, at.line, ownPrefix.ReplaceAllString(strings.TrimSpace(match[3]), "")
		}
	}
	return "", 0, strings.Join(strings.Fields(log), " ")
}

// Variant selects a shader permutation. Each field becomes a #define.
type Variant struct {
	Quality     int  // 0 to 2
	Influences  int  // joints that move each vertex: 0, 1 or 4
	ToneMap     bool // whether the shader does its own tone mapping, or writes HDR light
	Lightmapped bool // whether the mesh has lightmap coordinates
	Textured    bool
	Bumped      bool
	Shiny       bool // whether the surface gets specular reflections
	Starry      bool // whether the sky is dark enough for stars
	Relief      bool // whether the scene has terrain shadows
	Distant     bool // whether the surface lies beyond the shadow map
	PerVertex   bool // whether the vertex shader finds the final colour
	Refracting  bool // whether the surface displaces what lies behind it
	Soft        bool // whether particles fade where they meet the opaque world
	Scaled      bool // whether the world was drawn at another size than the result
	Luma        bool // whether tone mapping writes luma to alpha
}

func (v Variant) definitions() string {
	text := fmt.Sprintf("#define QUALITY %d\n#define INFLUENCES %d\n", v.Quality, v.Influences)
	define := func(name string, on bool) {
		text += fmt.Sprintf("#define %s %d\n", name, map[bool]int{true: 1}[on])
	}
	define("TONE_MAP", v.ToneMap)
	define("LIGHTMAPPED", v.Lightmapped)
	define("TEXTURED", v.Textured)
	define("BUMPED", v.Bumped)
	define("SHINY", v.Shiny)
	define("STARRY", v.Starry)
	define("RELIEF", v.Relief)
	define("BEYOND_SHADOWS", v.Distant)
	define("PER_VERTEX", v.PerVertex)
	define("REFRACTING", v.Refracting)
	define("SOFT_PARTICLES", v.Soft)
	define("SCALED_INPUT", v.Scaled)
	define("LUMA_OUTPUT", v.Luma)
	return text
}
