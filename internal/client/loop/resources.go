package loop

import "runtime"

// resources is the event that logs memory, goroutines and OpenGL objects after the first frame of each map.
type resources struct {
	Map        string         `json:"map"`
	HeapBytes  uint64         `json:"heap_bytes"`
	Goroutines int            `json:"goroutines"`
	OpenGL     map[string]int `json:"opengl"`
}

func (resources) EventName() string { return "resources" }

func (l *loop) reportResources() {
	c := l.client
	if c.Log == nil || c.Map == l.counted {
		return
	}
	l.counted = c.Map
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	c.Report(resources{c.Map.Name, memory.HeapAlloc, runtime.NumGoroutine(), l.Renderer.Objects()})
}
