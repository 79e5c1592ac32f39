package sim

import "github.com/flinch-game/flinch/internal/base/panicguard"

// Guard is a panic guard for a callback that one plugin passes to another, such as a gun's Shoot. If the callback
// panics, the plugin that supplied it is disabled, and not the one that called it. The zero value catches nothing.
type Guard struct{ panicGuard *panicguard.Guard }

// Guard returns the guard of the plugin whose Simulate is running. A facade calls it when it receives a callback,
// and stores the guard with the callback.
func (r *Rules) Guard() Guard { return Guard{r.panicGuard} }

// Run calls a function, unless the guard's plugin is disabled, and reports whether it ran to its end.
func (g Guard) Run(do func()) (finished bool) { return g.panicGuard.Run(do) }

func (r *Rules) guarded(do func(*World)) func(*World) {
	f := r.panicGuard
	return func(w *World) { f.Run(func() { do(w) }) }
}
