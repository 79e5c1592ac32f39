package landscape

import (
	"image"
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
)

// ShadedRelief returns a top-down image of the ground with a pixel for each point, coloured by height and slope, and
// lit from the upper left.
func (g *Ground) ShadedRelief(low, high float32) *image.NRGBA {
	const (
		water, sand, meadow, wood, rock, snow colour.RGBA = 0x4a8fb8ff, 0xd9cda0ff, 0x8fb45cff, 0x55833fff, 0x988e82ff, 0xf7f9fcff

		shore = 0.14 // of the way from low to high
	)
	sun := geom.V(-1, 1.1, -1).Unit()
	chart := image.NewNRGBA(image.Rect(0, 0, g.Columns, g.Rows))
	for i, height := range g.Heights {
		alongX, alongZ := g.gradient(i%g.Columns, i/g.Columns)
		normal := geom.V(-alongX, 1, -alongZ).Unit()
		up := (height - low) / (high - low)
		paint := sand.Mix(meadow, geom.Ease(shore, shore+0.05, up)).Mix(wood, geom.Ease(0.3, 0.6, up)).
			Mix(rock, max(geom.Ease(0.6, 0.8, up), 1-geom.Ease(0.7, 0.85, normal.Y))).Mix(snow, geom.Ease(0.82, 0.9, up))
		light := min(1, 0.3+0.9*max(0, normal.Dot(sun)))
		if up < shore {
			paint, light = water, 0.7+0.3*up/shore
		}
		pixel := paint.Bytes()
		for channel := range 3 {
			chart.Pix[4*i+channel] = uint8(float32(pixel[channel]) * light)
		}
		chart.Pix[4*i+3] = math.MaxUint8
	}
	return chart
}
