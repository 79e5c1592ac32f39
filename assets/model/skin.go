package model

import "github.com/flinch-game/flinch/geom"

// Bind ties every vertex that has no binding yet to one joint. To build a model of rigid limbs,
// add one limb's shapes, bind them to its joint, and go on to the next.
func (m *Mesh) Bind(joint int) {
	for len(m.Skin) < len(m.Vertices) {
		m.Skin = append(m.Skin, Binding{Joints: [4]uint8{uint8(joint)}, Weights: [4]float32{1}})
	}
}

// Deform is linear blend skinning on the CPU, as the renderer does on the GPU. It returns the vertices transformed by
// the matrices from [Skeleton.Skin], reusing the memory of into.
func (m *Mesh) Deform(into []Vertex, joints []geom.Mat4) []Vertex {
	into = append(into[:0], m.Vertices...)
	for i, b := range m.Skin {
		var mixed geom.Mat4
		for j, weight := range b.Weights {
			if weight == 0 {
				continue
			}
			for k, x := range &joints[b.Joints[j]] {
				mixed[k] += weight * x
			}
		}
		v := &into[i]
		v.At = mixed.Apply(v.At)
		mixed[12] = 0
		mixed[13] = 0
		mixed[14] = 0
		v.Normal = mixed.Apply(v.Normal).Unit()
	}
	return into
}
