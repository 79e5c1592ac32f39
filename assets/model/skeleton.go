package model

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
)

// Model is a mesh, with the skeleton and the clips that move it.
type Model struct {
	Mesh     *Mesh
	Skeleton Skeleton
	Clips    []Clip
	Parts    []Part // submeshes that cover the whole mesh; if there are none, the caller chooses the material
}

// Part is a submesh: a run of triangles, Indices[From:To], that has a material of its own.
// The material's Tile is 1, since such vertices hold texture coordinates and not metres.
type Part struct {
	From, To int
	Name     string
	Material assets.Material
}

// Clip returns the clip of that name, or nil.
func (m *Model) Clip(name string) *Clip {
	for i := range m.Clips {
		if m.Clips[i].Name == name {
			return &m.Clips[i]
		}
	}
	return nil
}

// Skeleton is a list of joints, in which a parent comes before its children.
type Skeleton []Joint

// NoParent is the parent of a root joint.
const NoParent = -1

// Joint is a bone: a frame that vertices and other joints follow.
type Joint struct {
	Name   string
	Parent int
	Rest   Transform // the rest pose, used where no clip moves the joint
	Unbind geom.Mat4 // the inverse bind matrix, from model space to the joint's frame
}

// Transform places a joint in its parent's frame. It scales, then rotates, then translates.
type Transform struct {
	geom.Pose
	Scale geom.Vec3
}

// Matrix returns t as a matrix.
func (t Transform) Matrix() geom.Mat4 {
	m := t.Pose.Matrix()
	for row := range 3 {
		m[row], m[4+row], m[8+row] = m[row]*t.Scale.X, m[4+row]*t.Scale.Y, m[8+row]*t.Scale.Z
	}
	return m
}

// Posture is a skeleton's pose: a local transform for each joint.
type Posture []Transform

// Blend moves p toward another posture by a weight from 0 to 1, as for a cross-fade.
func (p Posture) Blend(toward Posture, share float32) {
	for i := range p {
		a, b := &p[i], &toward[i]
		a.At = a.At.Lerp(b.At, share)
		a.Turn = a.Turn.Slerp(b.Turn, share)
		a.Scale = a.Scale.Lerp(b.Scale, share)
	}
}

// Add appends a joint, given its bind pose in model space, and returns its index.
func (s *Skeleton) Add(name string, parent int, modelled geom.Pose) int {
	within := modelled
	if parent != NoParent {
		unbind := &(*s)[parent].Unbind
		within = geom.Pose{At: unbind.Apply(modelled.At), Turn: s.restRotation(parent).Inverse().Mul(modelled.Turn)}
	}
	*s = append(*s, Joint{Name: name, Parent: parent, Rest: Transform{within, geom.V(1, 1, 1)}, Unbind: modelled.Inverse().Matrix()})
	return len(*s) - 1
}

func (s Skeleton) restRotation(joint int) (turn geom.Quat) {
	for ; joint != NoParent; joint = s[joint].Parent {
		turn = s[joint].Rest.Turn.Mul(turn)
	}
	return turn
}

// Rest returns the rest pose, reusing the memory of into.
func (s Skeleton) Rest(into Posture) Posture {
	into = into[:0]
	for i := range s {
		into = append(into, s[i].Rest)
	}
	return into
}

// Skin returns the skinning matrices (the matrix palette), one for each joint, reusing the memory of into. A joint's
// matrix transforms a point that follows the joint, such as a vertex or a muzzle, from the bind pose to the posture.
func (s Skeleton) Skin(into []geom.Mat4, p Posture) []geom.Mat4 {
	into = into[:0]
	for i := range s {
		m := p[i].Matrix()
		if parent := s[i].Parent; parent != NoParent {
			m = into[parent].Mul(m)
		}
		into = append(into, m)
	}
	for i := range s {
		into[i] = into[i].Mul(s[i].Unbind)
	}
	return into
}
