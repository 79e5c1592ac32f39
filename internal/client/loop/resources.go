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

// releaseLastMap gives back the last map's memory after the first frame of another, and logs what is left.
func (l *loop) releaseLastMap() {
	c := l.client
	if c.Map == l.drawnMap {
		return
	}
	l.drawnMap = c.Map
	l.ReleaseMemory()
	if c.Log == nil {
		return
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	c.Report(resources{c.Map.Name, memory.HeapAlloc, runtime.NumGoroutine(), l.Renderer.Objects()})
}
