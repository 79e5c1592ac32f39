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
	face, shard   colour.RGBA // Each piece of a broken pane has a colour between these.
	edge, crushed colour.RGBA
	thickness     float32 // metres
	bounce        float32
	opaque        bool // whether it hides a player from robots
}

var materialProperties = map[string]properties{
	"window":   {0x58c8e0ff, 0x90f0d8ff, 0x2f9c80ff, 0xe4f6f2ff, 0.008, 0.2, false},
	"tempered": {0x3fd8b8ff, 0xa8f4e0ff, 0x2aa884ff, 0xe4f6f2ff, 0.012, 0.3, false},
	"mirror":   {0xe8f0f5ff, 0xc8d8dcff, 0x2c6858ff, 0xd8e6e4ff, 0.008, 0.15, true},
	"tile":     {0xf6efe0ff, 0xe8dfccff, 0x8a5c44ff, 0xb89878ff, 0.02, 0.1, true},
}

// shownThickness is the thickness with which edges are drawn. Real glass is too thin to show at the distance of a fight.
func (p *properties) shownThickness() float32 {
	const least = 0.016 // metres
	return max(p.thickness, least)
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
