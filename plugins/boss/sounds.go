package boss

import (
	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
)

const (
	riseSound     = "boss_rise"
	slamSound     = "boss_slam"
	roarSound     = "boss_roar"
	servoSound    = "boss_servo"
	openSound     = "boss_open"
	shutSound     = "boss_shut"
	crackSound    = "boss_crack"
	shatterSound  = "boss_shatter"
	ricochetSound = "boss_ricochet"
	groanSound    = "boss_groan"
	overloadSound = "boss_overload"
	burstSound    = "boss_burst"
)

const soundReach = 30 // metres, which is all of the roof

var sounds = []plugins.Sound{
	{Name: riseSound, Generate: rise, Reach: soundReach, Priority: plugins.UrgentPriority, Cue: "rumbling"},
	{Name: slamSound, Generate: slam, Takes: 2, Reach: soundReach, Vary: 0.06, Priority: 4, Cue: "slam"},
	{Name: roarSound, Generate: horn, Reach: soundReach, Priority: plugins.UrgentPriority, Cue: "roar"},
	{Name: servoSound, Generate: servo, Reach: soundReach, Vary: 0.08, Priority: 2},
	{Name: openSound, Generate: shutterOpening, Reach: soundReach, Priority: plugins.UrgentPriority, Cue: "opening"},
	{Name: shutSound, Generate: shutterClosing, Reach: soundReach, Priority: 3, Cue: "shut"},
	{Name: crackSound, Generate: crack, Takes: 3, Reach: soundReach, Vary: 0.15},
	{Name: shatterSound, Generate: shatter, Reach: soundReach, Vary: 0.08, Priority: 4, Cue: "glass"},
	{Name: ricochetSound, Generate: ricochet, Takes: 2, Reach: soundReach, Vary: 0.2},
	{Name: groanSound, Generate: groan, Reach: soundReach, Vary: 0.08, Priority: 4, Cue: "groan"},
	{Name: overloadSound, Generate: overload, Reach: soundReach, Priority: plugins.UrgentPriority, Cue: "overloading"},
	{Name: burstSound, Generate: burst, Reach: soundReach, Priority: plugins.UrgentPriority, Cue: "explosion"},
}

// moment is something that is heard and felt at a time within a state.
type moment struct {
	state   state
	seconds float32
	sound   string
	quake   float32 // radians
}

var moments = []moment{
	{rising, 0.1, riseSound, 0.004},
	{rising, leftHandLands, slamSound, 0.02},
	{rising, rightHandLands, slamSound, 0.02},
	{rising, roarBegins, roarSound, 0.012},
	{reeling, 0.1, groanSound, 0.012},
	{roaring, 0.3, roarSound, 0.012},
	{dying, 0.1, groanSound, 0.015},
	{dying, 0.2, overloadSound, 0},
	{dying, armBreaks, slamSound, 0.015},
	{dying, headBreaks, slamSound, 0.015},
	{dying, coreBursts, burstSound, 0.035},
	{dying, deathSeconds - 0.8, slamSound, 0.025},
}

func (d *display) play(sound string, at geom.Vec3) {
	d.audio.Play(plugins.Voice{Sound: sound, At: at})
}

// playMoments plays the sounds whose time has come since the last frame.
func (d *display) playMoments(f *plugins.Frame, b *boss) {
	const late = 0.1 // seconds; over a network, a time may be past before it is known
	passed := func(seconds float32) bool { return d.before < seconds && seconds <= f.Time() }
	chest := d.body.root.Apply(restingChest)
	for _, m := range moments {
		if m.state == b.State && passed(b.Since.Seconds()+m.seconds) {
			d.play(m.sound, chest)
			d.quake = max(d.quake, m.quake)
		}
	}
	c := b.Cues[1]
	if c.Launches != 0 && b.State == fighting && passed(c.Begins.Seconds()+late) {
		d.play(servoSound, chest)
	}
	if c.Gesture == chop && b.State == fighting && passed(c.Launches.Seconds()+swingSeconds) {
		d.play(slamSound, chest)
	}
	if b.Opened != 0 && passed(b.Opened.Seconds()+late) {
		d.play(openSound, chest)
	}
	if b.Closes != 0 && passed(b.Closes.Seconds()) {
		d.play(shutSound, chest)
	}
}

// rise is a rumble that swells, with turbines that spin up over it.
func rise(rng synth.RNG) (left, right synth.Wave) {
	const seconds = 6
	swell := synth.Swell(3.5, 2.5)
	return synth.OneShot(0.7,
		rng.Noise(seconds).LowPass(synth.Flat(130)).Shape(swell).Level(1),
		synth.Saw(seconds, synth.Glide(28, 62, 2)).LowPass(synth.Flat(320)).Shape(swell).Level(0.6),
		synth.Sine(seconds, synth.Glide(180, 1100, 2.5)).Shape(swell).Level(0.12))
}

// slam is tonnes of steel on concrete, and the grit that falls afterwards.
func slam(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.85,
		synth.Thump(110, 32, 0.2).Level(1),
		rng.Crack(500, 0.03).Level(0.6),
		rng.Struck(synth.Plate, rng.Jitter(95), 0.16).Level(0.55),
		rng.Scatter(synth.Debris{Count: 26, Seconds: 0.9, Lowest: 500, Highest: 2400, HalfLife: 0.012}).Level(0.2).After(0.08))
}

// horn is three overdriven notes a tritone and an octave apart, through a filter that opens like a mouth.
func horn(rng synth.RNG) (left, right synth.Wave) {
	const seconds = 2.4
	voice := func(pitch float64) synth.Wave {
		return synth.Saw(seconds, synth.Glide(0.75*pitch, pitch, 0.12).WithLFO(7, 0.015))
	}
	chord := synth.Mix(voice(55), voice(77.8), voice(110.7), rng.Noise(seconds).Gain(0.4)).Drive(3)
	return synth.OneShot(0.8, chord.ResonantLowPass(synth.Glide(250, 1500, 0.3), 3).Shape(synth.Swell(0.4, 2)).Level(1))
}

// servo is a huge motor that raises an arm.
func servo(rng synth.RNG) (left, right synth.Wave) {
	const seconds = 0.7
	motor := synth.Saw(seconds, synth.Glide(60, 170, 0.25)).ResonantLowPass(synth.Glide(300, 900, 0.25), 4)
	return synth.OneShot(0.35, motor.Shape(synth.Swell(0.3, 0.4)).Level(1), rng.Rush(900, 3000, 0.3, 0.4).Level(0.25))
}

// shutterOpening is a latch, a breath of air and two rising notes.
func shutterOpening(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.45, rng.Struck(synth.Bar, 260, 0.03).Level(0.7), rng.Puff(5000, 1800, 0.08).Level(0.4),
		rng.Bell(synth.Note(31), 0.1).Level(0.7).After(0.04), rng.Bell(synth.Note(36), 0.16).Level(0.8).After(0.13))
}

func shutterClosing(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.45, rng.Puff(2500, 600, 0.04).Level(0.4),
		synth.Thump(170, 70, 0.04).Level(1).After(0.12), rng.Struck(synth.Plate, 190, 0.05).Level(0.7).After(0.12))
}

// crack is a bullet in thick glass.
func crack(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.35, rng.Crack(3000, 0.008).Level(1), rng.Struck(synth.Chip, rng.Jitter(2300), 0.04).Level(0.7))
}

// shatter is a whole plate giving way, and its slabs landing on the roof.
func shatter(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.8, rng.Crack(900, 0.03).Level(1), synth.Thump(180, 55, 0.07).Level(0.8), rng.Struck(synth.Plate, 740, 0.15).Level(0.5),
		rng.Scatter(synth.Debris{Count: 60, Seconds: 1.3, Lowest: 900, Highest: 5500, HalfLife: 0.05}).Level(0.6).After(0.5))
}

// ricochet is a bullet that glances off a closed shutter.
func ricochet(rng synth.RNG) (left, right synth.Wave) {
	whine := synth.Sine(0.2, synth.Glide(rng.Jitter(3200), 1300, 0.08)).Shape(synth.Pluck(0.005, 0.03))
	return synth.OneShot(0.25, rng.Struck(synth.Plate, rng.Jitter(520), 0.02).Level(1), whine.Level(0.4))
}

// groan is the horn as it sags, with steel that bends.
func groan(rng synth.RNG) (left, right synth.Wave) {
	const seconds = 1.8
	voice := synth.Mix(synth.Saw(seconds, synth.Glide(130, 42, 0.45)), synth.Saw(seconds, synth.Glide(187, 57, 0.45))).Drive(3)
	return synth.OneShot(0.75, voice.ResonantLowPass(synth.Glide(1600, 250, 0.5), 4).Shape(synth.Swell(0.1, 1.7)).Level(1),
		rng.Struck(synth.Bar, 140, 0.25).Level(0.4))
}

// overload is a whine that climbs and flutters until just before the core bursts.
func overload(rng synth.RNG) (left, right synth.Wave) {
	const seconds = coreBursts - 0.35
	swell := synth.Swell(seconds-0.1, 0.1)
	whine := synth.Saw(seconds, synth.Glide(90, 1500, 4).WithLFO(13, 0.04)).LowPass(synth.Flat(3500))
	return synth.OneShot(0.5, whine.Shape(swell).Level(1), rng.Sizzle(seconds, 3000).Shape(swell).Level(0.3))
}

// burst is the last explosion, over which a major chord rings out.
func burst(rng synth.RNG) (left, right synth.Wave) {
	chord := synth.Mix(rng.Bell(synth.Note(12), 0.6), rng.Bell(synth.Note(19), 0.6), rng.Bell(synth.Note(24), 0.6), rng.Bell(synth.Note(28), 0.6))
	return synth.OneShot(0.9, rng.Crack(300, 0.06).Level(0.8), synth.Thump(95, 24, 0.5).Level(1), rng.Puff(2600, 90, 0.5).Level(0.9),
		rng.Scatter(synth.Debris{Count: 70, Seconds: 2.8, Lowest: 400, Highest: 6000, HalfLife: 0.04}).Level(0.25).After(0.3),
		chord.Level(0.3).After(0.7))
}
