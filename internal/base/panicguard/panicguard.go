// Package panicguard keeps a plugin that panics from crashing the game. Each plugin's
// functions run through a guard, which recovers from the panic and lets none of them run again.
package panicguard

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// Registry holds the guards of one program. It is for one goroutine at a time.
type Registry struct {
	// OnPanic is called when a panic disables a guard.
	OnPanic func(*Guard, error)
	// Trace is optional. It is called on entry to a plugin's function, and returns the function to call on exit.
	Trace func(plugin string) (leave func())

	guards []*Guard
}

// Guard protects the game from one plugin. A nil Guard runs every function, and recovers from nothing.
type Guard struct {
	Name     string
	Disabled bool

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

// sourceOf returns a function's folder, since inlining renames a closure after its caller.
// A method value has no file, so for that it returns the package.
func sourceOf(function, file string) string {
	if strings.Contains(file, "/") {
		return path.Dir(file)
	}
	return packageOf(function)
}

func packageOf(function string) string {
	folder, name := path.Split(function)
	name, _, _ = strings.Cut(name, ".")
	return folder + name
}

// Run calls a function of the plugin, unless that is disabled, and reports whether it ran to its end.
func (g *Guard) Run(do func()) (finished bool) {
	if g == nil {
		do()
		return true
	}
	return !g.Disabled && g.registry.run(g, do)
}

// Run calls a function that may call any plugin. A panic in which no plugin has a part is not recovered.
func (r *Registry) Run(do func()) (finished bool) { return r.run(nil, do) }

func (r *Registry) run(running *Guard, do func()) (finished bool) {
	defer func() {
		if finished {
			return
		}
		culprit, where := r.blame(running)
		if culprit == nil {
			return
		}
		if cause := recover(); cause != nil && !culprit.Disabled { // With no cause, a test is ending its goroutine.
			culprit.Disabled = true
			r.OnPanic(culprit, fmt.Errorf("plugin %q panicked%s and is switched off: %v", culprit.Name, where, cause))
		}
	}()
	if r.Trace != nil && running != nil {
		leave := r.Trace(running.Name)
		defer leave()
	}
	do()
	return true
}

// blame finds the plugin whose code is nearest to a panic. That may not be the one
// that is running: a gun's Shoot runs within the weapons plugin.
func (r *Registry) blame(running *Guard) (culprit *Guard, where string) {
	boundary := runtime.FuncForPC(reflect.ValueOf((*Registry).run).Pointer()).Name() // Callers of the guarded call are not to blame.
	addresses := make([]uintptr, 128)
	frames := runtime.CallersFrames(addresses[:runtime.Callers(3, addresses)])
	for frame, more := frames.Next(); more && frame.Function != boundary; frame, more = frames.Next() {
		for _, g := range append([]*Guard{running}, r.guards...) {
			if g != nil && (slices.Contains(g.sources, path.Dir(frame.File)) || slices.Contains(g.sources, packageOf(frame.Function))) {
				return g, fmt.Sprintf(" at %s:%d", path.Base(frame.File), frame.Line)
			}
		}
	}
	return running, ""
}
