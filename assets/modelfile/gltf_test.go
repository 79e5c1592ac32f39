package modelfile_test

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// facing returns the way that each triangle is wound.
func facing(mesh *model.Mesh) (ways []geom.Vec3) {
	for t := range slices.Chunk(mesh.Indices, 3) {
		a := mesh.Vertices[t[0]].At
		b := mesh.Vertices[t[1]].At
		c := mesh.Vertices[t[2]].At
		ways = append(ways, b.Sub(a).Cross(c.Sub(a)).Unit())
	}
	return ways
}

func TestGLTFListsStripsAndFansFaceTheSameWayWithEveryIndexType(t *testing.T) {
	front := geom.V(0, 0, 1)
	for mode, indices := range map[int]any{4: []uint8{0, 1, 2, 0, 2, 3}, 5: []uint16{0, 1, 3, 2}, 6: []uint32{0, 1, 2, 3}} {
		d := newGLTF().add("VEC3", 4, []int16{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, "").add("SCALAR", map[int]int{4: 6, 5: 4, 6: 4}[mode], indices, "")
		mesh := d.load(t, primitive(fmt.Sprint(`"attributes": {"POSITION": 1}, "indices": 2, "mode": `, mode))).Model.Mesh
		if !slices.Equal(facing(mesh), []geom.Vec3{front, front}) || mesh.Vertices[0].Normal != front {
			t.Errorf("mode %d gave %+v", mode, mesh)
		}
	}
}

func TestGLTFDataMayBeSparseInterleavedAndNormalised(t *testing.T) {
	d := newGLTF().add("VEC3", 3, []int8{0, 0, 0, 127, 0, 0, 127, 0, 0, 127, 0, 0, 0, 127, 0, 127, 0, 0}, `, "normalized": true,
		"sparse": {"count": 1, "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 3}}`)
	d.add("SCALAR", 1, []uint8{1}, "").add("VEC3", 1, []int8{-128, 0, 0}, "")
	d.views[1] = strings.Replace(d.views[1], "{", `{"byteStride": 6, `, 1)
	d.accessors[2] = `{"bufferView": 1, "byteOffset": 3, "componentType": 5120, "normalized": true, "type": "VEC3", "count": 3}`
	v := d.load(t, primitive(`"attributes": {"POSITION": 1, "COLOR_0": 2}`)).Model.Mesh.Vertices
	if v[1].At != geom.V(-1, 0, 0) || v[2].At != geom.V(0, 1, 0) || v[2].Colour != 0xff0000ff {
		t.Errorf("got %+v", v)
	}
}

func TestAMirroredGLTFNodeStillFacesOutward(t *testing.T) {
	d := newGLTF().add("VEC3", 3, []float32{0, 0, 1, 0, 0, 1, 0, 0, 1}, "")
	for node, want := range map[string]geom.Vec3{
		`"scale": [-2, 1, 1]`: {Z: 1}, `"scale": [1, 1, -1]`: {Z: -1}, `"scale": [-1, -1, 1]`: {Z: 1},
		`"matrix": [0, 0, 1, 0, 0, 1, 0, 0, 3, 0, 0, 0, 0, 0, 0, 1]`: {X: 1},
	} {
		mesh := d.load(t, primitive(`"attributes": {"POSITION": 0, "NORMAL": 1}`)+`, "nodes": [{"mesh": 0}, {"children": [0], `+node+`}]`).Model.Mesh
		if facing(mesh)[0].Dist(want) > 1e-5 || mesh.Vertices[0].Normal.Dist(want) > 1e-5 {
			t.Errorf("%s gave %+v", node, mesh)
		}
	}
}

func TestGLTFSkinsAndRigidPiecesFollowOneSkeletonByEachInterpolation(t *testing.T) {
	for _, c := range []struct {
		weights any
		curve   string
		lift    float32
	}{
		{onSecondJoint, "STEP", 0},
		{[]uint16{0, 65535, 0, 0, 0, 65535, 0, 0, 0, 65535, 0, 0}, "LINEAR", 0.5},
		{[]float32{0, 0.9, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}, "CUBICSPLINE", 0.3125},
	} {
		d, keys := puppet(c.weights, c.curve != "CUBICSPLINE", c.curve)
		f := d.load(t, keys)
		m, posture := f.Model, f.Model.Skeleton.Rest(nil)
		m.Clips[0].Apply(posture, 0.25, 1)
		moved := m.Mesh.Deform(nil, m.Skeleton.Skin(nil, posture))
		for i, rest := range []geom.Vec3{{}, {Y: 1}, {Y: 1, Z: 5}} {
			if got := moved[3*i].At; got.Dist(rest.Raised(c.lift)) > 1e-5 || f.Joints != 2 {
				t.Errorf("%s: of %d joints, triangle %d is at %v", c.curve, f.Joints, i, got)
			}
		}
	}
}

func TestOnlyTheGLTFNodesThatMoveVerticesCountAsJoints(t *testing.T) {
	const pieces = 300
	d := newGLTF().add("SCALAR", 1, []float32{0}, "").add("VEC3", 1, []float32{1, 1, 1}, "")
	scene := func(animated int) []byte {
		var channels []string
		for i := range animated {
			channels = append(channels, fmt.Sprintf(`{"target": {"node": %d, "path": "scale"}}`, pieces-i))
		}
		return d.text(`"nodes": [` + strings.Repeat(`{"mesh": 0}, `, pieces) + `{"mesh": 0, "scale": [0, 0, 0]}],
			"animations": [{"samplers": [{"input": 1, "output": 2}], "channels": [` + strings.Join(channels, ",") + `]}]`)
	}
	if f, err := inspectGLTF(scene(255)); err != nil || facing(f.Model.Still(&f.Model.Clips[0]))[pieces].Z != 1 {
		t.Errorf("a piece that grows from nothing is lost: %v", err)
	}
	if _, err := inspectGLTF(scene(256)); err == nil || !strings.Contains(err.Error(), "limit of 256") {
		t.Errorf("got %v", err)
	}
}

func TestAGLTFMaterialPacksRoughnessInAlphaAndDoesWithoutALostPicture(t *testing.T) {
	f := mapped().load(t, textured(`"doubleSided": true, "normalTexture": {"index": 2}, "pbrMetallicRoughness": {"baseColorFactor": [0.25, 1, 1, 0.5],
		"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "scale": [1, 2]}}}, "metallicRoughnessTexture": {"index": 1}}`))
	m, v := f.Model.Parts[0].Material, f.Model.Mesh.Vertices[0]
	if m.Colour != 0x89ffffff || m.Metal != 0 || m.Transparency != 0 || m.Texture.Texels().RGBAAt(0, 0) != (color.RGBA{R: 255, A: 128}) || v.U != 0.5 || v.V != 0.5 {
		t.Errorf("got %+v at %+v", m, v)
	}
	if f.Triangles != 1 || !slices.Equal(facing(f.Model.Mesh), []geom.Vec3{{Z: -1}, {Z: 1}}) {
		t.Errorf("%d triangles face %v", f.Triangles, facing(f.Model.Mesh))
	}
	if len(f.Warnings) != 1 || !strings.Contains(f.Warnings[0].Error(), "lost.png") {
		t.Errorf("got warnings %v", f.Warnings)
	}
}

func TestAGLTFMaterialMayGlowOrBeClear(t *testing.T) {
	m := mapped().load(t, textured(`"alphaMode": "BLEND", "emissiveFactor": [0, 1, 0], "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 0.25]},
		"extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}`)).Model.Parts[0].Material
	if m.Colour != 0x00ff00ff || m.Glow != 4 || m.Transparency != 0.75 {
		t.Errorf("got %+v", m)
	}
}

func TestASmallGLTFTextureThatAsksForSharpPixelsIsEnlarged(t *testing.T) {
	m := mapped().load(t, textured(`"alphaMode": "MASK", "extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}}`)+`,
		"textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728}]`).Model.Parts[0].Material
	if got := m.Texture.Texels().RGBAAt(500, 500); got != (color.RGBA{R: 255, A: 10}) || !strings.Contains(m.Shader.Text, "discard") {
		t.Errorf("got %v in %+v", got, m)
	}
}

func TestABadGLTFFileIsRefusedWithItsCause(t *testing.T) {
	d := newGLTF().add("SCALAR", 3, []uint8{0, 1, 3}, "")
	counted := func(count string) []byte {
		return d.text(`"accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": ` + count + `}]`)
	}
	for cause, file := range map[string][]byte{
		"m.gltf:2: not glTF":           []byte("{\n]"),
		"export it as glTF 2.0":        []byte(`{"asset": {"version": "1.0"}, "nodes": {}}`),
		`"KHR_draco_mesh_compression"`: d.text(`"extensionsRequired": ["KHR_texture_transform", "KHR_draco_mesh_compression"]`),
		"form a cycle":                 d.text(`"nodes": [{"mesh": 0, "children": [1]}, {"children": [0]}]`),
		"two parents":                  d.text(`"nodes": [{"children": [1, 1]}, {"mesh": 0}]`),
		"mesh 7":                       d.text(`"nodes": [{"mesh": 7}]`),
		"no triangles":                 d.text(primitive(`"attributes": {"POSITION": 0}, "mode": 1`)),
		"beyond the 3 vertices":        d.text(primitive(`"attributes": {"POSITION": 0}, "indices": 1`)),
		"gone.bin":                     d.text(`"buffers": [{"uri": "gone.bin"}]`),
		"beyond the 36 bytes":          counted("4"),
		"limit of 4000000 vertices":    counted("9000000000000000000"),
		"count of -1":                  counted("-1"),
	} {
		if _, err := inspectGLTF(file); err == nil || !strings.Contains(err.Error(), cause) || !strings.HasPrefix(err.Error(), "m.gltf") {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func TestAGLBThatIsCutShortAnywhereIsRefused(t *testing.T) {
	d, keys := puppet(onSecondJoint, true, "LINEAR")
	file := d.glb(keys)
	for length := range len(file) + 1 {
		if _, err := inspectGLTF(file[:length]); (err == nil) != (length == len(file)) {
			t.Fatalf("%d of %d bytes gave %v", length, len(file), err)
		}
	}
}

func FuzzGLTF(f *testing.F) {
	d, keys := puppet(onSecondJoint, true, "CUBICSPLINE")
	f.Add(d.text(keys))
	f.Add(d.glb(keys))
	f.Add(mapped().text(textured(`"doubleSided": true, "alphaMode": "MASK", "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 1},
		"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}`)))
	f.Add(newGLTF().add("SCALAR", 3, []uint8{2, 1, 0}, `, "sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 1}}`).
		text(primitive(`"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 1, "mode": 5`) + `, "scenes": [{"nodes": [0]}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := inspectGLTF(data)
		if err != nil {
			return
		}
		m := file.Model
		for i := range m.Clips {
			m.Clips[i].Apply(m.Skeleton.Rest(nil), 0.3, 1)
		}
		if ways := facing(m.Still(nil)); len(ways) == 0 || 3*len(ways) != m.Parts[len(m.Parts)-1].To {
			t.Errorf("%d triangles are in the parts %+v", len(ways), m.Parts)
		}
	})
}
