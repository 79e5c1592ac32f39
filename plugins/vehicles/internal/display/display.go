// Package display draws the vehicles with their effects and their HUD, and plays their sounds.
package display

import (
	"maps"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/sounds"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/weapons"
	"github.com/flinch-game/flinch/sim"
)

const (
	seatedWithin = 0.7  // metres from the seat, at which the camera is the driver's eye
	flashSeconds = 0.12 // for which a hit shows
)

// Display draws the vehicles, and plays their sounds.
type Display struct {
	*weapons.Weapons
	Audio plugins.Audio

	meshCache meshCache
	views     map[sim.Entity]*vehicleView
	particles particleSystem
	skids     skidMarks
	debris    []debrisPiece
	loudest   []*vehicleView // the vehicles that are heard in this frame, the nearest first
	hud       hud
}

// vehicleView is a vehicle's presentation state: its values for this frame, and what carries over from the last.
type vehicleView struct {
	vehiclesim.Vehicle // interpolated between the two ticks
	entity             sim.Entity
	kind               *vehiclesim.Kind
	kindMeshes         *kindMeshes
	distance           float32 // from the camera
	speed              float32 // forward
	health             float32 // the share that is left
	seated             bool    // whether the camera is at its seat

	flash       float32    // seconds left
	recoil      float32    // of the gun: 1 as it fires, and 0 at rest
	gear        float32    // 1 when a fighter's legs are down, or a car's gun is up
	afterburner float32    // from 0 to 1
	tracks      [2]float32 // metres that each has run
	rolled      float32    // radians through which its wheels have turned
	slew        float32    // radians a second at which its turret turns
	engine      engine
	sinceEmit   float32 // seconds
	skidding    [4]skid
	trail       trail
}

// Present adds the materials. A kind's model is made when it is first met.
func (s *Display) Present(c *plugins.Client) error {
	s.views = map[sim.Entity]*vehicleView{}
	s.hud = hud{tried: map[vehiclesim.Chassis]bool{}}
	s.meshCache.init(c.Scene)
	s.particles.init(c.Scene)
	s.skids.init(c.Scene)
	return nil
}

// Draw submits a frame.
func (s *Display) Draw(f *plugins.Frame) {
	if f.Fresh {
		clear(s.views)
		s.particles.clear()
		s.skids.laid, s.debris = 0, s.debris[:0]
	}
	if w := &s.meshCache; w.revision != s.Revision {
		w.byKind, w.revision = nil, s.Revision
	}
	for _, event := range f.Events {
		s.handleEvent(f, event)
	}
	maps.DeleteFunc(s.views, func(e sim.Entity, _ *vehicleView) bool { return s.Vehicles.Get(f.Now, e) == nil })
	s.loudest = s.loudest[:0]
	for e, now := range s.Vehicles.All(f.Now) {
		a := s.updateView(f, e, now)
		s.drawVehicle(f, a)
		s.emitEffects(f, a)
		s.rankAudible(a)
	}
	for _, a := range s.loudest {
		s.playLoops(f, a)
	}
	s.drawDebris(f)
	s.skids.draw(f.Scene)
	s.particles.draw(f)
	s.hud.update(f, s.ridden(f))
}

// updateView brings a vehicle's view up to this frame.
func (s *Display) updateView(f *plugins.Frame, e sim.Entity, now *vehiclesim.Vehicle) *vehicleView {
	a := s.views[e]
	if a == nil {
		a = &vehicleView{entity: e, health: 1}
		s.views[e] = a
	}
	before := s.Vehicles.Get(f.Before, e)
	if before == nil {
		before = now
	}
	a.Vehicle = s.Interpolate(f.Before, f.Now, e, f.Blend)
	a.kind = &s.Kinds[now.Kind]
	a.takeStance()
	a.kindMeshes = s.meshCache.kindMeshes(f.Scene, s.Kinds, now.Kind)
	eye := f.Scene.Camera.Pose.At
	a.distance = eye.Dist(a.Pose.At)
	a.seated = eye.Dist(a.Pose.Apply(a.kind.Seat)) < seatedWithin
	a.speed = a.Speed()
	if health := sim.Healths.Get(f.Now, e); health != nil {
		a.health = geom.Clamp(health.Now/health.Max, 0, 1)
	}
	a.flash = max(a.flash-f.Seconds, 0)
	a.recoil = max(a.recoil-f.Seconds/recoilSeconds, 0)
	a.slew = smoothed(f, a.slew, geom.Abs(geom.WrapAngle(now.Turret-before.Turret))/sim.TickSeconds, 12)
	return a
}

// takeStance tips and lowers the view as its rider leans and ducks. The wheels stay on the ground.
func (a *vehicleView) takeStance() {
	a.Pose = a.ShownPose(a.kind)
	for i := range a.Wheels {
		a.Wheels[i].Drop -= a.Squat(a.kind)
	}
}

// smoothed moves a value toward a goal by exponential smoothing, at a rate per second.
func smoothed(f *plugins.Frame, value, goal, rate float32) float32 {
	if f.Cut {
		return goal
	}
	return geom.Lerp(value, goal, geom.Settle(rate, f.Seconds))
}

func (s *Display) handleEvent(f *plugins.Frame, event sim.Event) {
	switch e := event.(type) {
	case sim.Hit:
		if a := s.views[e.Target]; a != nil && f.Comfort.Flashes {
			a.flash = flashSeconds
		}
	case weapons.Shot:
		if a := s.views[e.Vehicle]; a != nil && e.Round == vehiclesim.Shell {
			a.recoil = 1
		}
	case vehiclesim.Crash:
		s.crash(f, e)
	case vehiclesim.Wreck:
		s.wreck(f, e)
	case vehiclesim.Board:
		s.play(f, plugins.Voice{Sound: sounds.Door, On: e.Player})
	case vehiclesim.Roll:
		s.play(f, plugins.Voice{Sound: sounds.Roll, On: e.Vehicle, Around: e.Vehicle == sim.VehicleOf(f.Now, f.Player)})
	}
}

// mirroredPair returns a point of the vehicle and its mirror image, in world space.
func (a *vehicleView) mirroredPair(point geom.Vec3) [2]geom.Vec3 {
	return [...]geom.Vec3{a.Pose.Apply(point.Mul(geom.V(-1, 1, 1))), a.Pose.Apply(point)}
}

// side returns -1 for what is numbered on the left, and 1 on the right.
func side(number int) float32 { return float32(number%2*2 - 1) }

// hub returns where a wheel is, in the vehicle's frame.
func (a *vehicleView) hub(wheel int) geom.Vec3 {
	return geom.V(side(wheel)*a.kind.Track/2, -a.Wheels[wheel].Drop, side(wheel/2)*a.kind.Wheelbase/2)
}
