// Package alpha writes the shaders of materials whose texture holds something other than roughness in its alpha.
package alpha

import (
	"fmt"

	"github.com/flinch-game/flinch/assets"
)

// CutOut returns the code that leaves a hole wherever alpha, times an opacity, is under a cutoff.
func CutOut(opacity, cutoff float32) string {
	return fmt.Sprintf("if (s.texel.a * %f < %f) discard;", opacity, cutoff)
}

// Shader returns one that runs some code, on a surface that is equally rough all over.
func Shader(name, code string, roughness float32) assets.GLSL {
	return assets.GLSL{Name: name, Text: fmt.Sprintf("void material(inout Surface s) { %s s.roughness = %f; }\n", code, roughness)}
}
