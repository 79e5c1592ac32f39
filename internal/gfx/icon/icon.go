// Package icon draws Flinch's icon at any size: a head that leans away from a bolt.
package icon

import (
	"image"
	"image/color"
	"math"
)

// A disc's centre and radius are fractions of the icon's side, from its top left corner.
type disc struct{ x, y, radius float64 }

// A stroke is all that a disc covers as it moves and grows into another.
type stroke struct {
	from, to disc
	color    color.RGBA
}

var (
	rim   = color.RGBA{176, 190, 201, 255}
	paper = color.RGBA{244, 247, 249, 255}
	slate = color.RGBA{33, 43, 56, 255}
	hot   = color.RGBA{255, 72, 24, 255}
	core  = color.RGBA{255, 226, 160, 255}
)

// strokes are painted in this order, on the tile.
var strokes = []stroke{
	{disc{0.42, 0.81, 0.2}, disc{0.53, 1.1, 0.27}, slate},     // the body
	{disc{0.295, 0.4, 0.17}, disc{0.296, 0.402, 0.17}, slate}, // the head
	{disc{0.885, 0.73, 0.006}, disc{0.655, 0.26, 0.105}, hot}, // the bolt
	{disc{0.735, 0.423, 0.003}, disc{0.653, 0.256, 0.048}, core},
	{disc{0.765, 0.665, 0.003}, disc{0.665, 0.505, 0.014}, hot}, // its wake
	{disc{0.905, 0.565, 0.003}, disc{0.845, 0.395, 0.014}, hot},
}

const (
	tileRadius   = 0.47 // from the centre to a side
	cornerRadius = 0.2
	rimWidth     = 0.018
)

// Draw returns the icon with sides of that many pixels.
func Draw(size int) *image.RGBA {
	img, pixel := image.NewRGBA(image.Rect(0, 0, size, size)), 1/float64(size)
	cover := func(distance float64) float64 { return min(max(0.5-distance/pixel, 0), 1) }
	// A small icon stays sharp if its tile ends on a pixel's edge.
	radius := math.Round(tileRadius/pixel) * pixel
	for row := range size {
		for column := range size {
			x, y := (float64(column)+0.5)*pixel, (float64(row)+0.5)*pixel
			edge := tileDistance(x, y, radius)
			c := mix(rim, paper, cover(edge+max(rimWidth, pixel/2)))
			for _, s := range strokes {
				c = mix(c, s.color, cover(s.distance(x, y)))
			}
			img.SetRGBA(column, row, mix(color.RGBA{}, c, cover(edge)))
		}
	}
	return img
}

// tileDistance is how far a point lies outside the rounded square; inside, it is negative.
func tileDistance(x, y, radius float64) float64 {
	x, y = math.Abs(x-0.5)-radius+cornerRadius, math.Abs(y-0.5)-radius+cornerRadius
	return math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - cornerRadius
}

// distance is how far a point lies outside the stroke's nearest disc.
func (s stroke) distance(x, y float64) float64 {
	x, y = x-s.from.x, y-s.from.y
	dx := s.to.x - s.from.x
	dy := s.to.y - s.from.y
	growth := s.to.radius - s.from.radius
	length := math.Hypot(dx, dy)
	along, across := (x*dx+y*dy)/length, math.Abs(x*dy-y*dx)/length
	t := min(max((along+across*math.Tan(math.Asin(growth/length)))/length, 0), 1)
	return math.Hypot(along-t*length, across) - s.from.radius - t*growth
}

func mix(a, b color.RGBA, share float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a)*(1-share) + float64(b)*share)) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), channel(a.A, b.A)}
}
