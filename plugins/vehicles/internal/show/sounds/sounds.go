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
		{Name: Engine + "coupe", Samples: pistons(96, 6, 310, 0.25).level(0.17), Reach: 7, Vary: 0.04, Priority: 2, Cue: "car"},
		{Name: Engine + "saloon", Samples: pistons(72, 4, 190, 0.1).level(0.14), Reach: 6, Vary: 0.04, Priority: 2, Cue: "car"},
		{Name: Engine + "truck", Samples: pistons(64, 8, 130, 0.5).level(0.18), Reach: 8, Vary: 0.04, Priority: 2, Cue: "truck"},
		{Name: Engine + "tank", Samples: pistons(48, 12, 95, 0.6).plus(0.06, whine(1150)).level(0.19), Reach: 16, Vary: 0.04, Priority: 3, Cue: "tank"},
		{Name: Engine + "fighter", Samples: hiss(1).band(700, 0.5).plus(0.7, hiss(2).band(160, 1)).plus(0.16, whine(2300)).level(0.15), Reach: 45, Vary: 0.04, Priority: 3, Cue: "jet"},
		{Name: Burner, Samples: hiss(3).band(85, 0.9).plus(0.6, knocks(170, 1, 4).band(520, 0.7)).level(0.19), Reach: 45, Vary: 0.04, Priority: 2},
		{Name: Tracks, Samples: clatter().level(0.09), Reach: 10, Vary: 0.05},
		{Name: Turret, Samples: whine(330).plus(0.3, hiss(5).band(1400, 2)).level(0.06), Reach: 6, Vary: 0.03},
		{Name: Squeal, Samples: squeal().level(0.13), Reach: 9, Vary: 0.06, Priority: 2, Cue: "tyres"},
		{Name: Crash, Samples: crash().peak(0.9), Reach: 14, Vary: 0.12, Priority: 4, Cue: "crash"},
		{Name: Bump, Samples: thud(0.35, 62).peak(0.7), Reach: 7, Vary: 0.12, Priority: 2, Cue: "bump"},
		{Name: Door, Samples: door().peak(0.6), Reach: 4, Vary: 0.05, Priority: 3},
		{Name: Roll, Samples: whoosh().peak(0.7), Reach: 30, Vary: 0.06, Priority: 4},
	}
}

// pistons is so many firings a second through an exhaust that rings at some pitch.
// Its cylinders differ in strength by a share, which gives it its burble.
func pistons(firings, cylinders int, pipe, uneven float64) wave {
	dice, pulses := rand.New(rand.NewPCG(uint64(firings), 1)), make(wave, rate)
	strength := make([]float64, cylinders)
	for i := range strength {
		strength[i] = 1 - uneven*dice.Float64()
	}
	rasp := hiss(6)
	for i := range pulses {
		firing, phase := math.Modf(float64(i*firings) / rate)
		pulses[i] = float32(strength[int(firing)%cylinders] * min(phase*25, 1) * math.Exp(-7*phase))
		rasp[i] *= pulses[i]
	}
	return pulses.band(float64(firings), 0.8).plus(0.8, pulses.band(pipe, 2.5)).plus(0.35, pulses.band(3.1*pipe, 3)).plus(0.14, rasp.band(7*pipe, 1))
}

// whine is a turbine's or a motor's tone.
func whine(pitch float64) wave {
	return sample(1, func(t float64) float64 {
		turn := 2*math.Pi*pitch*t + 0.8*math.Sin(2*math.Pi*7*t)
		return math.Sin(turn) + 0.45*math.Sin(2*turn) + 0.2*math.Sin(3*turn)
	})
}

// knocks is so many clicks in a second, each out of step by up to a share of the time between them.
func knocks(count int, ragged float64, seed uint64) wave {
	dice, w := rand.New(rand.NewPCG(seed, 2)), make(wave, rate)
	for i := range count {
		w[int((float64(i)+ragged*dice.Float64())*rate/float64(count))%rate] = 0.5 + dice.Float32()/2
	}
	return w
}

func clatter() wave {
	links := knocks(18, 0.3, 7)
	return links.band(240, 9).plus(0.7, links.band(870, 30)).plus(0.5, knocks(27, 0.8, 8).band(1930, 45)).plus(0.5, hiss(9).band(110, 1))
}

func squeal() wave {
	tone := sample(1, func(t float64) float64 {
		turn := 2*math.Pi*920*t + 3*math.Sin(2*math.Pi*11*t) + 1.4*math.Sin(2*math.Pi*37*t)
		return math.Sin(turn) + 0.4*math.Sin(2*turn)
	})
	return hiss(10).band(1240, 25).plus(0.8, tone).plus(0.35, hiss(11).band(2400, 1))
}

// thud is a blow on something heavy.
func thud(seconds, pitch float64) wave {
	boom := sample(seconds, func(t float64) float64 { return math.Sin(2 * math.Pi * pitch * (t + 0.03*(1-math.Exp(-t/0.03)))) })
	return boom.plus(0.6, hiss(12).band(6*pitch, 1).fading(0, 0.04)).fading(0, seconds/5)
}

// crash is a thud, metal that crumples and rings, and the bits that fall after.
func crash() wave {
	crumple := knocks(90, 1, 13)
	metal := crumple.band(430, 14).plus(0.9, crumple.band(1130, 22)).plus(0.7, crumple.band(2750, 18)).plus(0.8, hiss(14).band(1600, 0.6))
	return thud(1, 52).plus(0.9, metal.fading(0, 0.13)).plus(0.12, knocks(22, 1, 15).band(5200, 60).fading(0.12, 0.22))
}

// door is a latch, and then the door shutting.
func door() wave {
	shut := append(make(wave, rate/6), thud(0.3, 85)...)
	return shut.plus(0.25, hiss(16).band(2600, 4).fading(0, 0.012)).plus(0.2, hiss(17).band(1700, 5).fading(0.18, 0.015))
}

// whoosh swells, and falls in pitch as it dies.
func whoosh() wave {
	swell := func(w wave, middle float64) wave {
		return w.shaped(func(t float64) float64 {
			return math.Sin(math.Pi*t) * math.Exp(-(t-middle)*(t-middle)/0.025)
		})
	}
	return swell(hiss(18).band(1700, 1.5), 0.22).plus(1.2, swell(hiss(19).band(700, 1.5), 0.4)).plus(1, swell(hiss(20).band(240, 1.5), 0.58))
}
