package sim

// Mode is who plays against whom.
type Mode uint8

// The modes.
const (
	Solo       Mode = iota // one player, who loses by dying
	Coop                   // players cannot hurt each other, and win together
	Deathmatch             // there are no enemies, and the first to reach the goal wins
)

// spawnProtection is how long a player who spawns in a shared match takes no damage, unless they fire.
const spawnProtection Tick = 90

// setMode must be called before anyone joins. A deathmatch replaces each enemy with a Start.
func (w *World) setMode(m Mode, goal int32) {
	w.match().Mode, w.match().Goal = m, goal
	if m == Deathmatch {
		w.replaceEnemiesWithStarts()
	}
	w.spawnPoints = w.findSpawnPoints()
}

func (w *World) replaceEnemiesWithStarts() {
	for e := range Enemies.All(w) {
		place := Places.Get(w, e)
		if place != nil {
			w.addStart(Place{At: place.At, Yaw: place.Yaw})
		}
		w.RemoveColliders(e)
		w.Despawn(e)
	}
}

// Respawn brings a player back at a start, with full health and on foot. They keep their score, and [Join] is
// emitted again.
func (w *World) Respawn(player Entity) {
	if Players.Get(w, player) != nil {
		w.spawnPlayer(player)
	}
}

// isFriendlyFire reports whether a hit is by one co-op player on another, or on another's vehicle.
func (w *World) isFriendlyFire(hit Hit) bool {
	if w.match().Mode != Coop || Players.Get(w, hit.By) == nil {
		return false
	}
	for e := range Players.All(w) {
		if e != hit.By && (e == hit.Target || VehicleOf(w, e) == hit.Target) {
			return true
		}
	}
	return false
}

// isSpawnProtected reports whether a hit is an attack on a player who has only just spawned.
func (w *World) isSpawnProtected(hit Hit) bool {
	p := Players.Get(w, hit.Target)
	return p != nil && hit.By != 0 && w.tick < p.exposed
}

// isDeadPlayer reports whether an entity is a dead player, who blocks neither shots nor movement.
func isDeadPlayer(s State, e Entity) bool { return !Living(s, e) && Players.Get(s, e) != nil }

func judgeDeathmatch(w *World) Outcome {
	for _, p := range Players.All(w) {
		if goal := w.match().Goal; goal > 0 && p.Score.Kills >= goal {
			return Won
		}
	}
	return Undecided
}
