package modelfile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// rig is a file's nodes as one skeleton. Joint i is node i. The joints after the nodes are proxies, for a node that is
// used with more than one inverse bind matrix.
type rig struct {
	joints     []rigJoint
	order      []int // of the joints, parents first
	meshNodes  []int // the scene's nodes that have a mesh
	moves      bool  // whether there is a skin or an animation
	proxies    map[int][]int
	skins      map[int]attachment
	influences []influence // for each vertex, if the model is animated
}

type rigJoint struct {
	model.Joint
	rest     geom.Mat4 // in the model's frame
	anchor   int       // the nearest animated joint: itself or an ancestor
	animated bool
	claimed  bool // whether vertices rely on its Unbind
}

// influence is a [model.Binding] whose joints are not yet numbered for the renderer.
type influence struct {
	joints  [4]int32
	weights [4]float32
}

// attachment is how a node's mesh joins the model.
type attachment struct {
	transform geom.Mat4
	mirrored  bool
	joints    []int // a skin's joints, or the one joint that the whole mesh follows
	skinned   bool
}

func (g *gltfReader) rig() *rig {
	r := &rig{proxies: map[int][]int{}, skins: map[int]attachment{}, moves: len(g.Skins)+len(g.Animations) > 0}
	if len(g.Nodes) > maxNodes {
		g.fail("%d nodes are more than the limit of %d", len(g.Nodes), maxNodes)
		return r
	}
	if len(g.Nodes) == 0 { // a library of meshes
		for i := range g.Meshes[:min(len(g.Meshes), maxNodes)] {
			g.Nodes = append(g.Nodes, gltfNode{Mesh: &i})
		}
	}
	for i, n := range g.Nodes {
		r.joints = append(r.joints, rigJoint{Joint: model.Joint{Name: cmp.Or(n.Name, fmt.Sprint("node ", i)), Parent: model.NoParent, Rest: n.transform()}})
	}
	for _, a := range g.Animations {
		for _, c := range a.Channels {
			if c.Target.Node != nil {
				lookup(g, "node", r.joints, *c.Target.Node).animated = true
			}
		}
	}
	g.skinJoints = 0
	for _, s := range g.Skins {
		g.skinJoints = max(g.skinJoints, len(s.Joints))
	}
	g.linkParents(r)
	if g.err == nil {
		r.computeRestPose()
		g.findMeshNodes(r)
	}
	return r
}

// linkParents sets each joint's parent and sorts parents before children. It fails unless the nodes form trees.
func (g *gltfReader) linkParents(r *rig) {
	for i, n := range g.Nodes {
		for _, child := range n.Children {
			j := lookup(g, "node", r.joints, child)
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

// computeRestPose computes each joint's rest transform in model space.
func (r *rig) computeRestPose() {
	for _, i := range r.order {
		j := &r.joints[i]
		j.rest = j.Rest.Matrix()
		j.anchor = model.NoParent
		if j.Parent != model.NoParent {
			j.rest = r.joints[j.Parent].rest.Mul(j.rest)
			j.anchor = r.joints[j.Parent].anchor
		}
		j.Unbind, _ = invert(j.rest)
		if j.animated {
			j.anchor = i
		}
	}
}

func (g *gltfReader) findMeshNodes(r *rig) {
	inScene := make([]bool, len(g.Nodes))
	if len(g.Scenes) > 0 {
		for _, i := range lookup(g, "scene", g.Scenes, g.Scene).Nodes {
			*lookup(g, "node", inScene, i) = true
		}
	}
	for _, i := range r.order {
		parent := r.joints[i].Parent
		inScene[i] = inScene[i] || len(g.Scenes) == 0 || parent != model.NoParent && inScene[parent]
		if inScene[i] && g.Nodes[i].Mesh != nil {
			r.meshNodes = append(r.meshNodes, i)
		}
	}
}

// attach places a node's mesh in its rest pose, so that the model looks right even if it is never posed.
func (g *gltfReader) attach(r *rig, node int, p *gltfPrimitive) attachment {
	if _, weighted := p.Attributes["WEIGHTS_0"]; weighted && g.Nodes[node].Skin != nil {
		return g.skin(r, *g.Nodes[node].Skin)
	}
	j := r.joints[node]
	a := attachment{transform: j.rest, mirrored: basisOf(j.rest).determinant() < 0}
	if !r.moves {
		return a
	}
	unbind, ok := invert(j.rest)
	switch {
	case !ok: // the node is scaled to zero until a clip shows it
		a.transform = identity
		a.joints = []int{r.claim(node, identity)}
	case len(g.Nodes) <= model.MostJoints/2: // there are enough joints for each node to keep its own name
		a.joints = []int{r.claim(node, unbind)}
	case j.anchor == model.NoParent:
		a.joints = []int{r.claim(j.anchor, identity)}
	default:
		unbind, _ = invert(r.joints[j.anchor].rest)
		a.joints = []int{r.claim(j.anchor, unbind)}
	}
	return a
}

// skin returns a skin's attachment. Its vertices are placed by its first joint's rest pose.
func (g *gltfReader) skin(r *rig, index int) attachment {
	if a, known := r.skins[index]; known {
		return a
	}
	s := lookup(g, "skin", g.Skins, index)
	a := attachment{skinned: true}
	back := identity
	var matrices []float32
	if s.InverseBindMatrices != nil {
		matrices = g.accessorData(*s.InverseBindMatrices, 16)
		if len(matrices) < 16*len(s.Joints) {
			g.fail("skin %d has %d joints but %d matrices", index, len(s.Joints), len(matrices)/16)
		}
	}
	for i, node := range s.Joints {
		lookup(g, "node", g.Nodes, node)
		if !g.reserve(16 * (1 + len(r.proxies[node]))) {
			break
		}
		unbind := identity
		if matrices != nil {
			unbind = geom.Mat4(matrices[16*i:])
		}
		if i == 0 {
			back, _ = invert(r.joints[node].rest.Mul(unbind))
			a.transform, _ = invert(back)
			a.mirrored = basisOf(a.transform).determinant() < 0
		}
		a.joints = append(a.joints, r.claim(node, unbind.Mul(back)))
	}
	if len(s.Joints) == 0 {
		g.fail("skin %d has no joints", index)
	}
	r.skins[index] = a
	return a
}

// claim returns a joint that follows a node, or the model itself, and has the given inverse bind matrix. It adds a
// proxy if necessary.
func (r *rig) claim(node int, unbind geom.Mat4) int {
	if node != model.NoParent {
		if j := &r.joints[node]; !j.claimed || nearlySame(j.Unbind, unbind) {
			j.Unbind = unbind
			j.claimed = true
			return node
		}
	}
	for _, i := range r.proxies[node] {
		if nearlySame(r.joints[i].Unbind, unbind) {
			return i
		}
	}
	i := len(r.joints)
	r.joints = append(r.joints, rigJoint{Joint: model.Joint{Parent: node, Rest: model.Transform{Scale: geom.V(1, 1, 1)}, Unbind: unbind}})
	r.order = append(r.order, i)
	r.proxies[node] = append(r.proxies[node], i)
	return i
}

// bind gives a model its skeleton and skin. The joints that carry vertices come first, so only they count toward the limit.
func (g *gltfReader) bind(r *rig, m *model.Model) {
	carries := make([]bool, len(r.joints))
	for _, t := range r.influences {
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
		numbers[i] = len(m.Skeleton)
		m.Skeleton = append(m.Skeleton, j)
	}
	m.Mesh.Skin = make([]model.Binding, len(r.influences))
	for i, t := range r.influences {
		for k, joint := range t.joints {
			if t.weights[k] > 0 {
				m.Mesh.Skin[i].Joints[k] = uint8(numbers[joint])
				m.Mesh.Skin[i].Weights[k] = t.weights[k]
			}
		}
	}
	for _, clip := range m.Clips {
		for i := range clip.Channels {
			clip.Channels[i].Joint = numbers[clip.Channels[i].Joint]
		}
	}
}
