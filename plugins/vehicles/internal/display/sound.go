package display

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/sounds"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
)

const (
	maxAudible   = 5 // vehicles whose engines are heard at once
	idlePitch    = 0.55
	topPitch     = 2.1
	shiftSeconds = 0.18 // for which the throttle is shut
	cabinVolume  = 0.75 // a factor for the player's own vehicle
)

// gearTops are the shares of the top speed at which each gear runs out of revs.
var gearTops = [...]float32{0.17, 0.32, 0.5, 0.73, 1.02}

// engine simulates revs and gear changes for the engine's sound only.
type engine struct {
	gear     int
	shifting float32 // seconds left
	revs     float32 // 0 when idle, and 1 at the most
	load     float32 // 0 to 1
}

// run updates the revs from the speed, as a share of the top speed, and the throttle. An engine that is free of load
// races.
func (e *engine) run(f *plugins.Frame, pace, push float32, free bool) {
	const downShift = 0.75 // of the revs that the gear below would have
	e.shifting -= f.Seconds
	switch {
	case e.shifting > 0:
		push = 0
	case pace > gearTops[e.gear] && e.gear < len(gearTops)-1:
		e.gear, e.shifting = e.gear+1, shiftSeconds
	case e.gear > 0 && pace < downShift*gearTops[e.gear-1]:
		e.gear, e.shifting = e.gear-1, shiftSeconds
	}
	revs := geom.Clamp(pace/gearTops[e.gear], 0.2*push, 1.05)
	if free {
		revs = max(revs, push)
	}
	e.revs = smoothed(f, e.revs, revs, 10)
	e.load = smoothed(f, e.load, push, 14)
}

// rankAudible keeps a running vehicle among those to be heard, if it is one of the nearest for its size.
func (s *Display) rankAudible(a *vehicleView) {
	if a.Crew == vehiclesim.Nobody {
		return
	}
	faintness := func(a *vehicleView) float32 { return a.distance / (a.kind.Size.X * a.kind.Size.Z) }
	i := 0
	for i < len(s.loudest) && faintness(s.loudest[i]) <= faintness(a) {
		i++
	}
	s.loudest = slices.Insert(s.loudest, i, a)
	s.loudest = s.loudest[:min(len(s.loudest), maxAudible)]
}

func (s *Display) play(f *plugins.Frame, v plugins.Voice) {
	if f.Audible() {
		s.Audio.Play(v)
	}
}

// playLoops keeps a vehicle's looping sounds playing.
func (s *Display) playLoops(f *plugins.Frame, a *vehicleView) {
	if !f.Audible() {
		return
	}
	loop := func(sound string, volume, pitch float32) {
		const silent = 0.03
		own := a.Rider != 0 && a.Rider == f.Player
		if own {
			volume *= cabinVolume
		}
		if volume > silent {
			s.Audio.Loop(plugins.Voice{Sound: sound, On: a.entity, Around: own, Volume: volume, Pitch: pitch})
		}
	}
	k, pace := a.kind, geom.Abs(a.speed)/a.kind.TopSpeed
	if k.Chassis == vehiclesim.Wings {
		loop(a.kindMeshes.engine, 0.45+0.4*a.afterburner, 0.65+0.35*a.afterburner+0.4*pace)
		loop(sounds.Burner, geom.Ease(0.4, 1, a.afterburner), 0.9+0.3*pace)
		return
	}
	push, slip := geom.Abs(a.Throttle), float32(0)
	if a.braking() {
		push = 0
	}
	for _, wheel := range a.Wheels {
		if wheel.Touching {
			slip = max(slip, wheel.Slip)
		}
	}
	e := &a.engine
	e.run(f, pace, push, !a.Grounded)
	loop(a.kindMeshes.engine, 0.45+0.3*e.load+0.25*e.revs, geom.Lerp(idlePitch, topPitch, e.revs))
	if k.Chassis == vehiclesim.Tracks {
		pace = max(pace, 0.4*geom.Abs(a.Spin.Y))
		loop(sounds.Tracks, geom.Ease(0, 0.4, pace), 0.55+pace)
		loop(sounds.Turret, geom.Ease(0.05, 0.6, a.slew), 0.7+0.4*min(a.slew, 1.5))
	} else {
		loop(sounds.Squeal, geom.Ease(0.8*skidSlip, 2.5*skidSlip, slip), 0.85+0.015*min(slip, 20))
	}
}
