//go:build linux && cgo

package e2e

import (
	"image"
	"image/png"
	"math"
	"strings"
	"testing"
)

var qualities = []string{"low", "medium", "high"}

// A shot is 200 pixels a side and sees 55°, so a metre at a metre's distance is this many pixels.
const focalLength = 192.1

// shoot runs flinch shot, and returns the picture. It fails on any warning, which includes every OpenGL error.
func (m *machine) shoot(args ...string) image.Image { return m.shootWith(flinch, args...) }

func (m *machine) shootWith(program string, args ...string) image.Image {
	m.t.Helper()
	if r := m.run(program, append([]string{"shot", "--size", "200x200", "--out", m.path("shot.png")}, args...)...); r.status != 0 || r.stderr != "" {
		m.t.Fatalf("%+v", r)
	}
	img, err := png.Decode(strings.NewReader(m.read("shot.png")))
	must(m.t, err)
	return img
}

// rgb returns a pixel, from 0 to 255.
func rgb(img image.Image, x, y int) (r, g, b float64) {
	red, green, blue, _ := img.At(x, y).RGBA()
	return float64(red >> 8), float64(green >> 8), float64(blue >> 8)
}

func brightness(img image.Image, x, y int) float64 {
	r, g, b := rgb(img, x, y)
	return (r + g + b) / 3
}

// differences counts the pixels within a rectangle that plainly differ between two pictures.
func differences(a, b image.Image, within image.Rectangle) (count int) {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if math.Abs(brightness(a, x, y)-brightness(b, x, y)) > 24 {
				count++
			}
		}
	}
	return count
}

func TestAShadowLiesWhereTheGeometryPutsItAndNowhereElse(t *testing.T) {
	m := newMachine(t)
	m.write("materials/chalk.toml", "colour = '#b0b0b0'\nroughness = 1")
	m.write("sundial.toml", `hour = 12
box = [{at = [0, -1, 0], size = [99, 1, 99], material = "chalk"}, {at = [0, 0, 0], size = [2, 8, 2], material = "chalk"}]
entity = [{class = "player", at = [0, 0, 9]}]`)
	tip := -1 - 8/math.Tan(50*math.Pi/180) // the noon sun stands 50° up, toward +Z
	for _, quality := range qualities {
		img := m.shoot(m.path("sundial.toml"), "--quality", quality, "--at", "0,12,-5,0,-90")
		ground := func(x, z float64) float64 {
			return brightness(img, 100+int(math.Floor(x*focalLength/12)), 100+int(math.Floor((z+5)*focalLength/12)))
		}
		const margin = 0.3
		for _, edge := range [][4]float64{{0, tip, 0, -1}, {1, -5, 1, 0}, {-1, -5, -1, 0}} {
			x := edge[0]
			z := edge[1]
			dx := margin * edge[2]
			dz := margin * edge[3]
			if inside, outside := ground(x-dx, z-dz), ground(x+dx, z+dz); inside > 0.75*outside {
				t.Errorf("%s: at %.1f, %.1f it is %.0f inside the shadow and %.0f outside", quality, x, z, inside, outside)
			}
		}
		for z := -10.0; z < -2; z += 0.05 {
			if here, next := ground(3, z), ground(3, z+0.05); math.Abs(here-next) > 3 {
				t.Fatalf("%s: sunlit ground goes from %.0f to %.0f at %.2f", quality, here, next, z)
			}
		}
	}
}

func TestASkinnedVertexIsWhereTheProcessorPutsIt(t *testing.T) {
	m := newMachine(t)
	m.write("stage.toml", "hour = 0\nbox = [{at = [0, -1, 0], size = [9, 1, 9]}]\nentity = [{class = 'player', at = [0, 0, 4]}]")
	bentBy := func(who, quality string) image.Image {
		m.env = append(m.env, "BENDER="+who)
		return m.shootWith(bender, m.path("stage.toml"), "--quality", quality, "--at", "0,1.6,5,0,0")
	}
	for _, quality := range qualities[:2] {
		gpu := bentBy("gpu", quality)
		if wrong, moved := differences(gpu, bentBy("cpu", quality), gpu.Bounds()), differences(gpu, bentBy("nobody", quality), gpu.Bounds()); wrong > 2 || moved < 500 {
			t.Errorf("%s: the bend moves %d pixels, and %d are not where they should be", quality, moved, wrong)
		}
	}
}

func TestABrokenShaderIsReportedByLineAndTheGameGoesOn(t *testing.T) {
	m := newMachine(t)
	m.write("materials/rust.toml", "shader = 'rust.glsl'")
	m.write("materials/rust.glsl", "void material(inout Surface s) {\r\n    s.rust = 1.0;\r\n}\r\n")
	m.write("scrap.toml", "box = [{at = [0, -1, 0], size = [99, 1, 99], material = 'rust'}]\nentity = [{class = 'player', at = [0, 0, 0]}]")
	g := m.play(m.path("scrap.toml"))
	g.await(player("stand", func(event) bool { return true }))
	m.xdotool("keydown", "w")
	g.await(player("walk", func(e event) bool { return e.Pos[2] < -1 }))
	if said := g.stderr(); strings.Count(said, "rust.glsl:2: ") != 1 {
		t.Errorf("it said %q", said)
	}
}

func TestASamplerThatNothingFillsIsReportedByName(t *testing.T) {
	m := newMachine(t)
	m.write("materials/odd.toml", "shader = 'odd.glsl'\ntexture = 'slabs'")
	m.write("materials/odd.glsl", "uniform samplerCube box;\nvoid material(inout Surface s) { s.colour *= texture(box, s.normal).rgb; }")
	m.write("odd.toml", "box = [{at = [0, -1, 0], size = [9, 1, 9], material = 'odd'}]\nentity = [{class = 'player', at = [0, 0, 0]}]")
	if r := m.run(flinch, "shot", m.path("odd.toml"), "--quality", "low", "--size", "32x32", "--out", m.path("odd.png")); r.status != 0 || !strings.Contains(r.stderr, `odd.glsl: nothing fills the sampler "box"`) {
		t.Errorf("got %+v", r)
	}
}
