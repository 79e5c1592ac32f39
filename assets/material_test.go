package assets

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/flinch-game/flinch/assets/colour"
)

type folder map[string]string

func (f folder) read() (map[string]Material, error) {
	files := fstest.MapFS{}
	for name, data := range f {
		files[name] = &fstest.MapFile{Data: []byte(data)}
	}
	return ReadMaterials(mine{files}, ".")
}

type mine struct{ fs.FS }

func (mine) Where(name string) string { return filepath.Join("mine", name) }

func (f folder) materials(t *testing.T) map[string]Material {
	t.Helper()
	materials, err := f.read()
	if err != nil {
		t.Fatal(err)
	}
	return materials
}

func asPNG(t testing.TB, img image.Image) string {
	t.Helper()
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func asJPEG(t testing.TB, img image.Image) string {
	t.Helper()
	var b bytes.Buffer
	if err := jpeg.Encode(&b, img, &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func dot(t testing.TB) string { return asPNG(t, image.NewGray(image.Rect(0, 0, 1, 1))) }

func TestEveryKeyOfAMaterialIsRead(t *testing.T) {
	m := folder{"a.png": dot(t), "s.glsl": "// s", "m.toml": `version = 1
		colour = "#102030"
		roughness = 0.1
		metal = 0.2
		polish = 0.3
		glow = 4
		transparency = 0.5
		tile = 6
		bump = 7
		texture = "planks"
		normal_map = "a.png"
		shader = "s.glsl"`}.materials(t)["m"]
	want := Optics{Colour: 0x102030ff, Roughness: 0.1, Metal: 0.2, Polish: 0.3, Glow: 4, Transparency: 0.5, Tile: 6, Bump: 7}
	if m.Optics != want || m.Texture != generated["planks"] || m.NormalMap.Texels().Rect.Dx() != 1 {
		t.Errorf("got %+v", m)
	}
	if m.Shader.Name != filepath.Join("mine", "s.glsl") || m.Shader.Text != "// s" {
		t.Errorf("got %+v", m.Shader)
	}
}

func TestAnEmptyFileIsWhitePaint(t *testing.T) {
	want := Material{Optics: Optics{Colour: colour.White, Roughness: 0.6, Tile: 1}}
	if m := (folder{"m.toml": ""}).materials(t)["m"]; m != want {
		t.Errorf("got %+v", m)
	}
}

func TestAColourMayBeShortOrLackItsHash(t *testing.T) {
	for _, written := range []string{"#33cc88", "#3C8", "33CC88", " #33cc88 "} {
		if m := (folder{"m.toml": "colour = '" + written + "'"}).materials(t)["m"]; m.Colour != 0x33cc88ff {
			t.Errorf("%q gave %08x", written, m.Colour)
		}
	}
}

func TestBumpWithoutANormalMapMakesDarkDeep(t *testing.T) {
	groove := image.NewGray(image.Rect(0, 0, 5, 1))
	copy(groove.Pix, []uint8{200, 200, 0, 200, 200})
	all := folder{
		"a.png": asPNG(t, groove), "flat.toml": "texture = 'a.png'",
		"carved.toml": "texture = 'a.png'\nbump = 2", "mapped.toml": "normal_map = 'a.png'",
	}.materials(t)
	if all["flat"].NormalMap != nil || all["mapped"].Bump != 1 {
		t.Errorf("got %+v", all)
	}
	if n := all["carved"].NormalMap.Texels(); n.RGBAAt(1, 0).R < 200 || n.RGBAAt(3, 0).R > 56 || n.RGBAAt(0, 0) != (color.RGBA{128, 128, 255, 255}) {
		t.Errorf("the groove's sides do not face into it: %v", n.Pix)
	}
}

var mistakes = []struct{ toml, want string }{
	{"\ncolor = '#fff'", `m.toml:2: unknown key "color" (did you mean "colour"?)`},
	{"colour = 'red'", `m.toml:1: "colour" must be six hexadecimal digits`},
	{"colour = '#11223344'", `m.toml:1: "colour" must be six hexadecimal digits`},
	{"colour = 0xffffff", `m.toml:1: "colour" must be text`},
	{"\r\n\r\nroughness = 60", `m.toml:3: "roughness" must be a number from 0 to 1`},
	{"glow = nan", `m.toml:1: "glow" must be a number from 0 to 100`},
	{"tile = 0", `m.toml:1: "tile" must be a number from 0.01 to 1000`},
	{"metal = ", `m.toml:1: not valid TOML`},
	{"version = 2\nsheen = 1", `m.toml:1: version 2 needs a newer Flinch`},
	{"texture = 'plank'", `m.toml:1: unknown texture "plank" (did you mean "planks"?)`},
	{"\nnormal_map = 'gone.png'", `m.toml:2: mine/gone.png: file does not exist`},
	{"texture = 'm.toml'", `m.toml:1: mine/m.toml: not a whole PNG or JPEG picture`},
	{"texture = 'cut.png'", `m.toml:1: mine/cut.png: not a whole PNG or JPEG picture`},
	{"texture = 'wide.png'", `m.toml:1: mine/wide.png: 8193x1 pixels are more than the limit`},
	{"texture = '../a.png'", `m.toml:1: ../a.png is not within mine`},
	{"texture = '/a.png'", `m.toml:1: /a.png is not within mine`},
	{`texture = 'C:\art\a.png'`, `m.toml:1: C:\art\a.png is not within mine`},
	{`texture = "art\new.png"`, `m.toml:1: "art\new.png" has a backslash that TOML reads as an escape`},
	{"shader = 'gone.glsl'", `m.toml:1: mine/gone.glsl: file does not exist`},
	{"shader = 'long.glsl'", `m.toml:1: mine/long.glsl: larger than the limit of 1 MB`},
}

func TestAMistakeInAMaterialIsReportedWithItsFileAndLine(t *testing.T) {
	f := folder{
		"cut.png": dot(t)[:40], "wide.png": asPNG(t, image.NewGray(image.Rect(0, 0, maxPictureSize+1, 1))),
		"long.glsl": strings.Repeat(" ", 1<<20+1),
	}
	for _, c := range mistakes {
		f["m.toml"] = c.toml
		if _, err := f.read(); err == nil || !strings.HasPrefix(filepath.ToSlash(err.Error()), "mine/"+filepath.ToSlash(c.want)) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestAMaterialIsReadHoweverItWasSaved(t *testing.T) {
	saved := func(text string) []string {
		var wide []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		return []string{text, "\ufeff" + text, string(wide), strings.ReplaceAll(text, "é", "\xe9")}
	}
	shader := saved("// é\r\n")
	for i, toml := range saved("Metal = 1\r\nTEXTURE = ' My Art\\Café wall.PNG '\r\nnormal_map = 'Slabs'\r\nShader = '.\\S.glsl'\r\n") {
		m := folder{"Old Wall.TOML": toml, "my art/café Wall.png": dot(t), "s.GLSL": shader[i]}.materials(t)["old wall"]
		if m.Metal != 1 || m.Texture == nil || m.NormalMap != generated["slabs"] || m.Shader.Text != "// é\n" {
			t.Errorf("%q gave %+v", toml, m)
		}
	}
}

func TestOnlyVisibleTOMLFilesAreMaterials(t *testing.T) {
	all := folder{"a.toml": "", "._a.toml": "\x00", "a.toml~": "?", "notes.txt": "?", "old.toml/b.toml": "?"}.materials(t)
	if _, ok := all["a"]; !ok || len(all) != 1 {
		t.Errorf("got %v", all)
	}
}

func TestTwoFilesOfOneNameAreRefused(t *testing.T) {
	if _, err := (folder{"a.toml": "", "A.toml": ""}).read(); err == nil || !strings.Contains(err.Error(), "A.toml and a.toml") {
		t.Errorf("got %v", err)
	}
}

func TestMaterialsShareAPictureHoweverTheySpellIt(t *testing.T) {
	all := folder{
		"art/a.png": dot(t), "art/b.png": dot(t),
		"a.toml": "texture = 'art/a.png'", "b.toml": `texture = '.\Art\A.png'`, "c.toml": "texture = 'art/b.png'",
	}.materials(t)
	if a, b := all["a"].Texture, all["b"].Texture; a.Texels() != b.Texels() || a == all["c"].Texture {
		t.Errorf("got %+v", all)
	}
}

func TestPicturesOfEveryKindComeOutBottomRowFirst(t *testing.T) {
	size := image.Rect(0, 0, 13, 37)
	orange, blue := color.NRGBA{240, 130, 20, 255}, color.NRGBA{10, 60, 200, 255}
	light, dark := color.NRGBA{200, 200, 200, 255}, color.NRGBA{40, 40, 40, 255}
	for name, c := range map[string]struct {
		canvas      draw.Image
		encode      func(testing.TB, image.Image) string
		top, bottom color.NRGBA
	}{
		"8 bits":       {image.NewNRGBA(size), asPNG, orange, blue},
		"16 bits":      {image.NewNRGBA64(size), asPNG, orange, blue},
		"grey":         {image.NewGray(size), asPNG, light, dark},
		"16-bit grey":  {image.NewGray16(size), asPNG, light, dark},
		"palette":      {image.NewPaletted(size, color.Palette{orange, blue}), asPNG, orange, blue},
		"JPEG":         {image.NewRGBA(size), asJPEG, orange, blue},
		"JPEG of grey": {image.NewGray(size), asJPEG, light, dark},
	} {
		draw.Draw(c.canvas, size, image.NewUniform(c.bottom), image.Point{}, draw.Src)
		draw.Draw(c.canvas, image.Rect(0, 0, 13, 16), image.NewUniform(c.top), image.Point{}, draw.Src)
		got := folder{"m.toml": "texture = 'a.png'", "a.png": c.encode(t, c.canvas)}.materials(t)["m"].Texture.Texels()
		near := func(a color.RGBA, b color.NRGBA) bool {
			return a.A == b.A && max(a.R-b.R+2, a.G-b.G+2, a.B-b.B+2) <= 4
		}
		if first, last := got.RGBAAt(0, 0), got.RGBAAt(12, 36); got.Rect != size || !near(first, c.bottom) || !near(last, c.top) {
			t.Errorf("%s: %v, from %v to %v", name, got.Rect, first, last)
		}
	}
}

func TestATexelKeepsItsColourWhereAlphaMakesItSmooth(t *testing.T) {
	one := image.Rect(0, 0, 1, 1)
	for name, img := range map[string]image.Image{
		"8 bits":  &image.NRGBA{Pix: []uint8{10, 120, 250, 0}, Stride: 4, Rect: one},
		"16 bits": &image.NRGBA64{Pix: []uint8{10, 10, 120, 120, 250, 250, 0, 0}, Stride: 8, Rect: one},
		"palette": image.NewPaletted(one, color.Palette{color.NRGBA{10, 120, 250, 0}}),
	} {
		m := folder{"m.toml": "texture = 'a.png'", "a.png": asPNG(t, img)}.materials(t)["m"]
		if got := m.Texture.Texels().RGBAAt(0, 0); got != (color.RGBA{10, 120, 250, 0}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestChangingTheBuiltInMaterialsChangesOnlyACopy(t *testing.T) {
	delete(Materials(), "concrete")
	if Materials()["concrete"].Texture != generated["panels"] {
		t.Error("concrete is gone")
	}
}

func FuzzAMaterialIsUsableOrOneLineNamesItsFile(f *testing.F) {
	f.Add("texture = 'a.png'\nbump = 1\ncolour = '#abc'", dot(f))
	f.Add("normal_map = 'A.PNG'\nshader = 'm.toml'", asJPEG(f, image.NewGray(image.Rect(0, 0, 3, 2))))
	for _, c := range mistakes {
		f.Add(c.toml, "")
	}
	f.Fuzz(func(t *testing.T, toml, picture string) {
		all, err := folder{"m.toml": toml, "a.png": picture}.read()
		if err != nil {
			if !strings.HasPrefix(err.Error(), filepath.Join("mine", "m.toml:")) || strings.Contains(err.Error(), "\n") {
				t.Fatalf("got %q", err)
			}
			return
		}
		m := all["m"]
		if !(m.Tile > 0 && m.Roughness >= 0 && m.Roughness <= 1) {
			t.Fatalf("got %+v", m)
		}
		for _, p := range []*Picture{m.Texture, m.NormalMap} {
			if p != nil && p.Texels().Rect.Empty() {
				t.Fatal("a picture has no texels")
			}
		}
	})
}
