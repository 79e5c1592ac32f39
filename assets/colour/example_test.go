package colour_test

import (
	"fmt"

	"github.com/flinch-game/flinch/assets/colour"
)

func Example() {
	pink := colour.RGBA(0xff0000ff).Mix(colour.White, 0.5)
	fmt.Println(pink.Fade(0.2).Bytes())
	// Output: [255 128 128 51]
}
