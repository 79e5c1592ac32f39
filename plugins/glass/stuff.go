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
	finish    scene.Finish
	edge      colour.RGBA
	thickness float32 // metres
	bounce    float32
}

var substances = map[string]substance{
	"window":   {scene.Finish{Colour: 0xbfeaf2ff, Roughness: 0.04, Metal: 0.55, Clear: 0.74}, colour.White, 0.008, 0.2},
	"tempered": {scene.Finish{Colour: 0x7fe0cfff, Roughness: 0.06, Metal: 0.5, Clear: 0.64}, colour.White, 0.012, 0.3},
	"mirror":   {scene.Finish{Colour: 0xe8f0f5ff, Roughness: 0.02, Metal: 1}, colour.White, 0.008, 0.15},
	"tile":     {scene.Finish{Colour: 0xf6efe0ff, Roughness: 0.3}, 0x8a6a55ff, 0.02, 0.1},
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
