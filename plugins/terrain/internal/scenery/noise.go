package scenery

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// placeRNG is a random number generator that is seeded by position alone, so that a tile is the same each time that it
// is built.
type placeRNG uint64

func rngAt(x, z, n int) placeRNG {
	return placeRNG(x)*0x632be59bd9b4e019 + placeRNG(z)*0xd1b54a32d192ed03 + placeRNG(n)*0x8cb92ba72f3d8dd7
}

// float returns a number from 0 up to 1, by SplitMix64.
func (d *placeRNG) float() float32 {
	*d += 0x9e3779b97f4a7c15
	x := (*d ^ *d>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return float32(x>>40) / (1 << 24)
}

const noPeriod = 1 << 16 // as a period

// noise is value noise from 0 to 1, with features about 1 apart. It repeats after a period, which is a power of two.
func noise(u, v float32, period int) float32 {
	x, z := int(math.Floor(float64(u))), int(math.Floor(float64(v)))
	at := func(x, z int) float32 {
		rng := rngAt(x&(period-1), z&(period-1), period)
		return rng.float()
	}
	across, down := geom.Ease(0, 1, u-float32(x)), geom.Ease(0, 1, v-float32(z))
	return geom.Lerp(geom.Lerp(at(x, z), at(x+1, z), across), geom.Lerp(at(x, z+1), at(x+1, z+1), across), down)
}
