package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
	"github.com/flinch-game/flinch/sim"
)

const terrainClass = "terrain"

var terrainKeys = []string{
	"heightmap", "seed", "size", "roughness", "width", "height", "mountains", "water", "snow", "grass", "trees", "rocks", "settle",
}

const (
	defaultSize        = 513 // points along a side
	defaultRoughness   = 0.5
	defaultCell        = 2      // metres between points
	minCell            = 0.0625 // metres; with finer cells, a single step would test thousands of triangles
	defaultHeightRatio = 0.08   // height over width
	maxCoordinate      = 4000   // metres from the origin, as for all else in a map
	maxHeight          = 2000   // metres
)

// generate builds a map's landscape, and places the rest of the map on it.
func generate(r *sim.Rules, m *maps.Map, terrain maps.Entity) error {
	if landOf(m) != nil {
		return errors.New("a map can have only one terrain")
	}
	if terrain.Yaw != 0 && m.Import == nil {
		return errors.New(`a terrain cannot be turned; leave out "yaw"`)
	}
	k := &keyReader{Entity: terrain}
	growth := landscape.Vegetation{
		Seed:  foldSeed(uint64(k.integer("seed", 1, 0, math.MaxInt))),
		Trees: k.number("trees", 0.5, 0, 1), Rocks: k.number("rocks", 0.5, 0, 1), Grass: k.picture("grass", m.Folders),
	}
	settles := k.flag("settle", m.Import == nil) // an editor's brushes fit together as they are
	site := buildGround(k, growth.Seed, m.Folders)
	if k.err != nil {
		return k.err
	}
	applyModifiers(site, growth.Seed, m.Entities)
	e := &mapTerrain{land: &site.Land, heightfield: landscape.NewHeightfield(new(site.Ground))}
	if settles {
		e.snapToGround(m)
	}
	clearVegetation(site, m)
	e.land = site.Populate(growth)
	e.obstacles, e.fence = landscape.NewObstacles(e.land), e.heightfield.Fence()
	m.Entities[slices.IndexFunc(m.Entities, isTerrain)].Laid = e
	if _, wanted := r.Class("waterline"); wanted {
		m.Entities = append(m.Entities, maps.Entity{Class: "waterline", At: geom.V(0, e.land.Water, 0), Where: terrain.Where, Laid: e.land})
	}
	return nil
}

func isTerrain(e maps.Entity) bool { return e.Class == terrainClass }

// buildGround returns the ground that a terrain's keys describe, or nil if they have an error.
func buildGround(k *keyReader, seed uint32, folders []fs.FS) *landscape.Site {
	size := k.integer("size", defaultSize, landscape.MinPoints, landscape.MaxPoints)
	roughness := k.number("roughness", defaultRoughness, 0, 1)
	relief := k.picture("heightmap", folders)
	columns := size
	rows := size
	if relief != nil {
		columns, rows = relief.Columns, relief.Rows
	}
	aspect := float32(rows-1) / float32(columns-1)
	width := k.number("width", min(defaultCell*float32(columns-1), maxCoordinate/max(aspect, 1)), 1, 2*maxCoordinate)
	height := k.number("height", defaultHeightRatio*width*min(aspect, 1), 0, maxHeight)
	mountains := k.number("mountains", 0, 0, maxHeight)
	water := k.number("water", -2, -maxHeight, maxHeight)
	snow := k.number("snow", max(0.75*height+0.55*mountains, 120), -maxHeight, 3*maxHeight)
	if far := max(geom.Abs(k.At.X)+width/2, geom.Abs(k.At.Z)+width*aspect/2); far > maxCoordinate {
		k.err = cmp.Or(k.err, fmt.Errorf(`the terrain reaches %.0f m from the origin, and the limit is %d; lessen "width"`, far, maxCoordinate))
	}
	if least := minCell * float32(columns-1); width < least {
		k.err = cmp.Or(k.err, fmt.Errorf(`%d points need a "width" of at least %g m`, columns, least))
	}
	switch {
	case k.err != nil:
		return nil
	case relief == nil:
		relief = new(landscape.Generate(seed, size, roughness))
	default:
		relief.Smooth()
	}
	ground := relief.ToGround(k.At, width, height)
	if mountains > 0 {
		ground.AddMountainRing(seed, mountains)
	}
	return landscape.NewSite(ground, k.At.Y+water, k.At.Y+snow)
}
