// Package alpha generates the shaders of materials whose texture's alpha channel holds something other than roughness.
package alpha

import (
	"fmt"

	"github.com/flinch-game/flinch/assets"
)

// CutOut returns the GLSL of an alpha test, which discards a fragment whose alpha times opacity is under the cutoff.
func CutOut(opacity, cutoff float32) string {
	return fmt.Sprintf("if (s.texel.a * %f < %f) discard;", opacity, cutoff)
}

// Shader returns a material shader that runs the given code, and then gives the surface a uniform roughness.
func Shader(name, code string, roughness float32) assets.GLSL {
	return assets.GLSL{Name: name, Text: fmt.Sprintf("void material(inout Surface s) { %s s.roughness = %f; }\n", code, roughness)}
}
