// Package scenery draws a landscape.
package scenery

import (
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/terrain/internal/land"
)

// Scenery draws one landscape after another. The zero value is ready.
type Scenery struct{}

// Needs returns the facades that it uses.
func (s *Scenery) Needs() []plugins.Need { return nil }

// Present adds what every landscape shares to the scene.
func (s *Scenery) Present(*plugins.Client) error { return nil }

// Draw submits a landscape, which may be nil.
func (s *Scenery) Draw(*plugins.Frame, *land.Land) {}
