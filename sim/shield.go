package sim

// AddShield adds a function that reports whether a player's shots at an entity would be wasted just now, as on a closed
// shield. It reads only components that reach the players. It stops no damage itself: a [DamageFilter] does that.
func (r *Rules) AddShield(isClosed func(*Snapshot, Entity) bool) {
	guard := r.panicGuard
	r.shields = append(r.shields, func(s *Snapshot, e Entity) (closed bool) {
		guard.Run(func() { closed = isClosed(s, e) })
		return closed
	})
}

// Shielded reports whether an entity is behind a closed shield. See [Rules.AddShield].
func Shielded(s State, e Entity) bool {
	snapshot := s.state()
	for _, isClosed := range snapshot.rules.shields {
		if isClosed(snapshot, e) {
			return true
		}
	}
	return false
}
