// Flinch is a first-person shooter in which you dodge by moving your head.
package main

import (
	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/facetrack/opencv"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/headtrack"
	"github.com/flinch-game/flinch/stock"
)

func main() { app.Main(builtIn()...) }

func builtIn() []plugins.Plugin { return stock.Plugins(headtrack.PluginWith(opencv.Backend())) }
