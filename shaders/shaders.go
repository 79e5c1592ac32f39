// Package shaders holds the engine's GLSL 3.30. docs/materials.md says how a material or a plugin adds to it.
package shaders

import "embed"

//go:embed *.vert *.frag *.glsl
var files embed.FS

// File is some GLSL, and the name by which messages call it.
type File struct{ Name, Text string }

// Named returns one of the engine's files, such as "frame.glsl".
func Named(name string) (f File, found bool) {
	text, err := files.ReadFile(name)
	return File{name, string(text)}, err == nil
}
