package geom

import (
	"cmp"
	"slices"
)

// Tree is a bounding volume hierarchy (BVH) over a fixed list of boxes. The zero value is empty.
type Tree struct{ nodes []node }

// Nodes lie in depth-first order, so a walk needs no stack: it goes on to the
// next node, or skips a subtree.
type node struct {
	box  Box
	item int32 // index of a leaf's box, or -1
	skip int32 // the first node after this subtree
}

// NewTree returns a tree that refers to the boxes by their index.
func NewTree(boxes []Box) Tree {
	leaves := make([]node, len(boxes))
	for i, b := range boxes {
		leaves[i] = node{box: b, item: int32(i)}
	}
	t := Tree{make([]node, 0, 2*len(boxes))}
	if len(leaves) > 0 {
		t.split(leaves)
	}
	return t
}

// split divides the leaves across the axis on which their centres spread most.
func (t *Tree) split(leaves []node) {
	self := len(t.nodes)
	t.nodes = append(t.nodes, leaves[0])
	if len(leaves) > 1 {
		bounds, centres := leaves[0].box, BoxAround(leaves[0].box.Centre())
		for _, l := range leaves {
			bounds, centres = bounds.Union(l.box), centres.Union(BoxAround(l.box.Centre()))
		}
		axis := longestAxis(centres.Size())
		slices.SortStableFunc(leaves, func(a, b node) int {
			return cmp.Compare(a.box.Centre().Dot(axis), b.box.Centre().Dot(axis))
		})
		t.nodes[self] = node{box: bounds, item: -1}
		cut := partition(leaves, bounds)
		t.split(leaves[:cut])
		t.split(leaves[cut:])
	}
	t.nodes[self].skip = int32(len(t.nodes))
}

// partition returns the index at which to split sorted leaves. Leaves that are nearly as large as the whole bounds,
// such as a floor, get a subtree of their own, or they would inflate every box above them.
func partition(leaves []node, bounds Box) int {
	large := 0
	for i, l := range leaves {
		if l.box.Size().Len() > bounds.Size().Len()/2 {
			copy(leaves[large+1:], leaves[large:i])
			leaves[large] = l
			large++
			if large == maxOutliers {
				break
			}
		}
	}
	if large == 0 || large == maxOutliers || large > len(leaves)/2 {
		return len(leaves) / 2
	}
	return large
}

const maxOutliers = 16 // if there are this many large leaves, they are not outliers

func longestAxis(size Vec3) Vec3 {
	switch max(size.X, size.Y, size.Z) {
	case size.X:
		return Vec3{X: 1}
	case size.Y:
		return Vec3{Y: 1}
	}
	return Vec3{Z: 1}
}

// Sweep calls visit with the index of each box that s may touch. Visit returns the fraction of the
// way that is still of interest: 1 to see every box, or that of the nearest hit so far to skip those behind it.
func (t *Tree) Sweep(s Sweep, visit func(item int) (limit float32)) {
	margin := s.Half.Add(Vec3{4 * skin, 4 * skin, 4 * skin})
	motion := s.To.Sub(s.From)
	inverse := Vec3{invert(motion.X), invert(motion.Y), invert(motion.Z)}
	low, high := s.From.Add(margin), s.From.Sub(margin)
	limit := float32(1)
	crosses := func(box *Box) bool {
		a, b := box.Min.Sub(low).Mul(inverse), box.Max.Sub(high).Mul(inverse)
		enter, leave := a.min(b), a.max(b)
		return max(enter.X, enter.Y, enter.Z, 0) <= min(leave.X, leave.Y, leave.Z, limit)
	}
	// Most sweeps are one step long, and for those an overlap test with their bounds is enough.
	around := Box{s.From.min(s.To), s.From.max(s.To)}.Grown(margin)
	short := motion.Dot(motion) < 4
	for i := 0; i < len(t.nodes) && limit > 0; {
		n := &t.nodes[i]
		if !n.box.overlaps(&around) || !short && !crosses(&n.box) {
			i = int(n.skip)
			continue
		}
		if n.item >= 0 {
			limit = visit(int(n.item))
		}
		i++
	}
}

// invert returns 1/x, with a huge number for infinity so that no NaN follows.
func invert(x float32) float32 {
	if Abs(x) < 1e-20 {
		return 1e20
	}
	return 1 / x
}
