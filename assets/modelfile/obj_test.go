package modelfile_test

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

const (
	objPoints   = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
	objTriangle = objPoints + "usemtl m\nf 1 2 3\n"
	objForms    = "\ufeff# all forms\r\nv 0 0 0 1 0 0\r\nv 1 0 0 # one\r\nv\t0 1 \\\r\n 0 1\r\nvt 0.25 0.5\nvn 0 0 2\nvn nan nan nan\n" +
		"f 1 2 3\nf 1/1 2/1 3/1\nf 1//1 2//1 3//1\nl 1 2\nF -3/-1/-1 \\\n -2/-1/-1 -1/-1/-1 # last\n"
	objLibrary = "newmtl red paint\nKd 1 0.25 0\nd 0.75\nPr 0.3\nPm 1\n\nnewmtl lamp\nKe 0 4 0\nTr 0.5\nNs 30\n" +
		"newmtl wood\nKd 0 0 0\nmap_Kd -s 1 1 -clamp on C:\\Users\\me\\Old Oak.png\nmap_Bump -bm 0.5 bumps.png\n"
)

func TestAnOBJFaceMayBeWrittenInAnyForm(t *testing.T) {
	f := inspectText(t, "a.OBJ", objForms)
	mesh := f.Model.Mesh
	if area, _, _ := surfaceOf(mesh); f.Triangles != 4 || area != 2*2 || len(f.Warnings) > 0 {
		t.Errorf("%d triangles cover %g, with warnings %v", f.Triangles, area, f.Warnings)
	}
	if v := mesh.Vertices[mesh.Indices[9]]; v.U != 0.25 || v.V != 0.5 || v.Normal != geom.V(0, 0, 1) || v.Colour != 0xff0000ff {
		t.Errorf("the last face begins with %+v", v)
	}
}

func TestOnlyAnOpenOBJGetsBacks(t *testing.T) {
	const open = objPoints + "v 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\n"
	for text, want := range map[string][2]int{open: {3, 6}, open + "f 2 3 4": {4, 4}} {
		f := inspectText(t, "a.obj", text)
		if _, _, agree := surfaceOf(f.Model.Mesh); [2]int{f.Triangles, len(f.Model.Mesh.Indices) / 3} != want || !agree {
			t.Errorf("%d triangles have %d indices, want %v", f.Triangles, len(f.Model.Mesh.Indices), want)
		}
	}
}

func TestOBJSmoothingGroupsDecideWhichEdgesAreSharp(t *testing.T) {
	const roof = objPoints + "v 0 0 %g\n%s\nf 1 2 3\n%s\nf 1 3 4\n"
	for text, vertices := range map[string]int{
		fmt.Sprintf(roof, 1.0, "s 1", ""): 4, fmt.Sprintf(roof, 1.0, "s 1", "s 2"): 6,
		fmt.Sprintf(roof, 1.0, "s off", ""): 6, fmt.Sprintf(roof, 1.0, "", ""): 6,
		objPoints + "v -1 0 0.2\nf 1 2 3\nf 1 3 4": 4,
	} {
		if got := len(inspectText(t, "a.obj", text).Model.Mesh.Vertices); got != 2*vertices { // with their backs
			t.Errorf("%q has %d vertices, want %d", text, got, 2*vertices)
		}
	}
}

func TestOBJMaterialsComeFromEveryLibrary(t *testing.T) {
	text := "mtllib My Things.mtl\nmtllib b.mtl c.mtl\n" + objPoints
	for _, name := range []string{"red paint", "lamp", "wood", "red paint", "c"} {
		text += "usemtl " + name + "\nf 1 2 3\n"
	}
	f := inspectText(t, "m/a.obj", text, "m/my things.MTL", objLibrary, "m/b.mtl", "", "m/c.mtl", "newmtl c",
		"m/textures/old oak.png", onePixelPNG(color.NRGBA{9, 8, 7, 6}), "m/bumps.png", onePixelPNG(color.NRGBA{50, 50, 50, 255}))
	if len(f.Warnings) > 0 || len(f.Model.Parts) != 4 || f.Model.Parts[0].To != 12 {
		t.Fatalf("got %+v, with warnings %v", f.Model.Parts, f.Warnings)
	}
	paint := f.Model.Parts[0].Material
	lamp := f.Model.Parts[1].Material
	wood := f.Model.Parts[2].Material
	if paint.Colour != 0xff8900ff || paint.Transparency != 0.25 || paint.Roughness != 0.3 || paint.Metal != 1 {
		t.Errorf("paint is %+v", paint)
	}
	if lamp.Colour != 0x00ff00ff || lamp.Glow != 4 || lamp.Transparency != 0.5 || lamp.Roughness != 0.5 {
		t.Errorf("the lamp is %+v", lamp)
	}
	if wood.Colour != 0xffffffff || wood.Bump != 0.5 || wood.Texture.Texels().RGBAAt(0, 0) != (color.RGBA{9, 8, 7, 255}) || wood.NormalMap.Texels().Pix[2] != 255 {
		t.Errorf("wood is %+v", wood)
	}
}

func TestAMissingLibraryOrTextureIsOnlyAWarning(t *testing.T) {
	for want, files := range map[string][]string{
		`[a.obj: the material file "gone.mtl" is missing: put it beside the model]`: {"a.obj", "mtllib gone.mtl\n" + objTriangle},
		`[a.obj: the texture "../gone.png" is missing: put it beside the model]`:    {"a.obj", objTriangle, "a.mtl", "newmtl m\nmap_Kd ../gone.png"},
		`[a.obj: no MTL file has the material "m"]`:                                 {"a.obj", objTriangle},
	} {
		if got := fmt.Sprint(inspectText(t, files...).Warnings); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestABadOBJIsRefusedByLine(t *testing.T) {
	wantTextErrors(t, "a.obj", map[string]string{
		objPoints + "f 1 2 4":   `a.obj:4: a face names vertex "4", but there are 3 so far`,
		objPoints + "f 1 2 -4":  `a.obj:4: a face names vertex "-4"`,
		objTriangle + "f 1 2":   "a.obj:6: the file ends within a face",
		"\nv 1 nan 2":           "a.obj:2: a vertex needs three numbers",
		objPoints:               "a.obj: has no faces",
		"v 1e30 0 0\nf 1 1 1 1": "units from the origin",
	})
}

func FuzzOBJ(f *testing.F) {
	f.Add(objForms, "", "")
	f.Add("mtllib a.mtl\nusemtl wood\ns 1\n"+objPoints+"v 0.2 0.2 0\nf 1 2 4 3", objLibrary, "\x00\x00\x0b\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x01\x00\x08\x00\x81a")
	f.Fuzz(func(t *testing.T, text, library, picture string) {
		fuzzText(t, "a.obj", text, "a.mtl", library, "bumps.tga", picture)
	})
}
