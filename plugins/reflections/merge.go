package reflections

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// mergeParts is the number of frames that a merge is spread over.
const mergeParts = 3

// mergedProbe is the blend of the two probes of low quality, so that a pixel need read only one.
type mergedProbe struct {
	texture scene.Target
	shader  scene.Shader
	values  [3][4]float32 // as probes.glsl reads them

	share    float32 // of the second probe
	captures int     // how many had been completed at the last update
	part     int     // the one to merge next
	pending  int     // how many parts are out of date
}

// prepare returns the uniforms that probes.glsl needs at low quality.
func (m *mergedProbe) prepare(s *scene.Scene, atlas scene.Uniform) []scene.Uniform {
	m.texture = s.Targets.Add(budgets[scene.Low].atlasFormat(1))
	m.shader = s.Shaders.Add(program([]scene.Uniform{atlas}, "atlas.glsl", "merge.glsl"))
	return []scene.Uniform{{Name: "mergedProbe", Target: m.texture}, {Name: "mergedSite", Values: m.values[:]}}
}

// update merges a part that is out of date, or all of them at once.
func (m *mergedProbe) update(s *scene.Scene, p *probes, atOnce bool) {
	total := p.slots[0].weight + p.slots[1].weight
	share := p.slots[1].weight / total
	if atOnce || share != m.share || p.captures != m.captures {
		m.pending = mergeParts
	}
	m.share = share
	m.captures = p.captures

	var points [3]geom.Vec3
	for _, slot := range p.slots {
		if !slot.captured {
			continue
		}
		for i, point := range p.sites[slot.site].points() {
			points[i] = points[i].Along(point, slot.weight/total)
		}
	}
	for i, point := range points {
		m.values[i] = [4]float32{point.X, point.Y, point.Z}
	}

	for m.pending > 0 {
		m.mergePart(s, p.atlas.budget)
		if !atOnce {
			break
		}
	}
}

// mergePart merges the lower half of the sharpest map, its upper half, or all the other maps.
func (m *mergedProbe) mergePart(s *scene.Scene, b *budget) {
	area := b.tile(0, 0)
	switch m.part {
	case 0:
		area.Max.Y /= 2
	case 1:
		area.Min.Y = area.Max.Y / 2
	default:
		area = b.tile(0, 1).Union(b.tile(0, levels-1))
	}
	s.Pass(scene.Pass{Into: m.texture, Area: area, Shader: m.shader, Values: [4]float32{m.share}})
	m.part = (m.part + 1) % mergeParts
	m.pending--
}
