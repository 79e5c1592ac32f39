package bake

import (
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

// huts returns a map with a row of copies of a roofed floor and a post, every second one turned about.
func huts(t *testing.T, count int) *maps.Map {
	m := parsed(t, `box = [{at = [0, -0.1, 0], size = [12, 0.1, 12]}, {at = [3, 1, 0], size = [6, 0.2, 12]}, {at = [-5, 0, 5], size = [0.2, 2, 0.2], material = "red"}]`)
	m.Stamps = []maps.Stamp{{Brushes: m.Brushes}}
	m.Brushes = nil
	for i := range count {
		m.Stamps[0].Poses = append(m.Stamps[0].Poses, geom.At(12*float32(i), 0, 0).Turned(180*geom.Degree*float32(i%2), 0, 0))
	}
	return m
}

func TestEveryCopyOfAStampHasTheSameLightAndSmallBrushesShowOnlyNearby(t *testing.T) {
	one := Map(huts(t, 1))
	l := Map(huts(t, 100))
	if l.Ambient.Rect != one.Ambient.Rect {
		t.Errorf("a hundred copies take %v, and one %v", l.Ambient.Rect, one.Ambient.Rect)
	}
	l.Mesh = &model.Mesh{}
	for chunk := range l.Stamped.Chunks {
		l.Mesh.Add(chunk, geom.Pose{}, model.Paint{})
		l.Mesh.Lightmap = append(l.Mesh.Lightmap, chunk.Lightmap...)
	}
	sky := func(x float32) float32 { return brightness(lightOn(t, l, l.Ambient, geom.V(x, 0, 0), up)) }
	if open, covered := sky(-5), sky(3); open < 0.9 || covered > 0.6 || sky(12*99-3) != covered || sky(12*99+5) != open {
		t.Errorf("%g in the open and %g under the roof; in the last copy %g and %g", open, covered, sky(12*99+5), sky(12*99-3))
	}
	for _, batch := range l.Batches {
		shown := 0
		all := batch.Copies[99].To - batch.Copies[0].From
		for _, part := range batch.Runs(nil, geom.Vec3{}, 40*batch.Grain) {
			shown += part.To - part.From
		}
		if isPost := batch.Material == "red"; shown == 0 || isPost && shown > all/10 || batch.Grain > 100 && shown != all {
			t.Errorf("%d of %d indices of %s show", shown, all, batch.Material)
		}
	}
}

func TestAHutDoesNotDarkenTheLandscapeAroundIt(t *testing.T) {
	m := parsed(t, `box = [{at = [0, -1, 0], size = [10, 1, 10]}, {at = [0, 2, 0], size = [10, 1, 10]}]`)
	m.Entities[0].Laid = "a landscape"
	air := Map(m).LightGrid
	if _, sky := air.At(geom.V(0, 1, 0)); sky > 0.7 {
		t.Errorf("%g of the sky under the roof", sky)
	}
	for _, at := range []geom.Vec3{{X: 200, Y: 1}, {Y: 1, Z: -20}, {Y: 50}} {
		if _, sky := air.At(at); sky < 0.95 {
			t.Errorf("%g of the sky at %v", sky, at)
		}
	}
}
