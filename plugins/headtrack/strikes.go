package headtrack

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	// holdMargin is the clearance in metres at which a flinch is held. It is no graze, as that has to be earned.
	holdMargin = 1.3 * sim.GrazeMargin
	// moveCost is the metres of clearance that a hold gives up, to be a metre nearer to the real head.
	moveCost = 0.3
	// judgingDelay is for how many ticks after its end a server may still judge a strike.
	judgingDelay = 2
)

// nextStrike is the strike that will reach the player first. A flinch counts against it alone, as each step of a chain
// asks for a move of its own.
type nextStrike struct {
	entity  sim.Entity // 0 if there is none
	outline sim.Outline
	seconds float32 // until it arrives

	perLean     float32 // metres to its right for a full lean, which is less for a player who faces aside
	left, right float32 // the furthest that walls let the head go, likewise

	side   float32 // to which the head has flinched: -1, 1, or 0 for neither
	ducked bool    // whether it has flinched down
}

// follow finds the next strike. It reads components, since the event of a launch may be lost online.
func (n *nextStrike) follow(f *plugins.Frame) {
	var next *sim.Strike
	var entity sim.Entity
	for e, s := range sim.Strikes.All(f.Now) {
		coming := s.Target == f.Player && s.Outcome == sim.StrikePending && f.Now.Tick() < s.Ends+judgingDelay
		if coming && (next == nil || s.Arrives < next.Arrives) {
			next, entity = s, e
		}
	}
	if entity != n.entity {
		*n = nextStrike{entity: entity}
	}
	if next == nil {
		return
	}
	place := *sim.Places.Get(f.Now, f.Player)
	reach := func(lean float32) float32 {
		return next.OffsetOf(place.At, f.Collision.Eye(place, sim.Stance{Lean: lean})).Right
	}
	bearing, _ := next.Origin.Sub(place.At).Angles()
	n.outline = next.Outline
	n.seconds = (next.Arrives - f.Now.Tick()).Seconds()
	n.perLean = sim.LeanReach * geom.Cos(bearing-place.Yaw)
	left, right := reach(-1), reach(1)
	n.left, n.right = min(left, right), max(left, right)
}

// observe notes a flinch, if there is one. A head that goes to the other side is followed there, unless the strike is
// about to arrive: that is an early start on the next step.
func (n *nextStrike) observe(side float32, ducked bool, lean float32) {
	n.ducked = n.ducked || ducked
	if n.seconds < crossingTime {
		if _, held := n.hold(sim.Stance{}); held && n.side != 0 {
			return
		}
	}
	if side != 0 {
		n.side = side
	}
	if n.side*lean < -minFlinch {
		n.side = 0
	}
}

func (n *nextStrike) clearance(s sim.Stance) float32 {
	return n.outline.Clearance(sim.Offset{Right: geom.Clamp(s.Lean*n.perLean, n.left, n.right), Up: s.Offset().Up})
}

// hold returns the stance nearest to the head's that clears the strike, in the direction of the flinch. So it stops in a
// narrow gap, where a bolt's hold goes on to a full lean. There is none if the flinch went the wrong way.
func (n *nextStrike) hold(head sim.Stance) (best sim.Stance, found bool) {
	if n.entity == 0 || n.side == 0 && !n.ducked {
		return head, false
	}
	var bestMerit float32
	try := func(s sim.Stance) {
		clearance := n.clearance(s)
		moved := geom.V((s.Lean-head.Lean)*sim.LeanReach, (s.Duck-head.Duck)*sim.DuckDepth, 0).Len()
		merit := min(clearance, holdMargin) - moveCost*moved
		if clearance > 0 && (!found || merit > bestMerit) {
			best, bestMerit, found = s, merit, true
		}
	}
	const steps = 20 // Step 0 leaves the head's own lean or duck.
	for across := range steps + 1 {
		for down := range steps + 1 {
			s := head
			if across > 0 {
				s.Lean = n.side * float32(across) / steps
			}
			if down > 0 {
				s.Duck = float32(down) / steps
			}
			if (across == 0 || n.side != 0) && (down == 0 || n.ducked) {
				try(s)
			}
		}
	}
	return best, found
}
