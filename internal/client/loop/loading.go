package loop

import (
	"slices"

	"github.com/flinch-game/flinch/internal/client/display"
	"github.com/flinch-game/flinch/scene"
)

// loadingWindow is the display as a loading screen uses it.
type loadingWindow struct {
	*display.Display
	interrupted <-chan struct{}
}

// Closing reports whether the window was closed or the program interrupted.
func (w loadingWindow) Closing() bool {
	select {
	case <-w.interrupted:
		return true
	default:
		return w.Display.Closing()
	}
}

// Show draws a frame of the loading screen. A window that is closing goes at once, though the load may need a moment to stop.
func (w loadingWindow) Show(s *scene.Scene) {
	if w.Closing() {
		w.Hide()
		return
	}
	width, height := w.Size()
	_ = w.Renderer.DrawCanvas(s, width, height) // A shader that fails here fails the next ordinary frame too.
	w.Swap()
}

// drawFirstFrame draws a frame that has a map to upload, and lets the loading screen go on between its steps.
func (l *loop) drawFirstFrame(width, height int) error {
	s := &l.client.Scene
	defer l.game.ReportChanges()
	overdrawn := false
	err := l.Renderer.DrawInSteps(s, width, height, func(done float32) {
		if l.game.ShowUploading(done) {
			overdrawn = true
		}
	})
	if err != nil || !overdrawn {
		return err
	}
	s.Passes = slices.DeleteFunc(s.Passes, func(p scene.Pass) bool { return p.Into != 0 }) // Their targets have been filled.
	err = l.Renderer.Draw(s, width, height)
	l.game.DiscardInput()
	l.captureMouse() // The loading screen freed it, and a click before the next frame would go to another window.
	return err
}
