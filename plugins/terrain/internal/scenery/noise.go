package scenery

import "github.com/flinch-game/flinch/noise"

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

// noPeriod is a period too long to be seen.
const noPeriod = 1 << 16

// tilingNoise is value noise from 0 to 1. It repeats after a period, which is a power of two.
func tilingNoise(u, v float32, period int) float32 {
	return noise.Value(u, v, func(x, z int) float32 {
		rng := rngAt(x&(period-1), z&(period-1), period)
		return rng.float()
	})
}
