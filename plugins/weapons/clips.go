package weapons

import (
	"math"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

const fireSeconds = 0.2

// atTheHip is the pose of the grip when the player is not zoomed in, in camera space.
var atTheHip = geom.At(0.25, -0.25, -0.59).Turned(0.16, 0.02, 0.04)

func (r *rig) clips() []model.Clip {
	s := r.Skeleton
	idle := s.Record("idle", 4, func(p model.Posture, t float32) {
		breath := geom.Sin(2 * math.Pi * t)
		p[sway].Pose = geom.At(0.001*geom.Cos(2*math.Pi*t), 0.002*breath, 0).Turned(0, 0.005*breath, 0)
	})
	walk := s.Record("walk", 1, func(p model.Posture, t float32) {
		swing := geom.Sin(2 * math.Pi * t)
		dip := geom.Abs(geom.Cos(2 * math.Pi * t))
		p[sway].Pose = geom.At(0.009*swing, -0.009*dip, 0).Turned(0.012*swing, -0.012*dip, -0.025*swing)
	})
	idle.Loops, walk.Loops = true, true
	return []model.Clip{
		idle, walk, s.Record("fire", fireSeconds, r.recoil), s.Record("reload", 1, r.changeMagazine),
		s.Record("draw", 1, func(p model.Posture, t float32) {
			low := (1 - t) * (1 - t)
			p[gun].Pose = geom.At(0.04*low, -0.2*low, 0.08*low).Turned(0.4*low, -0.7*low, 0.4*low)
			r.right.pose(p, onTheGrip)
			r.left.pose(p, geom.Pose{At: geom.V(-0.08, -0.1, 0.05).Scale(1 - geom.Ease(0.3, 1, t))}.Mul(r.support))
		}),
		s.Record("zoom", 1, func(p model.Posture, t float32) {
			p[carry].Pose = atTheHip.Lerp(geom.At(0, -r.sight.Y, -0.4), geom.Ease(0, 1, t)).Turned(0, 0, 0.4*t*(1-t))
		}),
	}
}

// recoil starts well into the kick, so that a burst does not snap back between its shots.
func (r *rig) recoil(p model.Posture, t float32) {
	back := geom.Ease(-0.15, 0.12, t) * (1 - geom.Ease(0.12, 1, t))
	p[kick].Pose = geom.At(0, 0.003*back, 0.032*back).Turned(0, 0.05*back, -0.02*back)
	p[slide].At.Z = 0.025 * (1 - geom.Ease(0.1, 0.5, t))
	p[r.right.fingers].Turn = geom.Euler(0.2*back, 0, 0)
}

// zoomWhileReloading returns the share of the zoom that is kept, at some progress through a reload.
func zoomWhileReloading(t float32) float32 { return 1 - geom.Ease(0, 0.15, t) + geom.Ease(0.85, 1, t) }

// changeMagazine tips the gun, and has the left hand take the magazine out of sight, bring another, and slap it home.
// The gun rolls and hardly rises, since a player reloads while attacks come and has to read them.
func (r *rig) changeMagazine(p model.Posture, t float32) {
	between := func(rises, risen, falls, fallen float32) float32 {
		return geom.Ease(rises, risen, t) - geom.Ease(falls, fallen, t)
	}
	tipped := between(0, 0.17, 0.8, 1)
	tug := between(0.18, 0.24, 0.24, 0.4)
	slap := between(0.67, 0.71, 0.71, 0.82)
	p[gun].Pose = geom.At(0.02*tipped, 0.012*tipped-0.012*tug+0.012*slap, -0.03*tipped).
		Turned(0.2*tipped, 0.01*tipped-0.05*tug+0.04*slap, -0.45*tipped)

	out := 0.07 * between(0.18, 0.26, 0.65, 0.7)
	away := between(0.23, 0.42, 0.44, 0.63)
	p[magazine].Pose = geom.At(0.06*away, -out-0.36*away, 0.15*away-0.15*out).Turned(0, 0.3*away, 0)
	p[slide].At.Z = 0.025 * between(0, 0.05, 0.76, 0.8)

	crossing := between(0, 0.17, 0.76, 0.95)
	open := 4 * crossing * (1 - crossing)
	hand := geom.At(-0.04*open, -0.035*open, 0).Mul(r.support.Lerp(p[magazine].Mul(r.loading), crossing))
	p[r.left.fingers].Turn = geom.Euler(0, 0, -0.7*open)
	r.right.pose(p, onTheGrip)
	r.left.pose(p, hand)
}
