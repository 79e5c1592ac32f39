package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/terrain/internal/land"
)

const terrainClass = "terrain"

var terrainKeys = []string{
	"heightmap", "seed", "size", "roughness", "width", "height", "mountains", "water", "snow", "grass", "trees", "rocks", "settle",
}

const (
	usualSize      = 513 // points along a side
	usualRoughness = 0.5
	usualCell      = 2       // metres between points
	usualRelief    = 0.08    // height over width
	reach          = 4000    // metres from the origin, as for all else in a map
	tallest        = 2000    // metres
	mostMegabytes  = 160     // in a picture: more than the largest takes without compression
	mostSeed       = 1 << 53 // past it, not every whole number is a float64
)

// keys reads an entity's keys, and keeps the first mistake.
type keys struct {
	maps.Entity
	err error
}

func (k *keys) number(key string, fallback, lo, hi float32) float32 {
	n, err := k.Number(key, fallback, lo, hi)
	if err != nil {
		k.err = cmp.Or(k.err, err)
		return fallback
	}
	return n
}

func (k *keys) whole(key string, fallback, lo, hi int64) int64 {
	n, err := strconv.ParseFloat(cmp.Or(k.Keys[key], strconv.FormatInt(fallback, 10)), 64)
	if err != nil || n < float64(lo) || n > float64(hi) || n != float64(int64(n)) {
		k.err = cmp.Or(k.err, fmt.Errorf("%q must be a whole number from %d to %d", key, lo, hi))
		return fallback
	}
	return int64(n)
}

func (k *keys) flag(key string) bool {
	on, err := strconv.ParseBool(cmp.Or(k.Keys[key], "true"))
	if err != nil {
		k.err = cmp.Or(k.err, fmt.Errorf("%q must be true or false", key))
	}
	return on
}

// picture returns the one that a key names, if any.
func (k *keys) picture(key string, folders []fs.FS) *land.Relief {
	name, given := k.Keys[key]
	if !given || k.err != nil {
		return nil
	}
	r, err := readPicture(name, folders)
	if err != nil {
		k.err = fmt.Errorf("%s: %w", key, err)
		return nil
	}
	return &r
}

func readPicture(name string, folders []fs.FS) (land.Relief, error) {
	for _, folder := range folders {
		file := assets.Find(folder, path.Clean(strings.ReplaceAll(name, `\`, "/")))
		if _, err := fs.Stat(folder, file); err != nil {
			continue
		}
		data, err := assets.Read(folder, file, mostMegabytes)
		if err != nil {
			return land.Relief{}, err
		}
		r, err := land.Decode(data)
		if err != nil {
			return r, fmt.Errorf("%s: %w", assets.Where(folder, file), err)
		}
		return r, nil
	}
	return land.Relief{}, fmt.Errorf("there is no file %q beside the map or in a mod", name)
}

// lay makes a map's landscape, and stands the rest of the map on it.
func lay(m *maps.Map, terrain maps.Entity) error {
	if landOf(m) != nil {
		return errors.New("a map can have only one terrain")
	}
	k := &keys{Entity: terrain}
	growth := land.Growth{
		Seed:  fold(uint64(k.whole("seed", 1, 0, mostSeed))),
		Trees: k.number("trees", 0.5, 0, 1), Rocks: k.number("rocks", 0.5, 0, 1), Grass: k.picture("grass", m.Folders),
	}
	settles := k.flag("settle")
	site := survey(k, growth.Seed, m.Folders)
	if k.err != nil {
		return k.err
	}
	if err := shape(site, growth.Seed, m.Entities); err != nil {
		return err
	}
	e := &estate{land: &site.Land, bedrock: land.NewBedrock(new(site.Ground))}
	if settles {
		if err := e.settle(m); err != nil {
			return err
		}
	}
	makeRoom(site, m)
	e.land = site.Grow(growth)
	e.obstacles, e.fence = land.NewObstacles(e.land), e.bedrock.Fence()
	m.Entities[slices.IndexFunc(m.Entities, isTerrain)].Laid = e
	return nil
}

func isTerrain(e maps.Entity) bool { return e.Class == terrainClass }

// survey returns the ground that a terrain's keys describe, unless they have a mistake.
func survey(k *keys, seed uint32, folders []fs.FS) *land.Site {
	size, roughness := int(k.whole("size", usualSize, land.FewestPoints, land.MostPoints)), k.number("roughness", usualRoughness, 0, 1)
	relief, columns, rows := k.picture("heightmap", folders), size, size
	if relief != nil {
		columns, rows = relief.Columns, relief.Rows
	}
	aspect := float32(rows-1) / float32(columns-1)
	width := k.number("width", min(usualCell*float32(columns-1), reach/max(aspect, 1)), 1, 2*reach)
	height, mountains := k.number("height", usualRelief*width*min(aspect, 1), 0, tallest), k.number("mountains", 0, 0, tallest)
	water := k.number("water", -2, -tallest, tallest)
	snow := k.number("snow", max(0.75*height+0.55*mountains, 120), -tallest, 3*tallest)
	if far := max(geom.Abs(k.At.X)+width/2, geom.Abs(k.At.Z)+width*aspect/2); far > reach {
		k.err = cmp.Or(k.err, fmt.Errorf(`the terrain reaches %.0f m from the origin, and the limit is %d; lessen "width"`, far, reach))
	}
	if k.Yaw != 0 {
		k.err = cmp.Or(k.err, errors.New(`a terrain cannot be turned; leave out "yaw"`))
	}
	switch {
	case k.err != nil:
		return nil
	case relief == nil:
		relief = new(land.Generate(seed, size, roughness))
	default:
		relief.Smooth()
	}
	ground := relief.Spread(k.At, width, height)
	if mountains > 0 {
		ground.Ring(seed, mountains)
	}
	return land.NewSite(ground, k.At.Y+water, k.At.Y+snow)
}
