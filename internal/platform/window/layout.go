//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/flinch-game/flinch/internal/client/input"
)

// layoutInterval is every how many polls the keyboard layout is read, since GLFW has no event for a change of it.
// Reading allocates for each key, so it goes by frames and not by time.
const layoutInterval = 60

func (w *Window) pollLayout() {
	if w.layoutDueIn > 0 {
		w.layoutDueIn--
		return
	}
	w.layoutDueIn = layoutInterval
	w.frame.Layout.Read(func(key input.Control) string { return glfw.GetKeyName(glfw.Key(key), 0) })
}
