package attacks

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	// sideHint is how far to its dangerous side a strike is heard, as a share of its distance. Half a metre to one side
	// could not be heard at all.
	sideHint = 0.8
	// heightHint is the share by which a strike that comes from above is higher in pitch, as ears judge height badly.
	heightHint = 0.25
	// lateLaunch is the age in seconds beyond which a strike that comes into view has no launch sound.
	lateLaunch = 0.5
)

// formSounds names each form's sounds.
var formSounds = [...]struct{ launch, flight, pass string }{
	sim.Wall:  {"wall_launch", "wall_flight", "wall_pass"},
	sim.Blade: {"blade_launch", "blade_flight", "blade_pass"},
	sim.Beam:  {"beam_launch", "beam_charge", "beam_sweep"},
	sim.Laser: {"laser_lock", "laser_charge", "laser_shot"},
}

// sound plays a strike's launch, flight and passing. Each comes from the side that the head must leave.
func (p *presenter) sound(f *plugins.Frame, now *pass, known bool) {
	const othersVolume = 0.45 // of a strike at another player
	names := formSounds[now.Form]
	side := dangerSide(now.Outline, sim.Offset{})
	source := now.Origin
	switch now.Form {
	case sim.Wall, sim.Blade:
		source = now.plane.At.Along(now.Origin.Sub(now.plane.At).Unit(), max(0, now.distanceLeft()))
	case sim.Beam:
		if side == (geom.Vec3{}) || geom.Abs(side.Y) > geom.Abs(side.X) {
			side.X = pointOf(now.A).Unit().X // where the sweep begins
		}
	case sim.Laser:
		side = geom.Vec3{}
	}
	aside := now.plane.Turn.Rotate(side)
	voice := plugins.Voice{At: source.Along(aside, sideHint*source.Dist(now.plane.At)), Volume: 1, Pitch: 1 + heightHint*side.Y}
	if f.Player != 0 && now.Target != f.Player {
		voice.At = source
		voice.Volume = othersVolume
	}

	if !known && now.age < lateLaunch {
		voice.Sound = names.launch
		p.audio.Play(voice)
	}
	switch {
	case now.left > 0:
		charge := now.age / (now.age + now.left)
		voice.Sound = names.flight
		voice.Pitch *= 0.85 + 0.5*charge*charge
		p.audio.Loop(voice)
	case known && !now.arrived && now.Outcome != sim.StrikeBlocked:
		voice.Sound = names.pass
		voice.At = now.eye.Along(now.plane.Turn.Rotate(dangerSide(now.Outline, now.head())), sim.LeanReach)
		p.audio.Play(voice)
	}
}

// soundCustomSteps plays a bolt's launch for each step that is a plugin's function, unless a bolt or a strike is heard
// with it.
func (p *presenter) soundCustomSteps(f *plugins.Frame) {
	for i, event := range f.Events {
		if e, ok := event.(plugins.AttackLaunch); ok && !slices.ContainsFunc(f.Events[i:], isLaunch) {
			p.audio.Play(plugins.Voice{Sound: "launch", At: e.From})
		}
	}
}

func isLaunch(event sim.Event) bool {
	switch event.(type) {
	case sim.Launch, sim.StrikeLaunch:
		return true
	}
	return false
}
