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

// A barrier's arm swings up about its hinge.
func ExampleSkeleton() {
	barrier := model.Model{Mesh: &model.Mesh{}}
	hinge := barrier.Skeleton.Add("hinge", model.NoParent, geom.At(0, 1, 0))
	barrier.Mesh.Add(model.Block(3, 0.1, 0.1, 0), geom.At(1.5, 1, 0), model.Paint{Colour: colour.Amber})
	barrier.Mesh.Bind(hinge)
	open := barrier.Skeleton.Record("open", 2, func(p model.Posture, progress float32) {
		p[hinge].Turn = geom.Euler(0, 0, 90*geom.Degree*progress)
	})

	posture := barrier.Skeleton.Rest(nil)
	open.Apply(posture, 1, 1)
	joints := barrier.Skeleton.Skin(nil, posture) // what a scene.Object takes
	fmt.Printf("the tip is %.2f m up\n", joints[hinge].Apply(geom.V(3, 1, 0)).Y)
	// Output: the tip is 3.12 m up
}

func ExampleModel_Without() {
	guard := &model.Model{Mesh: &model.Mesh{}}
	for i, name := range []string{"body", "helmet"} {
		joint := guard.Skeleton.Add(name, model.NoParent, geom.Pose{})
		guard.Mesh.Add(model.Block(1, 1, 1, 0), geom.At(0, float32(i), 0), model.Paint{})
		guard.Mesh.Bind(joint)
	}
	bare, _ := guard.Without("Helmet")
	fmt.Println(bare.Mesh.Bounds().Size())
	_, err := guard.Without("helmit")
	fmt.Println(err)
	_, err = bare.Without("body")
	fmt.Println(err)
	// Output:
	// {1 1 1}
	// unknown part "helmit" (did you mean "helmet"?)
	// without body, the model has nothing to show
}
