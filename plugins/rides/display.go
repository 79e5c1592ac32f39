package rides

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// display is the presentation side of the plugin.
type display struct {
	*system
	audio  plugins.Audio
	head   plugins.HeadTracking
	texts  scene.TextCache
	models models

	level *maps.Map
	shown *course // that map's, or nil

	riding bool    // whether the frame's player is on a ride
	beat   float32 // the ride's time in this frame
	before float32 // and in the last

	front   float32 // the rail's, as far as the player's aim has been turned with it
	aligned bool    // whether the player has been turned to the front since they entered

	sequencer sequencer
	coach     coach
}

func (d *display) present(c *plugins.Client) error {
	d.models = newModels(c.Scene)
	return nil
}

func (d *display) isRiding(f *plugins.Frame) bool {
	return d.riding && f.Now.Match().Outcome == sim.Undecided
}

func (d *display) draw(f *plugins.Frame) {
	if f.Map != d.level {
		d.level = f.Map
		d.shown, _ = readCourse(f.Map.Entities) // The map has loaded, so it has no errors.
	}
	_, r := d.runOf(f.Now)
	d.riding = false
	if d.shown == nil || r == nil {
		return
	}
	d.riding = d.riders.Get(f.Now, f.Player) != nil
	d.keepTime(f, r)
	d.turnWithPath(f)
	d.drawScenery(f)
	if f.Player != 0 && f.Now.Match().Outcome == sim.Undecided {
		d.sequencer.play(f, d.audio, d.shown, d.beat)
		d.playCues(f)
	}
	if d.riding {
		d.updateCoach(f)
	}
}

func (d *display) keepTime(f *plugins.Frame, r *run) {
	match := f.Now.Match()
	ticks := geom.Lerp(float32(r.elapsed(match, f.Before.Tick())), float32(r.elapsed(match, f.Now.Tick())), f.Blend)
	d.before = d.beat
	d.beat = max(0, ticks/float32(d.shown.beat))
	if f.Fresh || geom.Abs(d.beat-d.before) > 1 { // A replay has skipped.
		d.before = d.beat
		d.sequencer = sequencer{}
		d.coach = coach{}
	}
}

// crossed reports whether a beat has come since the last frame.
func (d *display) crossed(beat int) bool { return d.before < float32(beat) && d.beat >= float32(beat) }

// turnWithPath turns the player's aim by as much as the rail's front has turned, so that their own aim is kept.
func (d *display) turnWithPath(f *plugins.Frame) {
	before := sim.Rails.Get(f.Before, f.Player)
	now := sim.Rails.Get(f.Now, f.Player)
	if before == nil || now == nil || f.Watched || !sim.Living(f.Now, f.Player) {
		d.aligned = false
		return
	}
	if f.Fresh || !d.aligned {
		d.front = f.Look.Yaw
		d.aligned = true
	}
	front := before.Front + f.Blend*geom.WrapAngle(now.Front-before.Front)
	f.Turn(geom.WrapAngle(front-d.front), 0)
	d.front = front
}

// playCues plays the sounds of robots that come and go, and of barricades.
func (d *display) playCues(f *plugins.Frame) {
	for _, p := range d.posts.All(f.Now) {
		a := d.shown.attackerOf(p)
		if a == nil || !f.Now.Exists(p.Robot) {
			continue
		}
		if d.crossed(int(p.Entered)+1) || d.crossed(a.leaves()) {
			d.audio.Play(plugins.Voice{Sound: "ride_jets", At: a.at.Raised(2)})
		}
		if d.crossed(int(p.Entered) + entranceBeats) {
			d.audio.Play(plugins.Voice{Sound: "ride_landing", At: a.at.Raised(0.5)})
		}
	}
	for i := range d.shown.points {
		if stop := &d.shown.points[i]; stop.cover && (d.crossed(stop.beat-1) || d.crossed(stop.beat+stop.hold-1)) {
			d.audio.Play(plugins.Voice{Sound: "ride_cover", At: d.shown.coverPose(stop).At.Raised(coverHeight)})
		}
	}
}
