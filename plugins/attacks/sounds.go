package attacks

import (
	"github.com/flinch-game/flinch/assets/synth"
	"github.com/flinch-game/flinch/plugins"
)

const urgent = plugins.UrgentPriority

// sounds give each form a register of its own: a wall is deep, a blade rings, a beam buzzes and a laser ticks. All are
// rich in noise and overtones, as the ears cannot place a pure tone.
var sounds = []plugins.Sound{
	{Name: "wall_launch", Generate: wallLaunchSound, Reach: 20, Vary: 0.03, Priority: urgent, Cue: "wall"},
	{Name: "wall_flight", Generate: wallFlightSound, Reach: 5, Vary: 0.03, Priority: urgent},
	{Name: "wall_pass", Generate: wallPassSound, Vary: 0.06, Priority: urgent},
	{Name: "blade_launch", Generate: bladeLaunchSound, Reach: 20, Vary: 0.03, Priority: urgent, Cue: "blade"},
	{Name: "blade_flight", Generate: bladeFlightSound, Reach: 5, Vary: 0.03, Priority: urgent},
	{Name: "blade_pass", Generate: bladePassSound, Vary: 0.06, Priority: urgent},
	{Name: "beam_launch", Generate: beamLaunchSound, Reach: 20, Vary: 0.03, Priority: urgent, Cue: "beam"},
	{Name: "beam_charge", Generate: beamChargeSound, Reach: 18, Vary: 0.03, Priority: urgent},
	{Name: "beam_sweep", Generate: beamSweepSound, Vary: 0.04, Priority: urgent},
	{Name: "laser_track", Generate: laserTrackSound, Reach: 24, Priority: urgent, Cue: "sniper"},
	{Name: "laser_lock", Generate: laserLockSound, Reach: 24, Priority: urgent, Cue: "locked on"},
	{Name: "laser_charge", Generate: laserChargeSound, Reach: 20, Priority: urgent},
	{Name: "laser_shot", Generate: laserShotSound, Vary: 0.05, Priority: urgent},
	{Name: "strike_hit", Generate: strikeHitSound, Vary: 0.08, Priority: 4},
	{Name: "strike_block", Generate: strikeBlockSound, Vary: 0.08, Priority: 4, Cue: "blocked"},
}

const loopSeconds = 1.25

// wallLaunchSound is a heavy shutter that slams open.
func wallLaunchSound(rng synth.RNG) (left, right synth.Wave) {
	slam := synth.Mix(synth.Thump(150, 48, 0.09).Level(1), rng.Struck(synth.Plate, 170, 0.09).Level(0.7), rng.Puff(2600, 250, 0.05).Level(0.7))
	return synth.OneShot(0.85, slam.Drive(2.2), rng.Click(700).Level(0.5).After(0.07))
}

// wallFlightSound is a low drone, with the air that the wall pushes.
func wallFlightSound(rng synth.RNG) (left, right synth.Wave) {
	drone := synth.Mix(synth.Buzz(loopSeconds, synth.Flat(74)), synth.Buzz(loopSeconds, synth.Flat(111))).LowPass(synth.Flat(900))
	return synth.Loop(0.6, drone.Level(1), rng.Noise(loopSeconds).BandPass(synth.Flat(800), 0.7).Level(0.6))
}

// wallPassSound is a doorway going by at speed.
func wallPassSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.7, rng.Rush(1100, 160, 0.02, 0.38).Level(1), synth.Thump(105, 42, 0.07).Level(0.8))
}

// bladeLaunchSound is steel drawn from a sheath.
func bladeLaunchSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.7, rng.Rush(2200, 7500, 0.06, 0.12).Level(0.9), rng.Struck(synth.Bar, 1480, 0.11).Level(0.8).After(0.05), rng.Crack(3000, 0.004).Level(0.6))
}

// bladeFlightSound is a saw that chops the air.
func bladeFlightSound(rng synth.RNG) (left, right synth.Wave) {
	air := rng.Noise(loopSeconds).BandPass(synth.Flat(3600).WithLFO(14, 0.25), 2.5).Shape(synth.Flat(1).WithLFO(14, 0.8))
	return synth.Loop(0.5, air.Level(1), synth.Saw(loopSeconds, synth.Flat(1480).WithLFO(14, 0.01)).Level(0.2))
}

// bladePassSound is a slice.
func bladePassSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.65, rng.Rush(8000, 1500, 0.012, 0.2).Level(1), rng.Struck(synth.Bar, 1180, 0.06).Level(0.4))
}

// beamLaunchSound is a breaker that closes, and a coil that starts.
func beamLaunchSound(rng synth.RNG) (left, right synth.Wave) {
	coil := synth.Buzz(0.45, synth.Glide(90, 330, 0.09)).ResonantLowPass(synth.Glide(400, 3200, 0.1), 4).Shape(synth.Swell(0.15, 0.3))
	return synth.OneShot(0.7, rng.Click(520).Level(0.9), coil.Level(1), rng.Sizzle(0.3, 2500).Shape(synth.Pluck(0.01, 0.06)).Level(0.4))
}

// beamChargeSound is a coil that throbs.
func beamChargeSound(rng synth.RNG) (left, right synth.Wave) {
	coil := synth.Buzz(loopSeconds, synth.Flat(262)).ResonantLowPass(synth.Flat(1700).WithLFO(9, 0.5), 4)
	return synth.Loop(0.45, coil.Level(1), rng.Sizzle(loopSeconds, 3000).Level(0.35))
}

// beamSweepSound is an arc that burns for as long as the sweep, and falls in pitch as it goes by.
func beamSweepSound(rng synth.RNG) (left, right synth.Wave) {
	arc := synth.Mix(synth.Buzz(0.6, synth.Glide(330, 140, 0.2)).Level(1), rng.Sizzle(0.6, 1500).Level(0.9)).Drive(3)
	return synth.OneShot(0.7, arc.Shape(synth.Swell(0.2, 0.4)), rng.Crack(1500, 0.008).Level(0.6))
}

// laserTrackSound is a range finder that ticks.
func laserTrackSound(rng synth.RNG) (left, right synth.Wave) {
	const ticks = 8 // a second
	all := synth.Silence(loopSeconds)
	tick := rng.Click(2900)
	for i := range int(loopSeconds * ticks) {
		all.Add(tick, 1, float64(i)/ticks)
	}
	return synth.Loop(0.45, all)
}

// laserLockSound is two sharp pips, and a bolt that closes.
func laserLockSound(rng synth.RNG) (left, right synth.Wave) {
	pip := synth.Buzz(0.1, synth.Flat(2350)).Shape(synth.Pluck(0.002, 0.025))
	return synth.OneShot(0.7, synth.Mix(pip, pip.After(0.09)).Level(1), rng.Click(1300).Level(0.8))
}

// laserChargeSound is a thin, steady whine.
func laserChargeSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.Loop(0.28, synth.Buzz(loopSeconds, synth.Flat(2000)).Shape(synth.Flat(1).WithLFO(32, 0.5)).Level(1), rng.Sizzle(loopSeconds, 5000).Level(0.6))
}

// laserShotSound is a whip's crack.
func laserShotSound(rng synth.RNG) (left, right synth.Wave) {
	zap := synth.Buzz(0.3, synth.Glide(5200, 300, 0.02)).Shape(synth.Pluck(0.001, 0.035))
	return synth.OneShot(0.85, synth.Mix(rng.Crack(2000, 0.012).Level(1), zap.Level(0.8), synth.Thump(220, 70, 0.025).Level(0.6)).Drive(2.5))
}

// strikeHitSound is a strike that breaks on a head.
func strikeHitSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.6, rng.Crack(1200, 0.015).Level(1), rng.Scatter(synth.Debris{Count: 18, Seconds: 0.4, Lowest: 1500, Highest: 5200, HalfLife: 0.02}).Level(0.7))
}

// strikeBlockSound is a strike that breaks on the far side of cover.
func strikeBlockSound(rng synth.RNG) (left, right synth.Wave) {
	return synth.OneShot(0.65, synth.Thump(170, 60, 0.05).Level(1), rng.Puff(1800, 250, 0.04).Level(0.8),
		rng.Scatter(synth.Debris{Count: 10, Seconds: 0.35, Lowest: 500, Highest: 1700, HalfLife: 0.01}).Level(0.4).After(0.05))
}
