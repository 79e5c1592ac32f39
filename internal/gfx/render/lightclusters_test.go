package render

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

func TestAPointsClusterHoldsEveryLightThatReachesItAndFewOthers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	within := func(metres float32) geom.Vec3 {
		return geom.V(2*rng.Float32()-1, 0, 2*rng.Float32()-1).Scale(metres)
	}
	var c lightClusters
	for round := range 60 {
		middle := within(3000)
		lights := make([]scene.Light, round%17)
		for i := range lights {
			lights[i] = scene.Light{At: middle.Add(within(40)), Range: 8 * rng.Float32()}
		}
		c.assign(lights)
		for range 500 {
			p := middle.Add(within(60))
			x, z := c.cellOf(p)
			mask, near := c.masks[z*clustersASide+x], 0
			for i, l := range lights {
				if l.At.Dist(p) < l.Range && mask>>i&1 == 0 {
					t.Fatalf("%+v reaches %v, and is not in its cluster", l, p)
				}
				if l.At.Dist(p) < l.Range+3 {
					near++
				}
			}
			if bits.OnesCount32(mask) > near {
				t.Fatalf("the cluster of %v holds lights %b, of which %d are near", p, mask, near)
			}
		}
	}
}
