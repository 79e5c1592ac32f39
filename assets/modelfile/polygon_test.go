package modelfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/geom"
)

// textFiles is a folder, given as each file's name and then its text.
func textFiles(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return files
}

// inspectText reads the first of some files.
func inspectText(t *testing.T, namesAndTexts ...string) modelfile.File {
	t.Helper()
	f, err := modelfile.Load(textFiles(namesAndTexts...), namesAndTexts[0])
	if err != nil {
		t.Fatal(err)
	}
	checkTextModel(t, f.Model)
	return f
}

func wantTextErrors(t *testing.T, name string, errorOf map[string]string) {
	t.Helper()
	for text, want := range errorOf {
		if _, err := modelfile.Load(textFiles(name, text), name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

// checkTextModel fails on anything that could upset whoever draws a model.
func checkTextModel(t *testing.T, m *model.Model) {
	t.Helper()
	covered := 0
	for _, part := range m.Parts {
		if part.From != covered || part.To%3 != 0 || part.Material.Tile != 1 {
			t.Fatalf("the part %+v does not follow on from %d", part, covered)
		}
		covered = part.To
	}
	if covered != len(m.Mesh.Indices) {
		t.Fatalf("the parts cover %d of %d indices", covered, len(m.Mesh.Indices))
	}
	for _, i := range m.Mesh.Indices {
		if v := m.Mesh.Vertices[i]; v.At.Dist(v.At) != 0 || !vectorsAgree(v.Normal, v.Normal.Unit()) {
			t.Fatalf("a vertex is %+v", v)
		}
	}
	for _, clip := range m.Clips {
		posture := m.Skeleton.Rest(nil)
		clip.Apply(posture, clip.Seconds/3, 1)
		m.Mesh.Deform(nil, m.Skeleton.Skin(nil, posture))
	}
}

func fuzzText(t *testing.T, namesAndTexts ...string) {
	if f, err := modelfile.Load(textFiles(namesAndTexts...), namesAndTexts[0]); err == nil {
		checkTextModel(t, f.Model)
	} else if !strings.HasPrefix(err.Error(), namesAndTexts[0]) || strings.Contains(err.Error(), "\n") {
		t.Errorf("%q is not one line that names the file", err)
	}
}

func vectorsAgree(a, b geom.Vec3) bool { return a.Dist(b) < 0.011 }

// surfaceOf returns a mesh's area, the volume that it encloses, and whether its normals agree with its winding.
func surfaceOf(m *model.Mesh) (area, volume float32, agree bool) {
	agree = true
	for i := 0; i < len(m.Indices); i += 3 {
		a := m.Vertices[m.Indices[i]]
		b := m.Vertices[m.Indices[i+1]]
		c := m.Vertices[m.Indices[i+2]]
		facing := b.At.Sub(a.At).Cross(c.At.Sub(a.At))
		area += facing.Len() / 2
		volume += facing.Dot(a.At) / 6
		agree = agree && facing.Dot(a.Normal) >= -1e-4
	}
	return area, volume, agree
}

func onePixelPNG(c color.NRGBA) string {
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.SetNRGBA(0, 0, c)
	var file bytes.Buffer
	_ = png.Encode(&file, img)
	return file.String()
}

func TestAConcaveFaceIsCoveredExactlyOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// A skyline on a grid has many corners in line, and some twice.
		heights := rapid.SliceOfN(rapid.IntRange(1, 4), 1, 12).Draw(t, "heights")
		format := rapid.SampledFrom([]string{"v %d %d 0\n", "v %d 3 %d\n", "v 1 %[2]d %[1]d\n"}).Draw(t, "plane")
		text, want := fmt.Sprintf(format, len(heights), 0)+fmt.Sprintf(format, 0, 0), 0
		for x, height := range heights {
			text, want = text+fmt.Sprintf(format, x, height)+fmt.Sprintf(format, x+1, height), want+height
		}
		corners := 2*len(heights) + 2
		text += "f"
		for i, first := 0, rapid.IntRange(0, corners).Draw(t, "first"); i < corners; i++ {
			text += fmt.Sprint(" ", (first+i)%corners+1)
		}
		f, err := modelfile.Load(textFiles("a.obj", text), "a.obj")
		if err != nil {
			t.Fatal(err)
		}
		m := f.Model
		if area, _, _ := surfaceOf(m.Mesh); area != float32(2*want) || len(m.Mesh.Indices) != 6*(corners-2) { // front and back
			t.Fatalf("%d indices cover %g, want %d", len(m.Mesh.Indices), area, 2*want)
		}
	})
}

func TestAFaceBridgedToAHoleLeavesTheHoleOpen(t *testing.T) {
	f := inspectText(t, "a.obj", "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\nf 1 2 3 4 1 5 6 7 8 5")
	if area, _, agree := surfaceOf(f.Model.Mesh); area != 2*8 || !agree {
		t.Errorf("it covers %g, want 8 on each side", area)
	}
}

func TestThePublicConcaveSampleHasNoTriangleTurnedOver(t *testing.T) {
	f, err := modelfile.Load(assets.Folder("../../../shared/data"), "models/obj/concave/concave_polygon.obj")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the public test data is not in ../shared/data")
	} else if err != nil {
		t.Fatal(err)
	}
	if _, _, agree := surfaceOf(f.Model.Mesh); !agree {
		t.Error("a triangle faces away from its normals")
	}
}

func TestTargaPicturesAreReadEitherWayUp(t *testing.T) {
	header := func(kind, flags byte) string { return string([]byte{2: kind, 12: 1, 14: 3, 16: 24, 17: flags}) }
	for _, file := range []string{header(2, 0) + "abcdefdef", header(10, 0x20) + "\x81def\x00abc"} {
		f := inspectText(t, "a.obj", objTriangle, "a.mtl", "newmtl m\nmap_Kd a.TGA", "a.tga", file)
		if got := string(f.Model.Parts[0].Material.Texture.Texels().Pix); got != "cba\xfffed\xfffed\xff" {
			t.Errorf("got %q", got)
		}
		f = inspectText(t, "a.obj", objTriangle, "a.mtl", "newmtl m\nmap_Kd a.tga", "a.tga", file[:len(file)-1])
		if len(f.Warnings) != 1 {
			t.Errorf("a picture that is cut short gave %v", f.Warnings)
		}
	}
}
