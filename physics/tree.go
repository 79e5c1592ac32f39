package physics

import "github.com/flinch-game/flinch/geom"

const none = -1

// tree is a dynamic AABB tree: a bounding volume hierarchy that, unlike geom's, can insert and remove leaves.
type tree struct {
	nodes []node
	free  []int32
	root  int32
}

type node struct {
	box      geom.Box
	parent   int32
	children [2]int32
	item     int32 // a leaf's body index, or none
}

func (t *tree) add(n node) int32 {
	if last := len(t.free) - 1; last >= 0 {
		i := t.free[last]
		t.nodes[i] = n
		t.free = t.free[:last]
		return i
	}
	t.nodes = append(t.nodes, n)
	return int32(len(t.nodes) - 1)
}

// insert adds an item, and returns its leaf.
func (t *tree) insert(box geom.Box, item int32) int32 {
	leaf := t.add(node{box: box, parent: none, item: item})
	if t.root == none {
		t.root = leaf
		return leaf
	}
	sibling := t.bestSibling(box)
	branch := t.add(node{children: [2]int32{sibling, leaf}, item: none})
	t.replace(t.nodes[sibling].parent, sibling, branch)
	t.nodes[sibling].parent, t.nodes[leaf].parent = branch, branch
	t.refit(branch)
	return leaf
}

// bestSibling descends by the surface area heuristic, after Goldsmith and Salmon.
func (t *tree) bestSibling(box geom.Box) int32 {
	at := t.root
	for t.nodes[at].item == none {
		next, lowest := at, area(t.nodes[at].box)
		for _, child := range t.nodes[at].children {
			n := &t.nodes[child]
			cost := area(n.box.Union(box))
			if n.item == none {
				cost += area(box) - area(n.box)
			}
			if cost < lowest {
				next, lowest = child, cost
			}
		}
		if next == at {
			break
		}
		at = next
	}
	return at
}

func (t *tree) remove(leaf int32) {
	t.free = append(t.free, leaf)
	branch := t.nodes[leaf].parent
	if branch == none {
		t.root = none
		return
	}
	n := t.nodes[branch]
	t.free = append(t.free, branch)
	t.replace(n.parent, branch, n.children[0]+n.children[1]-leaf)
	t.refit(n.parent)
}

func (t *tree) replace(parent, child, with int32) {
	t.nodes[with].parent = parent
	switch {
	case parent == none:
		t.root = with
	case t.nodes[parent].children[0] == child:
		t.nodes[parent].children[0] = with
	default:
		t.nodes[parent].children[1] = with
	}
}

func (t *tree) refit(from int32) {
	for at := from; at != none; at = t.nodes[at].parent {
		t.rotate(at)
		t.fit(at)
	}
}

func (t *tree) fit(at int32) {
	n := &t.nodes[at]
	n.box = t.nodes[n.children[0]].box.Union(t.nodes[n.children[1]].box)
}

// rotate swaps a child with its nephew if that reduces surface area, as in Kopta and others' "Fast, effective BVH
// updates". Without it, a row of solids added in order would degenerate into a list.
func (t *tree) rotate(at int32) {
	uncle := int32(none)
	nephew := int32(none)
	best := float32(0)
	children := t.nodes[at].children
	for i, child := range children {
		other := &t.nodes[children[1-i]]
		if other.item != none {
			continue
		}
		for j, stays := range other.children {
			if saved := area(other.box) - area(t.nodes[child].box.Union(t.nodes[stays].box)); saved > best {
				uncle = child
				nephew = other.children[1-j]
				best = saved
			}
		}
	}
	if uncle != none {
		below := t.nodes[nephew].parent
		t.replace(at, uncle, nephew)
		t.replace(below, nephew, uncle)
		t.fit(below)
	}
}

// within appends the items whose boxes overlap a box.
func (t *tree) within(items []int32, box *geom.Box) []int32 {
	if t.root == none {
		return items
	}
	return t.gather(items, box, t.root)
}

func (t *tree) gather(items []int32, box *geom.Box, at int32) []int32 {
	for n := &t.nodes[at]; overlap(&n.box, box); n = &t.nodes[n.children[1]] {
		if n.item != none {
			return append(items, n.item)
		}
		items = t.gather(items, box, n.children[0])
	}
	return items
}
