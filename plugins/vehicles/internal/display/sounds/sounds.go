// Package sounds synthesises what vehicles sound like.
package sounds

import (
	"math"
	"math/rand/v2"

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

const rate = plugins.SampleRate

// All returns the sounds. Those that loop last one second, and have a whole number of each cycle in it.
func All() []plugins.Sound {
	return []plugins.Sound{
		{Name: Engine + "coupe", Samples: pistons(96, 6, 310, 0.25).normaliseRMS(0.17), Reach: 7, Vary: 0.04, Priority: 2, Cue: "car"},
		{Name: Engine + "saloon", Samples: pistons(72, 4, 190, 0.1).normaliseRMS(0.14), Reach: 6, Vary: 0.04, Priority: 2, Cue: "car"},
		{Name: Engine + "truck", Samples: pistons(64, 8, 130, 0.5).normaliseRMS(0.18), Reach: 8, Vary: 0.04, Priority: 2, Cue: "truck"},
		{Name: Engine + "tank", Samples: pistons(48, 12, 95, 0.6).mix(0.06, whine(1150)).normaliseRMS(0.19), Reach: 16, Vary: 0.04, Priority: 3, Cue: "tank"},
		{Name: Engine + "fighter", Samples: whiteNoise(1).bandPass(700, 0.5).mix(0.7, whiteNoise(2).bandPass(160, 1)).mix(0.16, whine(2300)).normaliseRMS(0.15), Reach: 45, Vary: 0.04, Priority: 3, Cue: "jet"},
		{Name: Burner, Samples: whiteNoise(3).bandPass(85, 0.9).mix(0.6, clicks(170, 1, 4).bandPass(520, 0.7)).normaliseRMS(0.19), Reach: 45, Vary: 0.04, Priority: 2},
		{Name: Tracks, Samples: clatter().normaliseRMS(0.09), Reach: 10, Vary: 0.05},
		{Name: Turret, Samples: whine(330).mix(0.3, whiteNoise(5).bandPass(1400, 2)).normaliseRMS(0.06), Reach: 6, Vary: 0.03},
		{Name: Squeal, Samples: squeal().normaliseRMS(0.13), Reach: 9, Vary: 0.06, Priority: 2, Cue: "tyres"},
		{Name: Crash, Samples: crash().normalisePeak(0.9), Reach: 14, Vary: 0.12, Priority: 4, Cue: "crash"},
		{Name: Bump, Samples: thud(0.35, 62).normalisePeak(0.7), Reach: 7, Vary: 0.12, Priority: 2, Cue: "bump"},
		{Name: Door, Samples: door().normalisePeak(0.6), Reach: 4, Vary: 0.05, Priority: 3},
		{Name: Roll, Samples: whoosh().normalisePeak(0.7), Reach: 30, Vary: 0.06, Priority: 4},
	}
}

// pistons synthesises an engine: a number of firings a second through an exhaust that resonates at a pitch. The
// cylinders differ in strength by a share, which makes it burble.
func pistons(firings, cylinders int, pipe, uneven float64) wave {
	rng := rand.New(rand.NewPCG(uint64(firings), 1))
	pulses := make(wave, rate)
	strength := make([]float64, cylinders)
	for i := range strength {
		strength[i] = 1 - uneven*rng.Float64()
	}
	rasp := whiteNoise(6)
	for i := range pulses {
		firing, phase := math.Modf(float64(i*firings) / rate)
		pulses[i] = float32(strength[int(firing)%cylinders] * min(phase*25, 1) * math.Exp(-7*phase))
		rasp[i] *= pulses[i]
	}
	return pulses.bandPass(float64(firings), 0.8).mix(0.8, pulses.bandPass(pipe, 2.5)).mix(0.35, pulses.bandPass(3.1*pipe, 3)).mix(0.14, rasp.bandPass(7*pipe, 1))
}

// whine is a turbine's or a motor's tone.
func whine(pitch float64) wave {
	return sample(1, func(t float64) float64 {
		turn := 2*math.Pi*pitch*t + 0.8*math.Sin(2*math.Pi*7*t)
		return math.Sin(turn) + 0.45*math.Sin(2*turn) + 0.2*math.Sin(3*turn)
	})
}

// clicks returns count clicks in a second, each jittered by up to a share of the time between them.
func clicks(count int, ragged float64, seed uint64) wave {
	rng, w := rand.New(rand.NewPCG(seed, 2)), make(wave, rate)
	for i := range count {
		w[int((float64(i)+ragged*rng.Float64())*rate/float64(count))%rate] = 0.5 + rng.Float32()/2
	}
	return w
}

func clatter() wave {
	links := clicks(18, 0.3, 7)
	return links.bandPass(240, 9).mix(0.7, links.bandPass(870, 30)).mix(0.5, clicks(27, 0.8, 8).bandPass(1930, 45)).mix(0.5, whiteNoise(9).bandPass(110, 1))
}

func squeal() wave {
	tone := sample(1, func(t float64) float64 {
		turn := 2*math.Pi*920*t + 3*math.Sin(2*math.Pi*11*t) + 1.4*math.Sin(2*math.Pi*37*t)
		return math.Sin(turn) + 0.4*math.Sin(2*turn)
	})
	return whiteNoise(10).bandPass(1240, 25).mix(0.8, tone).mix(0.35, whiteNoise(11).bandPass(2400, 1))
}

// thud is a blow on something heavy.
func thud(seconds, pitch float64) wave {
	boom := sample(seconds, func(t float64) float64 { return math.Sin(2 * math.Pi * pitch * (t + 0.03*(1-math.Exp(-t/0.03)))) })
	return boom.mix(0.6, whiteNoise(12).bandPass(6*pitch, 1).decay(0, 0.04)).decay(0, seconds/5)
}

// crash is a thud, metal that crumples and rings, and the bits that fall after.
func crash() wave {
	crumple := clicks(90, 1, 13)
	metal := crumple.bandPass(430, 14).mix(0.9, crumple.bandPass(1130, 22)).mix(0.7, crumple.bandPass(2750, 18)).mix(0.8, whiteNoise(14).bandPass(1600, 0.6))
	return thud(1, 52).mix(0.9, metal.decay(0, 0.13)).mix(0.12, clicks(22, 1, 15).bandPass(5200, 60).decay(0.12, 0.22))
}

// door is a latch, and then the door shutting.
func door() wave {
	shut := append(make(wave, rate/6), thud(0.3, 85)...)
	return shut.mix(0.25, whiteNoise(16).bandPass(2600, 4).decay(0, 0.012)).mix(0.2, whiteNoise(17).bandPass(1700, 5).decay(0.18, 0.015))
}

// whoosh swells, and falls in pitch as it dies.
func whoosh() wave {
	swell := func(w wave, middle float64) wave {
		return w.envelope(func(t float64) float64 {
			return math.Sin(math.Pi*t) * math.Exp(-(t-middle)*(t-middle)/0.025)
		})
	}
	return swell(whiteNoise(18).bandPass(1700, 1.5), 0.22).mix(1.2, swell(whiteNoise(19).bandPass(700, 1.5), 0.4)).mix(1, swell(whiteNoise(20).bandPass(240, 1.5), 0.58))
}
