package loop

import (
	"runtime"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/scene"
)

// resources is the event that logs memory, goroutines and OpenGL objects after the first frame of each map.
type resources struct {
	Map        string         `json:"map"`
	HeapBytes  uint64         `json:"heap_bytes"`
	Goroutines int            `json:"goroutines"`
	OpenGL     map[string]int `json:"opengl"`
}

func (resources) EventName() string { return "resources" }

// drawn is what a frame showed, as far as that decides the memory in use.
type drawn struct {
	level   *maps.Map
	quality scene.Quality
	loading bool
}

// releaseUnused gives memory back after the first frame of a match, and after a change of quality. On a new map, it logs
// what is left.
func (l *loop) releaseUnused() {
	c := l.client
	last := l.drawn
	l.drawn = drawn{c.Map, c.Scene.Quality, l.game.Loading()}
	newMap := l.drawn.level != last.level
	if newMap || l.drawn.quality != last.quality || l.drawn.loading && !last.loading {
		l.ReleaseMemory()
		l.ForgetLoad()
	}
	if !newMap || c.Log == nil {
		return
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	c.Report(resources{c.Map.Name, memory.HeapAlloc, runtime.NumGoroutine(), l.Renderer.Objects()})
}
