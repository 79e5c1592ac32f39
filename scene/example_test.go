package scene_test

import (
	"fmt"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// Resources are added once, and objects are submitted for each frame.
func Example() {
	var s scene.Scene
	ball := s.Meshes.Add(model.Ball(0.5))
	chrome := s.Material("chrome")
	for frame := range 3 {
		s.Begin(1920, 1200)
		s.Draw(scene.Object{Mesh: ball, Material: chrome, Pose: geom.At(float32(frame), 1, -4)})
	}
	fmt.Println(len(s.Objects), s.Objects[0].Pose.At)
	// Output: 1 {2 1 -4}
}

// A widget keeps one cache, and asks it for its text in every frame.
func ExampleTextCache() {
	var texts scene.TextCache
	fmt.Println(texts.Number("%d LEFT", 12))
	fmt.Println(texts.Join(texts.Upper("carbine"), texts.Number(" ×%d", 30)))
	// Output:
	// 12 LEFT
	// CARBINE ×30
}
