package occlusion

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

const (
	// MaxFaces is the most faces that an occluder may have.
	MaxFaces = 32
	// MinSize is the least size of an occluder, in metres. A size is the square root of the area of the broadest side.
	MinSize = 1
	// Reach is the farthest that an occluder is used from the camera, as a multiple of its size.
	Reach = 10
	// Undrawn is the material of a face that is not drawn.
	Undrawn = -1

	// workBudget bounds the time that a view takes. Its unit is the filling of one cell, which is about a nanosecond.
	workBudget = 200_000
	nodeWork   = 100
)

// Occluder is a convex solid whose faces may hide what is behind them.
type Occluder struct {
	Shape     *geom.Convex
	Materials []int // for each face, an index into Set.Opaque, or Undrawn
	Size      float32
}

// Group is occluders that stand in one or more places.
type Group struct {
	Occluders []Occluder
	Poses     []geom.Pose
}

// Set is a bounding volume hierarchy of occluders.
type Set struct {
	// Opaque says which materials hide what is behind them. It may change from frame to frame.
	Opaque []bool

	placed []placed
	nodes  []node // in depth-first order
}

type solid struct {
	Occluder
	neighbours []uint32 // for each face, a bit for each face that it shares an edge with
}

type placed struct {
	*solid
	pose   geom.Pose
	bounds geom.Box
}

type node struct {
	bounds geom.Box
	reach  float32 // metres: that of its largest occluder
	second int32   // the index of its second child, or 0 in a leaf; the first child follows it
	placed int32   // the index of a leaf's occluder
}

// NewSet returns a set of the occluders that are large and simple enough. None of its materials is opaque yet.
func NewSet(groups []Group, materials int) *Set {
	s := &Set{Opaque: make([]bool, materials)}
	for _, group := range groups {
		for _, o := range group.Occluders {
			if o.Size < MinSize || len(o.Shape.Faces) > MaxFaces {
				continue
			}
			shared := &solid{o, neighboursIn(o.Shape)}
			for _, pose := range group.Poses {
				s.placed = append(s.placed, placed{shared, pose, Placed(o.Shape.Bounds(), pose)})
			}
		}
	}
	if len(s.placed) > 0 {
		s.split(0, len(s.placed))
	}
	return s
}

// Placed returns the axis-aligned box around a box at a pose.
func Placed(box geom.Box, pose geom.Pose) geom.Box {
	m := pose.Matrix()
	half := box.Size().Scale(0.5)
	along := func(row int) float32 {
		return geom.Abs(m[row])*half.X + geom.Abs(m[4+row])*half.Y + geom.Abs(m[8+row])*half.Z
	}
	return geom.BoxAround(m.Apply(box.Centre())).Grown(geom.V(along(0), along(1), along(2)))
}

// neighboursIn errs toward too many neighbours, which can only make an occluder smaller.
func neighboursIn(shape *geom.Convex) []uint32 {
	const tolerance = 0.005 // metres
	neighbours := make([]uint32, len(shape.Faces))
	for i, face := range shape.Faces {
		for k, other := range shape.Faces {
			shared := 0
			for _, corner := range face.Corners {
				if other.Plane.Height(corner) > -tolerance {
					shared++
				}
			}
			if shared >= 2 && k != i {
				neighbours[i] |= 1 << k
			}
		}
	}
	return neighbours
}

// split appends the subtree over a range of the occluders, which it halves across the axis on which they spread most.
func (s *Set) split(from, to int) {
	some := s.placed[from:to]
	n := node{bounds: some[0].bounds, placed: int32(from)}
	centres := geom.BoxAround(n.bounds.Centre())
	for _, o := range some {
		n.bounds = n.bounds.Union(o.bounds)
		n.reach = max(n.reach, Reach*o.Size)
		centres = centres.Union(geom.BoxAround(o.bounds.Centre()))
	}
	self := len(s.nodes)
	s.nodes = append(s.nodes, n)
	if len(some) == 1 {
		return
	}
	axis := geom.V(0, 0, 1)
	if spread := centres.Size(); spread.X >= max(spread.Y, spread.Z) {
		axis = geom.V(1, 0, 0)
	} else if spread.Y > spread.Z {
		axis = geom.V(0, 1, 0)
	}
	slices.SortFunc(some, func(a, b placed) int { return cmp.Compare(a.bounds.Centre().Dot(axis), b.bounds.Centre().Dot(axis)) })
	s.split(from, (from+to)/2)
	s.nodes[self].second = int32(len(s.nodes))
	s.split((from+to)/2, to)
}

// Draw fills the buffer with a view of a set, which may be nil. The camera is the point from which levels of detail were
// chosen, which in a reflection is not the view's eye. Occluders beyond their reach from either are left out.
func (b *Buffer) Draw(s *Set, v View, camera geom.Vec3) {
	if b.drawn > 0 {
		clear(b.cells[:])
	}
	b.view = v
	b.drawn = 0
	b.work = workBudget
	if s != nil && len(s.nodes) > 0 {
		b.drawNode(s, 0, camera)
	}
}

// drawNode goes from near to far, so that it can skip the occluders that are themselves hidden.
func (b *Buffer) drawNode(s *Set, index int32, camera geom.Vec3) {
	n := &s.nodes[index]
	eye := b.view.Eye.At
	if b.work <= 0 || Distance(&n.bounds, eye) > n.reach || Distance(&n.bounds, camera) > n.reach {
		return
	}
	b.work -= nodeWork
	within := b.project(&n.bounds, &b.view.ToClip)
	if b.covers(within) {
		return
	}
	if n.second == 0 {
		b.rasterise(&s.placed[n.placed], s.Opaque, within)
		return
	}
	near, far := index+1, n.second
	if Distance(&s.nodes[far].bounds, eye) < Distance(&s.nodes[near].bounds, eye) {
		near, far = far, near
	}
	b.drawNode(s, near, camera)
	b.drawNode(s, far, camera)
}

// Distance returns how far a point is from a box, which is 0 inside it.
func Distance(b *geom.Box, p geom.Vec3) float32 {
	return geom.V(outside(p.X, b.Min.X, b.Max.X), outside(p.Y, b.Min.Y, b.Max.Y), outside(p.Z, b.Min.Z, b.Max.Z)).Len()
}

func outside(x, low, high float32) float32 {
	switch {
	case x < low:
		return low - x
	case x > high:
		return x - high
	}
	return 0
}
