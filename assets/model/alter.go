package model

import (
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
)

// Bounds returns the box around the mesh's triangles.
func (m *Mesh) Bounds() (box geom.Box) {
	for n, i := range m.Indices {
		at := m.Vertices[i].At
		if n == 0 {
			box = geom.BoxAround(at)
		}
		box = box.Union(geom.BoxAround(at))
	}
	return box
}

// Still returns a mesh without a skin, held as a clip begins, or at rest if that is nil. It shares the model's indices.
func (m *Model) Still(clip *Clip) *Mesh {
	p := m.Skeleton.Rest(nil)
	if clip != nil {
		clip.Apply(p, 0, 1)
	}
	return &Mesh{Vertices: m.Mesh.Deform(nil, m.Skeleton.Skin(nil, p)), Indices: m.Mesh.Indices}
}

// Scaled returns the model enlarged by a factor above zero, with all its movements.
func (m *Model) Scaled(factor float32) *Model {
	mesh := *m.Mesh
	mesh.Vertices = slices.Clone(mesh.Vertices)
	for i := range mesh.Vertices {
		mesh.Vertices[i].At = mesh.Vertices[i].At.Scale(factor)
	}
	out := &Model{Mesh: &mesh, Skeleton: slices.Clone(m.Skeleton), Parts: m.Parts}
	for i := range out.Skeleton {
		j := &out.Skeleton[i]
		j.Rest.At = j.Rest.At.Scale(factor)
		j.Unbind[12], j.Unbind[13], j.Unbind[14] = j.Unbind[12]*factor, j.Unbind[13]*factor, j.Unbind[14]*factor
	}
	for _, clip := range m.Clips {
		clip.Channels = slices.Clone(clip.Channels)
		for i, channel := range clip.Channels {
			if channel.Property == Translation {
				values := make([][4]float32, len(channel.Values))
				for k, v := range channel.Values {
					values[k] = [4]float32{v[0] * factor, v[1] * factor, v[2] * factor}
				}
				clip.Channels[i].Values = values
			}
		}
		out.Clips = append(out.Clips, clip)
	}
	return out
}

// Pieces returns the names that [Model.Without] knows: those of the parts, and of the joints.
func (m *Model) Pieces() (names []string) {
	for _, part := range m.Parts {
		names = append(names, part.Name)
	}
	for _, joint := range m.Skeleton {
		names = append(names, joint.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Without returns the model less the parts of some names, in any letter case, and less all that hangs from joints of those names.
func (m *Model) Without(names ...string) *Model {
	named := func(name string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
	}
	hidden := make([]bool, len(m.Skeleton))
	for i, joint := range m.Skeleton {
		hidden[i] = named(joint.Name) || joint.Parent != NoParent && hidden[joint.Parent]
	}
	mesh := *m.Mesh
	mesh.Indices = nil
	out := &Model{Mesh: &mesh, Skeleton: m.Skeleton, Clips: m.Clips}
	keep := func(indices []uint32) {
		for triangle := range slices.Chunk(indices, 3) {
			if len(mesh.Skin) == 0 || !hidden[mesh.Skin[triangle[0]].Joints[0]] {
				mesh.Indices = append(mesh.Indices, triangle...)
			}
		}
	}
	if len(m.Parts) == 0 {
		keep(m.Mesh.Indices)
	}
	for _, part := range m.Parts {
		from := len(mesh.Indices)
		if !named(part.Name) {
			keep(m.Mesh.Indices[part.From:part.To])
		}
		if part.From, part.To = from, len(mesh.Indices); part.To > from {
			out.Parts = append(out.Parts, part)
		}
	}
	return out
}
