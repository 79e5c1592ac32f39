// Weapon is Flinch with one more gun, built from outside its module. Press 2 for the railgun.
package main

import (
	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/plugins/audio"
	"github.com/flinch-game/flinch/plugins/effects"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/glass"
	"github.com/flinch-game/flinch/plugins/headtrack"
	"github.com/flinch-game/flinch/plugins/pickups"
	"github.com/flinch-game/flinch/plugins/props"
	"github.com/flinch-game/flinch/plugins/reflections"
	"github.com/flinch-game/flinch/plugins/weapons"
)

func main() {
	app.Main(reflections.Plugin(), audio.Plugin(), weapons.Plugin(), enemies.Plugin(), glass.Plugin(), props.Plugin(), pickups.Plugin(), effects.Plugin(), headtrack.Plugin(), railgun())
}
