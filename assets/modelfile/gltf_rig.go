package modelfile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// rig is a file's nodes as one skeleton. Joint i is node i; those after the nodes are stand-ins, for
// a node that vertices follow from more than one place.
type rig struct {
	joints   []rigJoint
	order    []int // of the joints, parents first
	shown    []int // the scene's nodes that have a mesh
	moves    bool  // whether there is a skin or an animation
	standIns map[int][]int
	skins    map[int]attachment
	ties     []tie // for each vertex, if it moves
}

type rigJoint struct {
	model.Joint
	rest     geom.Mat4 // in the model's frame
	anchor   int       // the nearest joint at or above it that a clip moves
	animated bool
	claimed  bool // whether vertices rely on its Unbind
}

// tie is a [model.Binding] whose joints are not yet numbered for the renderer.
type tie struct {
	joints  [4]int32
	weights [4]float32
}

// attachment is how a node's mesh joins the model.
type attachment struct {
	place    geom.Mat4
	mirrored bool
	joints   []int // a skin's, or the one that all of it follows
	skinned  bool
}

func (g *gltfReader) rig() *rig {
	r := &rig{standIns: map[int][]int{}, skins: map[int]attachment{}, moves: len(g.Skins)+len(g.Animations) > 0}
	if len(g.Nodes) > mostNodes {
		g.fail("%d nodes are more than the limit of %d", len(g.Nodes), mostNodes)
		return r
	}
	if len(g.Nodes) == 0 { // a library of meshes
		for i := range g.Meshes[:min(len(g.Meshes), mostNodes)] {
			g.Nodes = append(g.Nodes, gltfNode{Mesh: &i})
		}
	}
	for i, n := range g.Nodes {
		r.joints = append(r.joints, rigJoint{Joint: model.Joint{Name: cmp.Or(n.Name, fmt.Sprint("node ", i)), Parent: model.NoParent, Rest: n.transform()}})
	}
	for _, a := range g.Animations {
		for _, c := range a.Channels {
			if c.Target.Node != nil {
				pick(g, "node", r.joints, *c.Target.Node).animated = true
			}
		}
	}
	g.skinJoints = 0
	for _, s := range g.Skins {
		g.skinJoints = max(g.skinJoints, len(s.Joints))
	}
	g.link(r)
	if g.err == nil {
		r.settle()
		g.show(r)
	}
	return r
}

// link gives the joints their parents and their order, if the nodes are trees.
func (g *gltfReader) link(r *rig) {
	for i, n := range g.Nodes {
		for _, child := range n.Children {
			j := pick(g, "node", r.joints, child)
			if j.Parent != model.NoParent {
				g.fail("node %d has two parents, or is in a cycle", child)
				return
			}
			j.Parent = i
		}
	}
	for i, j := range r.joints {
		if j.Parent == model.NoParent {
			r.order = append(r.order, i)
		}
	}
	for i := 0; i < len(r.order); i++ {
		r.order = append(r.order, g.Nodes[r.order[i]].Children...)
	}
	if len(r.order) < len(r.joints) {
		g.fail("its nodes form a cycle: one is its own ancestor")
	}
}

// settle works out where each joint rests.
func (r *rig) settle() {
	for _, i := range r.order {
		j := &r.joints[i]
		j.rest, j.anchor = j.Rest.Matrix(), model.NoParent
		if j.Parent != model.NoParent {
			j.rest, j.anchor = r.joints[j.Parent].rest.Mul(j.rest), r.joints[j.Parent].anchor
		}
		j.Unbind, _ = undo(j.rest)
		if j.animated {
			j.anchor = i
		}
	}
}

func (g *gltfReader) show(r *rig) {
	inScene := make([]bool, len(g.Nodes))
	if len(g.Scenes) > 0 {
		for _, i := range pick(g, "scene", g.Scenes, g.Scene).Nodes {
			*pick(g, "node", inScene, i) = true
		}
	}
	for _, i := range r.order {
		parent := r.joints[i].Parent
		inScene[i] = inScene[i] || len(g.Scenes) == 0 || parent != model.NoParent && inScene[parent]
		if inScene[i] && g.Nodes[i].Mesh != nil {
			r.shown = append(r.shown, i)
		}
	}
}

// attach places a node's mesh where it rests, so that the model looks right even if nobody poses it.
func (g *gltfReader) attach(r *rig, node int, p *gltfPrimitive) attachment {
	if _, weighted := p.Attributes["WEIGHTS_0"]; weighted && g.Nodes[node].Skin != nil {
		return g.skin(r, *g.Nodes[node].Skin)
	}
	j := r.joints[node]
	a := attachment{place: j.rest, mirrored: basisOf(j.rest).volume() < 0}
	if !r.moves {
		return a
	}
	unbind, ok := undo(j.rest)
	switch {
	case !ok: // it is shrunk to nothing until a clip shows it
		a.place, a.joints = unmoved, []int{r.claim(node, unmoved)}
	case len(g.Nodes) <= model.MostJoints/2: // there is room for each piece to keep its own name
		a.joints = []int{r.claim(node, unbind)}
	case j.anchor == model.NoParent:
		a.joints = []int{r.claim(j.anchor, unmoved)}
	default:
		unbind, _ = undo(r.joints[j.anchor].rest)
		a.joints = []int{r.claim(j.anchor, unbind)}
	}
	return a
}

// skin places a skin's vertices as its first joint does at rest.
func (g *gltfReader) skin(r *rig, index int) attachment {
	if a, known := r.skins[index]; known {
		return a
	}
	s := pick(g, "skin", g.Skins, index)
	a := attachment{skinned: true}
	back := unmoved
	var matrices []float32
	if s.InverseBindMatrices != nil {
		matrices = g.array(*s.InverseBindMatrices, 16)
		if len(matrices) < 16*len(s.Joints) {
			g.fail("skin %d has %d joints but %d matrices", index, len(s.Joints), len(matrices)/16)
		}
	}
	for i, node := range s.Joints {
		pick(g, "node", g.Nodes, node)
		if !g.spend(16 * (1 + len(r.standIns[node]))) {
			break
		}
		unbind := unmoved
		if matrices != nil {
			unbind = geom.Mat4(matrices[16*i:])
		}
		if i == 0 {
			back, _ = undo(r.joints[node].rest.Mul(unbind))
			a.place, _ = undo(back)
			a.mirrored = basisOf(a.place).volume() < 0
		}
		a.joints = append(a.joints, r.claim(node, unbind.Mul(back)))
	}
	if len(s.Joints) == 0 {
		g.fail("skin %d has no joints", index)
	}
	r.skins[index] = a
	return a
}

// claim returns a joint that follows a node, or the model itself, and has that Unbind.
func (r *rig) claim(node int, unbind geom.Mat4) int {
	if node != model.NoParent {
		if j := &r.joints[node]; !j.claimed || nearlySame(j.Unbind, unbind) {
			j.Unbind, j.claimed = unbind, true
			return node
		}
	}
	for _, i := range r.standIns[node] {
		if nearlySame(r.joints[i].Unbind, unbind) {
			return i
		}
	}
	i := len(r.joints)
	r.joints = append(r.joints, rigJoint{Joint: model.Joint{Parent: node, Rest: model.Transform{Scale: geom.V(1, 1, 1)}, Unbind: unbind}})
	r.order, r.standIns[node] = append(r.order, i), append(r.standIns[node], i)
	return i
}

// bind gives a model its skeleton and skin. The joints that carry vertices come first, so only they count toward the limit.
func (g *gltfReader) bind(r *rig, m *model.Model) {
	carries := make([]bool, len(r.joints))
	for _, t := range r.ties {
		for _, joint := range t.joints {
			for i := int(joint); i != model.NoParent && !carries[i]; i = r.joints[i].Parent {
				carries[i] = true
			}
		}
	}
	carrying := slices.DeleteFunc(slices.Clone(r.order), func(i int) bool { return !carries[i] })
	if len(carrying) > model.MostJoints {
		g.fail("%d joints move its vertices, which is more than the limit of %d", len(carrying), model.MostJoints)
		return
	}
	numbers := make([]int, len(r.joints))
	for _, i := range slices.Concat(carrying, slices.DeleteFunc(r.order, func(i int) bool { return carries[i] })) {
		j := r.joints[i].Joint
		if j.Parent != model.NoParent {
			j.Parent = numbers[j.Parent]
		}
		numbers[i], m.Skeleton = len(m.Skeleton), append(m.Skeleton, j)
	}
	m.Mesh.Skin = make([]model.Binding, len(r.ties))
	for i, t := range r.ties {
		for k, joint := range t.joints {
			if t.weights[k] > 0 {
				m.Mesh.Skin[i].Joints[k], m.Mesh.Skin[i].Weights[k] = uint8(numbers[joint]), t.weights[k]
			}
		}
	}
	for _, clip := range m.Clips {
		for i := range clip.Channels {
			clip.Channels[i].Joint = numbers[clip.Channels[i].Joint]
		}
	}
}
