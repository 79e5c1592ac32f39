package pilot

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres, seconds and radians.
const (
	strideLength = 5 // of two steps
	bobRise      = 0.014
	bobAside     = 0.009
	bobRoll      = 0.1 * geom.Degree
	bobEase      = 8 // a second

	shakeShift      = 0.02
	shakeRoll       = 2.2 * geom.Degree
	shakeLife       = 0.55
	hitTrauma       = 0.85 // of a full shake
	blastShakeRange = 4    // radii away
	killShakeRange  = 9
)

// sway is view bob and camera shake. It rolls the view and shifts it by a finger's width, but never turns it, so that
// the crosshair stays where shots land at any range.
type sway struct {
	stride float32 // the angle of the walk's cycle
	pace   float32 // 0 standing to 1 at a run
	trauma float32 // 0 to 1
}

func (s *sway) follow(f *plugins.Frame, eye geom.Vec3) {
	var speed float32
	body := sim.Bodies.Get(f.Now, f.Player)
	if body.Grounded {
		speed = min(body.Velocity.Flat().Len(), 1.5*body.Speed)
	}
	s.stride = geom.WrapAngle(s.stride + 2*math.Pi*speed*f.Seconds/strideLength)
	s.pace = geom.Lerp(s.pace, min(1, speed/body.Speed), min(1, bobEase*f.Seconds))

	s.trauma = max(0, s.trauma-f.Seconds/shakeLife)
	for _, event := range f.Events {
		switch e := event.(type) {
		case sim.Hit:
			if e.Target == f.Player {
				s.trauma = max(s.trauma, hitTrauma)
			}
		case plugins.Blast:
			s.trauma = max(s.trauma, 1-eye.Dist(e.At)/max(blastShakeRange*e.Radius, 1))
		case sim.Kill:
			s.trauma = max(s.trauma, 0.7*(1-eye.Dist(e.At)/killShakeRange))
		}
	}
}

// offset returns the sway in the camera's frame.
func (s *sway) offset(seconds float32, comfort plugins.Comfort, zoom float32) geom.Pose {
	var shift geom.Vec3
	var roll float32
	if comfort.Bob {
		amount := s.pace * (1 - zoom)
		shift = geom.V(bobAside*geom.Sin(s.stride), bobRise*geom.Cos(2*s.stride), 0).Scale(amount)
		roll = bobRoll * geom.Sin(s.stride) * amount
	}
	if comfort.Shake {
		amount := s.trauma * s.trauma // so that it dies away softly
		shift = shift.Along(geom.V(geom.Sin(53*seconds), geom.Sin(67*seconds), geom.Sin(41*seconds)), shakeShift*amount)
		roll += shakeRoll * amount * (0.7*geom.Sin(37*seconds) + 0.3*geom.Sin(83*seconds))
	}
	return geom.Pose{At: shift}.Turned(0, 0, roll)
}
