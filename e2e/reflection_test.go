//go:build linux && cgo

package e2e

import (
	"fmt"
	"image"
	"math"
	"testing"
)

// newUnlitMachine returns a machine with materials that look the same in any light.
func newUnlitMachine(t *testing.T) *machine {
	m := newMachine(t)
	for name, colour := range map[string]string{"black": "000", "white": "fff", "red": "f00", "green": "0f0", "blue": "00f"} {
		m.write("materials/"+name+".toml", "roughness = 1\nglow = 0.5\ncolour = '#"+colour+"'")
	}
	return m
}

func TestAReflectionLosesContrastSteadilyAsRoughnessRises(t *testing.T) {
	m := newUnlitMachine(t)
	// Bands of metal, each rougher than the one below, face a wall of upright stripes.
	const bands = 5
	boxes := `{at = [0, -30, 4.5], size = [99, 60, 1], material = "black"}, {at = [0, -1, 0], size = [9, 1, 1], material = "barrier"},
{at = [-35, -30, 4.4], size = [7, 60, 1], material = "white", copies = 6, step = [14, 0, 0]},`
	for i := range bands {
		m.write(fmt.Sprintf("materials/band%d.toml", i), fmt.Sprintf("metal = 1\nroughness = %g", float64(i)/(bands-1)))
		boxes += fmt.Sprintf("{at = [0, %g, -2.5], size = [9, 0.2, 1], material = 'band%d'},", 1+0.2*float64(i), i)
	}
	m.write("bands.toml", "hour = 0\nbox = ["+boxes+"]\nentity = [{class = 'player', at = [0, 0, 0]}, {class = 'probe', at = [3.5, 0, 0]}]")
	for _, quality := range qualities {
		img := m.shoot(m.path("bands.toml"), "--quality", quality, "--at", "3.5,1.5,0,0,0")
		before := math.Inf(1)
		for i := range bands {
			y := 100 - int(0.2*float64(i-bands/2)*focalLength/2)
			contrast := brightness(img, 70, y) - brightness(img, 130, y)
			contrast = math.Abs(contrast)
			if contrast > 0.9*before || i == 0 && contrast < 100 {
				t.Errorf("%s: band %d has a contrast of %.0f, after %.0f", quality, i, contrast, before)
			}
			before = contrast
		}
	}
}

func TestEachWallShowsOnItsOwnSideOfAChromeBallWithNoSeam(t *testing.T) {
	m := newUnlitMachine(t)
	m.write("materials/satin.toml", "metal = 1\nroughness = 0.75")
	for _, quality := range qualities {
		shootBall := func(material string) image.Image {
			m.write("ball.toml", `hour = 0
box = [{at = [6, -9, 0], size = [1, 20, 30], material = "red"}, {at = [-6, -9, 0], size = [1, 20, 30], material = "blue"},
	{at = [0, 7, 0], size = [12, 1, 30], material = "green"}, {at = [0, -6, 0], size = [12, 1, 30], material = "black"}]
ball = [{at = [0, 0.5, 0], radius = 1, material = "`+material+`"}]
entity = [{class = "player", at = [0, 0, 4]}]`)
			return m.shoot(m.path("ball.toml"), "--quality", quality, "--at", "0,1.5,4,0,0")
		}
		img := shootBall("chrome")
		for channel, at := range []image.Point{{135, 100}, {100, 65}, {65, 100}} {
			r, g, b := rgb(img, at.X, at.Y)
			if own := []float64{r, g, b}[channel]; own < 100 || own < r+g+b-own {
				t.Errorf("%s: at %v the ball is %v", quality, at, img.At(at.X, at.Y))
			}
		}
		img = shootBall("satin")
		for x := 62; x < 138; x++ { // across three faces of the cube
			left, _, _ := rgb(img, x, 100)
			if right, _, _ := rgb(img, x+1, 100); math.Abs(left-right) > 12 {
				t.Errorf("%s: the blur jumps from %.0f to %.0f at %d", quality, left, right, x)
			}
		}
	}
}

func TestABlackFloorReflectsMoreTowardGrazingAngles(t *testing.T) {
	m := newUnlitMachine(t)
	m.write("materials/lacquer.toml", "colour = '#000'\nroughness = 0")
	m.write("hall.toml", `hour = 0
box = [{at = [0, -1, 0], size = [60, 1, 60], material = "lacquer"}, {at = [0, 4, 0], size = [60, 1, 60], material = "white"},
	{at = [0, 0, -30], size = [60, 4, 1], material = "white"}]
entity = [{class = "player", at = [0, 0, 0]}]`)
	for _, quality := range qualities {
		img := m.shoot(m.path("hall.toml"), "--quality", quality, "--at", "0,1.5,0,0,-33")
		for y := 10; y < 130; y += 20 {
			if far, near := brightness(img, 100, y), brightness(img, 100, y+20); far < near+2 {
				t.Errorf("%s: row %d is %.0f, and the steeper one below it %.0f", quality, y, far, near)
			}
		}
		if grazing, steep := brightness(img, 100, 10), brightness(img, 100, 190); grazing < 3*steep || steep == 0 {
			t.Errorf("%s: %.0f when grazing, and %.0f when steep", quality, grazing, steep)
		}
	}
}

func TestAtHighQualityAMirrorShowsTheRobotBehindYouOnItsSide(t *testing.T) {
	m := newMachine(t)
	shootWith := func(company string) image.Image {
		m.write("mirror.toml", `box = [{at = [0, -1, 0], size = [40, 1, 40], material = "slate"}]
entity = [{class = "player", at = [0, 0, 19]}, {class = "pane", at = [0, 0, -2], material = "mirror", width = 4, height = 3},`+company+"]")
		return m.shoot(m.path("mirror.toml"), "--at", "0,1.5,0,0,0")
	}
	alone, watched := shootWith(""), shootWith(`{class = "rifleman", at = [1.5, 0, 1]}`)
	if left, right := differences(alone, watched, image.Rect(0, 0, 100, 200)), differences(alone, watched, image.Rect(100, 0, 200, 200)); left > 0 || right < 400 {
		t.Errorf("the robot changes %d pixels on the left, and %d on the right", left, right)
	}
}

func TestAtHighQualityAPolishedFloorReflectsTheRobotOnItUnlessAWallHidesIt(t *testing.T) {
	m := newUnlitMachine(t)
	m.write("materials/lacquer.toml", "colour = '#000'\nroughness = 0.1\npolish = 0.6")
	// The robot stands 6 m ahead on an upper floor. Its feet are in row 60, and its reflection reaches down from there.
	shootWith := func(wall, company string) image.Image {
		m.write("floor.toml", `hour = 12
box = [{at = [0, -1, 0], size = [60, 1, 60], material = "lacquer"}, {at = [0, 2, 0], size = [50, 1, 50], material = "lacquer"},`+wall+`]
entity = [{class = "player", at = [0, 3, 19]},`+company+"]")
		return m.shoot(m.path("floor.toml"), "--quality", "high", "--at", "0,4.5,6,0,-26")
	}
	const robot = `{class = "rifleman", at = [0, 3, 0]}`
	below := image.Rect(0, 70, 200, 200)
	empty, occupied := shootWith("", ""), shootWith("", robot)
	reflected := differences(empty, occupied, image.Rect(80, 70, 120, 125))
	if elsewhere := differences(empty, occupied, below) - reflected; reflected < 300 || elsewhere > 0 {
		t.Errorf("the robot changes %d pixels under it, and %d elsewhere", reflected, elsewhere)
	}
	const wall = `{at = [0, 3, 1], size = [4, 3, 0.2], material = "black"}`
	if leaked := differences(shootWith(wall, ""), shootWith(wall, robot), below); leaked > 0 {
		t.Errorf("behind a wall, the robot changes %d pixels", leaked)
	}
}
