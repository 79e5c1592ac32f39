//go:build cgo

package render

import (
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/examples/nightvision"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
)

// painter adds a shader that returns an expression, on its third line.
func (s stage) painter(name, expression string) scene.Shader {
	text := "// A test's shader.\nvec4 paint(vec2 uv, vec3 way) {\n    return " + expression + ";\n}"
	return s.Shaders.Add(&scene.Program{GLSL: assets.GLSL{Name: name, Text: text}})
}

// with draws a picture of a size, with some passes.
func (s stage) with(size image.Point, passes ...scene.Pass) *image.RGBA {
	s.t.Helper()
	s.Passes = passes
	img, err := s.r.Picture(s.Scene, size.X, size.Y)
	must(s.t, err)
	return img
}

var square = image.Pt(stageSize, stageSize)

func alike(a, b color.RGBA) bool {
	near := func(x, y uint8) bool { return max(x, y)-min(x, y) <= 2 }
	return near(a.R, b.R) && near(a.G, b.G) && near(a.B, b.B)
}

func alikeThroughout(a, b *image.RGBA) bool {
	return slices.EqualFunc(a.Pix, b.Pix, func(x, y uint8) bool { return max(x, y)-min(x, y) <= 2 })
}

// readout is black unless the shader's inputs are as the test expects, and then each of its channels is full.
const readout = `vec4(
	uv.y < 0.75 ? abs(sceneDepth(uv) - values.z) < 0.01 * values.z : sceneDepth(uv) == skyDepth,
	sceneSize == values.xy,
	distance(scenePlace(uv), eye + way * sceneDepth(uv) / -way.z) < 0.001 * sceneDepth(uv) && eye.x == 1.0,
	1.0)`

func TestAScreenPassReadsColourDepthAndSizeAtEveryQualityScaleAndSize(t *testing.T) {
	s := newStage(t, scene.Low)
	s.Camera.Pose.At.X = 1
	s.Objects[0].Pose.At.Y = -11 // The sky shows above the wall.
	s.addSquare(geom.V(1.2, -0.2, -0.5), 0.1, scene.Plain()).Held = true
	inverse := s.painter("inverse.glsl", "vec4(1.0 - sceneColour(uv), 1.0)")
	inputs := s.painter("readout.glsl", readout)
	white := color.RGBA{255, 255, 255, 255}
	for _, quality := range []scene.Quality{scene.Low, scene.Medium, scene.High} {
		for i, scale := range []float32{1, 0.6, 1.5} {
			s.Quality = quality
			s.r.Scale = scale
			size := image.Pt(64+8*i, 64-4*i)
			plain := s.with(size)
			for at := range plain.Pix {
				if at%4 != 3 {
					plain.Pix[at] = 255 - plain.Pix[at]
				}
			}
			if !alikeThroughout(s.with(size, scene.Pass{Shader: inverse}), plain) {
				t.Errorf("quality %d at scale %g: the pass did not get the picture", quality, scale)
			}
			read := func(depth float32, x, y int) color.RGBA {
				pass := scene.Pass{Shader: inputs, Values: [4]float32{float32(size.X), float32(size.Y), depth}}
				return s.with(size, scene.Pass{Shader: inverse}, scene.Pass{Shader: inverse}, pass).RGBAAt(x, y)
			}
			wall, sky, held := read(6, 5, size.Y/2), read(6, 5, 2), read(0.5, size.X/2+size.Y*3/8, size.Y*7/8)
			if wall != white || sky != white || held != white || read(5, 5, size.Y/2) == white {
				t.Errorf("quality %d at scale %g: the wall gives %v, the sky %v and the view model %v", quality, scale, wall, sky, held)
			}
		}
	}
}

func TestScreenPassesRunByOrderAndThenByNameUnderTheHUDAndThePalette(t *testing.T) {
	s := newStage(t, scene.Low)
	s.Canvas.Fill(scene.Rect{W: 100, H: 100}, 0x0000ffff)
	passes := []scene.Pass{
		{Shader: s.painter("z.glsl", "values"), Values: [4]float32{0.8, 0, 0, 1}, Order: -1},
		{Shader: s.painter("a.glsl", "vec4(sceneColour(uv) + 0.2, 1.0)")},
		{Shader: s.painter("b.glsl", "vec4(sceneColour(uv) * vec3(1.0, 0.5, 0.0), 1.0)")},
		{Shader: s.painter("0.glsl", "vec4(0.0, 0.0, 0.0, 0.2)"), Order: 1},
	}
	want := color.RGBA{204, 20, 0, 255}
	for _, order := range [][4]int{{0, 1, 2, 3}, {3, 2, 1, 0}, {2, 0, 3, 1}} {
		img := s.with(square, passes[order[0]], passes[order[1]], passes[order[2]], passes[order[3]])
		if got, hud := img.RGBAAt(48, 48), img.RGBAAt(2, 2); !alike(got, want) || hud != (color.RGBA{0, 0, 255, 255}) {
			t.Errorf("submitted as %v, they give %v, and the HUD is %v", order, got, hud)
		}
	}

	s.ColourBlind = true
	s.Canvas.Marks[0].Colours = [4]colour.RGBA{0xcc1400ff, 0xcc1400ff, 0xcc1400ff, 0xcc1400ff}
	img := s.with(square, passes...)
	if got, hud := img.RGBAAt(48, 48), img.RGBAAt(2, 2); alike(got, want) || !alike(got, hud) {
		t.Errorf("the palette turns the passes' %v into %v, and the HUD's into %v", want, got, hud)
	}
}

func TestAFaultyPassIsReportedOnceAndLeavesThePictureAlone(t *testing.T) {
	s := newStage(t, scene.Low)
	var warnings []string
	s.r.warn = func(err error) { warnings = append(warnings, err.Error()) }
	plain := s.with(square)
	noPaint := s.Shaders.Add(&scene.Program{GLSL: assets.GLSL{Name: "empty.glsl", Text: "float unused;"}})
	for want, pass := range map[string]scene.Pass{
		"typo.glsl:3: ":    {Shader: s.painter("typo.glsl", "vec4(sceneColor(uv), 1.0)")},
		"unnamed shader:3": {Shader: s.painter("", "slip")},
		"empty.glsl: it must define vec4 paint(vec2 uv, vec3 way)": {Shader: noPaint},
		"needs a target": {View: s.Camera.View(1)},
		"area.glsl: ":    {Shader: s.painter("area.glsl", "vec4(1.0)"), Area: image.Rect(0, 0, 9, 9)},
		"no such Face":   {Into: s.Targets.Add(scene.TargetFormat{Size: 4}), Level: 1},
	} {
		warnings = nil
		for range 3 {
			if !alikeThroughout(s.with(square, pass), plain) {
				t.Errorf("%q spoils the picture", want)
			}
		}
		if len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("got %q, want %q", warnings, want)
		}
	}

	warnings = nil
	s.Passes = nil
	s.painter("later.glsl", "vec4(sceneColour(uv), slip)")
	must(t, s.r.DrawInSteps(s.Scene, 16, 16, func(float32) {}))
	if len(warnings) != 1 || !strings.HasPrefix(warnings[0], "later.glsl:3: ") {
		t.Errorf("as the map loads, a shader that is not in use yet gives %q", warnings)
	}

	warnings = nil
	s.painter("off.glsl", "vec4(sceneColor(uv), 1.0)")
	s.with(square)
	s.r.CheckScreenShaders()
	if len(warnings) != 1 || !strings.HasPrefix(warnings[0], "off.glsl:3: ") || !alikeThroughout(s.with(square), plain) {
		t.Errorf("a check of a shader that is not in use gives %q, or spoils the picture", warnings)
	}
}

func TestScreenPassesAllocateNothingAndLeaveNothingBehind(t *testing.T) {
	s := newStage(t, scene.Low)
	pass := scene.Pass{Shader: s.painter("dim.glsl", "vec4(0.5 * sceneColour(uv), 1.0)")}
	measure := func(passes ...scene.Pass) (calls int, allocations float64) {
		s.Passes = passes
		allocations = testing.AllocsPerRun(5, func() { must(t, s.r.Draw(s.Scene, 16, 16)) })
		return s.r.Calls(), allocations
	}
	calls, allocations := measure()
	before := s.r.Objects()
	if more, after := measure(pass, pass, pass); more != calls+3 || after > allocations {
		t.Errorf("three passes take %d draw calls and %g allocations", more-calls, after-allocations)
	}
	again, _ := measure()
	after := s.r.Objects()
	before["programs"]++ // The pass's program stays in the cache.
	before["shaders"] += 2
	if again != calls || !maps.Equal(before, after) {
		t.Errorf("%d calls and %v became %d and %v", calls, before, again, after)
	}
}

func TestNightVisionShowsInGreenWhatTheDarkHides(t *testing.T) {
	m := plugintest.New(t, "", nightvision.Plugin())
	screen := m.Show()
	screen.Press("night_vision")
	m.Run(1)
	r, warnings := newRenderer(t)
	s := stage{screen.Scene, t, r}
	s.Camera = scene.Camera{FOV: 1}
	s.Exposure = 1
	s.Sky = scene.Sky{Sun: geom.V(0, 1, 0), Skylight: geom.V(0.02, 0.02, 0.02), Groundlight: geom.V(0.02, 0.02, 0.02)}
	s.addSquare(geom.V(0, 0, -12), 24, scene.Plain())
	s.addSquare(geom.V(0, 0, -6), 1, scene.Plain())
	goggles := s.Passes
	dark, seen := s.with(square), s.with(square, goggles...)

	// green returns the mean of a column of pixels through the near square, which evens out the grain.
	green := func(img *image.RGBA, x int) (sum int) {
		for y := 38; y < 58; y++ {
			sum += int(img.RGBAAt(x, y).G)
		}
		return sum / 20
	}
	const middle, edge, wall = 48, 33, 28
	if c := seen.RGBAAt(middle, middle); green(seen, middle) < 2*green(dark, middle) || c.G < 2*c.R || len(*warnings) > 0 {
		t.Errorf("%v becomes %v, with the warnings %q", dark.RGBAAt(middle, middle), c, *warnings)
	}
	if green(dark, edge) > green(dark, wall)+3 || green(seen, edge) < max(green(seen, wall), green(seen, middle))+30 {
		t.Errorf("the square has no outline: the wall is %d, the edge %d and the middle %d", green(seen, wall), green(seen, edge), green(seen, middle))
	}
	if corner := seen.RGBAAt(0, 0); corner.G > 10 {
		t.Errorf("the corner is %v", corner)
	}
}
