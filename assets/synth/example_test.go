package synth_test

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/assets/synth"
)

// A ray gun is a falling tone over a burst of noise. A plugin would list it in its Sounds:
//
//	plugins.Sound{Name: "ray", Generate: ray, Takes: 3}
func Example() {
	var ray synth.Generator = func(rng synth.RNG) (left, right synth.Wave) {
		pitch := synth.Glide(rng.Jitter(2000), 200, 0.05)
		tone := synth.Saw(0.5, pitch).LowPass(synth.Flat(4000)).Shape(synth.Pluck(0.002, 0.06))
		burst := rng.Crack(3000, 0.005)
		return synth.OneShot(0.8, tone.Level(1), burst.Level(0.5))
	}
	wave, _ := ray.Take("ray", 0)
	peak := max(slices.Max(wave), -slices.Min(wave))
	fmt.Printf("%.1f s, with a peak of %.1f\n", float64(len(wave))/synth.Rate, peak)
	// Output: 0.5 s, with a peak of 0.8
}
