// Package city is the plugin for procedural cities, which it generates from a seed, out of tiles. It runs once, when a
// map is loaded, and leaves only brushes and entities. docs/city.md describes both.
package city

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxBlocks     = 20   // along a side
	maxVehicles   = 50   // of each sort of crew
	maxCoordinate = 4000 // metres from the origin, as for any map
)

//go:embed tiles
var files embed.FS

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	return plugins.Plugin{
		Name:         "city",
		About:        "cities generated from a seed, out of tiles",
		New:          Plugin,
		Files:        files,
		ContentKinds: []plugins.ContentKind{contentKind()},
		Simulate:     simulate,
	}
}

func simulate(r *sim.Rules) error {
	r.AddClass(sim.Class{
		Name: "city", Scenery: true, About: "A city, generated around this crossing",
		Keys: []string{"seed", "across", "along", "traffic", "hostile", "sea"},
		Lay:  func(m *maps.Map, e maps.Entity) error { return generate(r, m, e) },
	})
	r.AddClass(sim.Class{Name: "tile", Scenery: true, About: "Chooses the city's tile at this place", Keys: []string{"name", "variant"}, Lay: needCity})
	return nil
}

func needCity(m *maps.Map, _ maps.Entity) error {
	if !slices.ContainsFunc(m.Entities, func(e maps.Entity) bool { return e.Class == "city" }) {
		return errors.New(`there is no city for the tile; add an [[entity]] with class = "city"`)
	}
	return nil
}

// options holds the keys of a map's city entity.
type options struct {
	seed             uint64
	blocks           cell // across and along
	traffic, hostile int
	sea              bool
}

func readOptions(e maps.Entity) (o options, err error) {
	var errs [6]error
	seed, badSeed := e.Integer("seed", 1, 0, math.MaxInt)
	o.seed, errs[0] = uint64(seed), badSeed
	o.blocks.x, errs[1] = e.Integer("across", 4, 1, maxBlocks)
	o.blocks.z, errs[2] = e.Integer("along", 4, 1, maxBlocks)
	o.traffic, errs[3] = e.Integer("traffic", 0, 0, maxVehicles)
	o.hostile, errs[4] = e.Integer("hostile", 0, 0, maxVehicles)
	o.sea, errs[5] = e.Bool("sea", true)
	return o, cmp.Or(errs[:]...)
}

// generator holds the state of a city while it is being laid out.
type generator struct {
	options
	streets
	level *maps.Map
	where string    // the city's line in the map
	pose  geom.Pose // of cell (0, 0)
	rng   *rand.Rand
	tiles []*tile
	added []maps.Entity
}

func generate(r *sim.Rules, m *maps.Map, e maps.Entity) (err error) {
	s := &generator{level: m, where: e.Where, pose: geom.Pose{At: e.At}.Turned(e.Yaw, 0, 0)}
	s.options, err = readOptions(e)
	if err != nil {
		return err
	}
	s.tiles, err = readTiles(r.Content, m.Materials)
	if err != nil {
		return err
	}
	s.rng = rand.New(rand.NewPCG(s.seed, 0))
	s.streets = newStreets(s.blocks)
	if box := s.island().Shape.Bounds(); max(-box.Min.X, -box.Min.Z, box.Max.X, box.Max.Z) > maxCoordinate {
		return fmt.Errorf("the city reaches more than %d m from the origin", maxCoordinate)
	}
	plots, err := s.findPlots()
	if err != nil {
		return err
	}
	s.closeStreets(s.rng, func(c cell) bool { return plots[c].isOccupied() })
	if err := s.build(plots); err != nil {
		return err
	}
	s.addSurroundings()
	s.addRoads()
	s.addTraffic()
	// A vehicle traces as it spawns, and a trace after a new pane sorts all colliders again. So each class keeps together.
	slices.SortStableFunc(s.added, func(a, b maps.Entity) int { return cmp.Compare(a.Class, b.Class) })
	m.Entities = append(m.Entities, slices.DeleteFunc(s.added, func(e maps.Entity) bool {
		_, known := r.Class(e.Class)
		return !known && slices.Contains(optionalClasses, e.Class)
	})...)
	return nil
}

// optionalClasses are the other plugins' classes that a city uses. Entities of a class that is not registered are
// dropped.
var optionalClasses = []string{"road", "pane", "crate", "barrel", "coupe", "saloon", "truck"}

// poseOf returns the middle of a cell, turned by some quarters to the left.
func (s *generator) poseOf(c cell, quarters int) geom.Pose {
	return geom.Pose{At: s.pose.Apply(geom.V(float32(c.x)*tileSize, 0, float32(c.z)*tileSize)), Turn: s.pose.Turn.Mul(geom.Euler(float32(quarters)*math.Pi/2, 0, 0))}
}

// cellAt returns the cell that holds a point of the world.
func (s *generator) cellAt(at geom.Vec3) cell {
	local := s.pose.Inverse().Apply(at)
	return cell{int(math.Round(float64(local.X / tileSize))), int(math.Round(float64(local.Z / tileSize)))}
}

func yawOf(p geom.Pose) float32 {
	yaw, _ := p.Turn.Forward().Angles()
	return yaw
}
