package synth

import (
	"hash/crc32"
	"math/rand/v2"
)

// Generator makes a sound's left and right channel; for mono, the right is nil. It may run on any goroutine, and
// should take all its randomness from the RNG.
type Generator func(RNG) (left, right Wave)

// Take makes one take of a sound. The result depends only on the sound's name and the take's number.
func (g Generator) Take(name string, number int) (left, right Wave) {
	seed := uint64(crc32.ChecksumIEEE([]byte(name)))
	return g(RNG{rand.New(rand.NewPCG(seed, uint64(number)))})
}

// RNG is the random number generator that makes the takes of a sound differ.
type RNG struct{ *rand.Rand }

// Between returns a random number from low to high.
func (rng RNG) Between(low, high float64) float64 { return low + (high-low)*rng.Float64() }

// Jitter returns x, changed at random by up to 10%.
func (rng RNG) Jitter(x float64) float64 { return x * rng.Between(0.9, 1.1) }

// OneShot mixes the layers of a mono sound that is played once. It removes any DC offset, fades out the end, and
// normalises to a peak. A [Generator] can return its results.
func OneShot(peak float64, layers ...Wave) (left, right Wave) {
	w := Mix(layers...).HighPass(Flat(25))
	end := w.seconds()
	return w.Shape(func(t float64) float64 { return min(1, (end-t)/0.01) }).Level(peak), nil
}

// Loop is [OneShot] for a sound that repeats. The cross-fade makes it a quarter of a second shorter than its layers.
func Loop(peak float64, layers ...Wave) (left, right Wave) {
	return Mix(layers...).Looped(0.25).Level(peak), nil
}
