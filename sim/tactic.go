package sim

import "github.com/flinch-game/flinch/geom"

// A Tactic teaches a bot to use something that a plugin adds, such as a vehicle. It is asked for advice once a
// tick, and is given the enemy that the HUD points to, or 0. In a shared match it is given 0, unless its bot leads in
// co-op. It should go only by what a player could know, and must not change the world.
type Tactic func(now *Snapshot, pointed Entity) Advice

// Advice is what a bot should do next. The zero value leaves it to play on foot as it would.
type Advice struct {
	Command *Command   // to give as it is
	Goal    *geom.Vec3 // or else a place to walk to, when nothing is there to fight
	Fetch   *geom.Vec3 // in a shared match, a place to touch even during a fight, such as a pickup that it needs
	Press   Buttons    // to hold in this tick beside whatever else it does, such as to draw a weapon

	Rest    Stance  // to take while nothing is coming, such as a duck behind cover
	Counter Buttons // to hold in answer to an attack; only the bots that dodge by leaning do
	Evasion *Stance // to take in answer to an attack that the plugin judges itself; likewise
}

// AddTactic adds a function that makes a tactic for each bot, as the bot joins. The tactic may keep the world, to
// ask its collision and caches. It must draw any randomness from the seed, since [World.Random] would change the
// match.
func (r *Rules) AddTactic(teach func(w *World, player Entity, seed uint64) Tactic) {
	f := r.panicGuard
	r.tacticFactories = append(r.tacticFactories, func(w *World, player Entity, seed uint64) Tactic {
		var own Tactic
		f.Run(func() { own = teach(w, player, seed) })
		return func(now *Snapshot, pointed Entity) (advice Advice) {
			f.Run(func() { advice = own(now, pointed) })
			return advice
		}
	})
}
