package modelfile_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

const (
	vrmlHeader = "#VRML V2.0 utf8\n"
	vrmlCube   = "Shape { geometry Box { size 1 1 1 } }"
	vrmlRoof   = "Shape { geometry IndexedFaceSet { coord Coordinate { point [0 0 0, 1 0 0, 0 1 0, 0 0 1] } coordIndex [0 1 2 -1 0 2 0x3] %s } }"
	vrmlScene  = vrmlHeader + `PROTO Thing [ field SFFloat x 1 ] { Shape { geometry Box { size IS x } } }
EXTERNPROTO Far [ eventIn SFBool go ] [ "far.wrl#a" ]
WorldInfo { info [ "a \" } # b" ] }
DEF All Group { children [
	DEF Code Script { eventIn SFTime tick field SFNode all USE All url "javascript: function f() { }" }
	Thing { x 2 }
	Switch { choice DEF Cube ` + vrmlCube + ` }
	Switch { whichChoice 1 choice [ Shape { geometry Sphere {} } USE Cube ] }
	LOD { level [ USE Cube, Shape { geometry Cone {} } ] }
	Anchor { children Billboard { children Collision { proxy USE Cube children USE Cube } } }
	Shape { appearance NULL geometry Text { string "hello" } }
] ROUTE Code . a TO All . b }
ROUTE Code.a TO All.b`
	vrmlPainted = vrmlHeader + `Shape { geometry Box {} appearance Appearance { material Material { diffuseColor 1 .5 0 transparency .25 } } }
Shape { geometry Box {} appearance Appearance {
	material Material {} texture ImageTexture { url [ "gone.png" "../maps/old%20oak.png" ] } textureTransform TextureTransform { scale 3 3 } } }`
)

func TestOnlyWhatAVRMLBrowserWouldShowIsRead(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	fmt.Fprint(w, vrmlScene)
	w.Close()
	for _, text := range []string{vrmlScene, packed.String()} {
		f := inspectText(t, "a.wrl", text)
		if got := fmt.Sprint(f.Warnings); f.Triangles != 36 || got != `[a.wrl:12: "Text" nodes are not drawn]` {
			t.Errorf("got %d triangles, and warnings %s", f.Triangles, got)
		}
	}
}

func TestVRMLTransformsNestWithAllTheirFields(t *testing.T) {
	mesh := inspectText(t, "a.wrl", vrmlHeader+`Transform { translation 10 0 0 rotation 0 0 2 1.5707963 children
		Transform { center 0 0.5 0 scale -4 1 1 scaleOrientation 0 0 1 1.5707963 children `+vrmlCube+" } }").Model.Mesh
	box := geom.BoxAround(mesh.Vertices[0].At)
	for _, v := range mesh.Vertices {
		box = box.Union(geom.BoxAround(v.At))
	}
	if !vectorsAgree(box.Min, geom.V(5.5, -0.5, -0.5)) || !vectorsAgree(box.Max, geom.V(9.5, 0.5, 0.5)) {
		t.Errorf("it fills %v", box)
	}
	if _, volume, agree := surfaceOf(mesh); volume < 3.99 || !agree {
		t.Errorf("the mirrored box is inside out: its volume is %g", volume)
	}
}

func TestVRMLSolidsAreClosedAndFaceOutward(t *testing.T) {
	for solid, want := range map[string]float32{
		"Box { size 1 2 3 }": 6, "Sphere { radius 3 }": 36 * math.Pi, "Cone { height 3 }": math.Pi, "Cylinder { radius 2 }": 8 * math.Pi,
	} {
		mesh := inspectText(t, "a.wrl", vrmlHeader+"Shape { geometry "+solid+" }").Model.Mesh
		if _, volume, agree := surfaceOf(mesh); geom.Abs(volume/want-1) > 0.03 || !agree {
			t.Errorf("%s holds %g, want %g; its normals agree: %t", solid, volume, want, agree)
		}
	}
}

func TestAVRMLFaceSetObeysItsFields(t *testing.T) {
	const colours = "color Color { color [1 0 0, 0 1 0, 0 0 1, 0 0 0] } "
	for fields, want := range map[string]string{ // the normal and the colour where the second face meets the origin
		"":                               "1.0 0.0 0.0 ffffffff",
		"ccw FALSE":                      "-1.0 0.0 0.0 ffffffff",
		"creaseAngle 2":                  "0.7 0.0 0.7 ffffffff",
		colours:                          "1.0 0.0 0.0 ff0000ff",
		colours + "colorPerVertex FALSE": "1.0 0.0 0.0 00ff00ff",
		colours + "colorPerVertex FALSE colorIndex [0 2]":                      "1.0 0.0 0.0 0000ffff",
		"normal Normal { vector [0 0 1, 0 1 0] } normalIndex [0 0 0 -1 1 0 0]": "0.0 1.0 0.0 ffffffff",
	} {
		mesh := inspectText(t, "a.wrl", vrmlHeader+fmt.Sprintf(vrmlRoof, fields)).Model.Mesh
		for _, i := range mesh.Indices[3:] {
			v := mesh.Vertices[i]
			if got := fmt.Sprintf("%.1f %.1f %.1f %08x", v.Normal.X, v.Normal.Y, v.Normal.Z, uint32(v.Colour)); v.At.Len() == 0 && got != want {
				t.Errorf("%s: got %s, want %s", fields, got, want)
			}
		}
	}
	if f := inspectText(t, "a.wrl", vrmlHeader+fmt.Sprintf(vrmlRoof, "solid FALSE")); f.Triangles != 2 || len(f.Model.Mesh.Indices) != 12 {
		t.Errorf("two faces with backs count as %d, and have %d indices", f.Triangles, len(f.Model.Mesh.Indices))
	}
}

func TestVRMLAppearancesBecomeParts(t *testing.T) {
	m := inspectText(t, "a.wrl", vrmlPainted, "Old Oak.png", onePixelPNG(color.NRGBA{})).Model
	if paint := m.Parts[0].Material; paint.Colour != 0xff8000ff || paint.Transparency != 0.25 {
		t.Errorf("paint is %+v", paint)
	}
	if wood := m.Parts[1].Material; wood.Colour != 0xffffffff || wood.Texture == nil || m.Mesh.Vertices[26].U != 3 {
		t.Errorf("wood is %+v, on %+v", wood, m.Mesh.Vertices[26])
	}
}

func TestABadVRMLFileIsRefusedByLine(t *testing.T) {
	doubled := func(seed string) string {
		return vrmlHeader + "DEF A " + seed + strings.Repeat(" DEF B Group { children [USE A USE A] } DEF A Group { children USE B }", 60)
	}
	wantTextErrors(t, "a.wrl", map[string]string{
		"#VRML V1.0 ascii\nSeparator {}":              "a.wrl: VRML 1.0 is not supported",
		"<X3D>":                                       "a.wrl: not VRML97",
		"\x1f\x8b\x08":                                "a.wrl: not a whole gzip file",
		vrmlHeader + "Group { children [\n":           `a.wrl:3: the file ends where "]" should be`,
		vrmlHeader + "USE A":                          `a.wrl:2: USE "A" has no DEF`,
		vrmlHeader + "DEF A Group { children USE A }": "a.wrl:2: this node is within itself",
		vrmlHeader + strings.Repeat("Group { children ", 1000): "deeper than the limit",
		doubled("Group {}"):                                        "USE multiplies the nodes",
		doubled("Shape { geometry Sphere {} }"):                    "more than the limit of 4000000 triangles",
		vrmlHeader + strings.Replace(vrmlRoof, "0x3] %s", "9]", 1): "a.wrl:2: coordIndex names point 9, but there are 4",
	})
}

func FuzzVRML(f *testing.F) {
	f.Add(vrmlScene)
	f.Add(vrmlPainted)
	f.Add(vrmlHeader + "Transform { scale 1 -2 3 rotation 0 1 0 1 children [ Shape { geometry Cylinder { top FALSE } }" +
		fmt.Sprintf(vrmlRoof, "solid FALSE creaseAngle 1 texCoord TextureCoordinate { point [0 1] } texCoordIndex [0 0 0 -1]") + "] }")
	f.Fuzz(func(t *testing.T, text string) { fuzzText(t, "a.wrl", text) })
}
