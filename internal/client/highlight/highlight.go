// Package highlight picks a match's best dodge, as it is played or from its replay. While a match is played, it also
// holds the webcam's frames from around that dodge, in memory only.
package highlight

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// A clip shows so many ticks before and after its moment.
const (
	Lead = 75
	Tail = 39
)

// What a dodge's rating is made of. Each part is worth at most so much.
const (
	closenessWorth = 16  // for a margin of nothing
	leanWorth      = 1   // for a full lean, which shows better than a duck
	moveWorth      = 1.5 // for a whole lean or duck that was made just in time
	flurryWorth    = 1   // for one of many dodges in a row
	dangerWorth    = 0.5 // for a player who is nearly dead
	vehicleCost    = 20  // as a vehicle hides the body

	halfCloseMargin = 0.1  // metres, at which closeness is worth half
	uprightShare    = 0.5  // of closeness that counts for a body that has hardly moved, as a clip shows little of that
	unknownMargin   = 0.15 // metres, for a replay that is too old to have margins
	flurryGap       = 90   // ticks; a dodge so soon after another goes on with its flurry
	moveTicks       = 30   // over which the move is measured
	fullFlurry      = 3    // earlier dodges
)

// Moment is what a clip is about.
type Moment struct {
	Tick   sim.Tick // on the match's clock
	Player sim.Entity
	Dodge  sim.Dodge // zero if there is no dodge at this moment
}

// picker keeps the best of the dodges that it is shown, in order.
type picker struct {
	best   Moment
	rating float32
	last   Moment // the latest dodge
	flurry int    // the dodges that led up to it

	stances [moveTicks]sim.Stance // of the player in the latest ticks, as a ring; upright where anyone's dodges count
}

// observe rates a tick's dodges by a player, or by anyone if that is nobody. It reports whether one is the new best.
func (p *picker) observe(now *sim.Snapshot, events []sim.Event, player sim.Entity) (improved bool) {
	slot := &p.stances[max(0, now.Tick())%moveTicks]
	earlier := *slot
	if body := sim.Bodies.Get(now, player); body != nil {
		*slot = body.Stance
	}
	for _, event := range events {
		dodge, ok := event.(sim.Dodge)
		if !ok || player != 0 && dodge.Player != player || sim.Bodies.Get(now, dodge.Player) == nil {
			continue
		}
		moment := Moment{Tick: now.Tick(), Player: dodge.Player, Dodge: dodge}
		p.flurry++
		if since := moment.Tick - p.last.Tick; p.last.Player != moment.Player || since < 0 || since > flurryGap {
			p.flurry = 0
		}
		p.last = moment
		if rating := rate(now, dodge, earlier, p.flurry); p.best.Player == 0 || rating > p.rating {
			p.best = moment
			p.rating = rating
			improved = true
		}
	}
	return improved
}

func rate(now *sim.Snapshot, dodge sim.Dodge, earlier sim.Stance, flurry int) float32 {
	margin := float32(unknownMargin)
	if dodge.Margin > 0 {
		margin = dodge.Margin
	}
	stance := sim.Bodies.Get(now, dodge.Player).Stance
	posture := min(1, geom.V(stance.Lean, stance.Duck, 0).Len())
	rating := closenessWorth * halfCloseMargin / (halfCloseMargin + margin) * geom.Lerp(uprightShare, 1, posture)
	rating += leanWorth * geom.Abs(stance.Lean)
	rating += moveWorth * min(1, geom.V(stance.Lean-earlier.Lean, stance.Duck-earlier.Duck, 0).Len())
	rating += flurryWorth * min(1, float32(flurry)/fullFlurry)
	if health := sim.Healths.Get(now, dodge.Player); health != nil && health.Max > 0 {
		rating += dangerWorth * geom.Clamp(1-health.Now/health.Max, 0, 1)
	}
	if sim.VehicleOf(now, dodge.Player) != 0 {
		rating -= vehicleCost
	}
	return rating
}
