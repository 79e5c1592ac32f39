package enemies

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres, seconds and radians.
const (
	holdTimeout    = 20  // after this long without sight of its target, even a robot that holds its post hunts
	minFiringRange = 2.4 // it backs away from a player who is nearer, so that it can fire
	searchRadius   = 7
	searchPace     = 0.7
	flankPace      = 0.8
	flankSpread    = 75 * geom.Degree // as the player sees them, allies further apart than this are apart enough
)

// attack holds and shoots within range, chases beyond it, and searches where the player was last seen.
func (r *robot) attack() {
	gap, reach := r.Facts[distance], r.kind.Range
	if r.Legs.Gait == pursuing {
		reach *= 0.85 // well into range, or the player's next step would set it off again
	}
	switch {
	case r.holding():
		r.guard()
	case r.Sees && gap < max(minFiringRange, reach/4):
		r.Legs.Gait, r.Legs.Pace = evading, flankPace
	case r.Sees && gap < reach:
		r.flank()
	case !r.Sees && r.Searched == r.targetInfo.News:
		r.roam(r.targetInfo.Known, searchRadius, searchPace)
	default:
		r.chase()
	}
	if r.Sees {
		r.aim()
	}
}

// holding reports whether the robot keeps to its post just now.
func (r *robot) holding() bool {
	return r.Holds && r.now-r.Alerted < sim.Ticks(holdTimeout) && r.Facts[distance] > minFiringRange
}

func (r *robot) chase() {
	goal, finished := r.nav.approach(r.targetInfo.Known)
	if !finished {
		r.Rethinks = true
		return
	}
	if there := r.Legs.Gait == pursuing && (r.Legs.Lost || r.left() < 2); there && !r.Sees && r.Legs.Goal == goal {
		r.Searched = r.targetInfo.News
		r.Until = r.now + randomTicks(r.world, 0.5, 1.5)
		r.halt()
		return
	}
	r.travel(goal, 1, anyDistance)
	r.Legs.Gait = pursuing
}

// flank moves round the player, away from the allies and only to where it can still shoot. Alone, it shifts now and then.
func (r *robot) flank() {
	const pause = 0.5 // seconds
	if r.Legs.Gait != standing && (r.Legs.Gait != travelling || r.arrived() || r.now >= r.Until) {
		r.halt()
		r.Until = max(r.Until, r.now+sim.Ticks(pause))
	}
	if r.now < r.Until {
		return
	}
	r.Until = r.now + randomTicks(r.world, 1.2, 2.2)
	out := r.At.Sub(r.targetInfo.Known).Flat()
	metres := geom.Clamp(8*r.crowding(out), -4.5, 4.5)
	if geom.Abs(metres) < 1 {
		metres = [...]float32{-2, 0, 2}[r.world.Random().IntN(3)]
	}
	for ; geom.Abs(metres) >= 1; metres /= 2 {
		turned := geom.Euler(metres/max(out.Len(), 1), 0, 0).Rotate(out)
		spot := r.At.Add(turned.Sub(out))
		if r.nav.Walkable(r.At, spot) && r.exposure(spot, r.kind.muzzleHeight()) == wholly {
			r.travel(spot, flankPace, nearby)
			return
		}
	}
}

// crowding returns how hard the allies around the player push the robot round them, as a yaw.
func (r *robot) crowding(out geom.Vec3) (push float32) {
	own, _ := out.Angles()
	for i := range r.roster.vehicles {
		if other := r.roster.vehicles[i].At.Sub(r.targetInfo.Known); i != r.index && other.Dot(other) < 2*r.kind.Range*r.kind.Range {
			yaw, _ := other.Angles()
			apart := geom.WrapAngle(own - yaw)
			if apart > 0 || apart == 0 && i < r.index {
				push += max(0, 1-apart/flankSpread)
			} else {
				push -= max(0, 1+apart/flankSpread)
			}
		}
	}
	return push
}
