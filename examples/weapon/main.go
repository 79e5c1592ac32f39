// Weapon is Flinch with one more gun, built from outside its module.
package main

import (
	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/plugins/headtrack"
	"github.com/flinch-game/flinch/stock"
)

func main() { app.Main(stock.Plugins(headtrack.Plugin(), railgun())...) }
