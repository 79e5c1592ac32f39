// Package display pairs a window with the renderer that draws in it.
package display

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/internal/client/resolution"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/gfx/render"
	"github.com/flinch-game/flinch/internal/platform/window"
	"github.com/flinch-game/flinch/scene"
)

// Display is a window, and the renderer that draws in it.
type Display struct {
	*window.Window
	Renderer *render.Renderer

	fullScale  float32 // the render scale without dynamic resolution
	resolution resolution.Controller
}

// Open opens a window of a size in pixels. Faults in shaders go to printError.
func Open(width, height int, printError func(error)) (*Display, error) {
	limitHeapGrowth()
	return open(window.Options{Title: "Flinch", Width: width, Height: height}, printError)
}

// OpenHidden opens a window that is never shown, for drawing pictures off screen.
func OpenHidden(printError func(error)) (*Display, error) {
	return open(window.Options{Title: "Flinch", Width: 64, Height: 64, Hidden: true}, printError)
}

func open(options window.Options, printError func(error)) (*Display, error) {
	w, err := window.Open(options)
	if err != nil {
		return nil, err
	}
	renderer, err := render.New(printError)
	if err != nil {
		w.Close()
		return nil, err
	}
	return &Display{Window: w, Renderer: renderer, fullScale: 1}, nil
}

// SetQuality sets a scene's quality level and the render scale.
func (d *Display) SetQuality(s *scene.Scene, quality string, scale float32) {
	s.Quality = d.Renderer.Suits()
	d.fullScale = scale
	d.applyScale()
	if i := slices.Index(settings.Qualities, quality); i > 0 {
		s.Quality = scene.Quality(i - 1)
	}
	s.Quality = min(s.Quality, d.Renderer.MaxQuality())
}

// PadMappingsFile returns the path of the player's own gamepad mappings.
func PadMappingsFile() string { return filepath.Join(settings.Folder(), "gamecontrollerdb.txt") }

// AddPadMappings takes the good lines of the player's gamecontrollerdb.txt, if there is one.
func (d *Display) AddPadMappings() error {
	mappings, err := input.LoadMappings(PadMappingsFile())
	d.AddMappings(mappings)
	return err
}

// SavePadMapping puts a mapping to use, even if it then cannot be saved.
func (d *Display) SavePadMapping(mapping string) error {
	mappings, problems := input.CleanMappings([]byte(mapping))
	if len(problems) > 0 {
		return fmt.Errorf("this device cannot be mapped: %w", errors.Unwrap(problems[0]))
	}
	d.AddMappings(mappings)
	if err := input.SaveMapping(PadMappingsFile(), mapping); err != nil {
		return fmt.Errorf("the gamepad works until you quit, but its mapping was not saved: %w", err)
	}
	return nil
}
