package bot

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// reflex is a bot's flinch.
type reflex struct {
	seen         map[sim.Entity]bool // bolts
	pending      []flinch
	stance, goal sim.Stance
}

type flinch struct {
	due   sim.Tick
	bolt  sim.Entity
	aimed sim.Stance // the bot's own, when it saw the bolt
	wide  bool       // whether others came with it
}

func (b *Bot) dodge() {
	r, tick := &b.nerve, b.now.Tick()
	for e := range sim.Bolts.All(b.now) {
		if !r.seen[e] && b.sees(sim.Places.Get(b.now, e).At) {
			r.seen[e] = true
			if last, due := len(r.pending)-1, tick+sim.Ticks(reaction); last >= 0 && due-r.pending[last].due < sim.Ticks(reaction) {
				r.pending[last].wide = true
			} else {
				r.pending = append(r.pending, flinch{due: due, bolt: e, aimed: r.stance})
			}
		}
	}
	if len(r.pending) > 0 && tick >= r.pending[0].due {
		if bolt := sim.Bolts.Get(b.now, r.pending[0].bolt); r.pending[0].wide {
			r.goal = sim.Stance{Duck: 1}
		} else if bolt != nil {
			r.goal = b.escape(r.pending[0].aimed, bolt.Velocity.Unit())
		}
		r.pending = r.pending[1:]
	}
	const step = sim.TickSeconds / leanTime
	r.stance.Lean, r.stance.Duck = geom.Approach(r.stance.Lean, r.goal.Lean, step), geom.Approach(r.stance.Duck, r.goal.Duck, step)
	b.command.Lean, b.command.Duck = sim.AxisOf(r.stance.Lean), sim.AxisOf(r.stance.Duck)
}

// escape returns the stance that takes the head furthest out of a bolt's way. It
// stays there until the next bolt, as going back might be going into that one.
func (b *Bot) escape(aimed sim.Stance, flight geom.Vec3) (best sim.Stance) {
	place := *sim.Places.Get(b.now, b.self)
	var furthest float32
	for _, stance := range [...]sim.Stance{{Lean: -1}, {Lean: 1}, {Duck: 1}} {
		gap := b.solid.Eye(place, stance).Sub(b.solid.Eye(place, aimed)).Cross(flight).Len()
		if gap *= 1 - 0.5*stance.Duck; gap > furthest { // a duck may meet a bolt aimed at the chest
			best, furthest = stance, gap
		}
	}
	return best
}
