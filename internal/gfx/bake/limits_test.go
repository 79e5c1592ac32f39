package bake

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestHugeAndDegenerateMapsBakeInBoundedMemory(t *testing.T) {
	rows := func(count int, row string) (text string) {
		for i := range count {
			text += fmt.Sprintf(row, i)
		}
		return "box = [" + text + "]"
	}
	for name, toml := range map[string]string{
		"a speck":        `box = [{at = [3999, 3999, 3999], size = [0.01, 0.01, 0.01], material = "lamp"}]`,
		"only a barrier": `box = [{at = [0, -1, 0], size = [9, 1, 9], material = "barrier"}]`,
		"only scenery":   `box = [{at = [0, -1, 0], size = [9, 1, 9], solid = false}]`,
		"vast":           `box = [{at = [0, -4000, 0], size = [8000, 4000, 8000]}, {at = [0, 9, 0], size = [8000, 8000, 8000], material = "lamp"}]`,
		"wires":          rows(2, `{at = [0, %d, 0], size = [8000, 0.01, 0.01], copies = 1000, step = [0, 0, 1]},`),
		"a city":         rows(4, `{at = [%de1, 0, -2000], size = [3, 9, 3], copies = 1000, step = [0, 0, 4]},`),
		"a heap":         rows(3, `{at = [0, 0, 0], size = [2, 2, 2], yaw = %d, copies = 1000, step = [0, 0, 0]},`),
		"a chandelier":   rows(3, `{at = [0, %d, 0], size = [0.1, 0.1, 0.1], material = "lamp", copies = 1000, step = [0.01, 0, 0]},`),
	} {
		m := parsed(t, toml)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		l := Map(m)
		runtime.ReadMemStats(&after)
		megabytes := (after.TotalAlloc - before.TotalAlloc) >> 20
		if size := l.Ambient.Rect.Size(); megabytes > 100 || max(size.X, size.Y) > 4096 || l.Ambient.Rect.Empty() {
			t.Errorf("%s took %d MB, for a picture of %v", name, megabytes, size)
		}
		if lamps, sky := l.LightGrid.At(geom.V(0, 1, 0)); !(lamps >= 0 && sky >= 0 && sky <= 1) {
			t.Errorf("%s has air of %g and %g", name, lamps, sky)
		}
	}
}
