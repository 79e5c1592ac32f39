package sim

import "github.com/flinch-game/flinch/internal/base/panicguard"

// Guard runs code that one plugin has handed to another, as the weapons plugin is handed a gun's Shoot. If that
// code panics, the plugin that gave it is switched off, and not the one that ran it. The zero value catches nothing.
type Guard struct{ panicGuard *panicguard.Guard }

// Guard returns the guard of the plugin whose Simulate is running. A facade calls it as it is handed a function,
// and keeps the two together.
func (r *Rules) Guard() Guard { return Guard{r.panicGuard} }

// Run calls a function, unless the guard's plugin is switched off, and reports whether it ran to its end.
func (g Guard) Run(do func()) (finished bool) { return g.panicGuard.Run(do) }

func (r *Rules) guarded(do func(*World)) func(*World) {
	f := r.panicGuard
	return func(w *World) { f.Run(func() { do(w) }) }
}
