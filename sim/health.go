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

// Heal gives a living entity health, up to its maximum, and reports whether it needed any.
func (w *World) Heal(e Entity, amount float32) bool {
	h := Healths.Get(w, e)
	if !Living(w, e) || h.Now >= h.Max {
		return false
	}
	h.Now = min(h.Now+amount, h.Max)
	return true
}

// Hurt does a hit's damage, if its target is living. It emits the hit, and then the [Kill] or [Death] that may
// follow.
//
// In [Coop], players cannot hurt each other or each other's vehicles. In any shared match, a player who has just
// entered takes no damage from others until they fire, or for a moment.
func (w *World) Hurt(hit Hit) {
	if !Living(w, hit.Target) || w.predicting || w.isFriendlyFire(hit) {
		return
	}
	defer w.swapContext(w.useMatchContext())
	if w.isSpawnProtected(hit) {
		hit.Damage = 0
	}
	h := Healths.Get(w, hit.Target)
	h.Now = max(0, h.Now-hit.Damage)
	fatal := h.Now == 0
	hit.Player = Players.Get(w, hit.Target) != nil
	w.Emit(hit)
	switch {
	case fatal && hit.Player:
		w.Emit(Death{hit.Target, hit.By})
	case fatal:
		w.Emit(Kill{hit.Target, hit.By, hit.At, hit.From})
		w.Despawn(hit.Target)
	}
}

func (w *World) killOutOfBounds() {
	for e, h := range Healths.All(w) {
		if p := Places.Get(w, e); p != nil && p.At.Y < w.killHeight {
			w.Hurt(Hit{Target: e, Damage: h.Now, At: p.At, From: p.At})
		}
	}
}
