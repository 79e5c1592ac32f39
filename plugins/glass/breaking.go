package glass

import (
	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	bulletDamage      = 14  // which has an energy of 1
	bulletSpeed       = 4.5 // that it gives the shards
	blastSpeed        = 9
	breakThroughSpeed = 6.5 // into a pane, at which a body goes through: more than a run, and less than a sprint
	landingSpeed      = 10  // likewise from above: more than a jump
	bodyHole          = 1.1 // the radius of the hole that a body makes
	minIntactShare    = 0.3 // of a pane's area; with no more than this left, any body goes through
	bodyEnergy        = 5
	bodyKeeps         = 0.8 // of its speed
)

// shardFall is the event of cells falling out of a pane. Clients make shards from it.
type shardFall struct {
	Pane  sim.Entity    `json:"pane"`
	Cells fracture.Mask `json:"cells" net:"noise"`
	At    geom.Vec3     `json:"at"`    // the hit
	Push  geom.Vec3     `json:"push"`  // the velocity that it gives, in the world
	Reach float32       `json:"reach"` // the radius within which shards get most of Push
}

func (shardFall) EventName() string { return "shards" }

// paneHit is a hit on a pane, in world space.
type paneHit struct {
	by       sim.Entity
	at, push geom.Vec3
	energy   float32
	hole     float32 // the least radius that it clears
}

func (sys *system) shoot(w *sim.World, e sim.Impact) {
	if sys.panes.Get(w, e.On) != nil && e.Damage > 0 {
		// A trace stops just short, which from a slant is well to the side of where the shot was going.
		point := e.At.Along(e.Way, min(0.006/max(geom.Abs(e.Way.Dot(e.Normal)), 1e-3), 0.1))
		sys.strike(w, e.On, paneHit{by: e.By, at: point, push: e.Way.Scale(bulletSpeed), energy: e.Damage / bulletDamage})
	}
}

func (sys *system) blast(w *sim.World, b plugins.Blast) {
	for e, p := range sys.panes.All(w) {
		point := p.Pose.Apply(p.nearest(b.At))
		gap := point.Dist(b.At)
		if gap >= b.Radius || sys.shielded(w, b.At, point) {
			continue
		}
		share := 1 - gap/b.Radius
		sys.strike(w, e, paneHit{
			by: b.By, at: point, push: point.Sub(b.At).Unit().Scale(blastSpeed * geom.Sqrt(share)),
			energy: share * b.Damage / bulletDamage, hole: share * b.Radius / 2,
		})
	}
}

func (sys *system) ram(w *sim.World, r *plugins.Ramming) {
	if sys.panes.Get(w, r.On) != nil {
		sys.strike(w, r.On, paneHit{by: r.By, at: r.At, push: r.Velocity, energy: bodyEnergy, hole: r.Radius})
		r.Gave = true
	}
}

// shielded reports whether a wall stands between two points. Panes are no shield.
func (sys *system) shielded(w *sim.World, from, to geom.Vec3) bool {
	const through, most = 0.05, 20 // metres, and panes
	for range most {
		contact := w.Collision().Sweep(geom.Sweep{From: from, To: to}, sim.Sight)
		if !contact.Hit || contact.At.Dist(to) < 0.2 {
			return false
		}
		if sys.panes.Get(w, contact.Entity) == nil {
			return true
		}
		from = contact.At.Along(to.Sub(from).Unit(), through)
	}
	return true
}

// breakThrough lets bodies go through panes, and through their neighbours if they straddle them.
func (sys *system) breakThrough(w *sim.World) {
	for e, body := range sim.Bodies.All(w) {
		bump := body.Bump
		if sys.panes.Get(w, bump.Into) == nil || !sys.givesWay(w, bump, sim.Places.Get(w, e).At) {
			continue
		}
		chest := sim.Places.Get(w, e).At.Raised(1.05)
		for other, p := range sys.panes.All(w) {
			point := p.Pose.Apply(p.nearest(chest))
			if other == bump.Into || point.Dist(chest) < bodyHole && !sys.shielded(w, chest, point) {
				sys.strike(w, other, paneHit{by: e, at: point, push: bump.Velocity.Scale(bodyKeeps), energy: bodyEnergy, hole: bodyHole})
			}
		}
		body.Velocity = bump.Velocity.Scale(bodyKeeps)
	}
}

func (sys *system) givesWay(w *sim.World, bump sim.Bump, feet geom.Vec3) bool {
	const steppedOver = 0.6 // metres
	pc := sys.collider(w, bump.Into)
	speed := -bump.Velocity.Dot(bump.Normal)
	switch {
	case bump.Normal.Y > 0.5:
		return speed > landingSpeed
	case pc.box.Max.Y < feet.Y+steppedOver:
		return false
	}
	return speed > breakThroughSpeed || remaining(pc.cells) <= minIntactShare
}

func (sys *system) strike(w *sim.World, e sim.Entity, b paneHit) {
	pc := sys.collider(w, e)
	k := localHit{pc.nearest(b.at), b.energy, b.hole, w.Random().Uint64()}
	fallen := pc.applyHit(pc.cells, k)
	d := sys.cracks.Get(w, e)
	at := pc.Pose.Apply(k.At)
	if fallen == (fracture.Mask{}) {
		if !matches(pc.cells, d) { // a crack that loosens nothing is not kept
			pc.cells = pc.pane.cells(d)
		}
		return
	}
	if d == nil {
		d = sys.cracks.Set(w, e, damage{First: k, Blank: pc.cells.Count})
	}
	d.store(pc.cells)
	pc.changed(w)
	w.Emit(plugins.Shatter{By: b.by, At: at, Material: paneMaterials[pc.Stuff].Name})
	w.Emit(shardFall{Pane: e, Cells: fallen, At: at, Push: b.push, Reach: max(b.hole, 0.3)})
}
