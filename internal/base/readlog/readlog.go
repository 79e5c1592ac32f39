// Package readlog records which files on disk the asset loaders open, so that a command can refuse to write over
// one of its own inputs, such as a model's texture.
package readlog

import (
	"maps"
	"slices"
	"sync"
)

// Log holds the paths of the files that the process has opened since [Start].
type Log struct{ paths map[string]bool }

var (
	mutex  sync.Mutex // guards active, and the paths of each log
	active = map[*Log]bool{}
)

// Start begins a log, which runs until it is stopped.
func Start() *Log {
	mutex.Lock()
	defer mutex.Unlock()
	l := &Log{paths: map[string]bool{}}
	active[l] = true
	return l
}

// Stop ends the log.
func (l *Log) Stop() {
	mutex.Lock()
	defer mutex.Unlock()
	delete(active, l)
}

// Paths returns the files that have been opened so far, in no particular order.
func (l *Log) Paths() []string {
	mutex.Lock()
	defer mutex.Unlock()
	return slices.Collect(maps.Keys(l.paths))
}

// Note adds a file to every log that is running.
func Note(path string) {
	mutex.Lock()
	defer mutex.Unlock()
	for l := range active {
		l.paths[path] = true
	}
}
