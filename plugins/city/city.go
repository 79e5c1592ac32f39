// Package city is the plugin that generates a city from a seed, out of tiles.
package city

import "github.com/flinch-game/flinch/plugins"

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	return plugins.Plugin{Name: "city", About: "cities generated from a seed, out of tiles"}
}
