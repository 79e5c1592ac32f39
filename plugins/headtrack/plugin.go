package headtrack

import "github.com/flinch-game/flinch/plugins"

// Plugin returns the plugin.
func Plugin() plugins.Plugin { return new(tracking).plugin() }
