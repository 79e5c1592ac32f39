package geom_test

import (
	"fmt"

	"github.com/flinch-game/flinch/geom"
)

// A box one metre wide slides along the X axis until it meets a wall.
func Example() {
	wall := geom.Box{Min: geom.V(4, 0, -5), Max: geom.V(5, 3, 5)}
	sweep := geom.Sweep{From: geom.V(0, 1, 0), To: geom.V(10, 1, 0), Half: geom.V(0.5, 0.5, 0.5)}
	if hit, ok := wall.Sweep(sweep); ok {
		fmt.Printf("stopped at x = %.1f by a face that looks along %v\n", sweep.At(hit.Fraction).X, hit.Normal)
	}
	// Output: stopped at x = 3.5 by a face that looks along {-1 0 0}
}
