package assets_test

import (
	"fmt"

	"github.com/flinch-game/flinch/assets"
)

func Example() {
	chrome, ok := assets.Materials()["chrome"]
	fmt.Println(ok, chrome.Metal, chrome.Texture == nil)
	// Output: true 1 true
}
