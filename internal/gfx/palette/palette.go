// Package palette holds the colour-blind palette. It is a colour grade of the finished picture, and so covers the HUD,
// the world, and whatever a plugin or a mod draws.
//
// Danger becomes a brighter orange, the cyan of safety a clear blue, the violet of damage a dark one, and the mint of health nearly white, as do other
// strong greens. They then differ in lightness as well as along the axis that each kind of dichromat still sees.
// Greys and pale colours, which are most of the city, stay as they are.
package palette

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
)

// A band is a range of hues that is drawn toward one colour, at its own brightness.
type band struct {
	hue, halfWidth float32 // degrees
	pale, strong   float32 // the saturations between which the band takes effect
	to             colour.RGBA
}

const feather = 14 // degrees beside a band over which it fades

var bands = [...]band{
	{hue: 5, halfWidth: 20, pale: 0.35, strong: 0.7, to: 0xff6400ff},
	{hue: 140, halfWidth: 26, pale: 0.3, strong: 0.6, to: 0xf2fffaff},
	{hue: 192, halfWidth: 8, pale: 0.4, strong: 0.7, to: 0x5c9effff},
	{hue: 292, halfWidth: 10, pale: 0.4, strong: 0.7, to: 0x8c0a96ff},
}

// Grade returns the colour that is shown in place of another.
func Grade(c colour.RGBA) colour.RGBA {
	hue, saturation, value := hsv(c)
	for _, b := range bands {
		off := geom.Abs(geom.WrapAngle((hue-b.hue)*geom.Degree)) / geom.Degree
		weight := geom.Ease(b.halfWidth+feather, b.halfWidth, off) * geom.Ease(b.pale, b.strong, saturation)
		c = c.Mix(colour.RGBA(0xff).Mix(b.to, value)&^0xff|c&0xff, weight)
	}
	return c
}

// hsv returns a colour's hue in degrees, and its saturation and value from 0 to 1.
func hsv(c colour.RGBA) (hue, saturation, value float32) {
	bytes := c.Bytes()
	r, g, b := float32(bytes[0]), float32(bytes[1]), float32(bytes[2])
	high, low := max(r, g, b), min(r, g, b)
	hue = geom.Atan2(float32(math.Sqrt(3))*(g-b), 2*r-g-b) / geom.Degree
	return hue, (high - low) / max(high, 1), high / 255
}

// TableSize is the number of entries along each side of [Table].
const TableSize = 52

// Table returns [Grade] as a 3D lookup table of RGBA bytes, in which red varies fastest and blue slowest.
func Table() []byte {
	const step = 255 / (TableSize - 1)
	table := make([]byte, 0, 4*TableSize*TableSize*TableSize)
	for i := range colour.RGBA(TableSize * TableSize * TableSize) {
		r, g, b := i%TableSize, i/TableSize%TableSize, i/TableSize/TableSize
		texel := Grade(r*step<<24 | g*step<<16 | b*step<<8 | 0xff).Bytes()
		table = append(table, texel[:]...)
	}
	return table
}
