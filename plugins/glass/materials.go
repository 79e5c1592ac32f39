package glass

import (
	"fmt"
	"strings"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/fracture"
)

// paneMaterial is what a pane is made of: how it cracks, and its other properties.
type paneMaterial struct {
	fracture.Material
	properties
}

type properties struct {
	face, edge colour.RGBA
	thickness  float32 // metres
	bounce     float32
	opaque     bool // whether it hides a player from robots
}

var materialProperties = map[string]properties{
	"window":   {0x4fc0f0ff, colour.White, 0.008, 0.2, false},
	"tempered": {0x3fd8b8ff, colour.White, 0.012, 0.3, false},
	"mirror":   {0xe8f0f5ff, colour.White, 0.008, 0.15, true},
	"tile":     {0xf6efe0ff, 0x6a5040ff, 0.02, 0.1, true},
}

var paneMaterials = func() (all []paneMaterial) {
	for _, m := range fracture.Materials() {
		all = append(all, paneMaterial{m, materialProperties[m.Name]})
	}
	return all
}()

func materialIndex(name string) (int, error) {
	var names []string
	for i, s := range paneMaterials {
		if strings.EqualFold(s.Name, strings.TrimSpace(name)) {
			return i, nil
		}
		names = append(names, s.Name)
	}
	return 0, fmt.Errorf("unknown material %q (choose from %s)", name, strings.Join(names, ", "))
}
