// Package shaders holds the engine's GLSL 3.30.
//
// A program is a pair of files, NAME.vert and NAME.frag. Either may pull in a
// shared .glsl file with a line of the form #include "FILE".
package shaders

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed *.vert *.frag *.glsl
var files embed.FS

// Source returns a shader as OpenGL takes it: with its version, the given
// definitions, such as "QUALITY 2", and all that it includes.
func Source(name string, definitions ...string) (string, error) {
	var text strings.Builder
	text.WriteString("#version 330 core\n")
	for _, definition := range definitions {
		text.WriteString("#define " + definition + "\n")
	}
	if err := include(&text, name); err != nil {
		return "", fmt.Errorf("shader %s: %w", name, err)
	}
	return text.String(), nil
}

func include(text *strings.Builder, name string) error {
	source, err := files.ReadFile(name)
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(source)) {
		other, includes := strings.CutPrefix(line, "#include ")
		if !includes {
			text.WriteString(line)
		} else if err := include(text, strings.Trim(other, "\"\r\n")); err != nil {
			return err
		}
	}
	return nil
}
