package bot

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// dodgeState is the bolts that a bot has seen, and the stance that it takes to avoid them.
type dodgeState struct {
	seen         []sighting
	stance, goal sim.Stance
}

// sighting is a bolt that the bot has seen, and that is still on its way.
type sighting struct {
	bolt sim.Entity
	due  sim.Tick // when the bot has reacted to it
}

func (b *Bot) dodge() {
	r := &b.dodging
	tick := b.now.Tick()
	r.seen = slices.DeleteFunc(r.seen, func(s sighting) bool { return !b.isComing(s.bolt) })
	for e := range sim.Bolts.All(b.now) {
		known := slices.ContainsFunc(r.seen, func(s sighting) bool { return s.bolt == e })
		if !known && b.isComing(e) && b.sees(sim.Places.Get(b.now, e).At) {
			r.seen = append(r.seen, sighting{e, tick + sim.Ticks(reactionTime)})
		}
	}
	if len(r.seen) > 0 && tick >= r.seen[0].due {
		r.goal = b.safestStance()
	}
	const step = sim.TickSeconds / leanTime
	r.stance.Lean, r.stance.Duck = geom.Approach(r.stance.Lean, r.goal.Lean, step), geom.Approach(r.stance.Duck, r.goal.Duck, step)
	b.command.Lean, b.command.Duck = sim.AxisOf(r.stance.Lean), sim.AxisOf(r.stance.Duck)
}

func (b *Bot) isComing(e sim.Entity) bool {
	const past = 0.6 // metres
	bolt := sim.Bolts.Get(b.now, e)
	return bolt != nil && b.eye.Sub(sim.Places.Get(b.now, e).At).Dot(bolt.Velocity.Unit()) > -past
}

// safestStance returns the stance with the most clearance from the bolts that the bot has reacted to. It keeps the
// current one unless another is clearly better, as moving is a risk too.
func (b *Bot) safestStance() sim.Stance {
	const enough = 0.15 // metres
	best := b.dodging.goal
	widest := b.clearance(best)
	for _, stance := range [...]sim.Stance{{Lean: -1}, {Lean: 1}, {Duck: 1}} {
		if clearance := b.clearance(stance); widest < enough && clearance > widest+0.05 {
			best, widest = stance, clearance
		}
	}
	return best
}

// clearance returns the metres by which the nearest bolt would miss the bot in a stance, if it flies straight on.
func (b *Bot) clearance(stance sim.Stance) float32 {
	figure := b.collision.Figure(*sim.Places.Get(b.now, b.self), stance)
	nearestDistance := float32(1)
	for _, s := range b.dodging.seen {
		if b.now.Tick() < s.due {
			continue
		}
		at := sim.Places.Get(b.now, s.bolt).At
		line := geom.Capsule{A: at, B: at.Along(sim.Bolts.Get(b.now, s.bolt).Velocity, 10)}
		for _, part := range [...]geom.Capsule{figure.Head, figure.Chest} {
			passing := line.Nearest(part.A)
			nearestDistance = min(nearestDistance, passing.Dist(part.Nearest(passing))-part.Radius-sim.BoltRadius)
		}
	}
	return nearestDistance
}
