// Package stock lists the built-in plugins, so that a program of your own keeps up with them:
//
//	func main() { app.Main(stock.Plugins(headtrack.Plugin(), mine.Plugin())...) }
package stock

import (
	"slices"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/audio"
	"github.com/flinch-game/flinch/plugins/avatars"
	"github.com/flinch-game/flinch/plugins/boss"
	"github.com/flinch-game/flinch/plugins/city"
	"github.com/flinch-game/flinch/plugins/counter"
	"github.com/flinch-game/flinch/plugins/effects"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/glass"
	"github.com/flinch-game/flinch/plugins/grenades"
	"github.com/flinch-game/flinch/plugins/handsfree"
	"github.com/flinch-game/flinch/plugins/hill"
	"github.com/flinch-game/flinch/plugins/lesson"
	"github.com/flinch-game/flinch/plugins/movers"
	"github.com/flinch-game/flinch/plugins/objectives"
	"github.com/flinch-game/flinch/plugins/pickups"
	"github.com/flinch-game/flinch/plugins/props"
	"github.com/flinch-game/flinch/plugins/reflections"
	"github.com/flinch-game/flinch/plugins/rides"
	"github.com/flinch-game/flinch/plugins/scripts"
	"github.com/flinch-game/flinch/plugins/teams"
	"github.com/flinch-game/flinch/plugins/terrain"
	"github.com/flinch-game/flinch/plugins/vehicles"
	"github.com/flinch-game/flinch/plugins/waves"
	"github.com/flinch-game/flinch/plugins/weapons"
)

// Plugins returns the built-in plugins, and then some more. It leaves out headtrack, so that a program can choose
// its backend.
//
// A release may add a built-in plugin whose name one of yours already has. Yours keeps the name, and with it its
// settings, and the built-in one's begins with "stock_".
func Plugins(more ...plugins.Plugin) []plugins.Plugin {
	builtIn := []plugins.Plugin{
		reflections.Plugin(),
		audio.Plugin(),
		grenades.Plugin(),
		weapons.Plugin(),

		attacks.Plugin(),
		counter.Plugin(),
		enemies.Plugin(),
		glass.Plugin(),
		props.Plugin(),
		pickups.Plugin(),
		movers.Plugin(),

		lesson.Plugin(),
		waves.Plugin(),
		boss.Plugin(),
		rides.Plugin(),
		teams.Plugin(),
		hill.Plugin(),

		terrain.Plugin(),
		city.Plugin(),
		vehicles.Plugin(),

		handsfree.Plugin(),
		objectives.Plugin(),
		avatars.Plugin(),
		effects.Plugin(),
		scripts.Plugin(),
	}
	for i, p := range builtIn {
		if slices.ContainsFunc(more, func(other plugins.Plugin) bool { return other.Name == p.Name }) {
			builtIn[i].Name = "stock_" + p.Name
		}
	}
	return append(builtIn, more...)
}
