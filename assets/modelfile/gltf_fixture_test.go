package modelfile_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/assets/modelfile"
)

// gltfDraft is a glTF file in the making. Accessor 0 is a triangle that faces +Z, which mesh 0 and node 0 show unless they are replaced.
type gltfDraft struct {
	bin              []byte
	views, accessors []string
}

func newGLTF() *gltfDraft {
	d := &gltfDraft{}
	d.add("VEC3", 3, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}, "")
	return d
}

// add stores a slice of numbers in a view and an accessor, which get the same index.
func (d *gltfDraft) add(kind string, count int, numbers any, more string) *gltfDraft {
	component := map[string]int{"[]int8": 5120, "[]uint8": 5121, "[]int16": 5122, "[]uint16": 5123, "[]uint32": 5125, "[]float32": 5126}[fmt.Sprintf("%T", numbers)]
	from := len(d.bin)
	d.bin, _ = binary.Append(d.bin, binary.LittleEndian, numbers)
	d.accessors = append(d.accessors, fmt.Sprintf(`{"bufferView": %d, "componentType": %d, "type": %q, "count": %d %s}`, len(d.views), component, kind, count, more))
	d.views = append(d.views, fmt.Sprintf(`{"byteOffset": %d, "byteLength": %d}`, from, len(d.bin)-from))
	return d
}

// text returns the file, with some of its top-level keys replaced.
func (d *gltfDraft) text(keys string) []byte {
	var all map[string]json.RawMessage
	for _, layer := range []string{fmt.Sprintf(`"asset": {"version": "2.0"}, "buffers": [{"uri": "data:;base64,%s"}], "bufferViews": [%s], "accessors": [%s],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}]`,
		base64.StdEncoding.EncodeToString(d.bin), strings.Join(d.views, ","), strings.Join(d.accessors, ",")), keys} {
		if err := json.Unmarshal([]byte("{"+layer+"}"), &all); err != nil {
			panic(err)
		}
	}
	text, _ := json.Marshal(all)
	return text
}

func (d *gltfDraft) glb(keys string) []byte {
	text := d.text(keys + `, "buffers": [{}]`)
	word := binary.LittleEndian.AppendUint32
	file := word(word([]byte("glTF"), 2), uint32(28+len(text)+len(d.bin)))
	file = append(append(word(file, uint32(len(text))), "JSON"...), text...)
	return append(append(word(file, uint32(len(d.bin))), "BIN\x00"...), d.bin...)
}

func (d *gltfDraft) load(t *testing.T, keys string) modelfile.File {
	t.Helper()
	f, err := inspectGLTF(d.text(keys))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// inspectGLTF reads a file that has two pictures beside it, of one pixel each.
func inspectGLTF(data []byte) (modelfile.File, error) {
	return modelfile.Load(fstest.MapFS{"m.gltf": {Data: data}, "Faint red.png": faintRed, "100%.png": halfRough}, "m.gltf")
}

var faintRed, halfRough = onePixel(color.NRGBA{R: 255, A: 10}), onePixel(color.NRGBA{G: 128, A: 255})

func onePixel(c color.NRGBA) *fstest.MapFile {
	img, data := image.NewNRGBA(image.Rect(0, 0, 1, 1)), &bytes.Buffer{}
	img.SetNRGBA(0, 0, c)
	_ = png.Encode(data, img) // a Buffer takes everything
	return &fstest.MapFile{Data: data.Bytes()}
}

func primitive(fields string) string { return `"meshes": [{"primitives": [{` + fields + `}]}]` }

// puppet has a triangle on a skin, a second on a skin with other bind matrices, and a rigid third that hangs from their joint.
// Its clip lifts that joint by 2 in a second.
func puppet(weights any, normalised bool, interpolation string) (*gltfDraft, string) {
	d := newGLTF().add("VEC4", 3, []uint16{0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}, "").add("VEC4", 3, weights, fmt.Sprint(`, "normalized": `, normalised))
	d.add("MAT4", 2, []float32{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}, "")
	d.add("SCALAR", 2, []float32{0, 1}, "")
	if interpolation == "CUBICSPLINE" {
		d.add("VEC3", 6, []float32{0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0}, "")
	} else {
		d.add("VEC3", 2, []float32{0, 1, 0, 0, 3, 0}, "")
	}
	return d, primitive(`"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}`) + `,
		"nodes": [{"mesh": 0, "skin": 0, "translation": [99, 0, 0]}, {"mesh": 0, "skin": 1},
			{"name": "hand", "translation": [0, 1, 0], "children": [4]}, {"children": [2]}, {"name": "knife", "mesh": 0, "translation": [0, 0, 5]}],
		"skins": [{"joints": [3, 2], "inverseBindMatrices": 3}, {"joints": [3, 2]}],
		"animations": [{"samplers": [{"input": 4, "output": 5, "interpolation": "` + interpolation + `"}], "channels": [{"target": {"node": 2, "path": "translation"}}]}]`
}

var onSecondJoint = []uint8{0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0}

func textured(material string) string {
	return primitive(`"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0`) + `, "materials": [{` + material + `}],
		"textures": [{"source": 0}, {"source": 1}, {"source": 2}], "images": [{"uri": "faint%20red.png"}, {"uri": "100%.png"}, {"uri": "lost.png"}]`
}

func mapped() *gltfDraft { return newGLTF().add("VEC2", 3, []float32{0, 0.25, 1, 0, 0, 1}, "") }
