package enemies

import (
	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

// sounds are the robots' own. Those that mean danger are rich in noise and overtones, as the ears cannot place a pure tone.
var sounds = []plugins.Sound{
	{Name: "alert", Generate: alertSound, Takes: 2, Reach: 12, Vary: 0.05, Priority: plugins.UrgentPriority},
	{Name: "windup_wide", Generate: windUpWideSound, Reach: 14, Vary: 0.03, Priority: plugins.UrgentPriority, Cue: "volley"},
	{Name: "stomp", Generate: stompSound, Takes: 4, Reach: 4, Vary: 0.08, Priority: 2, Cue: "steps"},
	{Name: "hum", Generate: humSound, Reach: 4.5, Vary: 0.12, Cue: "robot"},
	{Name: "call", Generate: callSound, Takes: 2, Reach: 14, Vary: 0.06, Priority: 4, Cue: "call for help"},
	{Name: "wreck", Generate: wreckSound, Takes: 2, Reach: 12, Vary: 0.1, Priority: 3},
	{Name: "clang", Generate: clangSound, Takes: 3, Reach: 12, Vary: 0.08, Priority: 3, Cue: "shield"},
	{Name: "shield_open", Generate: shieldOpenSound, Reach: 14, Vary: 0.02, Priority: 4, Cue: "shield opens"},
}

// alertSound begins a wind-up: a breech snaps open, and a coil catches.
func alertSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.7, rng.Click(1100).Level(0.9), rng.Click(1800).Level(1).After(0.055),
		synth.Buzz(0.35, synth.Glide(500, 1500, 0.04)).BandPass(synth.Glide(1200, 4200, 0.05), 1.2).Shape(synth.Pluck(0.03, 0.04)).Level(0.7).After(0.04))
}

// windUpWideSound is a slower and deeper throb, for the volley that must be ducked.
func windUpWideSound(rng synth.RNG) (left, right synth.Wave) {
	const seconds = 1.25
	growl := synth.Mix(synth.Buzz(seconds, synth.Flat(112)), synth.Buzz(seconds, synth.Flat(168))).ResonantLowPass(synth.Flat(1500).WithLFO(6, 0.7), 3).Drive(2)
	return synth.Loop(0.7, synth.Mix(growl, rng.Sizzle(seconds, 1500).Level(0.6)).Shape(synth.Flat(1).WithLFO(6, 0.7)))
}

// stompSound is a robot's step: the motor, and the metal foot.
func stompSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.5, synth.Thump(rng.Jitter(130), 55, 0.025).Level(1), rng.Struck(synth.Plate, rng.Jitter(310), 0.022).Level(0.7), rng.Crack(1500, 0.005).Level(0.6),
		synth.Saw(0.22, synth.Glide(rng.Jitter(420), 900, 0.06)).BandPass(synth.Flat(2200), 2).Shape(synth.Swell(0.08, 0.14)).Level(0.2).After(0.05))
}

// humSound is a robot that only stands there: a transformer, a fan, and a relay that ticks.
func humSound(rng synth.RNG) (left, right synth.Wave) {
	const seconds = 2.25
	ticks := synth.Silence(seconds)
	for _, at := range [...]float64{0.3, 0.42, 1.1, 1.55, 1.62} {
		ticks.Add(rng.Click(rng.Jitter(2600)), 1, at)
	}
	return synth.Loop(0.26, synth.Buzz(seconds, synth.Flat(92)).BandPass(synth.Flat(1100), 0.7).Level(0.7), ticks.Level(1),
		rng.Noise(seconds).BandPass(synth.Flat(3200).WithLFO(0.5, 0.2), 1.5).Shape(synth.Flat(1).WithLFO(11, 0.4)).Level(0.7))
}

// callSound is three whoops for help, through a small horn.
func callSound(rng synth.RNG) (left, right synth.Wave) {
	all := synth.Silence(1.05)
	for i := range 3 {
		whoop := synth.Mix(synth.Buzz(0.28, synth.Glide(330, rng.Jitter(880), 0.06)), rng.Noise(0.28).Gain(0.7))
		all.Add(whoop.BandPass(synth.Glide(900, 2400, 0.08), 1.6).Shape(synth.Swell(0.05, 0.23)).Drive(3), 1, 0.3*float64(i))
	}
	return synth.OneShot(0.33, all, rng.Sizzle(0.08, 2000).Shape(synth.Pluck(0.002, 0.015)).Level(0.6))
}

// clangSound is a shot glancing off a shield: a ringing plate, and the whine of a ricochet.
func clangSound(rng synth.RNG) (left, right synth.Wave) {
	whine := synth.Saw(0.3, synth.Glide(rng.Jitter(3400), 1500, 0.08)).BandPass(synth.Flat(2600), 2).Shape(synth.Pluck(0.005, 0.05))
	return synth.OneShot(0.5, rng.Struck(synth.Plate, rng.Jitter(880), 0.07).Level(1), rng.Crack(2500, 0.004).Level(0.7), whine.Level(0.3))
}

// shieldOpenSound is a field running down, and its cells landing.
func shieldOpenSound(rng synth.RNG) (left, right synth.Wave) {
	field := synth.Buzz(0.6, synth.Glide(1300, 110, 0.09)).ResonantLowPass(synth.Glide(5000, 500, 0.12), 3).Shape(synth.Pluck(0.01, 0.12))
	cells := rng.Scatter(synth.Debris{Count: 12, Seconds: 0.25, Lowest: 1400, Highest: 3600, HalfLife: 0.03})
	return synth.OneShot(0.55, field.Level(1), cells.Level(0.5).After(0.16))
}

// wreckSound is a robot tearing open, running down, and falling to pieces. Its blast is a sound of its own.
func wreckSound(rng synth.RNG) (left, right synth.Wave) {
	burst := synth.Mix(rng.Crack(1200, 0.01).Level(1), rng.Struck(synth.Plate, rng.Jitter(240), 0.06).Level(0.8)).Drive(2.5)
	return synth.OneShot(0.6, burst, synth.Buzz(1, synth.Glide(rng.Jitter(900), 50, 0.16)).LowPass(synth.Flat(2500)).Shape(synth.Pluck(0.02, 0.12)).Level(0.4),
		rng.Sizzle(1, 3000).Shape(synth.Pluck(0.01, 0.13)).Level(0.25), rng.Scatter(synth.Debris{Count: 16, Seconds: 0.9, Lowest: 380, Highest: 1900, HalfLife: 0.025}).Level(0.5).After(0.35))
}
