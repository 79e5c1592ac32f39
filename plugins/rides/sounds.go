package rides

import (
	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

// sounds has the instruments of the music, of which those with a pitch sound an A, and the sounds of a ride's things.
var sounds = []plugins.Sound{
	{Name: "ride_kick", Generate: kickSound, Kind: plugins.Music},
	{Name: "ride_snare", Generate: snareSound, Kind: plugins.Music},
	{Name: "ride_hat", Generate: hatSound, Takes: 3, Kind: plugins.Music},
	{Name: "ride_cymbal", Generate: cymbalSound, Kind: plugins.Music},
	{Name: "ride_bass", Generate: bassSound, Kind: plugins.Music},
	{Name: "ride_pluck", Generate: pluckSound, Kind: plugins.Music},
	{Name: "ride_bell", Generate: bellSound, Kind: plugins.Music},
	{Name: "ride_major", Generate: padSound(4), Kind: plugins.Music},
	{Name: "ride_minor", Generate: padSound(3), Kind: plugins.Music},

	{Name: "ride_jets", Generate: jetsSound, Reach: 12, Vary: 0.05, Cue: "arriving"},
	{Name: "ride_landing", Generate: landingSound, Reach: 12, Vary: 0.05},
	{Name: "ride_cover", Generate: coverSound},
}

func kickSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.55, synth.Mix(synth.Thump(180, 48, 0.06).Level(1), rng.Crack(1500, 0.004).Level(0.5)).Drive(2))
}

func snareSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.42, rng.Crack(1400, 0.04).Level(1), rng.Crack(1000, 0.01).Level(0.6).After(0.011), synth.Thump(270, 180, 0.025).Level(0.7))
}

func hatSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.18, rng.Crack(8000, 0.014))
}

func cymbalSound(rng synth.RNG) (left, right synth.Wave) {
	left, _ = synth.OneShot(0.2, rng.Crack(4500, 0.25))
	right, _ = synth.OneShot(0.2, rng.Crack(4500, 0.25))
	return left, right
}

func bassSound(synth.RNG) (left, right synth.Wave) {
	const seconds = 0.36
	pitch := synth.Flat(synth.Note(-12))
	growl := synth.Buzz(seconds, pitch).ResonantLowPass(synth.Glide(1800, 260, 0.05), 2).Level(1)
	return synth.OneShot(0.32, synth.Mix(growl, synth.Sine(seconds, pitch).Level(0.6)).Shape(synth.Pluck(0.003, 0.06)).Drive(1.5))
}

func pluckSound(synth.RNG) (left, right synth.Wave) {
	note := synth.Buzz(0.3, synth.Flat(synth.Note(12))).ResonantLowPass(synth.Glide(4200, 600, 0.04), 1.6)
	return widen(0.26, note.Shape(synth.Pluck(0.002, 0.045)))
}

func bellSound(rng synth.RNG) (left, right synth.Wave) {
	return widen(0.26, rng.Bell(synth.Note(12), 0.11))
}

// widen makes a note stereo, with a faint reflection in each ear.
func widen(peak float64, note synth.Wave) (left, right synth.Wave) {
	reflect := func(delay float64) synth.Wave {
		ear := synth.Silence(float64(len(note))/synth.Rate + 0.05)
		ear.Add(note, 1, 0)
		ear.Add(note, 0.35, delay)
		ear, _ = synth.OneShot(peak, ear)
		return ear
	}
	return reflect(0.023), reflect(0.037)
}

// padSound returns the generator of a triad that lasts for about a bar, given its third in semitones.
func padSound(third int) synth.Generator {
	const rise, fall = 0.35, 2.5 // seconds
	side := func(voices ...int) synth.Wave {
		var notes []synth.Wave
		for _, semitones := range voices {
			notes = append(notes, synth.Buzz(rise+fall, synth.Flat(synth.Note(semitones))))
		}
		wave, _ := synth.OneShot(0.2, synth.Mix(notes...).LowPass(synth.Flat(1100)).Shape(synth.Swell(rise, fall)))
		return wave
	}
	return func(synth.RNG) (left, right synth.Wave) { return side(7, 12+third), side(12, 19) }
}

func jetsSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.3, rng.Rush(2400, 500, 0.3, 0.45).Level(1), rng.Rush(300, 140, 0.3, 0.45).Level(0.7))
}

func landingSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.5, synth.Thump(130, 45, 0.06).Level(1), rng.Struck(synth.Plate, 210, 0.05).Level(0.4), rng.Puff(2500, 300, 0.07).Level(0.35))
}

// coverSound is a motor that runs for a beat, and a latch.
func coverSound(rng synth.RNG) (left, right synth.Wave) {
	const seconds = 0.55
	motor := synth.Buzz(seconds, synth.Glide(90, 150, 0.2)).LowPass(synth.Flat(900)).Shape(synth.Swell(0.15, seconds-0.15))
	return synth.OneShot(0.25, motor.Level(0.6), rng.Struck(synth.Plate, 320, 0.03).Level(1).After(seconds))
}
