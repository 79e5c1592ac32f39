package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/gfx/render"
	"github.com/flinch-game/flinch/internal/platform/window"
	"github.com/flinch-game/flinch/scene"
)

// display is a window, and the renderer that draws in it.
type display struct {
	*window.Window
	renderer *render.Renderer
}

func openDisplay(video videoOptions, hidden bool, printError func(error)) (*display, error) {
	w, err := window.Open(window.Options{Title: "Flinch", Width: video.width, Height: video.height, Hidden: hidden})
	if err != nil {
		return nil, err
	}
	renderer, err := render.New(printError)
	if err != nil {
		w.Close()
		return nil, err
	}
	return &display{w, renderer}, nil
}

func openHiddenDisplay(printError func(error)) (*display, error) {
	return openDisplay(videoOptions{width: 64, height: 64}, true, printError)
}

// setQuality sets a scene's quality level and the render scale.
func (d *display) setQuality(s *scene.Scene, quality string, scale float32) {
	s.Quality = d.renderer.Suits()
	d.renderer.Scale = scale
	if i := slices.Index(settings.Qualities, quality); i > 0 {
		s.Quality = scene.Quality(i - 1)
	}
	s.Quality = min(s.Quality, d.renderer.MaxQuality())
}

func padMappingsFile() string { return filepath.Join(settings.Folder(), "gamecontrollerdb.txt") }

// addPadMappings takes the good lines of the player's gamecontrollerdb.txt, if there is one.
func (d *display) addPadMappings() error {
	mappings, err := input.LoadMappings(padMappingsFile())
	d.AddMappings(mappings)
	return err
}

// savePadMapping puts a mapping to use, even if it then cannot be saved.
func (d *display) savePadMapping(mapping string) error {
	mappings, problems := input.CleanMappings([]byte(mapping))
	if len(problems) > 0 {
		return fmt.Errorf("this device cannot be mapped: %w", errors.Unwrap(problems[0]))
	}
	d.AddMappings(mappings)
	if err := input.SaveMapping(padMappingsFile(), mapping); err != nil {
		return fmt.Errorf("the gamepad works until you quit, but its mapping was not saved: %w", err)
	}
	return nil
}
