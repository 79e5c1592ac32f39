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

// A DamageFilter sees a hit before it lands, and may change its Damage. If it returns false, the hit is cancelled: no
// later filter sees it, and no [Hit] is emitted.
type DamageFilter func(*World, *Hit) (lands bool)

// AddDamageFilter adds a filter, which runs after all earlier ones.
func (r *Rules) AddDamageFilter(filter DamageFilter) {
	guard := r.panicGuard
	r.damageFilters = append(r.damageFilters, func(w *World, hit *Hit) bool {
		lands := true
		guard.Run(func() { lands = filter(w, hit) })
		return lands
	})
}

// filterDamage returns a hit as the filters leave it, and whether it lands.
func (w *World) filterDamage(hit Hit) (filtered Hit, lands bool) {
	filtered = hit
	for _, filter := range w.rules.damageFilters {
		if !filter(w, &filtered) {
			return hit, false
		}
	}
	if filtered.Damage != hit.Damage {
		hit.Damage = max(0, filtered.Damage)
	}
	return hit, Living(w, hit.Target)
}

// Hurt does a hit's damage, if its target is living and every [DamageFilter] lets it. It emits the hit, and then the
// [Kill] or [Death] that may follow.
//
// In [Coop], players cannot hurt each other or each other's vehicles. In any shared match, a player who has just
// entered takes no damage from others until they fire, or for a moment.
func (w *World) Hurt(hit Hit) {
	if !Living(w, hit.Target) || w.predicting || w.isFriendlyFire(hit) {
		return
	}
	defer w.swapContext(w.useMatchContext())
	hit.Player = Players.Get(w, hit.Target) != nil
	hit, lands := w.filterDamage(hit)
	if !lands {
		return
	}
	if w.isSpawnProtected(hit) || w.isProtected(hit.Target) {
		hit.Damage = 0
	}
	h := Healths.Get(w, hit.Target)
	h.Now = max(0, h.Now-hit.Damage)
	fatal := h.Now == 0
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
