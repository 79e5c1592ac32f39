package clip

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/highlight"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In metres.
const (
	farArm, nearArm = 3.3, 2.2 // from the player to the camera, at the start and as the attack passes
	aimHeight       = 1.25     // above the feet
	cameraClearance = 0.12     // from any wall; a leaning head keeps a little more
	passRange       = 1.5      // from the head, within which a bolt is taken to be the one that was dodged
	vehicleArm      = 3.5      // times as far
)

const (
	fieldOfView = 46 * geom.Degree
	maxPassLead = 24 // ticks by which an attack may pass before its dodge is announced
	walls       = sim.Sight | sim.Sound
)

// orbit is a camera move about the player. Its angles are degrees from straight behind them, as the attacker sees it.
type orbit struct {
	from, to  float32
	elevation float32 // degrees
	worth     float32 // how good it is where nothing is in the way
}

// orbits are tried to both sides. A lean shows from behind and from in front, but hardly from the side.
var orbits = []orbit{
	{from: -6, to: 28, elevation: 7, worth: 1},
	{from: -4, to: 12, elevation: 9, worth: 0.94},
	{from: 125, to: 160, elevation: 5, worth: 0.88},
	{from: 10, to: 35, elevation: 32, worth: 0.8},
	{from: 45, to: 70, elevation: 10, worth: 0.78},
	{from: 155, to: 172, elevation: 14, worth: 0.76},
	{from: 140, to: 160, elevation: 35, worth: 0.7},
	{from: 80, to: 105, elevation: 15, worth: 0.6},
}

// shot is the plan of a clip: which ticks it shows, and from where.
type shot struct {
	first, pass, last sim.Tick // on the match's clock; at pass, the attack is nearest
	player            sim.Entity
	yaw               float32   // toward the attacker
	sway              geom.Vec3 // half of the head's move, so that the picture holds both it and the attack
	open              geom.Vec3 // toward the side from which a bolt is not hidden by the body, or the body by a strike
	scale             float32   // of the arm
	orbit             orbit
	place             sim.Place // where the player last was, as they may leave the match
}

// planShot plays the moment through, once to find the attack and once to find the orbit that walls hinder least.
func planShot(p *replay.Playback, m highlight.Moment) (*shot, error) {
	s := &shot{player: m.Player, scale: 1}
	s.last = max(p.Match.First, min(m.Tick+highlight.Tail, p.Match.Last))
	s.first = min(max(m.Tick-highlight.Lead, p.Match.First+1), s.last)
	if err := s.findAttack(p, m); err != nil {
		return nil, err
	}
	return s, s.chooseOrbit(p)
}

// eachTick plays the ticks from one to another, and visits those in which the player has a body.
func (s *shot) eachTick(p *replay.Playback, from, to sim.Tick, visit func(place sim.Place, eye geom.Vec3)) error {
	if err := highlight.Seek(p, p.Match, from); err != nil {
		return err
	}
	for range to - from + 1 {
		if place := sim.Places.Get(p.Now, s.player); place != nil && sim.Bodies.Get(p.Now, s.player) != nil {
			visit(*place, s.eye(p.Now, p.Collision(), *place))
		}
		p.Step()
	}
	return nil
}

func (s *shot) eye(now *sim.Snapshot, c *sim.Collision, place sim.Place) geom.Vec3 {
	if body := sim.Bodies.Get(now, s.player); body != nil {
		return c.Eye(place, body.Stance)
	}
	return place.At.Raised(sim.EyeHeight)
}

// findAttack finds when the attack passed the head, and where it came from. Without one, the shot goes by the moment and by
// the way that the player faces.
func (s *shot) findAttack(p *replay.Playback, m highlight.Moment) error {
	s.pass = m.Tick
	nearest := float32(passRange)
	return s.eachTick(p, max(s.first, m.Tick-maxPassLead), m.Tick, func(place sim.Place, eye geom.Vec3) {
		note := func(distance float32, tick sim.Tick, origin, open geom.Vec3) {
			if distance <= nearest {
				s.open = open
				nearest = distance
				s.pass = tick
				s.yaw, _ = origin.Sub(place.At).Angles()
				s.frame(p.Now, place, eye)
			}
		}
		if nearest == passRange {
			s.yaw = place.Yaw
			s.frame(p.Now, place, eye)
		}
		for e, bolt := range sim.Bolts.All(p.Now) {
			if at := sim.Places.Get(p.Now, e); at != nil && m.Dodge.Player != 0 && bolt.Shooter == m.Dodge.Shooter {
				note(at.At.Dist(eye), p.Now.Tick(), bolt.Origin, at.At.Sub(eye))
			}
		}
		for _, strike := range sim.Strikes.All(p.Now) {
			middle := (strike.Arrives + strike.Ends) / 2
			if strike.Target == s.player && strike.Shooter == m.Dodge.Shooter && middle == p.Now.Tick() {
				note(0, middle, strike.Origin, eye.Sub(place.At))
			}
		}
	})
}

// frame sets what the shot takes from the player's pose as the attack passes.
func (s *shot) frame(now *sim.Snapshot, place sim.Place, eye geom.Vec3) {
	s.place = place
	s.sway = eye.Sub(place.At.Raised(sim.EyeHeight)).Scale(0.5)
	s.scale = 1
	if sim.VehicleOf(now, s.player) != 0 {
		s.scale = vehicleArm
	}
}

// chooseOrbit rates each orbit by the least share of its arm that is free. It prefers the open side.
func (s *shot) chooseOrbit(p *replay.Playback) error {
	const otherSide = 0.96 // of an orbit's worth
	side := float32(1)
	if s.open.Dot(geom.Heading(s.yaw-math.Pi/2, 0)) < 0 {
		side = -1
	}
	var tried []orbit
	var free []float32
	for _, o := range orbits {
		tried = append(tried,
			orbit{from: side * o.from, to: side * o.to, elevation: o.elevation, worth: o.worth},
			orbit{from: -side * o.from, to: -side * o.to, elevation: o.elevation, worth: otherSide * o.worth})
		free = append(free, 1, 1)
	}
	times := frameTimes(s, sim.TicksPerSecond)
	frame := 0
	err := s.eachTick(p, s.first, s.last, func(place sim.Place, eye geom.Vec3) {
		for frame < len(times) && times[frame] < float64(p.Now.Tick()) {
			frame++
		}
		for i, o := range tried {
			wanted := s.position(o, place.At, float32(frame)/float32(len(times)))
			free[i] = min(free[i], s.springArm(p.Now, p.Collision(), eye, wanted).Fraction)
		}
	})
	best := float32(-1)
	for i, o := range tried {
		if rating := o.worth * free[i]; rating > best {
			best = rating
			s.orbit = o
		}
	}
	return err
}

func (s *shot) aim(feet geom.Vec3) geom.Vec3 { return feet.Raised(aimHeight).Add(s.sway) }

// position returns where an orbit would have the camera, at a share of the clip.
func (s *shot) position(o orbit, feet geom.Vec3, share float32) geom.Vec3 {
	const nearAt = 0.6 // of the clip
	angle := geom.Lerp(o.from, o.to, share) * geom.Degree
	arm := s.scale * geom.Lerp(farArm, nearArm, geom.Ease(0, nearAt, share))
	return s.aim(feet).Along(geom.Heading(s.yaw+math.Pi+angle, o.elevation*geom.Degree), arm)
}

// springArm sweeps the camera out from the head, so that it stops in front of any wall and always sees the head.
func (s *shot) springArm(now *sim.Snapshot, c *sim.Collision, eye, wanted geom.Vec3) sim.Contact {
	arm := geom.Sweep{From: eye, To: wanted, Half: geom.V(cameraClearance, cameraClearance, cameraClearance)}
	return c.SweepAs(sim.VehicleOf(now, s.player), arm, walls)
}

// camera returns the camera for the client's next frame, which is at a share of the clip.
func (s *shot) camera(c *client.Client, collision *sim.Collision, share float32) scene.Camera {
	const maxWidening = 1.7 // of the field of view, where a wall brings the camera close
	if sim.Places.Get(c.Now(), s.player) != nil {
		s.place = c.Place(s.player)
	}
	feet := s.place.At
	arm := s.springArm(c.Now(), collision, s.eye(c.Now(), collision, s.place), s.position(s.orbit, feet, share))
	yaw, pitch := s.aim(feet).Sub(arm.At).Angles()
	return scene.Camera{Pose: geom.Pose{At: arm.At}.Turned(yaw, pitch, 0), FOV: fieldOfView * geom.Lerp(maxWidening, 1, arm.Fraction)}
}
