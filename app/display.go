package app

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/flinch-game/flinch/internal/input"
	"github.com/flinch-game/flinch/internal/render"
	"github.com/flinch-game/flinch/internal/settings"
	"github.com/flinch-game/flinch/internal/textfile"
	"github.com/flinch-game/flinch/internal/window"
	"github.com/flinch-game/flinch/scene"
)

// display is a window, and the renderer that draws in it.
type display struct {
	*window.Window
	renderer *render.Renderer
}

func openDisplay(look picture, hidden bool) (*display, error) {
	w, err := window.Open(window.Options{Title: "Flinch", Width: look.width, Height: look.height, Hidden: hidden})
	if err != nil {
		return nil, err
	}
	renderer, err := render.New()
	if err != nil {
		w.Close()
		return nil, err
	}
	return &display{w, renderer}, nil
}

func openHiddenDisplay() (*display, error) { return openDisplay(picture{width: 64, height: 64}, true) }

// tune sets how finely a scene is drawn.
func (d *display) tune(_ *scene.Scene, quality string, _ float32) error {
	return d.renderer.SetQuality(quality)
}

func (*display) calls() int { return 0 }
func (*display) finish()    {}

func padMappingsFile() string { return filepath.Join(settings.Folder(), "gamecontrollerdb.txt") }

// addPadMappings takes the good lines of the player's gamecontrollerdb.txt, if there is one.
func (d *display) addPadMappings() error {
	const maxMegabytes = 16
	text, err := textfile.Read(padMappingsFile(), maxMegabytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	mappings, problems := input.CleanMappings(text)
	d.AddMappings(mappings)
	if len(problems) > 0 {
		return fmt.Errorf("%s: %w (lines skipped: %d)", padMappingsFile(), problems[0], len(problems))
	}
	return nil
}
