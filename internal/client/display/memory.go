package display

import (
	"os"
	"runtime/debug"
)

// gcPercent is how far the heap may grow between collections. Go's default of 100 would double a large map's memory while
// it loads. Frames hardly allocate, so collections in play stay rare.
const gcPercent = 25

func limitHeapGrowth() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
}

// ReleaseMemory returns to the system what Go's heap and the graphics driver no longer use. It takes too long for an
// ordinary frame. Call it after a match's first one, in which the plugins and the renderer drop what the last needed.
func (d *Display) ReleaseMemory() {
	debug.FreeOSMemory()
	d.Renderer.Trim()
}
