// Package sounds synthesises what vehicles sound like.
package sounds

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

// The names of the sounds. An engine's is [Engine] and then the name of a build.
const (
	Engine = "engine_"
	Tracks = "tracks"
	Turret = "turret"
	Burner = "afterburner"
	Squeal = "tyres"
	Crash  = "crash"
	Bump   = "bump"
	Door   = "door"
	Roll   = "roll"
)

// All are the sounds of the vehicles and their guns.
var All = slices.Concat(driving, guns)

// driving are the sounds of the vehicles themselves. Those that loop last one second, and have a whole number of each
// cycle in it.
var driving = []plugins.Sound{
	{Name: Engine + "coupe", Generate: coupeEngine, Reach: 7, Vary: 0.04, Priority: 2, Cue: "car"},
	{Name: Engine + "saloon", Generate: saloonEngine, Reach: 6, Vary: 0.04, Priority: 2, Cue: "car"},
	{Name: Engine + "truck", Generate: truckEngine, Reach: 8, Vary: 0.04, Priority: 2, Cue: "truck"},
	{Name: Engine + "tank", Generate: tankEngine, Reach: 16, Vary: 0.04, Priority: 3, Cue: "tank"},
	{Name: Engine + "fighter", Generate: fighterEngine, Reach: 45, Vary: 0.04, Priority: 3, Cue: "jet"},
	{Name: Burner, Generate: burnerSound, Reach: 45, Vary: 0.04, Priority: 2},
	{Name: Tracks, Generate: tracksSound, Reach: 10, Vary: 0.05},
	{Name: Turret, Generate: turretSound, Reach: 6, Vary: 0.03},
	{Name: Squeal, Generate: squealSound, Reach: 9, Vary: 0.06, Priority: 2, Cue: "tyres"},
	{Name: Crash, Generate: crashSound, Reach: 14, Vary: 0.12, Priority: 4, Cue: "crash"},
	{Name: Bump, Generate: bumpSound, Reach: 7, Vary: 0.12, Priority: 2, Cue: "bump"},
	{Name: Door, Generate: doorSound, Reach: 4, Vary: 0.05, Priority: 3},
	{Name: Roll, Generate: rollSound, Reach: 30, Vary: 0.06, Priority: 4},
}

func coupeEngine(synth.RNG) (left, right synth.Wave) {
	return pistons(96, 6, 310, 0.25).LevelRMS(0.17), nil
}

func saloonEngine(synth.RNG) (left, right synth.Wave) {
	return pistons(72, 4, 190, 0.1).LevelRMS(0.14), nil
}

func truckEngine(synth.RNG) (left, right synth.Wave) {
	return pistons(64, 8, 130, 0.5).LevelRMS(0.18), nil
}

func tankEngine(synth.RNG) (left, right synth.Wave) {
	return pistons(48, 12, 95, 0.6).Blend(0.06, whine(1150)).LevelRMS(0.19), nil
}

func fighterEngine(synth.RNG) (left, right synth.Wave) {
	return whiteNoise(1).Resonate(700, 0.5).Blend(0.7, whiteNoise(2).Resonate(160, 1)).Blend(0.16, whine(2300)).LevelRMS(0.15), nil
}

func burnerSound(synth.RNG) (left, right synth.Wave) {
	return whiteNoise(3).Resonate(85, 0.9).Blend(0.6, clicks(170, 1, 4).Resonate(520, 0.7)).LevelRMS(0.19), nil
}

func tracksSound(synth.RNG) (left, right synth.Wave) {
	return clatter().LevelRMS(0.09), nil
}

func turretSound(synth.RNG) (left, right synth.Wave) {
	return whine(330).Blend(0.3, whiteNoise(5).Resonate(1400, 2)).LevelRMS(0.06), nil
}

func squealSound(synth.RNG) (left, right synth.Wave) {
	return squeal().LevelRMS(0.13), nil
}

func crashSound(synth.RNG) (left, right synth.Wave) {
	return crash().Level(0.9), nil
}

func bumpSound(synth.RNG) (left, right synth.Wave) {
	return thud(0.35, 62).Level(0.7), nil
}

func doorSound(synth.RNG) (left, right synth.Wave) {
	return door().Level(0.6), nil
}

func rollSound(synth.RNG) (left, right synth.Wave) {
	return whoosh().Level(0.7), nil
}

// whiteNoise returns one second of noise. Each use has a fixed seed, as a vehicle's sound has only one take.
func whiteNoise(seed uint64) synth.Wave {
	rng := synth.RNG{Rand: rand.New(rand.NewPCG(seed, 0))}
	return synth.Sample(1, func(float64) float64 { return rng.Between(-1, 1) })
}

// pistons synthesises an engine: a number of firings a second through an exhaust that resonates at a pitch. The
// cylinders differ in strength by a share, which makes it burble.
func pistons(firings, cylinders int, pipe, uneven float64) synth.Wave {
	rng := rand.New(rand.NewPCG(uint64(firings), 1))
	pulses := synth.Silence(1)
	strength := make([]float64, cylinders)
	for i := range strength {
		strength[i] = 1 - uneven*rng.Float64()
	}
	rasp := whiteNoise(6)
	for i := range pulses {
		firing, phase := math.Modf(float64(i*firings) / synth.Rate)
		pulses[i] = float32(strength[int(firing)%cylinders] * min(phase*25, 1) * math.Exp(-7*phase))
		rasp[i] *= pulses[i]
	}
	return pulses.Resonate(float64(firings), 0.8).Blend(0.8, pulses.Resonate(pipe, 2.5)).Blend(0.35, pulses.Resonate(3.1*pipe, 3)).Blend(0.14, rasp.Resonate(7*pipe, 1))
}

// whine is a turbine's or a motor's tone.
func whine(pitch float64) synth.Wave {
	return synth.Sample(1, func(t float64) float64 {
		turn := 2*math.Pi*pitch*t + 0.8*math.Sin(2*math.Pi*7*t)
		return math.Sin(turn) + 0.45*math.Sin(2*turn) + 0.2*math.Sin(3*turn)
	})
}

// clicks returns count clicks in a second, each jittered by up to a share of the time between them.
func clicks(count int, ragged float64, seed uint64) synth.Wave {
	rng := rand.New(rand.NewPCG(seed, 2))
	w := synth.Silence(1)
	for i := range count {
		w[int((float64(i)+ragged*rng.Float64())*synth.Rate/float64(count))%synth.Rate] = 0.5 + rng.Float32()/2
	}
	return w
}

func clatter() synth.Wave {
	links := clicks(18, 0.3, 7)
	return links.Resonate(240, 9).Blend(0.7, links.Resonate(870, 30)).Blend(0.5, clicks(27, 0.8, 8).Resonate(1930, 45)).Blend(0.5, whiteNoise(9).Resonate(110, 1))
}

func squeal() synth.Wave {
	tone := synth.Sample(1, func(t float64) float64 {
		turn := 2*math.Pi*920*t + 3*math.Sin(2*math.Pi*11*t) + 1.4*math.Sin(2*math.Pi*37*t)
		return math.Sin(turn) + 0.4*math.Sin(2*turn)
	})
	return whiteNoise(10).Resonate(1240, 25).Blend(0.8, tone).Blend(0.35, whiteNoise(11).Resonate(2400, 1))
}

// thud is a blow on something heavy.
func thud(seconds, pitch float64) synth.Wave {
	boom := synth.Sample(seconds, func(t float64) float64 { return math.Sin(2 * math.Pi * pitch * (t + 0.03*(1-math.Exp(-t/0.03)))) })
	return boom.Blend(0.6, whiteNoise(12).Resonate(6*pitch, 1).Decay(0, 0.04)).Decay(0, seconds/5)
}

// crash is a thud, metal that crumples and rings, and the bits that fall after.
func crash() synth.Wave {
	crumple := clicks(90, 1, 13)
	metal := crumple.Resonate(430, 14).Blend(0.9, crumple.Resonate(1130, 22)).Blend(0.7, crumple.Resonate(2750, 18)).Blend(0.8, whiteNoise(14).Resonate(1600, 0.6))
	return thud(1, 52).Blend(0.9, metal.Decay(0, 0.13)).Blend(0.12, clicks(22, 1, 15).Resonate(5200, 60).Decay(0.12, 0.22))
}

// door is a latch, and then the door shutting.
func door() synth.Wave {
	shut := thud(0.3, 85).After(1.0 / 6)
	return shut.Blend(0.25, whiteNoise(16).Resonate(2600, 4).Decay(0, 0.012)).Blend(0.2, whiteNoise(17).Resonate(1700, 5).Decay(0.18, 0.015))
}

// whoosh swells, and falls in pitch as it dies.
func whoosh() synth.Wave {
	swell := func(w synth.Wave, middle float64) synth.Wave {
		return w.Modulate(func(t float64) float64 {
			return math.Sin(math.Pi*t) * math.Exp(-(t-middle)*(t-middle)/0.025)
		})
	}
	return swell(whiteNoise(18).Resonate(1700, 1.5), 0.22).Blend(1.2, swell(whiteNoise(19).Resonate(700, 1.5), 0.4)).Blend(1, swell(whiteNoise(20).Resonate(240, 1.5), 0.58))
}
