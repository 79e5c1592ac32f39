package model

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func (d testRNG) skin(s Skeleton) *Mesh {
	m := &Mesh{}
	for range 100 {
		share := d.Float32() / 2
		m.Vertices = append(m.Vertices, Vertex{At: d.vec(), Normal: d.vec().Unit()})
		m.Skin = append(m.Skin, Binding{[4]uint8{uint8(d.IntN(len(s))), uint8(d.IntN(len(s)))}, [4]float32{1 - share, share}})
	}
	return m
}

func TestAtRestAMeshIsAsItWasModelledAndTurnsWithItsRoots(t *testing.T) {
	d := newRNG()
	s, move := d.skeleton(MostJoints), d.pose()
	m, p := d.skin(s), s.Rest(nil)
	for i, v := range m.Deform(nil, s.Skin(nil, p)) {
		wantNear(t, "a vertex at rest", v.At, m.Vertices[i].At)
	}
	for i := range s {
		if s[i].Parent == NoParent {
			p[i].Pose = move.Mul(p[i].Pose)
		}
	}
	for i, v := range m.Deform(nil, s.Skin(nil, p)) {
		wantNear(t, "a vertex", v.At, move.Apply(m.Vertices[i].At))
		wantNear(t, "a normal", v.Normal, move.Turn.Rotate(m.Vertices[i].Normal))
	}
}

func TestAVertexIsTheWeightedMeanOfWhereItsJointsCarryIt(t *testing.T) {
	d := newRNG()
	for range 20 {
		s := d.skeleton(20)
		m, p := d.skin(s), d.posture(s)
		for i, v := range m.Deform(nil, s.Skin(nil, p)) {
			var want geom.Vec3
			for j, weight := range m.Skin[i].Weights {
				joint := int(m.Skin[i].Joints[j])
				at := s[joint].Unbind.Apply(m.Vertices[i].At)
				for ; joint != NoParent; joint = s[joint].Parent {
					at = p[joint].Apply(at.Mul(p[joint].Scale))
				}
				want = want.Along(at, weight)
			}
			wantNear(t, "a vertex", v.At, want)
		}
	}
}

func TestPosingAllocatesNothing(t *testing.T) {
	d := newRNG()
	s := d.skeleton(30)
	m := d.skin(s)
	clip := still(s, d.posture(s))
	other := d.posture(s)
	var p Posture
	var joints []geom.Mat4
	var vertices []Vertex
	if n := testing.AllocsPerRun(10, func() {
		p = s.Rest(p)
		clip.Apply(p, 0.3, 0.5)
		p.Blend(other, 0.5)
		joints = s.Skin(joints, p)
		vertices = m.Deform(vertices, joints)
	}); n > 0 {
		t.Errorf("%g allocations", n)
	}
}

func TestALoftIsClosedAndFacesOutward(t *testing.T) {
	for section := range Round + 1 {
		m := Loft(section, Ring{geom.V(0, -1, 0.1), 1, 1}, Ring{geom.V(0, 0, 0), 2, 3}, Ring{geom.V(0.1, 1, 0), 1, 0.5})
		var area geom.Vec3
		for i := 0; i < len(m.Indices); i += 3 {
			a := m.Vertices[m.Indices[i]]
			b := m.Vertices[m.Indices[i+1]]
			c := m.Vertices[m.Indices[i+2]]
			facing := b.At.Sub(a.At).Cross(c.At.Sub(a.At))
			area = area.Add(facing)
			if facing.Dot(a.At) <= 0 || facing.Dot(a.Normal) <= 0 {
				t.Errorf("section %d: triangle %d faces inward", section, i/3)
			}
		}
		wantNear(t, "the sum of the faces", area, geom.Vec3{})
	}
}
