package bot

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// The stances that a bot chooses from.
var (
	headStances = stanceGrid(16)
	keyStances  = stanceGrid(1)
)

// stanceGrid returns every stance whose lean and duck are multiples of 1/steps.
func stanceGrid(steps int) (grid []sim.Stance) {
	for duck := 0; duck <= steps; duck++ {
		for lean := -steps; lean <= steps; lean++ {
			grid = append(grid, sim.Stance{Lean: float32(lean) / float32(steps), Duck: float32(duck) / float32(steps)})
		}
	}
	return grid
}

// dodge moves the bot's head out of the way of the next threats. With none in view, it returns to a resting stance.
func (b *Bot) dodge(rest sim.Stance) {
	const rethinkEvery = 3 // ticks; it bounds the cost of a threat that no stance clears
	urgent := b.urgentThreats()
	switch {
	case len(b.threats) == 0:
		b.goal = nearestStance(b.stances, rest)
	case b.now.Tick() >= b.rethink && b.slack(b.goal, urgent) < 0:
		b.goal = b.safestStance(urgent)
		b.rethink = b.now.Tick() + rethinkEvery
	}
	b.moveHead()
}

// moveHead moves the stance toward its goal, as fast as a person can.
func (b *Bot) moveHead() {
	const step = sim.TickSeconds / leanTime
	b.stance.Lean = geom.Approach(b.stance.Lean, b.goal.Lean, step)
	b.stance.Duck = geom.Approach(b.stance.Duck, b.goal.Duck, step)
	b.command.Lean = sim.AxisOf(b.stance.Lean)
	b.command.Duck = sim.AxisOf(b.stance.Duck)
}

func nearestStance(stances []sim.Stance, to sim.Stance) (nearest sim.Stance) {
	if to == (sim.Stance{}) {
		return to
	}
	for _, stance := range stances {
		if travel(stance, to) < travel(nearest, to) {
			nearest = stance
		}
	}
	return nearest
}

// travel returns how far apart two stances are, in full leans or ducks.
func travel(from, to sim.Stance) float32 {
	return geom.V(to.Lean-from.Lean, to.Duck-from.Duck, 0).Len()
}

// safestStance returns the nearest stance that clears some threats, or else the one that comes closest to that.
func (b *Bot) safestStance(threats []threat) sim.Stance {
	const metresPerTravel = 0.001 // It is small, so that travel only decides among stances that are equally safe.
	best := b.goal
	bestMerit := float32(-math.MaxFloat32)
	moves := sim.MovesOf(b.now, b.self)
	for _, stance := range b.stances {
		if !moves.Lean && stance.Lean != 0 || !moves.Duck && stance.Duck != 0 {
			continue
		}
		merit := min(0, b.slack(stance, threats)) - metresPerTravel*travel(b.stance, stance)
		if merit > bestMerit {
			best = stance
			bestMerit = merit
		}
	}
	return best
}

// strafe answers a threat with the feet alone: it sidesteps and runs to the side that has more room. A bolt leads
// its target, so a bot that is already moving sideways turns back.
func (b *Bot) strafe() {
	urgent := b.urgentThreats()
	if len(urgent) == 0 {
		b.strafeFrom = 0
		return
	}
	if b.strafeFrom != urgent[0].entity {
		b.strafeFrom = urgent[0].entity
		b.strafeSide = b.sideToStrafe()
		b.command.Buttons |= sim.SidestepRight
		if b.strafeSide < 0 {
			b.command.Buttons ^= sim.SidestepRight | sim.SidestepLeft
		}
	}
	b.command.Forward = 0
	b.command.Right = sim.AxisOf(b.strafeSide)
}

func (b *Bot) sideToStrafe() float32 {
	const stride = 4 // metres
	right := geom.Heading(b.command.Yaw-math.Pi/2, 0)
	if speed := sim.Bodies.Get(b.now, b.self).Velocity.Dot(right); geom.Abs(speed) > 1 {
		return -geom.Clamp(speed, -1, 1)
	}
	room := func(side float32) float32 {
		waist := sim.Places.Get(b.now, b.self).At.Raised(1)
		end := b.collision.Sweep(geom.Sweep{From: waist, To: waist.Along(right, side*stride)}, sim.Movement)
		if !b.collision.Sweep(geom.Sweep{From: end.At, To: end.At.Raised(-2)}, sim.Movement).Hit {
			return 0 // It would fall.
		}
		return end.Fraction
	}
	previous := float32(math.Copysign(1, float64(b.strafeSide)))
	if room(previous) > room(-previous) {
		return previous
	}
	return -previous
}

// sway moves the head to a new stance every half second, whatever is coming.
func (b *Bot) sway() {
	if b.now.Tick()%sim.Ticks(0.5) == 0 {
		b.goal = keyStances[b.rng.IntN(len(keyStances))]
	}
	b.moveHead()
}
