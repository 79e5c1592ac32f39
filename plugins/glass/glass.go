// Package glass is the plugin behind the destructibles facade: panes that crack
// where they are hit, and fall as shards. What remains of a pane belongs to the
// simulation; the shards are only for show. docs/glass.md describes both.
package glass

import (
	"cmp"
	"fmt"

	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const minSide, maxSide = 0.1, 20 // metres along a side of a pane

// maxDetailed is how many cracked panes have a mesh at once, and likewise collision pieces. Each takes some 300 kB.
const maxDetailed = 256

// pane is a rectangle in the plane Z = 0 of its pose, with a corner at the origin.
type pane struct {
	Pose          geom.Pose
	Width, Height float32
	Stuff         int // an index into paneMaterials
}

func (p *pane) isValid() bool {
	return p.Stuff >= 0 && p.Stuff < len(paneMaterials) && isValidSize(p.Width, p.Height)
}

func isValidSize(width, height float32) bool {
	return min(width, height) >= minSide && max(width, height) <= maxSide
}

func (p *pane) outline() fracture.Polygon {
	return fracture.Rectangle(float64(p.Width), float64(p.Height))
}

func (p *pane) bounds() geom.Box {
	half := paneMaterials[p.Stuff].thickness / 2
	b := geom.BoxAround(p.Pose.At, p.Pose.Apply(geom.V(p.Width, 0, 0)), p.Pose.Apply(geom.V(0, p.Height, 0)), p.Pose.Apply(geom.V(p.Width, p.Height, 0)))
	return b.Grown(geom.V(half, half, half))
}

// nearest returns the point of the pane, in its own space, that is nearest to a point in world space.
func (p *pane) nearest(to geom.Vec3) geom.Vec3 {
	local := p.Pose.Inverse().Apply(to)
	return geom.V(geom.Clamp(local.X, 0, p.Width), geom.Clamp(local.Y, 0, p.Height), 0)
}

// system is the simulation side of the plugin, and implements the destructibles facade.
type system struct {
	panes     sim.Component[pane]
	cracks    sim.Component[damage]
	colliders sim.Cache[map[sim.Entity]*paneCollider]
	solid     sim.Cache[[]*paneCollider]
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	sys := &system{}
	d := &display{system: sys}
	return plugins.Plugin{
		Name:        "glass",
		New:         Plugin,
		About:       "panes that crack where they are hit, and fall as shards",
		Provides:    []plugins.Offer{plugins.Provide[plugins.Destructibles](sys)},
		Uses:        []plugins.Need{plugins.Use(&d.materials), plugins.Use(&d.audio)},
		Sounds:      sounds,
		Simulate:    sys.simulate,
		Present:     d.present,
		Draw:        d.draw,
		Subcommands: []plugins.Subcommand{fractureCommand()},
	}
}

func (sys *system) simulate(r *sim.Rules) error {
	sys.panes = sim.Register[pane](r, "glass.pane")
	sys.cracks = sim.Register[damage](r, "glass.cracks")
	sys.colliders = sim.NewCache(r, func(*sim.World) *map[sim.Entity]*paneCollider { return &map[sim.Entity]*paneCollider{} })
	sys.solid = sim.NewCache(r, func(*sim.World) *[]*paneCollider { return new([]*paneCollider) })
	r.AddClass(sim.Class{
		Name: "pane", Scenery: true, About: "A sheet of glass", Keys: []string{"width", "height", "pitch", "material", "count"}, Spawn: sys.spawn,
		Count: func(from maps.Entity) int {
			count, _ := rowLength(from) // Spawn reports the error.
			return count
		},
	})
	sim.Declare[shardFall](r)
	r.OnRestore(sys.restore)
	r.AddSystem(sys.removeDespawned)
	r.AddSystem(sys.breakThrough)
	sim.On(r, sys.blast)
	sim.On(r, sys.shoot)
	sim.On(r, sys.ram)
	return nil
}

func (sys *system) SpawnPane(w *sim.World, p plugins.Pane) (sim.Entity, error) {
	material, err := materialIndex(p.Material)
	if err != nil {
		return 0, err
	}
	if !isValidSize(p.Width, p.Height) {
		return 0, fmt.Errorf("a pane's sides must be from %g to %d m", minSide, maxSide)
	}
	e := w.Spawn()
	sys.panes.Set(w, e, pane{p.Pose.Mul(geom.At(-p.Width/2, 0, 0)), p.Width, p.Height, material})
	sys.collider(w, e)
	return e, nil
}

func rowLength(from maps.Entity) (int, error) { return from.Integer("count", 1, 1, 100) }

// spawn adds a row of panes, whose lower edge has its middle at the entity's place.
func (sys *system) spawn(w *sim.World, from maps.Entity) error {
	width, errWidth := from.Number("width", 2, minSide, maxSide)
	height, errHeight := from.Number("height", 2.5, minSide, maxSide)
	pitch, errPitch := from.Number("pitch", 0, -90, 90)
	count, errCount := rowLength(from)
	if err := cmp.Or(errWidth, errHeight, errPitch, errCount); err != nil {
		return err
	}
	row := geom.Pose{At: from.At}.Turned(from.Yaw, pitch*geom.Degree, 0)
	for i := range count {
		pose := row.Mul(geom.At(width*(float32(i)-float32(count-1)/2), 0, 0))
		if _, err := sys.SpawnPane(w, plugins.Pane{Pose: pose, Width: width, Height: height, Material: cmp.Or(from.Keys["material"], "window")}); err != nil {
			return err
		}
	}
	return nil
}
