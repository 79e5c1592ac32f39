package cli

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/flinch-game/flinch/scene"
)

// progress prints a status line if standard error is a terminal, and returns the function that erases it.
func (p *program) progress(text string) (wipe func()) {
	if file, ok := p.stderr.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&fs.ModeCharDevice != 0 {
			fmt.Fprint(file, text)
			return func() { fmt.Fprint(file, "\r", strings.Repeat(" ", utf8.RuneCountInString(text)), "\r") }
		}
	}
	return func() {}
}

// loadingWindow is the display as a loading screen uses it.
type loadingWindow struct {
	*display
	interrupted <-chan struct{}
}

// Closing reports whether the window was closed or the program interrupted.
func (w loadingWindow) Closing() bool {
	select {
	case <-w.interrupted:
		return true
	default:
		return w.display.Closing()
	}
}

// Show draws a frame of the loading screen. A window that is closing goes at once, though the load may need a moment to stop.
func (w loadingWindow) Show(s *scene.Scene) {
	if w.Closing() {
		w.Hide()
		return
	}
	width, height := w.Size()
	_ = w.renderer.DrawCanvas(s, width, height) // A shader that fails here fails the next ordinary frame too.
	w.Swap()
}

// drawFirstFrame draws a frame that has a map to upload, and lets the loading screen go on between its steps.
func (l *loop) drawFirstFrame(width, height int) error {
	s := &l.client.Scene
	defer l.game.ReportChanges()
	overdrawn := false
	err := l.renderer.DrawInSteps(s, width, height, func(done float32) {
		if l.game.ShowUploading(done) {
			overdrawn = true
		}
	})
	if err != nil || !overdrawn {
		return err
	}
	s.Passes = s.Passes[:0] // Their targets have been filled.
	defer l.game.DiscardInput()
	return l.renderer.Draw(s, width, height)
}
