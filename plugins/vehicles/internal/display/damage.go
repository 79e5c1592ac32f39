package display

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/meshgen"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/sounds"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	skidSlip    = 3.5 // above this slip, in metres a second, a tyre smokes, squeals and leaves skid marks
	dustSpeed   = 3   // metres a second, from which tracks raise dust
	dustWithin  = 80  // metres from the camera
	smokeWithin = 600

	// The shares of health below which a vehicle steams, smokes and burns.
	steaming, smoking, burning = 0.6, 0.4, 0.22

	hardCrash = 7 // metres a second, from which metal crumples

	maxDebris     = 72
	wreckSeconds  = 25
	fireSeconds   = 10 // the part of wreckSeconds in which it burns
	scrapSeconds  = 8
	sinkSeconds   = 2 // at the end of a wreck's or a scrap's life
	debrisGravity = 14
)

// emitInterval is the time in seconds between the particles of a stream, for each quality.
var emitInterval = [...]float32{scene.Low: 0.12, scene.Medium: 0.07, scene.High: 0.05}

// emitDue counts time toward the next particle of a stream, and reports whether it has come.
func emitDue(f *plugins.Frame, since *float32) bool {
	*since += f.Seconds
	if *since < emitInterval[f.Scene.Quality] {
		return false
	}
	*since = 0
	return true
}

// effectScale returns the scale of a kind's smoke and fire. It is about 1 for a car.
func effectScale(k *vehiclesim.Kind) float32 { return geom.Sqrt(k.Size.Z / 4.5) }

// emitEffects emits a vehicle's skid marks, dust and spray, and smoke if it is damaged.
func (s *Display) emitEffects(f *plugins.Frame, a *vehicleView) {
	k, puffs := a.kind, emitDue(f, &a.sinceEmit)
	for i, wheel := range a.Wheels {
		sliding := k.Chassis == vehiclesim.Wheels && wheel.Slip > skidSlip
		churning := k.Chassis == vehiclesim.Tracks && i/2 == 1 && geom.Abs(a.speed) > dustSpeed
		if puffs && a.Wading > 0 && a.distance < dustWithin && geom.Abs(a.speed) > dustSpeed {
			s.particles.emit(f, &spray, a.Pose.Apply(a.hub(i).Raised(a.Wading-k.WheelRadius)), a.Velocity.Scale(0.5).Raised(3), effectScale(k))
		}
		if !wheel.Touching || a.Wading > 0 || a.distance > dustWithin || !sliding && !churning {
			a.skidding[i].going = false
			continue
		}
		foot, raised := a.Pose.Apply(a.hub(i).Raised(-k.WheelRadius)), &dust
		if sliding {
			s.skids.extend(&a.skidding[i], foot)
			raised = &tyreSmoke
		}
		if puffs {
			s.particles.emit(f, raised, foot.Raised(0.2), a.Velocity.Scale(0.3), effectScale(k))
		}
	}
	if !puffs || a.health >= steaming || a.distance > smokeWithin {
		return
	}
	engine := geom.V(0, k.Size.Y/2, 0.35*k.Size.Z)
	if k.Chassis == vehiclesim.Wheels {
		engine = geom.V(0.2*k.Size.X, 0.15*k.Size.Y, -0.35*k.Size.Z) // to the side, so that the driver can see
	}
	at := a.Pose.Apply(engine)
	drift := a.Velocity.Scale(0.6)
	smoke := &steam
	if a.health < smoking {
		smoke = &soot
	}
	s.particles.emit(f, smoke, at, drift, effectScale(k))
	if a.health < burning {
		s.particles.emit(f, &flames, at, a.Velocity, 1.3*effectScale(k))
	}
}

func (s *Display) crash(f *plugins.Frame, e vehiclesim.Crash) {
	const maxSparks = 36
	s.particles.burst(f, &spark, min(int(2*e.Speed), maxSparks), e.At, geom.V(0, 2, 0), 1)
	voice := plugins.Voice{Sound: sounds.Bump, At: e.At, Volume: geom.Clamp(e.Speed/hardCrash, 0.2, 1)}
	if e.Speed > hardCrash {
		s.particles.burst(f, &dust, 4, e.At, geom.Vec3{}, 1.2)
		voice.Sound = sounds.Crash
		voice.Volume = min(0.3+e.Speed/(4*hardCrash), 1.2)
	}
	s.play(f, voice)
}

// debrisPiece is a wreck, or a part that has flown off one. It is cosmetic: nothing collides with it.
type debrisPiece struct {
	scene.Object
	velocity, spin geom.Vec3
	rest           float32 // the height of its origin over the ground
	size           float32 // of its fire; 0 for none
	age, lifetime  float32
	sinceEmit      float32
	settled        bool
}

func (s *Display) wreck(f *plugins.Frame, e vehiclesim.Wreck) {
	if e.Was.Kind < 0 || e.Was.Kind >= len(s.Kinds) { // A server or a replay may send any number.
		return
	}
	k := &s.Kinds[e.Was.Kind]
	a := vehicleView{Vehicle: e.Was, kind: k, kindMeshes: s.meshCache.kindMeshes(f.Scene, s.Kinds, e.Was.Kind)}
	at := a.Pose.At
	size := effectScale(k)
	drift := a.Velocity.Scale(0.5)
	s.particles.burst(f, &blastSmoke, 12, at, drift, size)
	s.particles.burst(f, &fireball, 18, at, drift.Raised(2), size)
	s.particles.burst(f, &spark, 30, at, drift.Raised(5), 1.6*size)
	s.play(f, plugins.Voice{Sound: sounds.Crash, At: at, Volume: 1.3, Pitch: 0.7})

	throw := func(mesh scene.Mesh, pose geom.Pose, rest, speed float32) *debrisPiece {
		if len(s.debris) == maxDebris {
			s.debris = slices.Delete(s.debris, 0, 1)
		}
		outward := pose.At.Sub(at).Flat().Unit().Add(s.particles.randomVector()).Flat().Raised(1.2)
		s.debris = append(s.debris, debrisPiece{
			Object:   scene.Object{Mesh: mesh, Material: s.meshCache.charred, Pose: pose},
			velocity: drift.Along(outward, speed), spin: s.particles.randomVector().Scale(speed), rest: rest, lifetime: scrapSeconds,
		})
		return &s.debris[len(s.debris)-1]
	}
	parts, body := &a.kindMeshes.parts, a.kindMeshes.parts[meshgen.Far]
	if a.kindMeshes.costume != nil {
		body = a.kindMeshes.costume[0].Mesh
	}
	hulk := throw(body, a.Pose, k.Size.Y/2, 3)
	hulk.size = size
	hulk.lifetime = wreckSeconds
	hulk.spin = hulk.spin.Scale(0.4)
	if parts[meshgen.Turret] != 0 {
		throw(parts[meshgen.Turret], a.turret(), 0.2, 7)
		throw(parts[meshgen.Gun], a.Barrel(k), 0.1, 6)
	}
	for i := range 4 {
		if parts[meshgen.Wheel] != 0 && i%3 == 0 {
			throw(parts[meshgen.Wheel], a.Pose.Mul(geom.Pose{At: a.hub(i)}), 0.3, 6)
		}
		throw(parts[meshgen.Scrap], geom.Pose{At: at.Add(s.particles.randomVector())}, 0.05, 8)
		throw(parts[meshgen.Scrap], geom.Pose{At: at.Add(s.particles.randomVector())}, 0.05, 5)
	}
}

func (s *Display) drawDebris(f *plugins.Frame) {
	for i := range s.debris {
		p := &s.debris[i]
		p.age += f.Seconds
		if !p.settled && f.Seconds > 0 {
			p.fly(f)
		}
		sunk := p.Object
		sunk.Pose.At.Y -= (2*p.rest + 0.5) * geom.Ease(p.lifetime-sinkSeconds, p.lifetime, p.age)
		f.Scene.Draw(sunk)
		if p.size > 0 {
			s.drawFire(f, p)
		}
	}
	s.debris = slices.DeleteFunc(s.debris, func(p debrisPiece) bool { return p.age >= p.lifetime })
}

// drawFire draws a wreck's fire, and later its smoke.
func (s *Display) drawFire(f *plugins.Frame, p *debrisPiece) {
	at := p.Pose.At.Raised(p.rest / 2)
	blaze := geom.Ease(fireSeconds, fireSeconds/2, p.age)
	if blaze > 0 {
		strength := 0.8 * blaze
		if f.Comfort.Flashes {
			strength += 0.15*blaze*geom.Sin(23*p.age) + 4*geom.Ease(0.6, 0, p.age)
		}
		f.Scene.Light(scene.Light{At: at.Raised(1.2), Colour: flames.startColour, Strength: strength, Range: 8 * p.size})
	}
	if p.age > p.lifetime-2*sinkSeconds || !emitDue(f, &p.sinceEmit) {
		return
	}
	s.particles.emit(f, &soot, at.Add(s.particles.randomVector().Flat()).Raised(0.6), p.velocity.Scale(0.3), p.size*(0.6+0.7*blaze))
	if blaze > 0 {
		s.particles.emit(f, &flames, at.Add(s.particles.randomVector().Flat()), p.velocity, 2*p.size*blaze)
	}
}

// fly moves a piece as a point under its origin. It bounces until it is slow, and then lies flat on what it met.
func (p *debrisPiece) fly(f *plugins.Frame) {
	const bounce, grip, still, skin = 0.3, 0.55, 1.5, 0.01
	p.velocity = p.velocity.Raised(-debrisGravity * f.Seconds)
	if rate := p.spin.Len(); rate > 0 {
		p.Pose.Turn = geom.AxisAngle(p.spin.Unit(), rate*f.Seconds).Mul(p.Pose.Turn)
	}
	foot := p.Pose.At.Raised(-p.rest)
	met := f.Collision.Sweep(geom.Sweep{From: foot, To: foot.Along(p.velocity, f.Seconds)}, sim.Sight)
	p.Pose.At = met.At.Raised(p.rest)
	if !met.Hit {
		return
	}
	into := p.velocity.Dot(met.Normal)
	p.Pose.At = p.Pose.At.Along(met.Normal, skin)
	p.velocity = p.velocity.Along(met.Normal, -into).Scale(grip).Along(met.Normal, -bounce*into)
	// The rebound turns it flat, in the time that it will be in the air.
	up := p.Pose.Turn.Rotate(geom.V(0, 1, 0))
	if up.Dot(met.Normal) < 0 {
		up = up.Scale(-1)
	}
	p.spin = up.Cross(met.Normal).Scale(debrisGravity / max(2*p.velocity.Y, still))
	p.settled = p.velocity.Len() < still && met.Normal.Y > 0.5
	if p.settled {
		p.Pose.Turn = geom.Arc(up, met.Normal).Mul(p.Pose.Turn)
		p.velocity = geom.Vec3{}
	}
}
