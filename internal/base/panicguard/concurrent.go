package panicguard

// pendingPanic is a panic on another goroutine that the host has yet to hear of.
type pendingPanic struct {
	guard *Guard
	err   error
}

// RunConcurrently is Run for any goroutine. A panic disables this guard at once, and is reported on the host's goroutine.
func (g *Guard) RunConcurrently(do func()) (finished bool) { return !g.Disabled() && g.Recover(do) }

// Recover is RunConcurrently for a function that has to run even if the plugin is disabled.
func (g *Guard) Recover(do func()) (finished bool) {
	if g == nil {
		do()
		return true
	}
	defer func() {
		if cause := recover(); cause != nil {
			g.registry.queue(g, g.errorFor(cause, g.locate()))
		}
	}()
	do()
	return true
}

// queue disables a guard, and keeps its panic for ReportPending unless it was disabled already.
func (r *Registry) queue(g *Guard, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.hasPending.Store(true) // Whoever sees the guard disabled then also waits for its panic.
	if g.Disable() {
		r.pending = append(r.pending, pendingPanic{g, err})
	}
}

// ReportPending passes the panics of other goroutines to OnPanic.
func (r *Registry) ReportPending() {
	if !r.hasPending.Load() {
		return
	}
	r.mutex.Lock()
	pending := r.pending
	r.pending = nil
	r.hasPending.Store(false)
	r.mutex.Unlock()
	for _, p := range pending {
		r.OnPanic(p.guard, p.err)
	}
}
