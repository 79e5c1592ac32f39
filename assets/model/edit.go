package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/suggest"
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

// Still returns a static mesh, posed in a clip's first frame, or in the rest pose if clip is nil.
// The result has no skin, and shares the model's indices.
func (m *Model) Still(clip *Clip) *Mesh {
	p := m.Skeleton.Rest(nil)
	if clip != nil {
		clip.Apply(p, 0, 1)
	}
	return &Mesh{Vertices: m.Mesh.Deform(nil, m.Skeleton.Skin(nil, p)), Indices: m.Mesh.Indices}
}

// Scaled returns the model and its animations scaled by a factor above zero.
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
		j.Unbind[12] *= factor
		j.Unbind[13] *= factor
		j.Unbind[14] *= factor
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

// removableNames returns the names that [Model.Without] accepts: those of the parts, and of the joints.
func (m *Model) removableNames() (names []string) {
	for _, part := range m.Parts {
		names = append(names, part.Name)
	}
	for _, joint := range m.Skeleton {
		names = append(names, joint.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Without returns a copy of the model without the named parts, and without the geometry of the named joints and their
// descendants. Letter case does not matter. It fails on an unknown name, or if nothing is left.
func (m *Model) Without(names ...string) (*Model, error) {
	known := m.removableNames()
	for _, name := range names {
		if !containsFold(known, name) {
			return nil, suggest.Unknown("part", name, known)
		}
	}
	out := m.without(func(name string) bool { return containsFold(names, name) })
	if len(names) > 0 && len(out.Mesh.Indices) == 0 {
		return nil, fmt.Errorf("without %s, the model has nothing to show", strings.Join(names, ", "))
	}
	return out, nil
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}

func (m *Model) without(named func(string) bool) *Model {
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
		part.From, part.To = from, len(mesh.Indices)
		if part.To > from {
			out.Parts = append(out.Parts, part)
		}
	}
	return out
}
