package terrain

import (
	"errors"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/terrain/internal/land"
)

// earthwork is an entity class that shapes a terrain.
type earthwork struct {
	class, about string
	keys         []string
	read         func(*keys) labour
}

type labour func(site *land.Site, seed uint32)

// earthworks are in the order in which they are done.
var earthworks = []earthwork{
	{"lake", "A hollow in the terrain, below its water line", []string{"radius", "depth", "to_x", "to_z"}, readLake},
	{"clearing", "Level ground to build on", []string{"radius", "to_x", "to_z"}, readClearing},
	{"trail", "A smooth, bare track over the terrain", []string{"width", "to_x", "to_z"}, readTrail},
	{"meadow", "Ground without trees or rocks", []string{"radius", "to_x", "to_z"}, readMeadow},
}

func readLake(k *keys) labour {
	lake, depth := k.strip(k.number("radius", 40, 1, reach)), k.number("depth", 1, 0, tallest)
	return func(site *land.Site, seed uint32) { site.Dig(seed, lake, depth) }
}

func readClearing(k *keys) labour {
	pad := k.strip(k.number("radius", 15, 1, reach))
	return func(site *land.Site, _ uint32) { site.Clear(pad, k.At.Y) }
}

func readTrail(k *keys) labour {
	track := k.strip(k.number("width", 5, 0.5, 200) / 2)
	return func(site *land.Site, _ uint32) { site.Tread(track) }
}

func readMeadow(k *keys) labour {
	meadow := k.strip(k.number("radius", 30, 1, reach))
	return func(site *land.Site, _ uint32) { site.Spare(meadow) }
}

func (k *keys) strip(radius float32) land.Strip {
	return land.Strip{From: k.At, To: geom.V(k.number("to_x", k.At.X, -reach, reach), 0, k.number("to_z", k.At.Z, -reach, reach)), Radius: radius}
}

// check reports an entity's mistakes, so that they are named with its own line.
func (w earthwork) check(m *maps.Map, e maps.Entity) error {
	if !slices.ContainsFunc(m.Entities, isTerrain) {
		return errors.New(`there is no ground to shape; add an [[entity]] with class = "terrain"`)
	}
	k := &keys{Entity: e}
	w.read(k)
	return k.err
}

func shape(site *land.Site, seed uint32, entities []maps.Entity) {
	for _, work := range earthworks {
		for i, e := range entities {
			if e.Class == work.class {
				work.read(&keys{Entity: e})(site, seed)
				entities[i].Laid = work // so it is a part of the map, and may lie under a building
			}
		}
	}
}
