package physics_test

import (
	"fmt"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
)

// A shard of glass falls on a floor, and comes to lie flat.
func Example() {
	floor, _ := geom.NewConvex([]geom.Plane{
		{Normal: geom.V(0, 1, 0), Dist: 0}, {Normal: geom.V(0, -1, 0), Dist: 1},
		{Normal: geom.V(1, 0, 0), Dist: 10}, {Normal: geom.V(-1, 0, 0), Dist: 10},
		{Normal: geom.V(0, 0, 1), Dist: 10}, {Normal: geom.V(0, 0, -1), Dist: 10},
	})
	world := physics.NewWorld(geom.V(0, -9.81, 0))
	world.AddStatic(floor)

	dagger, _ := physics.NewPrism([]geom.Vec3{{}, {X: 0.1, Y: 0.5}, {X: -0.1, Y: 0.4}}, 0.01)
	shard := world.Add(physics.Body{Shape: dagger, Pose: geom.At(0, 1, 0), Spin: geom.V(2, 0, 0), Density: 2500, Friction: 0.5})

	var hardest float32
	for range 300 {
		for _, impact := range world.Step(1.0 / 60) {
			hardest = max(hardest, impact.Speed)
		}
	}
	body, asleep := world.Get(shard)
	fmt.Println("heard:", hardest > 3, "asleep:", asleep)
	fmt.Printf("its centre is %.0f mm up\n", body.Pose.Apply(dagger.Centre()).Y*1000)
	// Output:
	// heard: true asleep: true
	// its centre is 5 mm up
}
