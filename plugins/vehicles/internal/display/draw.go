package display

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/meshgen"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// The level-of-detail and culling distances, in vehicle lengths, for each quality. A hostile vehicle is never culled.
var (
	lodDistance  = [...]float32{scene.Low: 5, scene.Medium: 8, scene.High: 12}
	cullDistance = [...]float32{scene.Low: 36, scene.Medium: 50, scene.High: 70}
)

const (
	steeringRatio  = 3.2 // the steering wheel's angle over the front wheels'
	recoilDistance = 0.5 // metres by which a cannon runs back
	recoilSeconds  = 0.6
	gearHeight     = 14 // metres over the ground, below which a fighter's legs are down
	gearSeconds    = 0.7
	driverDuck     = 0.55 // metres by which a driver sinks into the seat or the hatch
	headlightRange = 60   // metres from the camera, within which headlamps light the road

	headlightColour colour.RGBA = 0xdff0ffff
	tailColour      colour.RGBA = 0xf01838ff
	jetColour       colour.RGBA = 0x58a8ffff
)

// shadowless are the parts whose shadow lies within the body's, and is not worth its draw calls.
var shadowless = []meshgen.Part{meshgen.Cabin, meshgen.SteeringWheel, meshgen.Lamps, meshgen.TailLamps, meshgen.Driver, meshgen.Robot, meshgen.TurretTrim}

// drawPart draws a part, if the vehicle has it.
func (a *vehicleView) drawPart(s *scene.Scene, part meshgen.Part, m scene.Material, pose geom.Pose) {
	if mesh := a.kindMeshes.parts[part]; mesh != 0 {
		s.Draw(scene.Object{Mesh: mesh, Material: m, Pose: pose, Flash: a.flashColour(), NoShadow: slices.Contains(shadowless, part)})
	}
}

func (a *vehicleView) flashColour() colour.RGBA {
	if a.Crew == vehiclesim.Player { // it fills much of the picture
		return colour.Danger.Fade(0.12 * a.flash / flashSeconds)
	}
	return colour.White.Fade(0.4 * a.flash / flashSeconds)
}

func (a *vehicleView) turret() geom.Pose {
	return a.Pose.Mul(geom.Pose{At: a.kind.Pivot}.Turned(a.Turret, 0, 0))
}

func (s *Display) drawVehicle(f *plugins.Frame, a *vehicleView) {
	w, sc := &s.meshCache, f.Scene
	lengths := a.distance / a.kind.Size.Z
	if lengths > cullDistance[sc.Quality] && a.Crew != vehiclesim.Hostile {
		return
	}
	near, paint := lengths < lodDistance[sc.Quality], w.paintOf(a)
	if a.Crew == vehiclesim.Hostile {
		a.drawPart(sc, meshgen.HostileTrim, w.trim, a.Pose)
	}
	if lengths < 2*lodDistance[sc.Quality] {
		a.drawBlobShadow(f)
	}
	if a.kind.Chassis == vehiclesim.Wings {
		a.drawJet(f)
	}
	a.drawHeadlights(f)
	switch {
	case a.kindMeshes.costume != nil:
		sc.DrawCostume(a.kindMeshes.costume, scene.Object{Pose: a.Pose, Flash: a.flashColour()})
	case near:
		w.drawBody(sc, a, paint)
		w.drawRunningGear(f, a)
	default:
		a.drawPart(sc, meshgen.Far, paint, a.Pose)
	}
	if a.kindMeshes.costume == nil && (near || a.kind.Chassis == vehiclesim.Tracks) {
		w.drawTurret(f, a, paint)
	}
}

func (w *meshCache) drawBody(s *scene.Scene, a *vehicleView, paint scene.Material) {
	a.drawPart(s, meshgen.Shell, paint, a.Pose)
	a.drawPart(s, meshgen.Trim, w.trim, a.Pose)
	a.drawPart(s, meshgen.Cabin, w.matt, a.Pose)
	a.drawPart(s, meshgen.SteeringWheel, w.trim, a.Pose.Mul(a.kindMeshes.SteeringPose.Turned(0, 0, steeringRatio*a.Steer)))
	if !a.seated {
		a.drawPart(s, meshgen.Glass, w.glass, a.Pose)
	}
	lamps := w.lit
	tail := w.dimmed
	driver := meshgen.Driver
	switch a.Crew {
	case vehiclesim.Nobody:
		lamps, tail = w.unlit, w.unlit
	case vehiclesim.Hostile:
		lamps = w.burning
		tail = w.burning
		driver = meshgen.Robot
	case vehiclesim.Player, vehiclesim.Civilian:
		if a.braking() {
			tail = w.braking
		}
	}
	a.drawPart(s, meshgen.Lamps, lamps, a.Pose)
	a.drawPart(s, meshgen.TailLamps, tail, a.Pose)
	if a.Crew != vehiclesim.Nobody && !a.seated {
		seat := geom.Pose{At: a.kind.Seat.Raised(-driverDuck * a.Stance.Duck)}
		if a.kind.Chassis == vehiclesim.Tracks {
			seat = seat.Turned(a.Turret, 0, 0)
		}
		a.drawPart(s, driver, w.trim, a.Pose.Mul(seat))
	}
}

func (a *vehicleView) braking() bool { return a.Throttle*a.speed < -0.1 }

// drawTurret draws a tank's turret, or the gun that rises from a car's roof when its crew may use it.
func (w *meshCache) drawTurret(f *plugins.Frame, a *vehicleView, paint scene.Material) {
	const stowed = 0.3 // metres down
	s := f.Scene
	turret := a.turret()
	barrel := a.Barrel(a.kind)
	if a.kind.Chassis == vehiclesim.Wheels {
		if !a.deploy(f, a.Crew == vehiclesim.Player || a.Crew == vehiclesim.Hostile) || a.seated {
			return
		}
		turret.At = turret.At.Raised(stowed * (a.gear - 1))
		barrel.At = barrel.At.Raised(stowed * (a.gear - 1))
	}
	a.drawPart(s, meshgen.Turret, paint, turret)
	a.drawPart(s, meshgen.TurretTrim, w.trim, turret)
	a.drawPart(s, meshgen.Gun, w.trim, barrel.Mul(geom.At(0, 0, recoilDistance*a.recoil*a.recoil)))
	if a.Crew == vehiclesim.Hostile {
		a.drawPart(s, meshgen.TurretHostileTrim, w.trim, turret)
	}
}

func (w *meshCache) drawRunningGear(f *plugins.Frame, a *vehicleView) {
	switch k := a.kind; {
	case len(a.kindMeshes.Rollers) > 0:
		w.drawTrack(f, a, 0)
		w.drawTrack(f, a, 1)
	case k.Chassis == vehiclesim.Wings:
		if a.deploy(f, !a.Flying || a.speed < k.TopSpeed/2 && a.height(f, gearHeight) < gearHeight) {
			a.drawPart(f.Scene, meshgen.Gear, w.trim, a.Pose.Mul(geom.At(0, (1-a.gear)*(k.Clearance+k.Size.Y/4), 0)))
		}
	default:
		a.rolled = geom.WrapAngle(a.rolled + a.speed/k.WheelRadius*f.Seconds)
		for i := range a.Wheels {
			steer := a.Steer * float32(1-i/2)
			a.drawPart(f.Scene, meshgen.Wheel, w.trim, a.Pose.Mul(wheelPose(a.hub(i), i, steer, a.rolled)))
		}
	}
}

// deploy moves a vehicle's gear out or in, and reports whether any of it shows.
func (a *vehicleView) deploy(f *plugins.Frame, out bool) bool {
	goal := float32(0)
	if out {
		goal = 1
	}
	a.gear = geom.Approach(a.gear, goal, f.Seconds/gearSeconds)
	if f.Cut {
		a.gear = goal
	}
	return a.gear > 0
}

// wheelPose turns a wheel's face outward, steers it, and rolls it forward.
func wheelPose(hub geom.Vec3, number int, steer, rolled float32) geom.Pose {
	return geom.Pose{At: hub}.Turned(steer+(1-side(number))*math.Pi/2, -side(number)*rolled, 0)
}

// drawTrack runs a track at the speed of the ground under it.
func (w *meshCache) drawTrack(f *plugins.Frame, a *vehicleView, number int) {
	const lap = 1000 // links, after which the count starts again
	o, run := a.kindMeshes, &a.tracks[number]
	middle := o.TrackMiddle.Mul(geom.V(side(number), 1, 1))
	*run += (a.speed + a.Spin.Y*middle.X) * f.Seconds
	*run -= lap * o.Link * float32(math.Floor(float64(*run/(lap*o.Link))))
	pose := a.Pose.Mul(geom.Pose{At: middle})
	a.drawPart(f.Scene, meshgen.Track+meshgen.Part(int(*run/o.Link*meshgen.TrackSteps)%meshgen.TrackSteps), w.trim, pose)
	wheel := meshgen.Wheel
	if eye := pose.Inverse().Apply(f.Scene.Camera.Pose.At); eye.X*side(number) < 0 {
		wheel = meshgen.WheelBack
	}
	for _, hub := range o.Rollers {
		a.drawPart(f.Scene, wheel, w.trim, pose.Mul(wheelPose(hub, number, 0, *run/o.RollerRadius)))
	}
}

// height returns how far the vehicle's underside is over the ground, up to some limit.
func (a *vehicleView) height(f *plugins.Frame, limit float32) float32 {
	foot := a.Pose.At.Raised(0.05 - a.kind.RideHeight())
	return limit * f.Collision.SweepAs(a.entity, geom.Sweep{From: foot, To: foot.Raised(-limit)}, sim.Sight).Fraction
}

// drawBlobShadow darkens the ground under the vehicle.
func (a *vehicleView) drawBlobShadow(f *plugins.Frame) {
	k := a.kind
	radius := min(0.85*k.Size.X, 0.4*k.Size.Z)
	for _, share := range [...]float32{-0.26, 0, 0.26} {
		f.GroundShadow(a.Pose.Apply(geom.V(0, -k.Size.Y/2-k.Clearance/3, share*k.Size.Z)), radius)
	}
}

// drawHeadlights draws the glare of the lamps at night, and lights the road ahead.
func (a *vehicleView) drawHeadlights(f *plugins.Frame) {
	night := geom.Ease(0.15, 0.6, f.Scene.Sky.Night)
	if night == 0 || a.Crew == vehiclesim.Nobody || a.kind.Chassis == vehiclesim.Wings {
		return
	}
	head := headlightColour
	tail := tailColour
	glare := float32(0.16)
	if a.Crew == vehiclesim.Hostile {
		head, tail = colour.Danger, colour.Danger
	}
	if a.braking() {
		glare *= 1.6
	}
	if a.distance < headlightRange {
		f.Scene.Light(scene.Light{At: a.Pose.Apply(geom.V(0, 0.9, -a.kind.Size.Z/2-6)), Colour: head, Strength: 1.6 * night, Range: 11})
	}
	facing := f.Scene.Camera.Pose.At.Sub(a.Pose.At).Unit().Dot(a.Nose())
	lamp, tint := a.kindMeshes.Headlamp, head
	if facing < 0 {
		lamp, tint = a.kindMeshes.TailLamp, tail
	} else {
		glare = 0.28
	}
	if !a.seated {
		for _, at := range a.mirroredPair(lamp) {
			f.Scene.Particle(scene.Particle{At: at, Radius: glare, Colour: tint.Fade(night * geom.Abs(facing)), Glow: 4})
		}
	}
}

// drawJet adds a fighter's flames, and the trails from its wing tips.
func (a *vehicleView) drawJet(f *plugins.Frame) {
	if a.Crew == vehiclesim.Nobody {
		return
	}
	a.afterburner = smoothed(f, a.afterburner, geom.Clamp(0.3+0.7*a.Throttle, 0.05, 1), 5)
	tint := jetColour
	back := a.Nose().Scale(-1)
	size := a.kind.Size.Z / 12
	if a.Crew == vehiclesim.Hostile {
		tint = colour.Danger
	}
	length := size * (0.3 + 4*a.afterburner*a.afterburner)
	if f.Comfort.Flashes {
		length *= 1 + 0.08*geom.Sin(70*f.Time())
	}
	for _, at := range a.mirroredPair(a.kindMeshes.Nozzle) {
		f.Scene.Glow(scene.Glow{From: at, To: at.Along(back, length/3), Radius: size * (0.3 + 0.3*a.afterburner), Colour: tint.Fade(0.85)})
		f.Scene.Glow(scene.Glow{From: at, To: at.Along(back, length), Radius: size * (0.15 + 0.2*a.afterburner), Colour: tint.Fade(0.5)})
	}
	a.trail.draw(f, a)
}
