package weapons

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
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

// hands draws the player's gun.
type hands struct {
	*arsenal
	materials plugins.Materials
	audio     plugins.Audio
	meshes    []scene.Mesh
	material  scene.Material
	motion
}

// motion is what the gun remembers from frame to frame.
type motion struct {
	recoil     float32 // 1 just after a shot
	flash      float32 // seconds left
	stride     float32 // radians of the walking bob
	pace       float32 // 0 to 1, how much it bobs
	yaw, pitch float32 // trailing the camera's
	tracers    []tracer
	marker     marker
}

type tracer struct {
	from, to geom.Vec3
	age      float32
}

func (h *hands) present(c *plugins.Client) error {
	h.meshes = nil
	for _, weapon := range h.weapons {
		h.meshes = append(h.meshes, c.Scene.Meshes.Add(weapon.Model))
	}
	h.material = c.Scene.Material("gun")
	return nil
}

func (h *hands) draw(f *plugins.Frame) {
	if f.Fresh {
		h.motion = motion{}
	}
	held := h.holsters.Get(f.Now, f.Player)
	if held == nil || !sim.Living(f.Now, f.Player) {
		return
	}
	weapon := &h.weapons[held.InHand]
	h.settle(f)
	pose := f.Scene.Camera.Pose.Mul(h.grip(f, held))
	muzzle := pose.Apply(weapon.Muzzle)
	for _, event := range f.Events {
		h.react(f, event, weapon, muzzle)
	}
	f.Scene.Draw(scene.Object{Mesh: h.meshes[held.InHand], Material: h.material, Pose: pose, Held: true})
	if h.flash > 0 {
		drawFlash(f.Scene, muzzle, pose.Turn, weapon.Colour, h.stride+f.Time()*40)
	}
	for _, t := range h.tracers {
		tail := t.age / tracerLife
		f.Scene.Glow(scene.Glow{From: t.from.Lerp(t.to, tail*tail), To: t.to, Radius: 0.018, Colour: weapon.Colour.Fade(1 - tail)})
	}
}

// settle lets what the last frames stirred up die down.
func (h *hands) settle(f *plugins.Frame) {
	ease := func(rate float32) float32 { return min(1, rate*f.Seconds) }
	h.recoil -= h.recoil * ease(13)
	h.flash -= f.Seconds
	h.marker.left -= f.Seconds
	for i := range h.tracers {
		h.tracers[i].age += f.Seconds
	}
	h.tracers = slices.DeleteFunc(h.tracers, func(t tracer) bool { return t.age >= tracerLife })

	var speed float32
	if body := sim.Bodies.Get(f.Now, f.Player); body != nil && body.Grounded {
		speed = body.Velocity.Len()
	}
	h.stride += speed * 1.25 * f.Seconds
	h.pace = geom.Lerp(h.pace, min(speed/6, 1), ease(8))
}

// grip returns where the gun is held, in the camera's frame.
func (h *hands) grip(f *plugins.Frame, held *holster) geom.Pose {
	const mostLag = 0.06 // radians by which the gun trails a turn
	yaw, pitch := f.Scene.Camera.Pose.Turn.Rotate(geom.V(0, 0, -1)).Angles()
	keep := max(0, 1-14*f.Seconds)
	yawLag := geom.Clamp(geom.WrapAngle(h.yaw-yaw), -mostLag, mostLag) * keep
	pitchLag := geom.Clamp(h.pitch-pitch, -mostLag, mostLag) * keep
	h.yaw, h.pitch = yaw+yawLag, pitch+pitchLag

	var lowered float32 // 0 to 1
	done := geom.Clamp((f.Time()-held.Since.Seconds())/max((held.Until-held.Since).Seconds(), sim.TickSeconds), 0, 1)
	switch held.Doing {
	case reloading:
		lowered = min(1, 1.8*geom.Sin(done*math.Pi))
	case drawing:
		lowered = 1.6 * (1 - done)
	}
	loose := 1 - 0.8*f.Zoom
	at := geom.V(0.175, -0.215, -0.47).Lerp(geom.V(0.09, -0.19, -0.42), f.Zoom).
		Along(geom.V(geom.Sin(h.stride), -geom.Abs(geom.Cos(h.stride)), 0), 0.009*h.pace*loose).
		Along(geom.V(0, 0.004, 0.04), h.recoil*loose).
		Along(geom.V(-0.02, -0.07, 0.02), lowered)
	return geom.Pose{At: at}.Turned(0.045+yawLag*loose+0.45*lowered, 0.02+pitchLag*loose+0.06*h.recoil+0.2*lowered, -0.5*lowered)
}

func (h *hands) react(f *plugins.Frame, event sim.Event, weapon *plugins.Weapon, muzzle geom.Vec3) {
	switch e := event.(type) {
	case sim.Fire:
		h.audio.Play("shot", e.From)
		if e.Player == f.Player {
			h.recoil, h.flash = 1, flashLife
			f.Kick(0.3*weapon.Recoil*geom.Sin(f.Time()*37), weapon.Recoil)
		}
	case pellet:
		if e.Player == f.Player {
			h.tracers = append(h.tracers, tracer{from: asSeen(f.Scene.Camera, muzzle), to: e.To})
		}
	case reloadStart:
		h.audio.Play("reload", f.Place(e.Player).At)
	case sim.Hit:
		if e.By == f.Player {
			h.marker = marker{left: markerLife, head: e.Head}
		}
	case sim.Kill:
		if e.By == f.Player {
			h.marker = marker{left: 2 * markerLife, kill: true}
		}
	}
}

// asSeen returns the point of the world that shows where a held point does.
func asSeen(camera scene.Camera, held geom.Vec3) geom.Vec3 {
	widen := float32(math.Tan(float64(camera.FOV)/2) / math.Tan(scene.HeldFOV/2))
	return camera.Pose.Apply(camera.Pose.Inverse().Apply(held).Mul(geom.V(widen, widen, 1)))
}

func drawFlash(s *scene.Scene, muzzle geom.Vec3, turn geom.Quat, tint colour.RGBA, spin float32) {
	const petals = 5
	ahead := turn.Rotate(geom.V(0, 0, -1))
	s.Light(scene.Light{At: muzzle, Colour: tint, Strength: 0.9, Range: 5})
	s.Glow(scene.Glow{From: muzzle, To: muzzle.Along(ahead, 0.16), Radius: 0.075, Colour: tint, Held: true})
	for i := range petals {
		angle := spin + 2*math.Pi*float32(i)/petals
		tip := muzzle.Add(turn.Rotate(geom.V(0.085*geom.Cos(angle), 0.085*geom.Sin(angle), -0.05)))
		s.Glow(scene.Glow{From: muzzle, To: tip, Radius: 0.016, Colour: tint, Held: true})
	}
}
