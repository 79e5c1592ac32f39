// Package terrain is the plugin for open country: ground from a heightmap or a seed, with grass, trees and rocks.
package terrain

import (
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/terrain/internal/land"
	"github.com/flinch-game/flinch/plugins/terrain/internal/scenery"
)

type estate struct {
	scenery scenery.Scenery
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	e := &estate{}
	return plugins.Plugin{
		Name: "terrain", About: "ground from a heightmap or a seed, with grass, trees and rocks",
		Uses:    e.scenery.Needs(),
		Present: e.scenery.Present,
		Draw:    func(f *plugins.Frame) { e.scenery.Draw(f, e.landOf(f)) },
	}
}

func (e *estate) landOf(*plugins.Frame) *land.Land { return nil }
