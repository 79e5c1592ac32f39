package panicguard

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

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

func (g *Guard) owns(frame runtime.Frame) bool {
	return g != nil && (slices.Contains(g.sources, path.Dir(frame.File)) || slices.Contains(g.sources, packageOf(frame.Function)))
}

// guardedFrames returns the stack up to the innermost guarded call, nearest first. Its callers are not to blame.
func guardedFrames() (stack []runtime.Frame) {
	boundary := runtime.FuncForPC(reflect.ValueOf((*Registry).run).Pointer()).Name()
	addresses := make([]uintptr, 128)
	frames := runtime.CallersFrames(addresses[:runtime.Callers(2, addresses)])
	for frame, more := frames.Next(); more && frame.Function != boundary; frame, more = frames.Next() {
		stack = append(stack, frame)
	}
	return stack
}

// blame finds the plugin whose code is nearest to a panic. That may not be the one
// that is running: a gun's Shoot runs within the weapons plugin.
func (r *Registry) blame(running *Guard) (culprit *Guard, where string) {
	stack := guardedFrames()
	for i, frame := range stack {
		if running.owns(frame) {
			return running, placeOf(frame)
		}
		if running != nil && i == len(stack)-1 {
			break // This is the closure that a facade gave to Run. It only passes the call on.
		}
		if owner := slices.IndexFunc(r.guards, func(g *Guard) bool { return g.owns(frame) }); owner >= 0 {
			return r.guards[owner], placeOf(frame)
		}
	}
	return running, ""
}

// Caller returns the guard of the plugin whose code is nearest on the stack, or else the likely one, which may be nil. It is slow.
func (r *Registry) Caller(likely *Guard) *Guard {
	caller, _ := r.blame(likely)
	return caller
}

// locate returns the place of the plugin's code that is nearest to a panic, or "" if none is on the stack.
func (g *Guard) locate() string {
	stack := guardedFrames()
	if i := slices.IndexFunc(stack, g.owns); i >= 0 {
		return placeOf(stack[i])
	}
	return ""
}

func placeOf(frame runtime.Frame) string {
	return fmt.Sprintf(" at %s:%d", path.Base(frame.File), frame.Line)
}
