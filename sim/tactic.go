package sim

import "github.com/flinch-game/flinch/geom"

// A Tactic teaches a bot to use what a plugin adds. It is asked once a tick, with the enemy that the
// HUD points to, if any. It goes only by what a player could know, and changes nothing but its own memory.
type Tactic func(now *Snapshot, pointed Entity) Advice

// Advice is what a bot should do next. The zero value leaves it to play on foot as it would.
type Advice struct {
	Command *Command   // to give as it is
	Goal    *geom.Vec3 // or else a place to walk to, when nothing is there to fight
}

// AddTactic adds a function that makes a tactic for each bot. The world is for its
// collision and caches, and the seed for randomness, as the world's own is not the bot's to use.
func (r *Rules) AddTactic(teach func(w *World, player Entity, seed uint64) Tactic) {
	f := r.fuse
	r.teachers = append(r.teachers, func(w *World, player Entity, seed uint64) Tactic {
		var own Tactic
		f.Run(func() { own = teach(w, player, seed) })
		return func(now *Snapshot, pointed Entity) (advice Advice) {
			f.Run(func() { advice = own(now, pointed) })
			return advice
		}
	})
}
