package counter

import (
	"math/rand/v2"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// These model a person's limits.
const (
	botReaction      = 0.3  // seconds from seeing a bolt to pressing, at least
	botLead          = 0.2  // seconds before it arrives, at which they mean to press
	botLeadError     = 0.09 // the standard deviation of that
	botHalfViewAngle = 47 * geom.Degree
)

// newTactic teaches a bot to return the marked bolts that it sees coming.
func (sys *system) newTactic(w *sim.World, player sim.Entity, seed uint64) sim.Tactic {
	const stream = 0x6e6f64 // of the generator, apart from the bot's own
	rng := rand.New(rand.NewPCG(seed, stream))
	var (
		watched sim.Entity
		reacted sim.Tick
		lead    float32
	)
	return func(now *sim.Snapshot, _ sim.Entity) (advice sim.Advice) {
		next := nextMarkedBolt(now, player)
		if next.bolt != watched && next.bolt != 0 && sees(w.Collision(), now, player, next.bolt) {
			watched = next.bolt
			reacted = now.Tick() + sim.Ticks(botReaction)
			lead = botLead + botLeadError*float32(rng.NormFloat64())
			return advice
		}
		if next.bolt == watched && next.bolt != 0 && now.Tick() >= reacted && next.seconds <= lead {
			advice.Counter = sys.returnButton
		}
		return advice
	}
}

// sees reports whether a bolt is in a player's view. The HUD marks one that is behind the cover that they duck for.
func sees(solid *sim.Collision, now *sim.Snapshot, player, bolt sim.Entity) bool {
	place := sim.Places.Get(now, player)
	upright := place.At.Raised(sim.EyeHeight)
	at := sim.Places.Get(now, bolt).At
	return at.Sub(upright).Unit().Dot(geom.Heading(place.Yaw, place.Pitch)) > geom.Cos(botHalfViewAngle) && solid.Sees(upright, at)
}
