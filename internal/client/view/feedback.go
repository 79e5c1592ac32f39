package view

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In seconds of game time.
const (
	damageVignetteLife  = 0.7
	damageIndicatorLife = 1.6 // long enough to turn by
	dodgeVignetteLife   = 0.7
	threatTail          = 0.9 // for which a warning outlasts the wind-up, unless a bolt for the player takes its place
)

// markRise is how many metres over a robot's eye or gun its mark stands.
const markRise = 0.7

// feedback is the HUD's combat feedback: the damage and dodge vignettes, damage indicators and threat warnings.
type feedback struct {
	damageLeft, dodgeLeft float32 // seconds left
	bearings              []bearing
}

// bearing is a marker that points from the crosshair toward a place.
type bearing struct {
	kind   bearingKind
	toward geom.Vec3
	enemy  sim.Entity // that winds up
	left   float32    // seconds
}

// bearingKind is what a bearing points to.
type bearingKind int

const (
	windUp bearingKind = iota
	boltComing
	rowComing
	damage
)

func (s *feedback) update(f *plugins.Frame) {
	if f.Fresh {
		*s = feedback{}
	}
	s.damageLeft -= f.Seconds
	s.dodgeLeft -= f.Seconds
	for i := range s.bearings {
		s.bearings[i].left -= f.Seconds
	}
	s.bearings = slices.DeleteFunc(s.bearings, func(b bearing) bool { return b.left <= 0 })
	for _, event := range f.Events {
		switch e := event.(type) {
		case sim.WindUp:
			if e.Target == 0 || e.Target == f.Player {
				s.bearings = append(s.bearings, bearing{kind: windUp, toward: e.At, enemy: e.Enemy, left: e.Ticks.Seconds() + threatTail})
			}
		case sim.StrikeLaunch:
			s.forget(e.Shooter)
		case sim.Launch:
			s.follow(f, e)
		case sim.Kill:
			s.forget(e.Target)
		case sim.Hit:
			if e.Target == f.Player {
				s.damageLeft, s.dodgeLeft = damageVignetteLife, 0
			}
			if e.Target == f.Player || e.Target == sim.VehicleOf(f.Now, f.Player) && e.By != f.Player {
				s.bearings = append(s.bearings, bearing{kind: damage, toward: e.From, left: damageIndicatorLife})
			}
		case sim.Dodge:
			if e.Player == f.Player {
				s.dodgeLeft = dodgeVignetteLife
			}
		}
	}
	const maxBearings = 256 // A server chooses how long each lasts.
	s.bearings = slices.Delete(s.bearings, 0, max(0, len(s.bearings)-maxBearings))
}

// follow turns the warning of a wind-up into that of its bolt, if the bolt is for the player.
func (s *feedback) follow(f *plugins.Frame, launch sim.Launch) {
	bolt := sim.Bolts.Get(f.Now, launch.Bolt)
	if bolt == nil || bolt.Target != f.Player {
		return
	}
	coming := bearing{kind: boltComing, toward: launch.From, left: launch.From.Dist(f.Scene.Camera.Pose.At) / max(bolt.Velocity.Len(), 1)}
	if launch.Wide {
		coming.kind = rowComing
	}
	s.forget(bolt.Shooter)
	s.bearings = append(s.bearings, coming)
}

func (s *feedback) forget(enemy sim.Entity) {
	s.bearings = slices.DeleteFunc(s.bearings, func(b bearing) bool { return b.kind == windUp && b.enemy == enemy })
}

// drawDamage draws the markers of hits. They go under the rest of the HUD, so that they never cross a warning's words.
func (s *feedback) drawDamage(f *plugins.Frame, middle scene.Rect) {
	if sim.Rails.Get(f.Now, f.Player) != nil {
		return // On a ride all comes from the front, and an arrow over the next strike reads as the way to go.
	}
	for _, b := range s.bearings {
		if b.kind == damage {
			d, _ := pointTo(f.Scene, middle, b.toward)
			d.damage(b.left, f.Comfort.Flashes)
		}
	}
}

// drawBearings draws the markers of threats. They go over the HUD's panels, which would otherwise hide them.
func (s *feedback) drawBearings(f *plugins.Frame, middle scene.Rect) {
	c := &f.Scene.Canvas
	for _, b := range s.bearings {
		d, seen := pointTo(f.Scene, middle, b.toward)
		switch {
		case b.kind == damage:
		case seen && b.kind != windUp: // The bolt's own halo marks it.
		case seen:
			over, _ := f.Scene.Project(b.toward.Raised(markRise))
			mark(c, over, min(1, 4*b.left))
		case b.kind == windUp:
			d.warning(b.left)
		case b.kind == rowComing:
			d.alarm(b.left, "DUCK")
		default:
			d.alarm(b.left, "")
		}
	}
	warnOfStrikes(f, middle)
}

// warnOfStrikes points to the strikes that come from out of view, which the player has to face to read. One in view needs
// no mark, and an arrow over it would be taken for the way to go.
func warnOfStrikes(f *plugins.Frame, middle scene.Rect) {
	for _, strike := range sim.Strikes.All(f.Now) {
		if strike.Target != f.Player || strike.Outcome != sim.StrikePending || f.Time() > strike.Ends.Seconds() {
			continue
		}
		if d, seen := pointTo(f.Scene, middle, strike.Origin); !seen {
			d.alarm(max(0, strike.Arrives.Seconds()-f.Time()), "TURN")
		}
	}
}

// pointTo returns an indicator that points to a place, and whether that place is in view.
func pointTo(s *scene.Scene, middle scene.Rect, place geom.Vec3) (d indicator, seen bool) {
	local := s.Camera.Pose.Inverse().Apply(place)
	return indicator{&s.Canvas, scene.Point{X: middle.X, Y: middle.Y}, geom.Atan2(local.X, -local.Z)}, inView(s, local)
}

// inView reports whether a point in the camera's frame is well within the picture.
func inView(s *scene.Scene, local geom.Vec3) bool {
	edge := -local.Z * 0.9 * geom.Sin(s.Camera.FOV/2) / geom.Cos(s.Camera.FOV/2)
	return geom.Abs(local.Y) < edge && geom.Abs(local.X) < edge*s.Canvas.W/s.Canvas.H
}
