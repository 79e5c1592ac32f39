package weapons

import (
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// removeHiddenFaces trims the gloves, and a procedural gun. A weapon's own model is drawn as it was given.
func (r *rig) removeHiddenFaces() {
	eyes := r.eyePositions()
	r.gloves = withoutHiddenFaces(r.gloves, eyes)
	if r.procedural {
		r.Mesh = withoutHiddenFaces(r.Mesh, eyes)
	}
}

// eyePositions returns, for each joint, where the eye is in the bind pose throughout the clips, zoomed in or not.
func (r *rig) eyePositions() [][]geom.Vec3 {
	const steps = 16
	eyes := make([][]geom.Vec3, len(r.Skeleton))
	var p model.Posture
	var joints []geom.Mat4
	sample := func(clip *model.Clip, progress, zoom float32) {
		p = r.Skeleton.Rest(p)
		clip.Apply(p, progress*clip.Seconds, 1)
		r.zoom.Apply(p, zoom*r.zoom.Seconds, 1)
		joints = r.Skeleton.Skin(joints, p)
		for j, m := range joints {
			back := geom.V(-m[12], -m[13], -m[14]) // The matrix is rigid, so its transpose undoes its rotation.
			eyes[j] = append(eyes[j], geom.V(back.Dot(geom.V(m[0], m[1], m[2])), back.Dot(geom.V(m[4], m[5], m[6])), back.Dot(geom.V(m[8], m[9], m[10]))))
		}
	}
	for step := range steps + 1 {
		t := float32(step) / steps
		sample(r.reload, t, 0)
		sample(r.reload, t, zoomWhileReloading(t))
		sample(r.draw, t, 0)
		sample(r.draw, t, 1)
		sample(r.fire, 0, t)
	}
	return eyes
}

// withoutHiddenFaces returns a rigidly skinned mesh less the triangles that never face the eye, which is most of the far side and
// the underside. The renderer would cull them too, but only after it had transformed and lit their vertices.
func withoutHiddenFaces(m *model.Mesh, eyes [][]geom.Vec3) *model.Mesh {
	const margin = 0.03 // the sine of the angle that is allowed for sway, and for the time between samples
	visible := &model.Mesh{}
	moved := map[uint32]uint32{}
	for triangle := range slices.Chunk(m.Indices, 3) {
		a, b, c := m.Vertices[triangle[0]].At, m.Vertices[triangle[1]].At, m.Vertices[triangle[2]].At
		normal := b.Sub(a).Unit().Cross(c.Sub(a).Unit()).Unit()
		sees := func(eye geom.Vec3) bool { return normal.Dot(eye.Sub(a).Unit()) > -margin }
		if !slices.ContainsFunc(eyes[m.Skin[triangle[0]].Joints[0]], sees) {
			continue
		}
		for _, i := range triangle {
			if _, found := moved[i]; !found {
				moved[i] = uint32(len(visible.Vertices))
				visible.Vertices = append(visible.Vertices, m.Vertices[i])
				visible.Skin = append(visible.Skin, m.Skin[i])
			}
			visible.Indices = append(visible.Indices, moved[i])
		}
	}
	return visible
}
