// Package show is what a player sees and hears of vehicles.
package show

import (
	"maps"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/arms"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/fleet"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/show/sounds"
	"github.com/flinch-game/flinch/sim"
)

const (
	seatedWithin = 0.7  // metres from the seat, at which the camera is the driver's eye
	flashSeconds = 0.12 // for which a hit shows
)

// Show draws the vehicles, and plays their sounds.
type Show struct {
	*arms.Arms
	Audio plugins.Audio

	wardrobe wardrobe
	actors   map[sim.Entity]*actor
	air      air
	skids    skids
	debris   []piece
	loudest  []*actor // of this frame, the nearest first
	hud      hud
}

// actor is a vehicle as this frame has it, with what is remembered of it from the last.
type actor struct {
	fleet.Vehicle // between the two ticks
	entity        sim.Entity
	kind          *fleet.Kind
	outfit        *outfit
	away          float32 // from the camera
	speed         float32 // forward
	health        float32 // the share that is left
	seated        bool    // whether the camera is at its seat

	flash     float32    // seconds left
	kick      float32    // of the gun: 1 as it fires, and 0 at rest
	gear      float32    // 1 when a fighter's legs are down, or a car's gun is up
	burn      float32    // of its afterburner, from 0 to 1
	tracks    [2]float32 // metres that each has run
	rolled    float32    // radians through which its wheels have
	slew      float32    // radians a second at which its turret turns
	engine    engine
	sincePuff float32 // seconds
	skidding  [4]skid
	trail     trail
}

// Present adds the materials and the sounds. A kind's model is made when it is first met.
func (s *Show) Present(c *plugins.Client) error {
	s.actors, s.hud = map[sim.Entity]*actor{}, hud{tried: map[fleet.Chassis]bool{}, texts: map[phrase]string{}}
	s.wardrobe.open(c.Scene)
	s.air.open(c.Scene)
	s.skids.open(c.Scene)
	if !c.Audible() {
		return nil
	}
	for _, sound := range sounds.All() {
		if err := s.Audio.AddSound(sound); err != nil {
			return err
		}
	}
	return nil
}

// Draw submits a frame.
func (s *Show) Draw(f *plugins.Frame) {
	if f.Fresh {
		clear(s.actors)
		s.air.clear()
		s.skids.laid, s.debris = 0, s.debris[:0]
	}
	if w := &s.wardrobe; w.revision != s.Revision {
		w.outfits, w.revision = nil, s.Revision
	}
	for _, event := range f.Events {
		s.react(f, event)
	}
	maps.DeleteFunc(s.actors, func(e sim.Entity, _ *actor) bool { return s.Vehicles.Get(f.Now, e) == nil })
	s.loudest = s.loudest[:0]
	for e, now := range s.Vehicles.All(f.Now) {
		a := s.follow(f, e, now)
		s.drawVehicle(f, a)
		s.shed(f, a)
		s.rank(a)
	}
	for _, a := range s.loudest {
		s.sound(f, a)
	}
	s.drawDebris(f)
	s.skids.draw(f.Scene)
	s.air.draw(f)
	s.hud.follow(f, s.ridden(f))
}

// follow brings a vehicle's actor up to this frame.
func (s *Show) follow(f *plugins.Frame, e sim.Entity, now *fleet.Vehicle) *actor {
	a := s.actors[e]
	if a == nil {
		a = &actor{entity: e, health: 1}
		s.actors[e] = a
	}
	before := s.Vehicles.Get(f.Before, e)
	if before == nil {
		before = now
	}
	a.Vehicle, a.kind = s.Between(f.Before, f.Now, e, f.Blend), &s.Kinds[now.Kind]
	a.outfit = s.wardrobe.outfit(f.Scene, now.Kind, a.kind)
	eye := f.Scene.Camera.Pose.At
	a.away, a.seated = eye.Dist(a.Pose.At), eye.Dist(a.Pose.Apply(a.kind.Seat)) < seatedWithin
	a.speed = a.Speed()
	if health := sim.Healths.Get(f.Now, e); health != nil {
		a.health = geom.Clamp(health.Now/health.Max, 0, 1)
	}
	a.flash = max(a.flash-f.Seconds, 0)
	a.kick = max(a.kick-f.Seconds/recoilSeconds, 0)
	a.slew = eased(f, a.slew, geom.Abs(geom.WrapAngle(now.Turret-before.Turret))/sim.TickSeconds, 12)
	return a
}

// eased moves a value toward a goal, by a share of the way in each second.
func eased(f *plugins.Frame, value, goal, rate float32) float32 {
	if f.Cut {
		return goal
	}
	return geom.Lerp(value, goal, geom.Settle(rate, f.Seconds))
}

func (s *Show) react(f *plugins.Frame, event sim.Event) {
	switch e := event.(type) {
	case sim.Hit:
		if a := s.actors[e.Target]; a != nil && f.Comfort.Flashes {
			a.flash = flashSeconds
		}
	case arms.Shot:
		if a := s.actors[e.Vehicle]; a != nil && e.Round == fleet.Shell {
			a.kick = 1
		}
	case fleet.Crash:
		s.crash(f, e)
	case fleet.Wreck:
		s.wreck(f, e)
	case fleet.Board:
		s.play(f, plugins.Voice{Sound: sounds.Door, On: e.Player})
	case fleet.Roll:
		s.play(f, plugins.Voice{Sound: sounds.Roll, On: e.Vehicle, Around: e.Vehicle == sim.VehicleOf(f.Now, f.Player)})
	}
}

// twins yields a point of the vehicle and its mirror image, in the world.
func (a *actor) twins(point geom.Vec3) [2]geom.Vec3 {
	return [...]geom.Vec3{a.Pose.Apply(point.Mul(geom.V(-1, 1, 1))), a.Pose.Apply(point)}
}

// side returns -1 for what is numbered on the left, and 1 on the right.
func side(number int) float32 { return float32(number%2*2 - 1) }

// hub returns where a wheel is, in the vehicle's frame.
func (a *actor) hub(wheel int) geom.Vec3 {
	return geom.V(side(wheel)*a.kind.Track/2, -a.Wheels[wheel].Drop, side(wheel/2)*a.kind.Wheelbase/2)
}
