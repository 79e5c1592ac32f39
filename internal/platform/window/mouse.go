//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/flinch-game/flinch/internal/client/input"
)

// mouse separates the player's motion from the pointer warps that the system makes. A warp taken for motion would spin the
// view, or move a menu's selection to whatever lies under the pointer.
type mouse struct {
	captured bool
	x, y     float64 // the last position reported, in screen units
	entered  bool    // the next position is where the pointer came into the window
	freed    bool    // this frame's positions are left over from the capture
	wheel    float64 // a touchpad scrolls by fractions of a step
}

func (w *Window) listenToMouse() {
	w.handle.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.onButton(input.MouseLeft+input.Control(button), action)
	})
	w.handle.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) { w.mouse.entered = entered })
	w.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.onMotion(x, y) })
	w.handle.SetScrollCallback(func(_ *glfw.Window, _, steps float64) { w.onScroll(steps) })
}

// CaptureMouse hides the pointer and reports raw motion, or frees it again.
func (w *Window) CaptureMouse(on bool) {
	if on == w.mouse.captured {
		return
	}
	w.mouse.captured, w.mouse.freed = on, !on
	mode := glfw.CursorNormal
	if on {
		mode = glfw.CursorDisabled
		if glfw.RawMouseMotionSupported() {
			w.handle.SetInputMode(glfw.RawMouseMotion, glfw.True)
		}
	}
	w.handle.SetInputMode(glfw.CursorMode, mode)
	w.mouse.x, w.mouse.y = w.handle.GetCursorPos()
}

func (w *Window) onMotion(x, y float64) {
	m := &w.mouse
	switch {
	case m.entered, m.freed:
		m.entered = false
	case m.captured:
		w.frame.MouseX += float32(x - m.x)
		w.frame.MouseY += float32(y - m.y)
	case x != m.x || y != m.y:
		w.frame.PointerMoved = true
	}
	m.x, m.y = x, y
	if !m.captured {
		w.updatePointer()
	}
}

// endMouseFrame runs after a frame's events. If the mouse was just released, it reads the pointer's true position.
func (w *Window) endMouseFrame() {
	if w.mouse.freed {
		w.mouse.x, w.mouse.y = w.handle.GetCursorPos()
		w.updatePointer()
	}
	w.mouse.entered, w.mouse.freed = false, false
}

// updatePointer converts screen units to framebuffer pixels, of which a Retina display has more.
func (w *Window) updatePointer() {
	scale := 1.0
	if w.unitsWide > 0 {
		scale = float64(w.width) / float64(w.unitsWide)
	}
	w.frame.PointerX, w.frame.PointerY = float32(w.mouse.x*scale), float32(w.mouse.y*scale)
}

func (w *Window) onScroll(steps float64) {
	wheel := &w.mouse.wheel
	for *wheel += steps; *wheel >= 1; *wheel-- {
		w.tap(input.WheelUp)
	}
	for ; *wheel <= -1; *wheel++ {
		w.tap(input.WheelDown)
	}
}

func (w *Window) tap(control input.Control) {
	w.onButton(control, glfw.Press)
	w.onButton(control, glfw.Release)
}
