package weapons

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Lifetimes, in seconds.
const (
	tracerLife = 0.09
	markerLife = 0.22
)

// In metres.
const (
	strideLength = 5 // to a cycle of the bob
	streakLength = 8
	tracerRadius = 0.011
)

// viewModel is the client side of the plugin. It draws the first-person gun and arms, the muzzle flash, the tracers and
// the HUD.
type viewModel struct {
	*system
	audio         plugins.Audio
	rigs          []*rig          // in the weapons' order
	costumes      []scene.Costume // likewise: the gun, the gloves and the lens
	sprites       sprites
	builtRevision int // the revision of the weapons from which the rigs were built
	posture       model.Posture
	joints        []geom.Mat4
	texts         scene.TextCache
	motion
}

// motion is the view model's animation state, which is kept from frame to frame.
type motion struct {
	slot       int
	recoil     float32 // 1 just after a shot
	kick       float32 // seconds left of the fire clip
	flash      muzzleFlash
	bobPhase   float32 // cycles of the walking bob
	bobAmount  float32 // 0 to 1, how much it bobs
	yaw, pitch float32 // the camera's angles, with the turn lag
	tracers    []tracer
	hitMarker  hitMarker
}

type tracer struct {
	from, to geom.Vec3
	colour   colour.RGBA
	age      float32
}

func (vm *viewModel) present(c *plugins.Client) error {
	vm.sprites = addSprites(c.Scene)
	vm.buildRigs(c)
	return nil
}

func (vm *viewModel) buildRigs(c *plugins.Client) {
	vm.rigs = nil
	vm.costumes = nil
	vm.builtRevision = vm.revision
	for i := range vm.weapons {
		r := newRig(&vm.weapons[i])
		r.removeHiddenFaces()
		r.glovesHandle = c.Scene.Meshes.Add(r.gloves)
		gloves := scene.Object{Mesh: r.glovesHandle, Material: c.Scene.Material("glove")}
		vm.rigs = append(vm.rigs, r)
		costume := append(c.Scene.Dress(&r.Model, "gun"), gloves)
		if r.procedural {
			costume = append(costume, scene.Object{Mesh: c.Scene.Meshes.Add(r.lens), Material: c.Scene.Material("gunsight")})
		}
		vm.costumes = append(vm.costumes, costume)
		for _, warning := range vm.weapons[i].Warnings {
			c.Warn(warning)
		}
	}
}

func (vm *viewModel) draw(f *plugins.Frame) {
	if f.Fresh {
		vm.motion = motion{}
	}
	if vm.builtRevision != vm.revision {
		vm.buildRigs(f.Client)
	}
	for i := range vm.tracers {
		vm.tracers[i].age += f.Seconds
	}
	vm.tracers = slices.DeleteFunc(vm.tracers, func(t tracer) bool { return t.age >= tracerLife })
	vm.drawGun(f)
	for _, event := range f.Events {
		vm.reactToOthers(f, event)
	}
	for _, t := range vm.tracers {
		tail := t.age / tracerLife
		f.Scene.Glow(scene.Glow{From: t.from.Lerp(t.to, tail*tail), To: t.to, Radius: tracerRadius, Colour: t.colour.Fade(1 - tail)})
	}
}

func (vm *viewModel) drawGun(f *plugins.Frame) {
	held := vm.inventories.Get(f.Now, f.Player)
	if held == nil || !sim.Living(f.Now, f.Player) || !onFoot(f) {
		return
	}
	weapon := &vm.weapons[held.InHand]
	rig := vm.rigs[held.InHand]
	vm.decay(f)
	vm.wearTeamColour(f, rig)
	if held.InHand != vm.slot {
		vm.audio.Play(plugins.Voice{Sound: "draw", On: f.Player})
		vm.slot = held.InHand
	}
	vm.joints = rig.Skeleton.Skin(vm.joints, vm.pose(f, rig, held))
	pose := f.Scene.Camera.Pose
	muzzle := pose.Apply(vm.joints[gun].Apply(rig.muzzle))
	for _, event := range f.Events {
		vm.react(f, event, weapon, muzzle)
	}
	vm.drawRig(f, held.InHand)
}

// drawRig draws a weapon in the current posture, with its reticle and its muzzle flash.
func (vm *viewModel) drawRig(f *plugins.Frame, index int) {
	const reticleRadius = 0.0085 // metres
	weapon, rig, p := &vm.weapons[index], vm.rigs[index], vm.posture
	camera := f.Scene.Camera.Pose
	grip := p[carry].Mul(p[sway].Pose).Mul(p[kick].Pose).Mul(p[gun].Pose)
	object := scene.Object{Pose: camera, Joints: vm.joints, Held: true}
	if vm.flash.left > 0 && f.Comfort.Flashes {
		object.Flash = vm.flash.draw(f.Scene, &vm.sprites, weapon, grip.Mul(geom.Pose{At: rig.muzzle}))
	}
	f.Scene.DrawCostume(vm.costumes[index], object)
	if rig.procedural {
		at := camera.Apply(grip.Apply(rig.sight))
		f.Scene.Particle(scene.Particle{Sprite: vm.sprites.reticle, At: at, Radius: reticleRadius, Colour: weapon.Colour.Mix(colour.White, 0.5), Glow: 4, Held: true})
	}
}

// decay runs down the recoil, the muzzle flash and the hit marker, and advances the weapon bob.
func (vm *viewModel) decay(f *plugins.Frame) {
	ease := func(rate float32) float32 { return min(1, rate*f.Seconds) }
	vm.recoil -= vm.recoil * ease(13)
	vm.flash.left -= f.Seconds
	vm.kick -= f.Seconds
	vm.hitMarker.left -= f.Seconds

	var speed float32
	if body := sim.Bodies.Get(f.Now, f.Player); body != nil && body.Grounded && f.Comfort.Bob {
		speed = body.Velocity.Len()
	}
	vm.bobPhase += speed * f.Seconds / strideLength
	vm.bobAmount = geom.Lerp(vm.bobAmount, min(speed/6, 1), ease(8))
}

// pose layers the animation clips. Each moves joints of its own, so they add up.
func (vm *viewModel) pose(f *plugins.Frame, r *rig, held *inventory) model.Posture {
	p, zoom := r.Skeleton.Rest(vm.posture), f.Zoom
	vm.posture = p
	done := geom.Clamp((f.Time()-held.Since.Seconds())/max((held.Until-held.Since).Seconds(), sim.TickSeconds), 0, 1)
	switch held.Doing {
	case reloading:
		r.reload.Apply(p, done*r.reload.Seconds, 1)
		zoom *= zoomWhileReloading(done)
	case drawing:
		r.draw.Apply(p, done*r.draw.Seconds, 1)
	}
	loose := 1 - 0.8*zoom
	r.zoom.Apply(p, zoom*r.zoom.Seconds, 1)
	if f.Comfort.Bob {
		r.idle.Apply(p, f.Time(), loose)
		r.walk.Apply(p, vm.bobPhase, vm.bobAmount*loose)
	}
	r.fire.Apply(p, fireSeconds-vm.kick, 1-0.6*zoom)
	yaw, pitch := vm.turnLag(f)
	p[carry].Pose = tuck(max(0, -f.Look.Lean) * (1 - zoom)).Mul(p[carry].Turned(yaw*loose, pitch*loose, 0))
	return p
}

// tuck returns the move that lowers the gun during a lean to the left, from 0 to 1. What is dodged then passes on the
// gun's side.
func tuck(lean float32) geom.Pose {
	const drop, dip = 0.035, 0.13 // metres, and radians
	amount := geom.Ease(0.1, 0.8, lean)
	return geom.At(0, -drop*amount, 0).Turned(0, -dip*amount, 0)
}

// turnLag returns the weapon sway: the angles by which the gun lags behind a turn.
func (vm *viewModel) turnLag(f *plugins.Frame) (yawLag, pitchLag float32) {
	const maxLag = 0.06 // radians
	yaw, pitch := f.Scene.Camera.Pose.Turn.Forward().Angles()
	keep := max(0, 1-14*f.Seconds)
	yawLag = geom.Clamp(geom.WrapAngle(vm.yaw-yaw), -maxLag, maxLag) * keep
	pitchLag = geom.Clamp(vm.pitch-pitch, -maxLag, maxLag) * keep
	vm.yaw, vm.pitch = yaw+yawLag, pitch+pitchLag
	return yawLag, pitchLag
}

// addBoltTracer shows a bolt leave the gun at once, as the bolt itself must come from the server.
func (vm *viewModel) addBoltTracer(f *plugins.Frame, weapon *plugins.Weapon, muzzle geom.Vec3) {
	if eye := f.Scene.Camera.Pose; weapon.BoltSpeed > 0 {
		end := f.Collision.Sweep(geom.Sweep{From: eye.At, To: eye.Apply(geom.V(0, 0, -streakLength))}, sim.Sight).At
		vm.tracers = append(vm.tracers, tracer{from: viewModelToWorld(f.Scene.Camera, muzzle), to: end, colour: weapon.Colour})
	}
}

func (vm *viewModel) react(f *plugins.Frame, event sim.Event, weapon *plugins.Weapon, muzzle geom.Vec3) {
	switch e := event.(type) {
	case sim.Fire:
		if e.Player == f.Player {
			vm.playShot(e.Player, weapon)
			vm.recoil = 1
			vm.flash = muzzleFlash{shot: vm.flash.shot + 1, left: flashOf(weapon).seconds}
			vm.kick = fireSeconds
			f.Kick(0.3*weapon.Recoil*geom.Sin(f.Time()*37), weapon.Recoil)
			vm.addBoltTracer(f, weapon, muzzle)
		}
	case pellet:
		if e.Player == f.Player {
			vm.tracers = append(vm.tracers, tracer{from: viewModelToWorld(f.Scene.Camera, muzzle), to: e.To, colour: weapon.Colour})
		}
	case reloadStart:
		if e.Player == f.Player {
			vm.playReload(e.Player, weapon)
		}
	case sim.Hit:
		if e.By == f.Player && !sim.Allied(f.Now, e.By, e.Target) {
			vm.hitMarker = hitMarker{left: markerLife, head: e.Head}
		}
	case sim.Death:
		if e.By == f.Player && !sim.Allied(f.Now, e.By, e.Player) {
			vm.hitMarker = hitMarker{left: 2 * markerLife, kill: true}
		}
	case sim.Kill:
		if e.By == f.Player {
			vm.hitMarker = hitMarker{left: 2 * markerLife, kill: true}
		}
	}
}

// viewModelToWorld returns the world point that appears on the screen where a point of the view model does. The two
// differ because the view model has its own field of view.
func viewModelToWorld(camera scene.Camera, held geom.Vec3) geom.Vec3 {
	widen := float32(math.Tan(float64(camera.FOV)/2) / math.Tan(scene.HeldFOV/2))
	return camera.Pose.Apply(camera.Pose.Inverse().Apply(held).Mul(geom.V(widen, widen, 1)))
}
