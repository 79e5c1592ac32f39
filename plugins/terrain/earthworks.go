package terrain

import (
	"errors"
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/terrain/internal/land"
)

// earthworks are the entity classes that shape a terrain, in the order in which they do.
var earthworks = []struct {
	class, about string
	keys         []string
	apply        func(site *land.Site, seed uint32, k *keys)
}{
	{"lake", "a hollow in the terrain, below its water line", []string{"radius", "depth", "tox", "toz"}, func(site *land.Site, seed uint32, k *keys) {
		site.Dig(seed, k.strip(k.number("radius", 40, 1, reach)), k.number("depth", 1, 0, tallest))
	}},
	{"clearing", "level ground without trees, to build on", []string{"radius", "tox", "toz"}, func(site *land.Site, _ uint32, k *keys) {
		site.Clear(k.strip(k.number("radius", 15, 1, reach)), k.At.Y)
	}},
	{"trail", "a smooth, bare track over the terrain", []string{"width", "tox", "toz"}, func(site *land.Site, _ uint32, k *keys) {
		site.Tread(k.strip(k.number("width", 5, 0.5, 200) / 2))
	}},
	{"meadow", "ground without trees or rocks, whose shape is left as it is", []string{"radius", "tox", "toz"}, func(site *land.Site, _ uint32, k *keys) {
		site.Spare(k.strip(k.number("radius", 30, 1, reach)))
	}},
}

func (k *keys) strip(radius float32) land.Strip {
	return land.Strip{From: k.At, To: geom.V(k.number("tox", k.At.X, -reach, reach), 0, k.number("toz", k.At.Z, -reach, reach)), Radius: radius}
}

func needTerrain(m *maps.Map, _ maps.Entity) error {
	if !slices.ContainsFunc(m.Entities, isTerrain) {
		return errors.New(`there is no ground to shape; add an [[entity]] with class = "terrain"`)
	}
	return nil
}

func shape(site *land.Site, seed uint32, entities []maps.Entity) error {
	for _, work := range earthworks {
		for _, e := range entities {
			if e.Class != work.class {
				continue
			}
			k := &keys{Entity: e}
			if work.apply(site, seed, k); k.err != nil {
				return fmt.Errorf("its %s at %s: %w", e.Class, e.Where, k.err)
			}
		}
	}
	return nil
}
