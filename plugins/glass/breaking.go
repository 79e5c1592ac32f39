package glass

import (
	"math"

	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	bulletDamage = 14  // which has an energy of 1
	bulletSpeed  = 4.5 // that it gives the shards
	blastSpeed   = 9
	burstSpeed   = 7   // into a pane, at which a body goes through: more than a run, and less than a sprint
	bodyHole     = 1.1 // the radius that it clears
	tatters      = 0.3 // of a pane; when no more remains, any body brushes it aside
	bodyEnergy   = 5
	bodyKeeps    = 0.8 // of its speed
)

// fall is the event of cells leaving a pane, for the shards.
type fall struct {
	Pane     sim.Entity `json:"pane"`
	cells    fracture.Mask
	at, push geom.Vec3 // the hit, on the pane; and the velocity that it gives, in the world
	reach    float32   // within which it gives most of that
}

func (fall) EventName() string { return "shards" }

// blow is something that hits a pane.
type blow struct {
	by       sim.Entity
	at, push geom.Vec3
	energy   float32
	hole     float32 // the least radius that it clears
}

func (g *glazier) Strike(w *sim.World, by sim.Entity, at sim.Contact, direction geom.Vec3, damage float32) {
	if g.panes.Get(w, at.Entity) != nil && damage > 0 {
		// A contact stops just short, which from a slant is well to the side of where the shot was going.
		point := at.At.Along(direction, min(0.006/max(geom.Abs(direction.Dot(at.Normal)), 1e-3), 0.1))
		g.strike(w, at.Entity, blow{by: by, at: point, push: direction.Scale(bulletSpeed), energy: damage / bulletDamage})
	}
}

func (g *glazier) blast(w *sim.World, b plugins.Blast) {
	for e, p := range g.panes.All(w) {
		point := p.Pose.Apply(p.nearest(b.At))
		gap := point.Dist(b.At)
		if gap >= b.Radius || shielded(w, g.panes, b.At, point) {
			continue
		}
		share := 1 - gap/b.Radius
		g.strike(w, e, blow{
			by: b.By, at: point, push: point.Sub(b.At).Unit().Scale(blastSpeed * geom.Sqrt(share)),
			energy: share * b.Damage / bulletDamage, hole: share * b.Radius / 2,
		})
	}
}

// shielded reports whether a wall stands between a blast and a point. Glass is no shield.
func shielded(w *sim.World, panes sim.Component[pane], from, to geom.Vec3) bool {
	contact := w.Collision().Sweep(geom.Sweep{From: from, To: to}, sim.Sight)
	return contact.Hit && contact.At.Dist(to) > 0.2 && panes.Get(w, contact.Entity) == nil
}

// burst lets bodies that run into a pane fast enough go through it, and through its neighbour if they straddle the two.
func (g *glazier) burst(w *sim.World) {
	for e, body := range sim.Bodies.All(w) {
		bump := body.Bump
		if g.panes.Get(w, bump.Into) == nil || bump.Normal.Y > 0.5 && bump.Velocity.Y > -burstSpeed {
			continue
		}
		if -bump.Velocity.Dot(bump.Normal) < burstSpeed && g.sheet(w, bump.Into).share() > tatters {
			continue
		}
		chest := sim.Places.Get(w, e).At.Raised(1.05)
		for other, p := range g.panes.All(w) {
			if point := p.Pose.Apply(p.nearest(chest)); other == bump.Into || point.Dist(chest) < 0.75 {
				g.strike(w, other, blow{by: e, at: point, push: bump.Velocity.Scale(bodyKeeps), energy: bodyEnergy, hole: bodyHole})
			}
		}
		body.Velocity = bump.Velocity.Scale(bodyKeeps)
	}
}

func (g *glazier) strike(w *sim.World, e sim.Entity, b blow) {
	s := g.sheet(w, e)
	at, material := s.nearest(b.at), stuffs[s.Stuff].Material
	force := math.Sqrt(float64(max(b.energy, 0.01)))
	material.Hole = max(material.Hole, float64(b.hole)/force)
	hit := fracture.Impact{At: fracture.Point{X: float64(at.X), Y: float64(at.Y)}, Energy: float64(b.energy), Seed: w.Random().Uint64()}
	fallen := s.cells.Strike(material, hit)
	if fallen == (fracture.Mask{}) {
		return
	}
	g.cracks.Set(w, e, s.cells.Cracks)
	s.changed(w)
	w.Emit(plugins.Shatter{By: b.by, At: s.Pose.Apply(at), Material: material.Name})
	w.Emit(fall{Pane: e, cells: fallen, at: at, push: b.push, reach: max(b.hole, 0.3)})
}
