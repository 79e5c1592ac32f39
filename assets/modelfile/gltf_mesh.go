package modelfile

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// piece is a primitive, as one node shows it.
type piece struct {
	*gltfPrimitive
	node int
}

// patch is a piece's triangles, before they join the mesh.
type patch struct {
	vertices []model.Vertex
	ties     []tie // one for each vertex, or none
	indices  []uint32
}

// assemble makes one mesh of the scene, with a part for each material.
func (g *gltfReader) assemble(r *rig) *model.Model {
	m, pieces := &model.Model{Mesh: &model.Mesh{}}, g.pieces(r)
	if len(pieces) > mostPolygonParts {
		g.fail("%w", errPolygonParts)
		return nil
	}
	for _, index := range slices.Sorted(maps.Keys(pieces)) {
		material := &gltfMaterial{Name: "default"}
		if index >= 0 {
			material = pick(g, "material", g.Materials, index)
		} else {
			material.PBRMetallicRoughness.MetallicFactor = new(float32) // glTF's own default, rough metal, looks like a mistake
			material.PBRMetallicRoughness.BaseColorFactor = &[4]float32{0.6, 0.6, 0.6, 1}
		}
		part := model.Part{From: len(m.Mesh.Indices), Name: material.Name, Material: g.material(material)}
		if part.Name == "" {
			part.Name = fmt.Sprint("material ", index)
		}
		for _, piece := range pieces[index] {
			p := g.patch(piece, g.attach(r, piece.node, piece.gltfPrimitive), material)
			if material.DoubleSided && (part.Material.Transparency > 0 || material.AlphaMode == "MASK" || !p.closed()) {
				g.backs += len(p.indices) / 3
				p.addBacks()
			}
			if len(m.Mesh.Vertices)+len(p.vertices) > mostVertices {
				g.fail("it has more than the limit of %d vertices", mostVertices)
			}
			if g.err != nil {
				return nil
			}
			for _, i := range p.indices {
				m.Mesh.Indices = append(m.Mesh.Indices, uint32(len(m.Mesh.Vertices))+i)
			}
			m.Mesh.Vertices, r.ties = append(m.Mesh.Vertices, p.vertices...), append(r.ties, p.ties...)
		}
		part.To = len(m.Mesh.Indices)
		if part.To > part.From {
			m.Parts = append(m.Parts, part)
		}
	}
	if len(m.Parts) == 0 {
		g.fail("its scene has no triangles")
	}
	return m
}

// pieces returns what the scene shows, by material, and refuses too much of it before any is read.
func (g *gltfReader) pieces(r *rig) map[int][]piece {
	pieces := map[int][]piece{}
	var count, vertices, triangles int
	claimed := func(accessor int) int {
		return max(0, min(pick(g, "accessor", g.Accessors, accessor).Count, math.MaxInt32))
	}
	for _, node := range r.shown {
		primitives := pick(g, "mesh", g.Meshes, *g.Nodes[node].Mesh).Primitives
		count += len(primitives)
		if count > mostNodes {
			g.fail("it shows more than the limit of %d primitives", mostNodes)
			return nil
		}
		for i := range primitives {
			p := &primitives[i]
			positions, placed := p.Attributes["POSITION"]
			mode := given(p.Mode, gltfTriangles)
			if !placed || mode < gltfTriangles || mode > gltfFan {
				g.warnOnce("points and lines are left out")
				continue
			}
			if len(p.Targets) > 0 {
				g.warnOnce("morph targets are left out")
			}
			points, faces := claimed(positions), claimed(given(p.Indices, positions))
			if mode == gltfTriangles {
				faces /= 3
			}
			if _, smooth := p.Attributes["NORMAL"]; !smooth {
				points = max(points, 3*faces)
			}
			vertices += points
			if vertices > mostVertices {
				g.fail("it has more than the limit of %d vertices", mostVertices)
			}
			triangles += faces
			if triangles > mostTriangles {
				g.fail("it has more than the limit of %d triangles", mostTriangles)
			}
			if g.err != nil {
				return nil
			}
			material := given(p.Material, -1)
			pieces[material] = append(pieces[material], piece{p, node})
		}
	}
	return pieces
}

func (g *gltfReader) patch(from piece, a attachment, material *gltfMaterial) (p patch) {
	positions := g.array(from.Attributes["POSITION"], 3)
	count := len(positions) / 3
	mapping := material.mapping()
	normals, _ := g.attribute(from, "NORMAL", count, 3)
	uvs, _ := g.attribute(from, fmt.Sprint("TEXCOORD_", given(mapping.Extensions.Transform.TexCoord, mapping.TexCoord)), count, 2)
	colours, channels := g.attribute(from, "COLOR_0", count, 3, 4)
	p.indices, p.ties = g.triangles(from, count), g.ties(from, a, count)
	if g.err != nil {
		return patch{}
	}
	facing := basisOf(a.place).cofactors()
	p.vertices = make([]model.Vertex, count)
	for i := range p.vertices {
		v := &p.vertices[i]
		v.At, v.Colour = a.place.Apply(vectorAt(positions, 3*i)), colour.White
		if size := v.At.Len(); size-size != 0 {
			g.fail("node %d puts a vertex too far away", from.node)
		}
		if normals != nil {
			v.Normal = facing.apply(vectorAt(normals, 3*i)).Unit()
		}
		if a.mirrored {
			v.Normal = v.Normal.Scale(-1)
		}
		if uvs != nil {
			v.U, v.V = mapping.place(uvs[2*i], uvs[2*i+1])
		}
		if colours != nil {
			v.Colour = colourOfLight(vectorAt(colours, channels*i))
		}
	}
	for i := 0; a.mirrored && i < len(p.indices); i += 3 {
		slices.Reverse(p.indices[i : i+3])
	}
	if normals == nil {
		p.facet()
	}
	return p
}

// attribute returns some numbers for each vertex, and how many; or nothing, if a piece lacks them.
func (g *gltfReader) attribute(p piece, name string, count int, widths ...int) (numbers []float32, width int) {
	index, has := p.Attributes[name]
	if !has {
		return nil, 0
	}
	width = widths[max(0, slices.Index(widths, gltfWidths[pick(g, "accessor", g.Accessors, index).Type]))]
	numbers = g.array(index, width)
	if len(numbers) < count*width {
		g.fail("accessor %d has %s for only %d of %d vertices", index, name, len(numbers)/width, count)
		return nil, 0
	}
	return numbers, width
}

// triangles returns three indices for each, whatever the mode.
func (g *gltfReader) triangles(p piece, vertices int) (indices []uint32) {
	count, corner := vertices, func(i int) uint32 { return uint32(i) }
	if p.Indices != nil {
		numbers := g.array(*p.Indices, 1)
		if !allBelow(numbers, vertices) {
			g.fail("accessor %d has an index beyond the %d vertices", *p.Indices, vertices)
		}
		count, corner = len(numbers), func(i int) uint32 { return uint32(numbers[i]) }
	}
	mode := given(p.Mode, gltfTriangles)
	for i := 2; i < count; i++ {
		switch {
		case mode == gltfFan:
			indices = append(indices, corner(0), corner(i-1), corner(i))
		case mode == gltfStrip && i%2 == 1:
			indices = append(indices, corner(i-1), corner(i-2), corner(i))
		case mode == gltfStrip || i%3 == 2:
			indices = append(indices, corner(i-2), corner(i-1), corner(i))
		}
	}
	return indices
}

// ties returns the four joints that pull hardest on each vertex.
func (g *gltfReader) ties(p piece, a attachment, count int) []tie {
	const mostSets = 4 // of four weights each
	if len(a.joints) == 0 {
		return nil
	}
	first := int32(a.joints[0])
	ties := slices.Repeat([]tie{{joints: [4]int32{first, first, first, first}}}, count)
	for set := 0; a.skinned && set < mostSets; set++ {
		joints, _ := g.attribute(p, fmt.Sprint("JOINTS_", set), count, 4)
		weights, _ := g.attribute(p, fmt.Sprint("WEIGHTS_", set), count, 4)
		for i, weight := range weights[:min(len(weights), len(joints), 4*count)] {
			if weight <= 0 {
				continue
			}
			if !allBelow(joints[i:i+1], len(a.joints)) {
				g.fail("node %d has a vertex on joint %g of a skin of %d", p.node, joints[i], len(a.joints))
				return nil
			}
			ties[i/4].add(int32(a.joints[int(joints[i])]), weight)
		}
	}
	for i := range ties {
		w := &ties[i].weights
		if sum := w[0] + w[1] + w[2] + w[3]; sum > 0 {
			*w = [4]float32{w[0] / sum, w[1] / sum, w[2] / sum, w[3] / sum}
		} else {
			w[0] = 1
		}
	}
	return ties
}

// add keeps the heaviest first.
func (t *tie) add(joint int32, weight float32) {
	for k := range t.weights {
		if weight > t.weights[k] {
			t.joints[k], t.weights[k], joint, weight = joint, weight, t.joints[k], t.weights[k]
		}
	}
}

// facet gives each triangle corners of its own, and its plane's normal.
func (p *patch) facet() {
	var flat patch
	for t := range slices.Chunk(p.indices, 3) {
		a := p.vertices[t[0]].At
		b := p.vertices[t[1]].At
		c := p.vertices[t[2]].At
		for _, i := range t {
			v := p.vertices[i]
			v.Normal = b.Sub(a).Cross(c.Sub(a)).Unit()
			flat.indices, flat.vertices = append(flat.indices, uint32(len(flat.vertices))), append(flat.vertices, v)
			if p.ties != nil {
				flat.ties = append(flat.ties, p.ties[i])
			}
		}
	}
	*p = flat
}

// closed reports whether the triangles enclose a solid, so that their backs cannot be seen.
// Blender makes every material double-sided, and most need not cost twice.
func (p *patch) closed() bool {
	places, same := map[geom.Vec3]uint32{}, make([]uint32, len(p.vertices))
	for i, v := range p.vertices {
		if _, known := places[v.At]; !known {
			places[v.At] = uint32(i)
		}
		same[i] = places[v.At]
	}
	var volume float32
	var out, back []uint64 // edges
	for t := range slices.Chunk(p.indices, 3) {
		corner := func(k int) geom.Vec3 { return p.vertices[t[k]].At.Sub(p.vertices[0].At) }
		volume += basis{corner(0), corner(1), corner(2)}.volume()
		for k := range t {
			a, b := uint64(same[t[k]]), uint64(same[t[(k+1)%3]])
			out, back = append(out, a<<32|b), append(back, b<<32|a)
		}
	}
	slices.Sort(out)
	slices.Sort(back)
	return volume > 0 && slices.Equal(out, back)
}

// addBacks puts them first, so that a clear solid's far side is drawn before its near one.
func (p *patch) addBacks() {
	backs := slices.Clone(p.indices)
	slices.Reverse(backs)
	for i := range backs {
		backs[i] += uint32(len(p.vertices))
	}
	for _, v := range p.vertices {
		v.Normal = v.Normal.Scale(-1)
		p.vertices = append(p.vertices, v)
	}
	p.indices, p.ties = append(backs, p.indices...), append(p.ties, p.ties...)
}
