package sim

// Health is how much damage an entity can still take.
type Health struct {
	Now, Max float32 `net:"0.01,steps"`
}

// Living reports whether an entity has health left.
func Living(s State, e Entity) bool {
	h := Healths.Get(s, e)
	return h != nil && h.Now > 0
}

// Heal gives a living entity health, up to its maximum, and reports whether it needed any. A negative amount
// counts as 0.
func (w *World) Heal(e Entity, amount float32) bool {
	h := Healths.Get(w, e)
	if !Living(w, e) || h.Now >= h.Max {
		return false
	}
	h.Now = min(h.Now+clampAmount(amount), h.Max)
	return true
}

// Protect keeps a player from losing health until a tick. Hits on them still land, and so still end a streak.
func (w *World) Protect(player Entity, until Tick) {
	if p := Players.Get(w, player); p != nil {
		p.spared = until
	}
}

func (w *World) isProtected(e Entity) bool {
	p := Players.Get(w, e)
	return p != nil && w.tick < p.spared
}

// Hurt does a hit's damage, as each [DamageFilter] leaves it, if its target is living. It emits the hit, and then the
// [Kill] or [Death] that may follow. Damage that is negative or not a number counts as 0.
//
// In [Coop], players cannot hurt each other or each other's vehicles. In any shared match, a player who has just
// entered takes no damage from others until they fire, or for a moment.
func (w *World) Hurt(hit Hit) {
	if !Living(w, hit.Target) || w.predicting || w.isFriendlyFire(hit) {
		return
	}
	w.enterNested()
	defer w.leaveNested()
	defer w.swapContext(w.useMatchContext())
	hit.Player = Players.Get(w, hit.Target) != nil
	hit.Damage = clampAmount(hit.Damage)
	if w.isCancelled(hit) {
		return
	}
	if w.isSpawnProtected(hit) || w.isProtected(hit.Target) {
		hit.Damage = 0
	} else {
		hit.Damage = w.filterDamage(hit)
	}
	if !Living(w, hit.Target) { // A filter has killed it with a hit of its own.
		return
	}
	h := Healths.Get(w, hit.Target)
	h.Now = max(0, h.Now-hit.Damage)
	w.emitHit(hit, h.Now == 0)
}

// emitHit emits a hit that has landed, and the end of its target if it was fatal.
func (w *World) emitHit(hit Hit, fatal bool) {
	w.Emit(hit)
	switch {
	case fatal && hit.Player:
		w.Emit(Death{hit.Target, hit.By})
	case fatal:
		w.Emit(Kill{hit.Target, hit.By, hit.At, hit.From})
		w.Despawn(hit.Target)
	}
}

// killOutOfBounds kills whatever has fallen out of the map. No damage filter sees that, since whoever it saved would
// fall for ever.
func (w *World) killOutOfBounds() {
	for e, h := range Healths.All(w) {
		p := Places.Get(w, e)
		if p != nil && p.At.Y < w.killHeight && h.Now > 0 && !w.isProtected(e) {
			hit := Hit{Target: e, Damage: clampAmount(h.Now), At: p.At, From: p.At, Player: Players.Get(w, e) != nil}
			h.Now = 0
			w.emitHit(hit, true)
		}
	}
}
