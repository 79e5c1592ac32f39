package audio

import "github.com/flinch-game/flinch/assets/synth"

// The music is three loops of one length and one harmony, which are played together and faded by the fight.
const (
	sixteenth = 0.125 // seconds, at 120 beats a minute
	bar       = 16 * sixteenth
)

// chord is in semitones above A.
type chord struct {
	root   int
	voices [4]int
}

// harmony is in A minor, with a chord to each bar.
var harmony = [...]chord{
	{0, [4]int{12, 15, 19, 26}}, {0, [4]int{12, 15, 19, 22}}, {-4, [4]int{12, 15, 19, 20}}, {-4, [4]int{12, 15, 20, 22}},
	{3, [4]int{10, 15, 19, 26}}, {-2, [4]int{10, 14, 17, 22}}, {-7, [4]int{12, 17, 20, 27}}, {-5, [4]int{11, 14, 19, 24}},
}

// track is a loop in stereo.
type track struct{ left, right synth.Wave }

func newTrack() track {
	return track{synth.Silence(bar * float64(len(harmony))), synth.Silence(bar * float64(len(harmony)))}
}

// play adds a sound on a step of a bar, panned from -1 to 1.
func (t track) play(w synth.Wave, inBar, step int, gain, pan float64) {
	at := float64(inBar)*bar + float64(step)*sixteenth
	t.left.Add(w, gain*(1-pan), at)
	t.right.Add(w, gain*(1+pan), at)
}

// echo plays a sound, and again from side to side.
func (t track) echo(w synth.Wave, inBar, step int, gain float64) {
	t.play(w, inBar, step, gain, 0)
	t.play(w, inBar, step+3, 0.35*gain, -0.7)
	t.play(w, inBar, step+6, 0.15*gain, 0.7)
}

// beat plays a sound on each step that a pattern marks: X is loud, and x is soft.
func (t track) beat(w synth.Wave, inBar int, pattern string, gain, pan float64) {
	for step, mark := range pattern {
		switch mark {
		case 'X':
			t.play(w, inBar, step, gain, pan)
		case 'x':
			t.play(w, inBar, step, 0.45*gain, pan)
		}
	}
}

// calmMusic is slow chords, and a few bells.
func calmMusic(rng synth.RNG) (left, right synth.Wave) {
	t := newTrack()
	for i, c := range harmony {
		for v, voice := range c.voices {
			pad := synth.Buzz(1.6*bar, synth.Flat(synth.Note(voice))).LowPass(synth.Flat(800).WithLFO(0.3, 0.3)).Shape(synth.Swell(0.5*bar, 1.1*bar))
			t.play(pad, i, 0, 0.022, 0.4*float64(v)-0.6)
		}
		t.play(synth.Sine(1.3*bar, synth.Flat(synth.Note(c.root))).Shape(synth.Swell(0.3*bar, bar)), i, 0, 0.05, 0)
		for _, step := range [][]int{{0, 6, 10}, {4, 12}}[i%2] {
			t.echo(rng.Bell(synth.Note(c.voices[rng.IntN(4)]+12), 0.2).Level(1), i, step, 0.05)
		}
	}
	return t.left, t.right
}

// tenseMusic adds a pulse in the bass, and a ticking.
func tenseMusic(rng synth.RNG) (left, right synth.Wave) {
	t := newTrack()
	tick := rng.Crack(7000, 0.008).Level(1)
	heart := synth.Thump(95, 48, 0.05).Level(1)
	for i, c := range harmony {
		bass := synth.Buzz(0.4, synth.Flat(synth.Note(c.root-12))).ResonantLowPass(synth.Glide(1100, 130, 0.05), 2).Shape(synth.Pluck(0.004, 0.055)).Drive(1.5).Level(1)
		t.beat(bass, i, "X.xX..x.X.xX..xx", 0.17, 0)
		t.beat(tick, i, "x.X.x.X.x.X.x.Xx", 0.04, 0.35)
		t.beat(heart, i, "X.......X.......", 0.14, 0)
	}
	return t.left, t.right
}

// fightMusic adds drums and a running figure.
func fightMusic(rng synth.RNG) (left, right synth.Wave) {
	t := newTrack()
	kick := synth.Mix(synth.Thump(170, 46, 0.055).Level(1), rng.Crack(2000, 0.002).Level(0.25)).Drive(2).Level(1)
	snare := synth.Mix(rng.Crack(1300, 0.033).Level(1), synth.Thump(260, 175, 0.025).Level(0.8)).Level(1)
	hat := rng.Crack(8000, 0.014).Level(1)
	for i, c := range harmony {
		kicks, snares := "X.....X.X.x.....", "....X.......X..."
		if i%4 == 3 {
			kicks, snares = "X.....X.X.....x.", "....X..x..x.XxXX"
		}
		t.beat(kick, i, kicks, 0.24, 0)
		t.beat(snare, i, snares, 0.17, -0.1)
		t.beat(hat, i, ".x.x.x.X.x.x.x.X", 0.05, -0.4)
		var notes [4]synth.Wave
		for v, voice := range c.voices {
			notes[v] = synth.Buzz(0.35, synth.Flat(synth.Note(voice+12))).ResonantLowPass(synth.Glide(4500, 700, 0.04), 1.6).Shape(synth.Pluck(0.002, 0.04)).Level(1)
		}
		for step, v := range [...]int{0, 2, 3, 0, 2, 3, 1, 2, 0, 2, 3, 0, 3, 2, 1, 2} {
			t.echo(notes[v], i, step, 0.055)
		}
	}
	return t.left, t.right
}

// victoryMusic is the music's key turned to the major.
func victoryMusic(rng synth.RNG) (left, right synth.Wave) {
	parts := []synth.Wave{synth.Thump(120, 55, 0.14).Level(0.8), rng.Crack(5000, 0.2).Level(0.12)}
	for i, voice := range [...]int{12, 19, 24, 28, 31, 36} {
		parts = append(parts, rng.Bell(synth.Note(voice+12), 0.28).Level(0.4).After(sixteenth*float64(i)),
			synth.Buzz(3, synth.Flat(synth.Note(voice))).LowPass(synth.Flat(1500)).Shape(synth.Swell(0.4, 2.6)).Level(0.16))
	}
	return synth.OneShot(0.5, parts...)
}

// roundOverMusic falls to the music's key, in the minor. It ends a round for those who have not won it.
func roundOverMusic(rng synth.RNG) (left, right synth.Wave) {
	parts := []synth.Wave{synth.Thump(90, 45, 0.14).Level(0.6)}
	for i, voice := range [...]int{19, 15, 12, 0} {
		parts = append(parts, rng.Bell(synth.Note(voice+12), 0.28).Level(0.4).After(2*sixteenth*float64(i)),
			synth.Buzz(2.5, synth.Flat(synth.Note(voice))).LowPass(synth.Flat(700)).Shape(synth.Swell(0.5, 2)).Level(0.16))
	}
	return synth.OneShot(0.4, parts...)
}
