package icon

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// A shape is a convex polygon in the logo's units: the capitals reach from 0 down to capHeight. The parts of one letter
// overlap, so that no seam shows between them.
type shape struct {
	corners []scene.Point
	ink     colour.RGBA
}

const (
	capHeight = 100
	slope     = 0.2 // how far the letters lean for each unit of height
	logoWidth = 488
	boltRise  = 30 // how far the bolt reaches above the capitals
)

// The pairs of x and y of each letter's parts, before they are slanted.
var (
	letterF = [][]float32{{14, 0, 26, 0, 26, 100, 0, 100, 0, 14}, {20, 0, 70, 0, 70, 22, 20, 22}, {20, 42, 60, 42, 60, 63, 20, 63}}
	letterL = [][]float32{{0, 0, 26, 0, 26, 100, 0, 100}, {20, 78, 70, 78, 76, 100, 20, 100}}
	letterN = [][]float32{{0, 0, 25, 0, 25, 100, 0, 100}, {2, 0, 26, 0, 80, 100, 56, 100}, {57, 0, 82, 0, 82, 100, 57, 100}}
	letterC = [][]float32{{14, 0, 26, 0, 26, 100, 14, 100, 0, 86, 0, 14}, {20, 0, 70, 0, 70, 22, 20, 22}, {20, 78, 70, 78, 70, 100, 20, 100}}
	letterH = [][]float32{{0, 0, 26, 0, 26, 100, 0, 100}, {20, 39, 60, 39, 60, 61, 20, 61}, {54, 0, 80, 0, 80, 86, 66, 100, 54, 100}}
)

// logo is the game's name. Its "i" is a figure that leans away, and a bolt passes where its dot would have been.
var logo = slices.Concat(
	letter(letterF, 0), letter(letterL, 80), letter(letterN, 210), letter(letterC, 304), letter(letterH, 384),
	figure, bolt(scene.Point{X: 186, Y: -20}, scene.Point{X: logoWidth, Y: -20}, 10),
)

var figure = []shape{
	polygon(colour.Cyan, 160, 51, 186, 46, 196, 100, 168, 100),
	octagon(scene.Point{X: 162, Y: 23}, 19.5, -16*geom.Degree, colour.Cyan),
}

func polygon(ink colour.RGBA, pairs ...float32) shape {
	s := shape{ink: ink}
	for pair := range slices.Chunk(pairs, 2) {
		s.corners = append(s.corners, scene.Point{X: pair[0], Y: pair[1]})
	}
	return s
}

func letter(parts [][]float32, left float32) (shapes []shape) {
	for _, part := range parts {
		s := polygon(colour.White, part...)
		for i, p := range s.corners {
			s.corners[i].X = left + p.X + slope*(capHeight-p.Y)
		}
		shapes = append(shapes, s)
	}
	return shapes
}

// octagon returns a head, which is tilted by some radians clockwise.
func octagon(centre scene.Point, radius, tilt float32, ink colour.RGBA) shape {
	s := shape{ink: ink}
	for i := range 8 {
		angle := tilt + (float32(i)+0.5)*math.Pi/4
		s.corners = append(s.corners, scene.Point{X: centre.X + radius*geom.Cos(angle), Y: centre.Y + radius*geom.Sin(angle)})
	}
	return s
}

// bolt returns a streak and its bright core.
func bolt(tip, tail scene.Point, radius float32) []shape {
	back := geom.V(tail.X-tip.X, tail.Y-tip.Y, 0)
	way := back.Unit()
	at := func(behind, aside float32) scene.Point {
		return scene.Point{X: tip.X + way.X*behind - way.Y*aside, Y: tip.Y + way.Y*behind + way.X*aside}
	}
	streak := func(ink colour.RGBA, from, length, radius float32) shape {
		widest := from + 1.6*radius
		return shape{[]scene.Point{at(from, 0), at(widest, -radius), at(from+length, 0), at(widest, radius)}, ink}
	}
	core := colour.Amber.Mix(colour.White, 0.5)
	return []shape{streak(colour.Danger, 0, back.Len(), radius), streak(core, radius, 0.35*back.Len(), 0.36*radius)}
}

// DrawLogo paints the logo for a dark background, with capitals of some height whose top left is at a point.
func DrawLogo(c *scene.Canvas, at scene.Point, height float32) {
	scale := height / capHeight
	for _, s := range logo {
		last := len(s.corners) - 1
		corner := func(i int) scene.Point {
			p := s.corners[min(i, last)]
			return scene.Point{X: at.X + scale*p.X, Y: at.Y + scale*p.Y}
		}
		for i := 1; i < last; i += 2 { // The polygon is a fan of quadrilaterals.
			c.FillQuad([4]scene.Point{corner(0), corner(i), corner(i + 1), corner(i + 2)}, s.ink)
		}
	}
}

// LogoWidth returns the width of a logo whose capitals have some height.
func LogoWidth(height float32) float32 { return logoWidth * height / capHeight }

// LogoSVG returns the logo on a dark plate, which suits a light page and a dark one.
func LogoSVG() string {
	const margin, cut = 44, 26
	const left, top, right, bottom = -margin, -boltRise - margin, logoWidth + margin, capHeight + margin
	plate := polygon(colour.Ink, left+cut, top, right, top, right, bottom-cut, right-cut, bottom, left, bottom, left, top+cut)
	var svg strings.Builder
	fmt.Fprintf(&svg, "<svg xmlns='http://www.w3.org/2000/svg' width='%[3]d' height='%[4]d' viewBox='%[1]d %[2]d %[3]d %[4]d'>\n", left, top, right-left, bottom-top)
	svg.WriteString("<title>Flinch</title>\n")
	for _, s := range append([]shape{plate}, logo...) {
		fmt.Fprintf(&svg, "<polygon fill='#%06x' points='", uint32(s.ink>>8))
		for _, p := range s.corners {
			fmt.Fprintf(&svg, " %.1f,%.1f", p.X, p.Y)
		}
		svg.WriteString("'/>\n")
	}
	return svg.String() + "</svg>\n"
}
