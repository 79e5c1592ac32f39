package enemies

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// coverState is the stage that a retreat has reached.
type coverState uint8

const (
	exposed coverState = iota // it has found no cover
	running
	covered
	peeking
)

const (
	coverNodes       = 900 // searched for cover: some 17 m of open ground
	peekNodes        = 80
	minCoverDistance = 6.5  // metres between cover and the player
	halfWidth        = 0.65 // metres from a robot's middle, with some to spare
	maxPeekTime      = 4    // seconds
	maxRunTime       = 10
)

// retreat runs to the nearest cover, and then waits there and peeks out to fire, in turn.
func (r *robot) retreat() {
	switch r.Hiding {
	case exposed:
		r.seekCover()
	case running:
		if r.Legs.Lost || r.now >= r.Until || r.exposure(r.Cover, r.headHeight()) != none {
			r.Hiding, r.Until = exposed, r.now
		} else if r.arrived() {
			r.halt()
			r.Hiding, r.Until = covered, r.now+randomTicks(r.world, 3, 5)
		}
	case covered:
		if r.exposure(r.At, r.headHeight()) == wholly {
			r.Hiding, r.Until = exposed, r.now
		} else if r.now >= r.Until {
			r.peek()
		}
	case peeking:
		if r.arrived() {
			r.halt()
		}
		if r.Sees && r.Legs.Gait == standing {
			r.aim()
		}
		if fired := r.Gun.Rested > r.now; r.Gun.Fires == 0 && (fired || r.now >= r.Until) {
			r.runTo(r.Cover)
		}
	}
}

// seekCover runs for cover if there is any. Otherwise it backs away, and fights as it can.
func (r *robot) seekCover() {
	if r.now >= r.Until && r.kind.Speed > 0 {
		spot, found := r.nearestWhere(r.At, coverNodes, r.isCover)
		if found {
			r.runTo(spot)
			return
		}
		if !r.Rethinks {
			r.Until = r.now + randomTicks(r.world, 1.5, 2.5)
		}
	}
	r.Legs.Gait, r.Legs.Pace = evading, flankPace
	if r.Facts[distance] > r.kind.Range {
		r.halt()
	}
	if r.Sees {
		r.aim()
	}
}

func (r *robot) runTo(cover geom.Vec3) {
	r.Hiding = running
	r.Cover = cover
	r.Until = r.now + sim.Ticks(maxRunTime)
	r.roster.covers[r.index] = coverClaim{cover, true}
	r.travel(cover, 1, 4*coverNodes)
}

func (r *robot) peek() {
	spot, found := r.nearestWhere(r.Cover, peekNodes, func(at geom.Vec3) bool { return r.exposure(at, r.kind.muzzleHeight()) == wholly })
	if r.Rethinks {
		return
	}
	r.Until = r.now + sim.Ticks(maxPeekTime)
	if found {
		r.Hiding = peeking
		r.travel(spot, flankPace, 4*peekNodes)
	}
}

// nearestWhere returns the place that is the shortest walk from another and passes a test, if any of so many does.
// If the budget runs out first, the robot thinks again in the next tick.
func (r *robot) nearestWhere(from geom.Vec3, limit int, good func(geom.Vec3) bool) (geom.Vec3, bool) {
	if !r.nav.spend(probeWork) {
		r.Rethinks = true
		return from, false
	}
	field := r.nav.toward(from, limit)
	for node := range field.Nodes() {
		if !r.nav.spend(sightWork) {
			r.Rethinks = true
			return from, false
		}
		if at := r.nav.At(node); good(at) && r.nav.isTwoWay(field, node) {
			return at, true
		}
	}
	r.Rethinks = field.Paused()
	return from, false
}

func (r *robot) isCover(at geom.Vec3) bool {
	if at.Dist(r.targetInfo.Known) < minCoverDistance || r.exposure(at, r.headHeight()) != none {
		return false
	}
	for i, taken := range r.roster.covers {
		if taken.held && i != r.index && taken.at.Dist(at) < personalSpace {
			return false
		}
	}
	return true
}

// headHeight returns the height of the top of the robot's head.
func (r *robot) headHeight() float32 { return (sim.EyeHeight + 0.2) * r.kind.Stature }

// How much of a robot can be seen.
const (
	none = iota
	partly
	wholly
)

// exposure says how much the player would see of the robot at a place, at some height over its feet.
func (r *robot) exposure(feet geom.Vec3, height float32) int {
	eye := r.targetInfo.Known.Raised(sim.EyeHeight)
	solid := r.world.Collision()
	side, _ := feet.Sub(eye).Unit().Tangents()
	seen := solid.Sees(eye, feet.Raised(height))
	for _, aside := range [...]float32{-halfWidth, halfWidth} {
		if solid.Sees(eye, feet.Raised(min(height, r.kind.muzzleHeight())).Along(side, aside*r.kind.rig.girth)) != seen {
			return partly
		}
	}
	if seen {
		return wholly
	}
	return none
}
