// Package show is what a player sees and hears of vehicles.
package show

import (
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/arms"
)

// Show draws the vehicles, and plays their sounds.
type Show struct {
	*arms.Arms
	Audio plugins.Audio
}

// Present adds the models and the sounds.
func (s *Show) Present(*plugins.Client) error { return nil }

// Draw submits a frame.
func (s *Show) Draw(*plugins.Frame) {}
