//go:build linux && cgo

package e2e

import (
	"fmt"
	"testing"
)

// The ground is as rough as can be, with three or four levels of detail in view. It has no water or snow, so only the sky is pale blue.
func TestNoSkyShowsThroughTheSeamsOfTerrain(t *testing.T) {
	m := newMachine(t)
	m.write("crags.toml", `hour = 12
entity = [
  {class = "terrain", at = [0, 0, 0], seed = 3, size = 500, width = 250, height = 6, roughness = 1, trees = 0, rocks = 0},
  {class = "player", at = [0, 0, 0]},
]`)
	for i := range 3 {
		img := m.shoot(m.path("crags.toml"), "--quality", "low", "--without", "reflections", "--at", fmt.Sprintf("%d,9,40,%d,-24", 30*i-20, 50*i))
		isSky := func(x, y int) bool {
			r, _, b := rgb(img, x, y)
			return b > 200 && b > r+10
		}
		if !isSky(100, 1) {
			t.Fatal("the sky is not known for what it is")
		}
		for y := 32; y < 200; y++ { // from 5° below the horizon
			for x := range 200 {
				if isSky(x, y) {
					t.Fatalf("view %d shows sky at %d, %d", i, x, y)
				}
			}
		}
	}
}
