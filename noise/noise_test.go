package noise_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/noise"
)

// This makes hills that are up to 30 m high and about 100 m apart.
func Example() {
	const seed = 7
	for x := float32(0); x <= 120; x += 40 {
		fmt.Printf("%.0f m\n", 30*noise.Perlin(seed, x/100, 0.5))
	}
	// Output:
	// 11 m
	// 11 m
	// 13 m
	// 15 m
}

// A lattice that wraps makes noise that tiles.
func ExampleValue() {
	lattice := func(column, row int) float32 { return noise.Hash(1, column&7, row&7) }
	fmt.Println(noise.Value(0.25, 3.5, lattice) == noise.Value(8.25, -4.5, lattice))
	// Output: true
}

func TestValueNoisePassesThroughItsLattice(t *testing.T) {
	lattice := func(column, row int) float32 { return noise.Hash(3, column, row) }
	for i := -5; i <= 5; i++ {
		if got, want := noise.Value(float32(i), float32(2*i), lattice), lattice(i, 2*i); got != want {
			t.Errorf("at (%d, %d) the noise is %v, and the lattice %v", i, 2*i, got, want)
		}
	}
}

func TestNoiseIsContinuousAndStaysNearItsRange(t *testing.T) {
	for name, at := range map[string]func(seed uint32, x, y float32) float32{"Perlin": noise.Perlin, "Ridged": noise.Ridged} {
		const step = 0.001
		for x := float32(-4); x < 4; x += step {
			here, next := at(1, x, 0.7*x), at(1, x+step, 0.7*(x+step))
			if here < -0.1 || here > 1.1 || geom.Abs(next-here) > 0.03 {
				t.Fatalf("%s goes from %v to %v at %v", name, here, next, x)
			}
		}
	}
}
