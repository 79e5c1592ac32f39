package glass

import (
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/scene"
)

// stuff is what a pane is made of: how it cracks, and the rest.
type stuff struct {
	fracture.Material
	substance
}

type substance struct {
	finish     scene.Finish
	face, edge colour.RGBA
	thickness  float32 // metres
	bounce     float32
}

var substances = map[string]substance{
	"window":   {scene.Finish{Colour: colour.White, Roughness: 0.04, Metal: 0.45, Clear: 0.6}, 0x4fc0f0ff, colour.White, 0.008, 0.2},
	"tempered": {scene.Finish{Colour: colour.White, Roughness: 0.06, Metal: 0.4, Clear: 0.52}, 0x3fd8b8ff, colour.White, 0.012, 0.3},
	"mirror":   {scene.Finish{Colour: colour.White, Roughness: 0.02, Metal: 1}, 0xe8f0f5ff, colour.White, 0.008, 0.15},
	"tile":     {scene.Finish{Colour: colour.White, Roughness: 0.3}, 0xf6efe0ff, 0x6a5040ff, 0.02, 0.1},
}

var stuffs = func() (all []stuff) {
	for _, m := range fracture.Materials() {
		all = append(all, stuff{m, substances[m.Name]})
	}
	return all
}()

func stuffNamed(name string) (int, error) {
	var names []string
	for i, s := range stuffs {
		if strings.EqualFold(s.Name, strings.TrimSpace(name)) {
			return i, nil
		}
		names = append(names, s.Name)
	}
	return 0, fmt.Errorf("unknown material %q (choose from %s)", name, strings.Join(names, ", "))
}
