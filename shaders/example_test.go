package shaders_test

import (
	"fmt"

	"github.com/flinch-game/flinch/shaders"
)

func ExampleNamed() {
	hook, _ := shaders.Named("material.glsl")
	fmt.Print(hook.Text)
	// Output:
	// // A material's own shader takes the place of this file.
	// void material(inout Surface s) {}
}
