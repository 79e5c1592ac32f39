// Examples is Flinch with the example plugins, each of which is one short file in a folder here.
// Leave any out with --without. The weapon is a module of its own, and runs from its folder.
package main

import (
	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/examples/boss"
	"github.com/flinch-game/flinch/examples/command"
	"github.com/flinch-game/flinch/examples/enemy"
	"github.com/flinch-game/flinch/examples/facade"
	"github.com/flinch-game/flinch/examples/gesture"
	"github.com/flinch-game/flinch/examples/haste"
	"github.com/flinch-game/flinch/examples/marker"
	"github.com/flinch-game/flinch/examples/material"
	"github.com/flinch-game/flinch/examples/mud"
	"github.com/flinch-game/flinch/examples/nightvision"
	"github.com/flinch-game/flinch/examples/shield"
	"github.com/flinch-game/flinch/examples/state"
	"github.com/flinch-game/flinch/examples/survivor"
	"github.com/flinch-game/flinch/examples/widget"
	"github.com/flinch-game/flinch/plugins/headtrack"
	"github.com/flinch-game/flinch/stock"
)

func main() {
	app.Main(stock.Plugins(
		headtrack.Plugin(), enemy.Plugin(), gesture.Plugin(), marker.Plugin(), material.Plugin(),
		nightvision.Plugin(), survivor.Plugin(), state.Plugin(), widget.Plugin(), facade.Bank(), facade.Bounty(),
		haste.Plugin(), mud.Plugin(), shield.Plugin(), boss.Plugin(), command.Plugin(),
	)...)
}
