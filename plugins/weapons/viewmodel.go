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
	flashLife  = 0.06
	tracerLife = 0.09
	markerLife = 0.22
)

// In metres.
const (
	strideLength = 5 // to a cycle of the bob
	streakLength = 8
)

// viewModel is the client side of the plugin. It draws the first-person gun and arms, the muzzle flash, the tracers and
// the HUD.
type viewModel struct {
	*system
	audio         plugins.Audio
	rigs          []*rig          // in the weapons' order
	costumes      []scene.Costume // likewise: the gun, and then the gloves
	builtRevision int             // the revision of the weapons from which the rigs were built
	posture       model.Posture
	joints        []geom.Mat4
	texts         textCache
	motion
}

// motion is the view model's animation state, which is kept from frame to frame.
type motion struct {
	slot       int
	recoil     float32 // 1 just after a shot
	kick       float32 // seconds left of the fire clip
	flash      float32 // seconds left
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

func (h *viewModel) present(c *plugins.Client) error {
	h.texts = newTextCache()
	h.buildRigs(c)
	return nil
}

func (h *viewModel) buildRigs(c *plugins.Client) {
	h.rigs = nil
	h.costumes = nil
	h.builtRevision = h.revision
	for i := range h.weapons {
		r := newRig(&h.weapons[i])
		gloves := scene.Object{Mesh: c.Scene.Meshes.Add(r.gloves), Material: c.Scene.Material("glove")}
		h.rigs = append(h.rigs, r)
		h.costumes = append(h.costumes, append(c.Scene.Dress(&r.Model, "gun"), gloves))
		for _, warning := range h.weapons[i].Warnings {
			c.Warn(warning)
		}
	}
}

func (h *viewModel) draw(f *plugins.Frame) {
	if f.Fresh {
		h.motion = motion{}
	}
	if h.builtRevision != h.revision {
		h.buildRigs(f.Client)
	}
	for i := range h.tracers {
		h.tracers[i].age += f.Seconds
	}
	h.tracers = slices.DeleteFunc(h.tracers, func(t tracer) bool { return t.age >= tracerLife })
	h.drawGun(f)
	for _, event := range f.Events {
		h.reactToOthers(f, event)
	}
	for _, t := range h.tracers {
		tail := t.age / tracerLife
		f.Scene.Glow(scene.Glow{From: t.from.Lerp(t.to, tail*tail), To: t.to, Radius: 0.018, Colour: t.colour.Fade(1 - tail)})
	}
}

func (h *viewModel) drawGun(f *plugins.Frame) {
	held := h.inventories.Get(f.Now, f.Player)
	if held == nil || !sim.Living(f.Now, f.Player) || !onFoot(f) {
		return
	}
	weapon := &h.weapons[held.InHand]
	rig := h.rigs[held.InHand]
	h.decay(f)
	if held.InHand != h.slot {
		h.audio.Play(plugins.Voice{Sound: "draw", On: f.Player})
		h.slot = held.InHand
	}
	h.joints = rig.Skeleton.Skin(h.joints, h.pose(f, rig, held))
	pose := f.Scene.Camera.Pose
	muzzle := pose.Apply(h.joints[gun].Apply(rig.muzzle))
	for _, event := range f.Events {
		h.react(f, event, weapon, muzzle)
	}
	f.Scene.DrawCostume(h.costumes[held.InHand], scene.Object{Pose: pose, Joints: h.joints, Held: true})
	if h.flash > 0 && f.Comfort.Flashes {
		drawMuzzleFlash(f.Scene, muzzle, pose.Turn, weapon.Colour, h.bobPhase+f.Time()*40)
	}
}

// decay runs down the recoil, the muzzle flash and the hit marker, and advances the weapon bob.
func (h *viewModel) decay(f *plugins.Frame) {
	ease := func(rate float32) float32 { return min(1, rate*f.Seconds) }
	h.recoil -= h.recoil * ease(13)
	h.flash, h.kick = h.flash-f.Seconds, h.kick-f.Seconds
	h.hitMarker.left -= f.Seconds

	var speed float32
	if body := sim.Bodies.Get(f.Now, f.Player); body != nil && body.Grounded && f.Comfort.Bob {
		speed = body.Velocity.Len()
	}
	h.bobPhase += speed * f.Seconds / strideLength
	h.bobAmount = geom.Lerp(h.bobAmount, min(speed/6, 1), ease(8))
}

// pose layers the animation clips. Each moves joints of its own, so they add up.
func (h *viewModel) pose(f *plugins.Frame, r *rig, held *inventory) model.Posture {
	p, zoom := r.Skeleton.Rest(h.posture), f.Zoom
	h.posture = p
	done := geom.Clamp((f.Time()-held.Since.Seconds())/max((held.Until-held.Since).Seconds(), sim.TickSeconds), 0, 1)
	switch held.Doing {
	case reloading:
		r.reload.Apply(p, done*r.reload.Seconds, 1)
		zoom *= 1 - geom.Ease(0, 0.15, done) + geom.Ease(0.85, 1, done)
	case drawing:
		r.draw.Apply(p, done*r.draw.Seconds, 1)
	}
	loose := 1 - 0.8*zoom
	r.zoom.Apply(p, zoom*r.zoom.Seconds, 1)
	if f.Comfort.Bob {
		r.idle.Apply(p, f.Time(), loose)
		r.walk.Apply(p, h.bobPhase, h.bobAmount*loose)
	}
	r.fire.Apply(p, fireSeconds-h.kick, 1-0.6*zoom)
	yaw, pitch := h.turnLag(f)
	p[carry].Pose = p[carry].Turned(yaw*loose, pitch*loose, 0)
	return p
}

// turnLag returns the weapon sway: the angles by which the gun lags behind a turn.
func (h *viewModel) turnLag(f *plugins.Frame) (yawLag, pitchLag float32) {
	const maxLag = 0.06 // radians
	yaw, pitch := f.Scene.Camera.Pose.Turn.Forward().Angles()
	keep := max(0, 1-14*f.Seconds)
	yawLag = geom.Clamp(geom.WrapAngle(h.yaw-yaw), -maxLag, maxLag) * keep
	pitchLag = geom.Clamp(h.pitch-pitch, -maxLag, maxLag) * keep
	h.yaw, h.pitch = yaw+yawLag, pitch+pitchLag
	return yawLag, pitchLag
}

// addBoltTracer shows a bolt leave the gun at once, as the bolt itself must come from the server.
func (h *viewModel) addBoltTracer(f *plugins.Frame, weapon *plugins.Weapon, muzzle geom.Vec3) {
	if eye := f.Scene.Camera.Pose; weapon.BoltSpeed > 0 {
		end := f.Collision.Sweep(geom.Sweep{From: eye.At, To: eye.Apply(geom.V(0, 0, -streakLength))}, sim.Sight).At
		h.tracers = append(h.tracers, tracer{from: viewModelToWorld(f.Scene.Camera, muzzle), to: end, colour: weapon.Colour})
	}
}

func (h *viewModel) react(f *plugins.Frame, event sim.Event, weapon *plugins.Weapon, muzzle geom.Vec3) {
	switch e := event.(type) {
	case sim.Fire:
		if e.Player == f.Player {
			h.playShot(e.Player, weapon)
			h.recoil = 1
			h.flash = flashLife
			h.kick = fireSeconds
			f.Kick(0.3*weapon.Recoil*geom.Sin(f.Time()*37), weapon.Recoil)
			h.addBoltTracer(f, weapon, muzzle)
		}
	case pellet:
		if e.Player == f.Player {
			h.tracers = append(h.tracers, tracer{from: viewModelToWorld(f.Scene.Camera, muzzle), to: e.To, colour: weapon.Colour})
		}
	case reloadStart:
		if e.Player == f.Player {
			h.playReload(e.Player, weapon)
		}
	case sim.Hit:
		if e.By == f.Player && e.Target != f.Player {
			h.hitMarker = hitMarker{left: markerLife, head: e.Head}
		}
	case sim.Death:
		if e.By == f.Player && e.Player != f.Player {
			h.hitMarker = hitMarker{left: 2 * markerLife, kill: true}
		}
	case sim.Kill:
		if e.By == f.Player {
			h.hitMarker = hitMarker{left: 2 * markerLife, kill: true}
		}
	}
}

// viewModelToWorld returns the world point that appears on the screen where a point of the view model does. The two
// differ because the view model has its own field of view.
func viewModelToWorld(camera scene.Camera, held geom.Vec3) geom.Vec3 {
	widen := float32(math.Tan(float64(camera.FOV)/2) / math.Tan(scene.HeldFOV/2))
	return camera.Pose.Apply(camera.Pose.Inverse().Apply(held).Mul(geom.V(widen, widen, 1)))
}

func drawMuzzleFlash(s *scene.Scene, muzzle geom.Vec3, turn geom.Quat, tint colour.RGBA, spin float32) {
	const petals = 5
	ahead := turn.Forward()
	s.Light(scene.Light{At: muzzle, Colour: tint, Strength: 0.9, Range: 5})
	s.Glow(scene.Glow{From: muzzle, To: muzzle.Along(ahead, 0.16), Radius: 0.075, Colour: tint, Held: true})
	for i := range petals {
		angle := spin + 2*math.Pi*float32(i)/petals
		tip := muzzle.Add(turn.Rotate(geom.V(0.085*geom.Cos(angle), 0.085*geom.Sin(angle), -0.05)))
		s.Glow(scene.Glow{From: muzzle, To: tip, Radius: 0.016, Colour: tint, Held: true})
	}
}
