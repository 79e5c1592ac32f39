package bake

import (
	"testing"

	"github.com/flinch-game/flinch/maps"
)

func TestMapsAreTheSameUnlessWhatIsBakedDiffers(t *testing.T) {
	const level = "box = [" + ground + "]"
	if !Same(parsed(t, level), parsed(t, "title = 'Another'\n"+level)) {
		t.Error("a title makes a difference")
	}
	for what, change := range map[string]func(*maps.Map){
		"a brush":   func(m *maps.Map) { m.Brushes[0].Shape.Faces[0].Plane.Dist++ },
		"an entity": func(m *maps.Map) { m.Entities[0].At.X++ },
		"a lamp":    func(m *maps.Map) { m.Lamps = []maps.Lamp{{}} },
		"a stamp":   func(m *maps.Map) { m.Stamps = []maps.Stamp{{}} },
		"the fill":  func(m *maps.Map) { m.Fill++ },
		"a material": func(m *maps.Map) {
			glowing := m.Materials[m.Brushes[0].Material]
			glowing.Glow++
			m.Materials[m.Brushes[0].Material] = glowing
		},
	} {
		changed := parsed(t, level)
		change(changed)
		if Same(parsed(t, level), changed) {
			t.Errorf("%s makes no difference", what)
		}
	}
}
