package sim

// Mode is who plays against whom.
type Mode uint8

// The modes.
const (
	Solo       Mode = iota
	Coop            // players cannot hurt each other, and win together
	Deathmatch      // there are no enemies, and the first to reach the goal wins
)

// SetMode is for a server, before anyone joins. The goal is the kills that win a deathmatch, or 0 for no end.
func (w *World) SetMode(m Mode, goal int32) { w.match().Mode, w.match().Goal = m, goal }

// Respawn brings a player back at a start, whole, with their score. They [Join] again.
func (w *World) Respawn(player Entity) {
	if Players.Get(w, player) != nil {
		w.enter(player)
	}
}

// Leave takes a player out of the match.
func (w *World) Leave(player Entity) { w.Despawn(player) }
