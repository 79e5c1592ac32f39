package colour

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// decoded is the linear light of each sRGB level.
var decoded = func() (table [256]float32) {
	for level := range table {
		x := float64(level) / 255
		table[level] = float32(x / 12.92)
		if x > 0.04045 {
			table[level] = float32(math.Pow((x+0.055)/1.055, 2.4))
		}
	}
	return table
}()

// Linear returns the colour in linear RGB.
func (c RGBA) Linear() geom.Vec3 {
	b := c.Bytes()
	return geom.V(decoded[b[0]], decoded[b[1]], decoded[b[2]])
}

// FromLinear returns the opaque colour that is nearest to some linear RGB.
func FromLinear(light geom.Vec3) RGBA {
	return encode(light.X)<<24 | encode(light.Y)<<16 | encode(light.Z)<<8 | 0xff
}

func encode(light float32) RGBA {
	x := float64(geom.Clamp(light, 0, 1))
	if x <= 0.0031308 {
		return RGBA(255*12.92*x + 0.5)
	}
	return RGBA(255*(1.055*math.Pow(x, 1/2.4)-0.055) + 0.5)
}
