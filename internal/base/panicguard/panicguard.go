// Package panicguard keeps a plugin that panics from crashing the game. Each plugin's
// functions run through a guard, which recovers from the panic and lets none of them run again.
package panicguard

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Registry holds the guards of one program. It is for one goroutine at a time, the host's. Others may use only the methods
// of [Guard] that say so.
type Registry struct {
	// OnPanic is called on the host's goroutine when a panic has disabled a guard.
	OnPanic func(*Guard, error)
	// Trace is optional. It is called on entry to a plugin's function, and returns the function to call on exit.
	Trace func(plugin string) (leave func())

	guards []*Guard

	mutex      sync.Mutex
	pending    []pendingPanic // from other goroutines, for OnPanic
	hasPending atomic.Bool
}

// Guard protects the game from one plugin. A nil Guard runs every function, and recovers from nothing.
type Guard struct {
	Name string

	disabled atomic.Bool
	registry *Registry
	sources  []string // the folders or packages of the plugin's code
}

// Add returns a new guard. The addresses of some of the plugin's functions tell it which packages are the plugin's.
func (r *Registry) Add(name string, functions ...uintptr) *Guard {
	g := &Guard{Name: name, registry: r}
	for _, address := range functions {
		if function := runtime.FuncForPC(address); function != nil {
			file, _ := function.FileLine(address)
			g.sources = append(g.sources, sourceOf(function.Name(), file))
		}
	}
	r.guards = append(r.guards, g)
	return g
}

// Remove unregisters a guard, so that no panic is attributed to it.
func (r *Registry) Remove(g *Guard) {
	r.guards = slices.DeleteFunc(r.guards, func(other *Guard) bool { return other == g })
}

// Disabled reports whether the plugin is switched off. Any goroutine may call it.
func (g *Guard) Disabled() bool { return g != nil && g.disabled.Load() }

// Disable switches the plugin off, and reports whether it was on. Any goroutine may call it.
func (g *Guard) Disable() (wasEnabled bool) { return g.disabled.CompareAndSwap(false, true) }

// Enable switches the plugin on again.
func (g *Guard) Enable() { g.disabled.Store(false) }

// Run calls a function of the plugin, unless that is disabled, and reports whether it ran to its end.
func (g *Guard) Run(do func()) (finished bool) {
	if g == nil {
		do()
		return true
	}
	return !g.Disabled() && g.registry.run(g, do)
}

// Run calls a function that may call any plugin. A panic in which no plugin has a part is not recovered. Panics on
// other goroutines are reported before and after it.
func (r *Registry) Run(do func()) (finished bool) {
	r.ReportPending()
	finished = r.run(nil, do)
	r.ReportPending()
	return finished
}

func (r *Registry) run(running *Guard, do func()) (finished bool) {
	defer func() {
		if finished {
			return
		}
		culprit, where := r.blame(running)
		if culprit == nil {
			return
		}
		cause := recover() // With no cause, a test is ending its goroutine.
		if cause != nil && culprit.Disable() {
			r.OnPanic(culprit, culprit.errorFor(cause, where))
		}
	}()
	if r.Trace != nil && running != nil {
		leave := r.Trace(running.Name)
		defer leave()
	}
	do()
	return true
}

func (g *Guard) errorFor(cause any, where string) error {
	return fmt.Errorf("plugin %q panicked%s and is switched off: %v", g.Name, where, cause)
}
