package terrain

import (
	"errors"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
)

// modifier is an entity class that reshapes the terrain.
type modifier struct {
	class, about string
	keys         []string
	read         func(*keyReader) applyFunc
}

type applyFunc func(site *landscape.Site, seed uint32)

// modifiers lists the classes in the order in which they are applied.
var modifiers = []modifier{
	{"lake", "A hollow in the terrain, below its water line", []string{"radius", "depth", "to_x", "to_z"}, readLake},
	{"clearing", "Level ground to build on", []string{"radius", "to_x", "to_z"}, readClearing},
	{"trail", "A smooth, bare track over the terrain", []string{"width", "to_x", "to_z"}, readTrail},
	{"meadow", "Ground without trees or rocks", []string{"radius", "to_x", "to_z"}, readMeadow},
}

func readLake(k *keyReader) applyFunc {
	lake := k.strip(k.number("radius", 40, 1, maxCoordinate))
	depth := k.number("depth", 1, 0, maxHeight)
	return func(site *landscape.Site, seed uint32) { site.DigLake(seed, lake, depth) }
}

func readClearing(k *keyReader) applyFunc {
	pad := k.strip(k.number("radius", 15, 1, maxCoordinate))
	return func(site *landscape.Site, _ uint32) { site.Flatten(pad, k.At.Y) }
}

func readTrail(k *keyReader) applyFunc {
	track := k.strip(k.number("width", 5, 0.5, 200) / 2)
	return func(site *landscape.Site, _ uint32) { site.AddTrail(track) }
}

func readMeadow(k *keyReader) applyFunc {
	meadow := k.strip(k.number("radius", 30, 1, maxCoordinate))
	return func(site *landscape.Site, _ uint32) { site.ExcludeProps(meadow) }
}

func (k *keyReader) strip(radius float32) landscape.Strip {
	return landscape.Strip{From: k.At, To: geom.V(k.number("to_x", k.At.X, -maxCoordinate, maxCoordinate), 0, k.number("to_z", k.At.Z, -maxCoordinate, maxCoordinate)), Radius: radius}
}

// check validates an entity's keys, so that an error is reported with that entity's own line.
func (w modifier) check(m *maps.Map, e maps.Entity) error {
	if !slices.ContainsFunc(m.Entities, isTerrain) {
		return errors.New(`there is no ground to shape; add an [[entity]] with class = "terrain"`)
	}
	k := &keyReader{Entity: e}
	w.read(k)
	return k.err
}

func applyModifiers(site *landscape.Site, seed uint32, entities []maps.Entity) {
	for _, work := range modifiers {
		for i, e := range entities {
			if e.Class == work.class {
				work.read(&keyReader{Entity: e})(site, seed)
				entities[i].Laid = work // so it is a part of the map, and may lie under a building
			}
		}
	}
}
