package glass

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
)

// damage is the component of a cracked pane. The hundreds of fracture sites that its first hit made are left blank, as
// they can be generated again from that hit, and so a broken pane fits in a packet.
type damage struct {
	First localHit
	Blank uint16 // how many sites the first hit made
	fracture.Cracks
}

// localHit is a hit in the pane's own space, with the seed of its crack pattern.
type localHit struct {
	At           geom.Vec3 // on the pane
	Energy, Hole float32
	Seed         uint64 `net:"noise"`
}

// applyHit cracks some cells of the pane, and returns those that fall.
func (p *pane) applyHit(cells *fracture.Pane, k localHit) fracture.Mask {
	material := paneMaterials[p.Stuff].Material
	force := math.Sqrt(float64(max(k.Energy, 0.01)))
	material.Hole = max(material.Hole, float64(k.Hole)/force)
	return cells.Strike(material, fracture.Impact{At: fracture.Point{X: float64(k.At.X), Y: float64(k.At.Y)}, Energy: float64(k.Energy), Seed: k.Seed})
}

// store copies the cracks from a pane's cells, and blanks the sites of the first hit.
func (d *damage) store(cells *fracture.Pane) {
	d.Cracks = cells.Cracks
	clear(d.Sites[:d.Blank])
}

// cells rebuilds a pane's cells from its damage, which is nil while it is whole.
func (p *pane) cells(d *damage) *fracture.Pane {
	cells, _ := fracture.NewPane(p.outline(), &fracture.Cracks{}) // its size has been checked
	if d == nil {
		return cells
	}
	p.applyHit(cells, d.First)
	if cells.Count == d.Count {
		cells.Gone = d.Gone
		return cells
	}
	cracks := d.Cracks
	copy(cracks.Sites[:], cells.Sites[:min(d.Blank, cells.Count)])
	cells, _ = fracture.NewPane(p.outline(), &cracks)
	return cells
}

// matches reports whether cells are up to date with a damage component, which may be nil.
func matches(cells *fracture.Pane, d *damage) bool {
	if d == nil {
		return cells.Count == 0 && cells.Gone == fracture.Mask{}
	}
	later := min(d.Blank, cells.Count)
	return cells.Count == d.Count && cells.Gone == d.Gone && slices.Equal(cells.Sites[later:cells.Count], d.Sites[later:cells.Count])
}
