// Package icon draws Flinch's logo and its icon at any size. Both show a figure that leans away from a bolt.
package icon

import (
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// tileSide is the side of the icon in the units of its shapes.
const tileSide = 100

// emblem is painted in this order, on the tile.
var emblem = slices.Concat(
	[]shape{
		polygon(colour.White, 19, 73, 26, 63, 50, 56, 60, 62, 69, 100, 27, 100),
		octagon(scene.Point{X: 31, Y: 37}, 19, -16*geom.Degree, colour.White),
	},
	bolt(scene.Point{X: 62, Y: 10}, scene.Point{X: 86, Y: 82}, 11),
)

// Draw returns the icon with sides of that many pixels.
func Draw(size int) *image.RGBA {
	const margin, cut, rimWidth = 3, 18, 1.5
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	pixel := float32(tileSide) / float32(size)
	tile := func(ink colour.RGBA, low float32) shape {
		high := tileSide - low
		return polygon(ink, low+cut, low, high, low, high, high-cut, high-cut, high, low, high, low, low+cut)
	}
	edge := float32(math.Round(margin/float64(pixel))) * pixel // A small icon stays sharp if its tile ends on a pixel's edge.
	face := edge + max(rimWidth, pixel/2)
	tile(colour.Cyan, edge).paint(img, tileSide)
	tile(colour.Ink, face).paint(img, tileSide)
	for _, s := range emblem {
		s.paint(img, tileSide-face)
	}
	return img
}

// paint fills a shape on the icon, no lower than a floor.
func (s shape) paint(img *image.RGBA, floor float32) {
	size := img.Rect.Dx()
	scale := float32(size) / tileSide
	path := vector.NewRasterizer(size, size)
	path.MoveTo(scale*s.corners[0].X, scale*min(s.corners[0].Y, floor))
	for _, p := range s.corners[1:] {
		path.LineTo(scale*p.X, scale*min(p.Y, floor))
	}
	path.ClosePath()
	path.Draw(img, img.Rect, image.NewUniform(opaque(s.ink)), image.Point{})
}

func opaque(ink colour.RGBA) color.RGBA {
	b := ink.Bytes()
	return color.RGBA{b[0], b[1], b[2], 0xff}
}
