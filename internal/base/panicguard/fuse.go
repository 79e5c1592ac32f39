// Package panicguard keeps a plugin that panics from taking the game with it. Each plugin's
// functions run through a fuse, which blows, and lets none of them run again.
package panicguard

import (
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
)

// Board is the fuses of one program, for use on one goroutine.
type Board struct {
	// Blow is told of each fuse as it blows.
	Blow func(*Fuse, error)
	// Trace is optional. It is told as a plugin's function is entered, and returns what to call as it is left.
	Trace func(plugin string) (leave func())

	fuses []*Fuse
}

// Fuse is one plugin's. A nil one lets everything through, panics too.
type Fuse struct {
	Name  string
	Blown bool

	board *Board
	homes []string // of its code
}

// Add returns a new fuse, for the code in the packages of some functions, given by their addresses.
func (b *Board) Add(name string, functions ...uintptr) *Fuse {
	f := &Fuse{Name: name, board: b}
	for _, address := range functions {
		if function := runtime.FuncForPC(address); function != nil {
			file, _ := function.FileLine(address)
			f.homes = append(f.homes, homeOf(function.Name(), file))
		}
	}
	b.fuses = append(b.fuses, f)
	return f
}

// Remove forgets a fuse, so that it gets no blame.
func (b *Board) Remove(f *Fuse) {
	b.fuses = slices.DeleteFunc(b.fuses, func(other *Fuse) bool { return other == f })
}

// homeOf goes by the folder, as inlining renames a closure after its caller. A method value has none.
func homeOf(function, file string) string {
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

// Run calls a function of the fuse's plugin, unless the fuse has blown, and reports whether it ran to its end.
func (f *Fuse) Run(do func()) (finished bool) {
	if f == nil {
		do()
		return true
	}
	return !f.Blown && f.board.run(f, do)
}

// Run calls a function that may call any plugin. A panic in which none has a part goes on.
func (b *Board) Run(do func()) (finished bool) { return b.run(nil, do) }

func (b *Board) run(running *Fuse, do func()) (finished bool) {
	defer func() {
		if finished {
			return
		}
		culprit, where := b.blame(running)
		if culprit == nil {
			return
		}
		if cause := recover(); cause != nil && !culprit.Blown { // with no cause, a test is ending its goroutine
			culprit.Blown = true
			b.Blow(culprit, fmt.Errorf("plugin %q panicked%s and is switched off: %v", culprit.Name, where, cause))
		}
	}()
	if b.Trace != nil && running != nil {
		leave := b.Trace(running.Name)
		defer leave()
	}
	do()
	return true
}

// blame finds the plugin whose code is nearest to a panic. That may not be the one
// that is running: a gun's Shoot runs within the weapons plugin.
func (b *Board) blame(running *Fuse) (culprit *Fuse, where string) {
	addresses := make([]uintptr, 128)
	frames := runtime.CallersFrames(addresses[:runtime.Callers(3, addresses)])
	for frame, more := frames.Next(); more && !strings.HasSuffix(frame.Function, "fuse.(*Board).run"); frame, more = frames.Next() {
		for _, f := range append([]*Fuse{running}, b.fuses...) {
			if f != nil && (slices.Contains(f.homes, path.Dir(frame.File)) || slices.Contains(f.homes, packageOf(frame.Function))) {
				return f, fmt.Sprintf(" at %s:%d", path.Base(frame.File), frame.Line)
			}
		}
	}
	return running, ""
}
