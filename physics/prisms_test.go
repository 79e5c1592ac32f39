package physics

import (
	"reflect"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestPrismsMadeTogetherAreAsThoseMadeAloneAndHardlyAllocate(t *testing.T) {
	outlines := make([][]geom.Vec3, 400)
	for i := range outlines {
		corners := 3 + i%7
		for j := range corners {
			angle := 360 * geom.Degree * float32(j) / float32(corners)
			outlines[i] = append(outlines[i], geom.V(geom.Cos(angle), geom.Sin(angle), 0).Scale(0.05+0.001*float32(i)))
		}
	}
	shapes := make([]*Shape, len(outlines))
	allocations := testing.AllocsPerRun(1, func() {
		var prisms Prisms
		for i, outline := range outlines {
			shapes[i] = must(prisms.New(outline, 0.01))
		}
	})
	if allocations > 30 {
		t.Errorf("%d prisms took %g allocations", len(shapes), allocations)
	}
	for i, outline := range outlines {
		if alone := must(NewPrism(outline, 0.01)); !reflect.DeepEqual(shapes[i], alone) {
			t.Fatalf("prism %d is %+v, and not %+v", i, shapes[i], alone)
		}
	}
}
