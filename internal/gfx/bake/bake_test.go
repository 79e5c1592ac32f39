package bake

import (
	"image"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
)

const ground = `{at = [0, -1, 0], size = [24, 1, 24]},`

var up = geom.V(0, 1, 0)

func parsed(t testing.TB, toml string) *maps.Map {
	t.Helper()
	m, err := maps.Parse("m.toml", []byte("entity = [{class = 'player', at = [0, 0, 0]}]\n"+toml))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func baked(t *testing.T, boxes string) *Level { return Map(parsed(t, "box = ["+boxes+"]")) }

// lightOn reads a picture at a point of the surface with that normal, through the mesh as the renderer does.
func lightOn(t *testing.T, l *Level, picture *image.RGBA, at, normal geom.Vec3) geom.Vec3 {
	t.Helper()
	for triangle := range slices.Chunk(l.Mesh.Indices, 3) {
		var corners [3]geom.Vec3
		for i, index := range triangle {
			corners[i] = l.Mesh.Vertices[index].At.Sub(at)
		}
		area := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
		inside := area.Unit().Dot(normal) > 0.99 && geom.Abs(corners[0].Dot(normal)) < 1e-3
		var x, y float32
		for i, index := range triangle {
			share := corners[(i+1)%3].Cross(corners[(i+2)%3]).Dot(normal) / area.Len()
			x += share * l.Mesh.Lightmap[index][0]
			y += share * l.Mesh.Lightmap[index][1]
			inside = inside && share > -1e-4
		}
		if inside {
			texel := picture.RGBAAt(int(x*float32(picture.Rect.Dx())), int(y*float32(picture.Rect.Dy())))
			root := geom.V(float32(texel.R), float32(texel.G), float32(texel.B)).Scale(1.0 / 255)
			return root.Mul(root)
		}
	}
	t.Fatalf("no surface at %v", at)
	return geom.Vec3{}
}

func TestOpenGroundIsOpenAndCornersAndCoveredGroundAreDarker(t *testing.T) {
	l := baked(t, ground+`{at = [-10, 0, -8], size = [1, 3, 6]}, {at = [-8, 0, -10], size = [5, 3, 1]}, {at = [7, 1.5, -7], size = [8, 0.3, 8]}`)
	sky := func(x, z float32) float32 { return brightness(lightOn(t, l, l.Ambient, geom.V(x, 0, z), up)) }
	open := sky(0, 10)
	wall := sky(-9.4, -6)
	corner := sky(-9.4, -9.4)
	covered := sky(7, -7)
	if open < 0.97 || wall > 0.85*open || corner > 0.95*wall || covered > 0.6*open || min(corner, covered) < 0.05 {
		t.Errorf("%g in the open, %g by a wall, %g in a corner and %g under a slab", open, wall, corner, covered)
	}
	_, openAir := l.LightGrid.At(geom.V(0, 0.7, 10))
	if _, coveredAir := l.LightGrid.At(geom.V(7, 0.7, -7)); geom.Abs(openAir-open) > 0.1 || geom.Abs(coveredAir-covered) > 0.2 {
		t.Errorf("the air has %g over ground of %g, and %g over %g", openAir, open, coveredAir, covered)
	}
}

func TestAWallBouncesItsColourAndGlassAndBarriersCastNoShade(t *testing.T) {
	beside := func(material string) geom.Vec3 {
		l := baked(t, `{at = [0, -1, 0], size = [8, 1, 8]}, {at = [0, 0, 0], size = [1, 4, 8], material = "`+material+`"}`)
		return lightOn(t, l, l.Ambient, geom.V(1, 0, 0), up)
	}
	if red, glass, barrier := beside("red"), beside("window"), beside("barrier"); red.X < 1.2*red.Z || glass.Y < 0.99 || barrier.Y < 0.99 {
		t.Errorf("%v beside red, %v beside glass and %v beside a barrier", red, glass, barrier)
	}
}

func TestALampLightsWhatItSeesInItsColourAndNothingBehindAWall(t *testing.T) {
	l := baked(t, ground+`{at = [-2, 2, 0], size = [1, 0.1, 1], material = "warmlamp"}, {at = [0, 0, 0], size = [0.2, 8, 24]}`)
	lamps := func(x, z float32) geom.Vec3 { return lightOn(t, l, l.Lamps, geom.V(x, 0, z), up) }
	if near, far := lamps(-2, 0), lamps(-2, 6); near.Z < 0.02 || near.X < 1.5*near.Z || far.X == 0 || far.X > near.X/3 {
		t.Errorf("%v under the lamp, and %v further off", near, far)
	}
	for x := float32(0.25); x < 3; x += 0.125 {
		if behind := lamps(x, 0); behind.X > 1e-3 {
			t.Errorf("%v at %g m behind the wall", behind, x)
		}
	}
	lit, _ := l.LightGrid.At(geom.V(-2, 1, 0))
	if behind, _ := l.LightGrid.At(geom.V(2, 1, 0)); geom.Abs(lit/(4*lamps(-2, 0).Y)-1) > 0.5 || behind > 0 {
		t.Errorf("the air has %g under the lamp, and %g behind the wall", lit, behind)
	}
}

func TestFacesThatCannotBeSeenAndBallsAreLeftOutOfTheMesh(t *testing.T) {
	l := Map(parsed(t, `ball = [{at = [0, 5, 0], radius = 1}]
		box = [{at = [0, -1, 0], size = [4, 1, 4]}, {at = [0, 0, 0], size = [1, 1, 1], material = "red"}, {at = [0, -0.8, 0], size = [1, 0.5, 1], material = "blue"}]`))
	faces := map[string]int{}
	for _, p := range l.Parts {
		faces[p.Material] += (p.To - p.From) / 6
	}
	if len(faces) != 2 || faces["concrete"] != 6 || faces["red"] != 5 {
		t.Errorf("got %v", faces)
	}
}

func TestChartsLieWithinThePictureAndDoNotOverlap(t *testing.T) {
	for _, name := range maps.Names() {
		m, err := maps.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		charts := newWorld(m).charts()
		size := pack(charts)
		taken := make([]bool, size.X*size.Y)
		for _, c := range charts {
			if !c.texels.In(image.Rectangle{Max: size}) || min(c.texels.Dx(), c.texels.Dy()) < 2 {
				t.Fatalf("%s: a chart at %v in a picture of %v", name, c.texels, size)
			}
			for y := c.texels.Min.Y; y < c.texels.Max.Y; y++ {
				for x := c.texels.Min.X; x < c.texels.Max.X; x++ {
					if taken[y*size.X+x] {
						t.Fatalf("%s: two charts have the texel at %d, %d", name, x, y)
					}
					taken[y*size.X+x] = true
				}
			}
		}
	}
}

func TestAStripOfWallBesideAPanelIsLitLikeTheRest(t *testing.T) {
	l := baked(t, `{at = [0, -1, 0], size = [100, 1, 100]}, {at = [0, 0, -0.5], size = [20, 6, 1]}, {at = [0, 0.3, 0.05], size = [10, 5.4, 0.1]},
		{at = [0, 3, 4], size = [20, 0.1, 0.1], material = "lamp"}`)
	for _, y := range []float32{0.15, 5.85} {
		beside := lightOn(t, l, l.Lamps, geom.V(7, y, 0), geom.V(0, 0, 1)).Y
		for x := float32(-6); x <= 6; x += 0.25 {
			if got := lightOn(t, l, l.Lamps, geom.V(x, y, 0), geom.V(0, 0, 1)).Y; got < 0.5*beside || beside == 0 {
				t.Fatalf("%g at %g, %g, and %g beside the panel", got, x, y, beside)
			}
		}
	}
}

func BenchmarkBuiltInMaps(b *testing.B) {
	for _, name := range maps.Names() {
		m, err := maps.Load(name)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Map(m)
			}
		})
	}
}

func TestALampLightsAVastFloorAsItDoesASmallOne(t *testing.T) {
	const lamp = `{at = [4, 1, 0], size = [0.5, 2, 0.5], material = "lamp"}`
	pool := func(floor string) float32 {
		l := baked(t, floor+lamp)
		return lightOn(t, l, l.Lamps, geom.V(2.5, 0, 0), up).Y
	}
	if small, terrainWidth := pool(ground), pool(`{at = [0, -1, 0], size = [7000, 1, 7000]},`); small == 0 || geom.Abs(terrainWidth-small) > 0.3*small {
		t.Errorf("%g on the small floor, and %g on the vast one", small, terrainWidth)
	}
}
