package sim

import "github.com/flinch-game/flinch/internal/base/panicguard"

// Guard is a panic guard for a callback that one plugin passes to another, such as a gun's Shoot. If the callback
// panics, the plugin that supplied it is disabled, and not the one that called it. The zero value catches nothing.
type Guard struct{ panicGuard *panicguard.Guard }

// Guard returns the guard of the plugin whose Simulate is running. A facade calls it when it receives a callback,
// and stores the guard with the callback.
func (r *Rules) Guard() Guard { return Guard{r.panicGuard} }

// Run calls a function, unless the guard's plugin is disabled, and reports whether it ran to its end. Call it from
// within a function that the host has called.
func (g Guard) Run(do func()) (finished bool) { return g.panicGuard.Run(do) }

// RunConcurrently is Run for a goroutine of your own, such as one that reads a device. A panic disables the guard's plugin
// at once, and is reported in the next frame or tick.
func (g Guard) RunConcurrently(do func()) (finished bool) { return g.panicGuard.RunConcurrently(do) }

func (r *Rules) guarded(do func(*World)) func(*World) {
	f := r.panicGuard
	return func(w *World) { f.Run(func() { do(w) }) }
}

// guardedIfSet is guarded for an optional function. If that is nil, the result does nothing.
func (r *Rules) guardedIfSet(do func(*World)) func(*World) {
	if do == nil {
		return func(*World) {}
	}
	return r.guarded(do)
}

// guardedQuery wraps an optional function in a guard. If that is nil or its plugin is disabled, the result returns zero.
func guardedQuery[S, Answer any](g Guard, ask func(S, Entity) Answer) func(S, Entity) Answer {
	return func(s S, e Entity) (answer Answer) {
		if ask != nil {
			g.Run(func() { answer = ask(s, e) })
		}
		return answer
	}
}

// maxNesting is how deeply events and hits may cause one another.
const maxNesting = 4096

// enterNested counts a call that runs plugins' code, which may make the same call again. Go cannot recover from a stack
// overflow, so endless recursion becomes a panic first, which disables a plugin that takes part in it.
func (w *World) enterNested() {
	if w.nesting == maxNesting {
		panic("its events or hits cause one another without end")
	}
	w.nesting++
}

func (w *World) leaveNested() { w.nesting-- }
