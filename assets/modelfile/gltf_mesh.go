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

// primitiveInstance is a primitive, as one node uses it.
type primitiveInstance struct {
	*gltfPrimitive
	node int
}

// submesh is a primitive's triangles, before they are merged into the mesh.
type submesh struct {
	vertices   []model.Vertex
	influences []influence // one for each vertex, or none
	indices    []uint32
}

// assemble makes one mesh of the scene, with a part for each material.
func (g *gltfReader) assemble(r *rig) *model.Model {
	m := &model.Model{Mesh: &model.Mesh{}}
	instances := g.instances(r)
	if len(instances) > maxPolygonParts {
		g.fail("%w", errPolygonParts)
		return nil
	}
	for _, index := range slices.Sorted(maps.Keys(instances)) {
		material := &gltfMaterial{Name: "default"}
		if index >= 0 {
			material = lookup(g, "material", g.Materials, index)
		} else {
			material.PBRMetallicRoughness.MetallicFactor = new(float32) // glTF's own default, rough metal, looks like a mistake
			material.PBRMetallicRoughness.BaseColorFactor = &[4]float32{0.6, 0.6, 0.6, 1}
		}
		part := model.Part{From: len(m.Mesh.Indices), Name: material.Name, Material: g.material(material)}
		if part.Name == "" {
			part.Name = fmt.Sprint("material ", index)
		}
		for _, instance := range instances[index] {
			p := g.submesh(instance, g.attach(r, instance.node, instance.gltfPrimitive), material)
			if material.DoubleSided && (part.Material.Transparency > 0 || material.AlphaMode == "MASK" || !p.closed()) {
				g.backFaces += len(p.indices) / 3
				p.addBackFaces()
			}
			if len(m.Mesh.Vertices)+len(p.vertices) > maxVertices {
				g.fail("it has more than the limit of %d vertices", maxVertices)
			}
			if g.err != nil {
				return nil
			}
			for _, i := range p.indices {
				m.Mesh.Indices = append(m.Mesh.Indices, uint32(len(m.Mesh.Vertices))+i)
			}
			m.Mesh.Vertices = append(m.Mesh.Vertices, p.vertices...)
			r.influences = append(r.influences, p.influences...)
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

// instances returns the scene's primitives by material. It checks the limits before any data is read.
func (g *gltfReader) instances(r *rig) map[int][]primitiveInstance {
	instances := map[int][]primitiveInstance{}
	var count, vertices, triangles int
	claimed := func(accessor int) int {
		return max(0, min(lookup(g, "accessor", g.Accessors, accessor).Count, math.MaxInt32))
	}
	for _, node := range r.meshNodes {
		primitives := lookup(g, "mesh", g.Meshes, *g.Nodes[node].Mesh).Primitives
		count += len(primitives)
		if count > maxNodes {
			g.fail("it shows more than the limit of %d primitives", maxNodes)
			return nil
		}
		for i := range primitives {
			p := &primitives[i]
			positions, placed := p.Attributes["POSITION"]
			mode := valueOr(p.Mode, gltfTriangles)
			if !placed || mode < gltfTriangles || mode > gltfFan {
				g.warnOnce("points and lines are left out")
				continue
			}
			if len(p.Targets) > 0 {
				g.warnOnce("morph targets are left out")
			}
			points, faces := claimed(positions), claimed(valueOr(p.Indices, positions))
			if mode == gltfTriangles {
				faces /= 3
			}
			if _, smooth := p.Attributes["NORMAL"]; !smooth {
				points = max(points, 3*faces)
			}
			vertices += points
			if vertices > maxVertices {
				g.fail("it has more than the limit of %d vertices", maxVertices)
			}
			triangles += faces
			if triangles > maxTriangles {
				g.fail("it has more than the limit of %d triangles", maxTriangles)
			}
			if g.err != nil {
				return nil
			}
			material := valueOr(p.Material, -1)
			instances[material] = append(instances[material], primitiveInstance{p, node})
		}
	}
	return instances
}

func (g *gltfReader) submesh(from primitiveInstance, a attachment, material *gltfMaterial) (p submesh) {
	positions := g.accessorData(from.Attributes["POSITION"], 3)
	count := len(positions) / 3
	mapping := material.mapping()
	normals, _ := g.attribute(from, "NORMAL", count, 3)
	uvs, _ := g.attribute(from, fmt.Sprint("TEXCOORD_", valueOr(mapping.Extensions.Transform.TexCoord, mapping.TexCoord)), count, 2)
	colours, channels := g.attribute(from, "COLOR_0", count, 3, 4)
	p.indices = g.triangles(from, count)
	p.influences = g.influences(from, a, count)
	if g.err != nil {
		return submesh{}
	}
	facing := basisOf(a.transform).cofactors()
	p.vertices = make([]model.Vertex, count)
	for i := range p.vertices {
		v := &p.vertices[i]
		v.At = a.transform.Apply(vectorAt(positions, 3*i))
		v.Colour = colour.White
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
			v.U, v.V = mapping.transformUV(uvs[2*i], uvs[2*i+1])
		}
		if colours != nil {
			v.Colour = colour.FromLinear(vectorAt(colours, channels*i))
		}
	}
	for i := 0; a.mirrored && i < len(p.indices); i += 3 {
		slices.Reverse(p.indices[i : i+3])
	}
	if normals == nil {
		p.flatShade()
	}
	return p
}

// attribute returns a vertex attribute's numbers and its width, or nothing if the primitive lacks it.
func (g *gltfReader) attribute(p primitiveInstance, name string, count int, widths ...int) (numbers []float32, width int) {
	index, has := p.Attributes[name]
	if !has {
		return nil, 0
	}
	width = widths[max(0, slices.Index(widths, gltfWidths[lookup(g, "accessor", g.Accessors, index).Type]))]
	numbers = g.accessorData(index, width)
	if len(numbers) < count*width {
		g.fail("accessor %d has %s for only %d of %d vertices", index, name, len(numbers)/width, count)
		return nil, 0
	}
	return numbers, width
}

// triangles returns a primitive's indices as a triangle list, whatever its mode.
func (g *gltfReader) triangles(p primitiveInstance, vertices int) (indices []uint32) {
	count := vertices
	corner := func(i int) uint32 { return uint32(i) }
	if p.Indices != nil {
		numbers := g.accessorData(*p.Indices, 1)
		if !allBelow(numbers, vertices) {
			g.fail("accessor %d has an index beyond the %d vertices", *p.Indices, vertices)
		}
		count = len(numbers)
		corner = func(i int) uint32 { return uint32(numbers[i]) }
	}
	mode := valueOr(p.Mode, gltfTriangles)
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

// influences returns the four heaviest joints of each vertex, with normalised weights.
func (g *gltfReader) influences(p primitiveInstance, a attachment, count int) []influence {
	const maxWeightSets = 4 // of four weights each
	if len(a.joints) == 0 {
		return nil
	}
	first := int32(a.joints[0])
	influences := slices.Repeat([]influence{{joints: [4]int32{first, first, first, first}}}, count)
	for set := 0; a.skinned && set < maxWeightSets; set++ {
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
			influences[i/4].add(int32(a.joints[int(joints[i])]), weight)
		}
	}
	for i := range influences {
		w := &influences[i].weights
		if sum := w[0] + w[1] + w[2] + w[3]; sum > 0 {
			*w = [4]float32{w[0] / sum, w[1] / sum, w[2] / sum, w[3] / sum}
		} else {
			w[0] = 1
		}
	}
	return influences
}

// add inserts a joint, keeping the weights in descending order and dropping the lightest.
func (t *influence) add(joint int32, weight float32) {
	for k := range t.weights {
		if weight > t.weights[k] {
			t.joints[k], t.weights[k], joint, weight = joint, weight, t.joints[k], t.weights[k]
		}
	}
}

// flatShade gives each triangle vertices of its own, with its plane's normal.
func (p *submesh) flatShade() {
	var flat submesh
	for t := range slices.Chunk(p.indices, 3) {
		a := p.vertices[t[0]].At
		b := p.vertices[t[1]].At
		c := p.vertices[t[2]].At
		for _, i := range t {
			v := p.vertices[i]
			v.Normal = b.Sub(a).Cross(c.Sub(a)).Unit()
			flat.indices = append(flat.indices, uint32(len(flat.vertices)))
			flat.vertices = append(flat.vertices, v)
			if p.influences != nil {
				flat.influences = append(flat.influences, p.influences[i])
			}
		}
	}
	*p = flat
}

// closed reports whether the triangles are watertight, so that their back faces cannot be seen. Blender makes every
// material double-sided, and most meshes need not cost twice as much.
func (p *submesh) closed() bool {
	places := map[geom.Vec3]uint32{}
	same := make([]uint32, len(p.vertices))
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
		volume += basis{corner(0), corner(1), corner(2)}.determinant()
		for k := range t {
			a, b := uint64(same[t[k]]), uint64(same[t[(k+1)%3]])
			out = append(out, a<<32|b)
			back = append(back, b<<32|a)
		}
	}
	slices.Sort(out)
	slices.Sort(back)
	return volume > 0 && slices.Equal(out, back)
}

// addBackFaces adds a reversed copy of each triangle. They come first, so that a transparent solid's far side is drawn
// before its near one.
func (p *submesh) addBackFaces() {
	backFaces := slices.Clone(p.indices)
	slices.Reverse(backFaces)
	for i := range backFaces {
		backFaces[i] += uint32(len(p.vertices))
	}
	for _, v := range p.vertices {
		v.Normal = v.Normal.Scale(-1)
		p.vertices = append(p.vertices, v)
	}
	p.indices, p.influences = append(backFaces, p.indices...), append(p.influences, p.influences...)
}
