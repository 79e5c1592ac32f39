package model_test

import (
	"fmt"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// A lamp is a post with a glowing block on top.
func Example() {
	lamp := &model.Mesh{}
	lamp.Add(model.Block(0.1, 3, 0.1, 0), geom.At(0, 1.5, 0), model.Paint{Colour: colour.Slate})
	lamp.Add(model.Block(0.4, 0.4, 0.4, 0), geom.At(0, 3.2, 0), model.Paint{Colour: colour.Amber, Glow: 2})
	fmt.Println(len(lamp.Indices)/3, "triangles")
	// Output: 24 triangles
}
