//go:build linux && cgo

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
)

func (m *machine) writePicture(name string, picture image.Image) {
	var file strings.Builder
	must(m.t, png.Encode(&file, picture))
	m.write(name, file.String())
}

// The ground is as rough as can be, with three or four levels of detail in view. It has no water, snow or flowers, so only the sky is pale blue.
func TestNoSkyShowsThroughTheSeamsOfTerrain(t *testing.T) {
	m := newMachine(t)
	m.writePicture("bare.png", image.NewGray(image.Rect(0, 0, 2, 2)))
	m.write("crags.toml", `hour = 12
entity = [
  {class = "terrain", at = [0, 0, 0], seed = 3, size = 500, width = 250, height = 6, roughness = 1, trees = 0, rocks = 0, grass = "bare.png"},
  {class = "player", at = [0, 0, 0]},
]`)
	for i := range 3 {
		img := m.shoot(m.path("crags.toml"), "--quality", "low", "--without", "reflections", "--at", fmt.Sprintf("%d,9,40,%d,-24", 30*i-20, 50*i))
		isSky := func(x, y int) bool {
			r, _, b := rgb(img, x, y)
			return b > 200 && b > r+10
		}
		if !isSky(100, 1) {
			t.Fatal("the sky is not known for what it is")
		}
		for y := 32; y < 200; y++ { // from 5° below the horizon
			for x := range 200 {
				if isSky(x, y) {
					t.Fatalf("view %d shows sky at %d, %d", i, x, y)
				}
			}
		}
	}
}

func TestGrassGrowsWhereItsPictureIsWhite(t *testing.T) {
	m := newMachine(t)
	density := image.NewGray(image.Rect(0, 0, 64, 2))
	for i := range 64 {
		density.Set(i%32, i/32, color.White) // the west
	}
	m.writePicture("west.png", density)
	m.write("lawn.toml", `entity = [
  {class = "terrain", at = [0, 0, 0], size = 33, height = 0, trees = 0, rocks = 0, grass = "west.png"},
  {class = "player", at = [0, 0, 0]},
]`)
	img := m.shoot(m.path("lawn.toml"), "--quality", "low", "--without", "reflections", "--at", "0,0.1,0,0,0")
	greens := func(from, to int) (count int) {
		for y := 80; y < 98; y++ { // just above the horizon
			for x := from; x < to; x++ {
				if _, g, b := rgb(img, x, y); g > b+20 {
					count++
				}
			}
		}
		return count
	}
	if west, east := greens(0, 40), greens(160, 200); west < 100 || east > west/4 {
		t.Errorf("%d pixels of grass to the west, and %d to the east", west, east)
	}
}
