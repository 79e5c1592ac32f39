package stock_test

import (
	"fmt"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/stock"
)

// A program of your own lists the built-in plugins and then its own, and hands the list to app.Main.
func ExamplePlugins() {
	list := stock.Plugins(plugins.Plugin{Name: "mine"})
	fmt.Println(list[len(list)-1].Name)
	// Output: mine
}
