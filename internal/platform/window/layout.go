//go:build cgo

package window

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/flinch-game/flinch/internal/client/input"
)

// layoutInterval is how often the keyboard layout is read, since GLFW has no event for a change of it.
const layoutInterval = 500 * time.Millisecond

func (w *Window) pollLayout() {
	if time.Since(w.layoutRead) < layoutInterval {
		return
	}
	w.layoutRead = time.Now()
	w.frame.Layout.Read(func(key input.Control) string { return glfw.GetKeyName(glfw.Key(key), 0) })
}
