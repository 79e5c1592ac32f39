package waves

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Every so many dodges in a row earn supplies, and every second time lightning too.
const (
	supplyEvery     = 5
	lightningEvery  = 2 * supplyEvery
	supplyHealth    = 20
	supplyMagazines = 2
	lightningDamage = 120
)

// reward is the event of a streak reaching a milestone.
type reward struct {
	Player sim.Entity `json:"player"`
	Streak int32      `json:"streak"`
}

// strike is the event of lightning hitting a robot.
type strike struct {
	At geom.Vec3 `json:"at"`
}

func (reward) EventName() string { return "reward" }
func (strike) EventName() string { return "lightning" }

func (sys *system) rewardStreak(w *sim.World, dodge sim.Dodge) {
	p := sim.Players.Get(w, dodge.Player)
	if p == nil || sys.state(&w.Snapshot) == nil || w.Match().Outcome != sim.Undecided || p.Score.Streak%supplyEvery != 0 {
		return
	}
	w.Heal(dodge.Player, supplyHealth)
	sys.weapons.Supply(w, dodge.Player, supplyMagazines)
	w.Emit(reward{dodge.Player, p.Score.Streak})
	if p.Score.Streak%lightningEvery != 0 {
		return
	}
	for e := range sys.robots.All(w) {
		heart := sim.Figures.Get(w, e).Heart()
		w.Emit(strike{heart})
		w.Hurt(sim.Hit{Target: e, By: dodge.Player, Damage: lightningDamage, At: heart, From: heart.Raised(1)})
	}
}
