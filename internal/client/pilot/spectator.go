package pilot

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	flySpeed    = 8
	flySprint   = 4  // times as fast
	flyEase     = 10 // a second
	chaseBack   = 3.2
	chaseRiding = 8
	chaseRise   = 0.5
	chaseEase   = 8 // a second
)

// CameraMode is where a spectator looks from.
type CameraMode uint8

// The camera modes.
const (
	Free   CameraMode = iota
	Behind            // third person
	Eyes              // first person
	cameraModes
)

// Spectator is the camera of someone who has no body.
type Spectator struct {
	Controls
	CameraMode CameraMode
	Subject    sim.Entity // the player who is followed, unless the camera is free
	Zoom       float32    // the subject's zoom in first person, where that is known

	placed     bool
	at, speed  geom.Vec3
	yaw, pitch float32
	eyes       *Pilot
}

// NewSpectator returns a free camera at the map's first spawn point.
func NewSpectator(c Controls) *Spectator { return &Spectator{Controls: c, eyes: New(c, 0)} }

// Follow looks at a player, or through their eyes.
func (s *Spectator) Follow(player sim.Entity, from CameraMode) {
	s.Subject = player
	s.CameraMode = from
	s.eyes = New(s.Controls, 0)
}

// FlyFrom frees the camera at a place.
func (s *Spectator) FlyFrom(at geom.Vec3, look plugins.Look) {
	s.CameraMode = Free
	s.placed = true
	s.at = at
	s.speed = geom.Vec3{}
	s.yaw = look.Yaw
	s.pitch = look.Pitch
}

// Place returns where the camera last was.
func (s *Spectator) Place() sim.Place { return sim.Place{At: s.at, Yaw: s.yaw, Pitch: s.pitch} }

// Steer reads the controls, some real seconds after it last did. Fire picks the next player, and zoom the next camera
// mode.
func (s *Spectator) Steer(f *plugins.Frame, seconds float32) {
	switch in := s.Input; {
	case in.Pressed("fire"):
		s.Follow(playerAfter(f, s.Subject), max(s.CameraMode, Behind))
	case in.Pressed("zoom") && hasBody(f, s.Subject):
		s.Follow(s.Subject, (s.CameraMode+1)%cameraModes)
	case in.Pressed("zoom"):
		s.Follow(playerAfter(f, s.Subject), (s.CameraMode+1)%cameraModes)
	}
	if s.Following(f) == 0 {
		s.fly(seconds)
	}
}

func (s *Spectator) fly(seconds float32) {
	in := s.Input
	yaw, pitch := in.Look(input.Target{})
	s.yaw, s.pitch = geom.WrapAngle(s.yaw+yaw), geom.Clamp(s.pitch+pitch, -sim.MaxPitch, sim.MaxPitch)
	way := geom.Euler(s.yaw, s.pitch, 0).Rotate(geom.V(in.Value("right")-in.Value("left"), 0, in.Value("back")-in.Value("forward")))
	way = way.Raised(in.Value("jump") - in.Value("duck")).Scale(flySpeed * geom.Lerp(1, flySprint, in.Value("sprint")))
	s.speed = s.speed.Lerp(way, min(1, flyEase*seconds))
	s.at = s.at.Along(s.speed, seconds)
}

// Following returns the subject, or nobody if the camera is free or they are not in the match just now.
func (s *Spectator) Following(f *plugins.Frame) sim.Entity {
	if s.CameraMode == Free || !hasBody(f, s.Subject) {
		return 0
	}
	return s.Subject
}

// Camera returns the spectator's view. In first person, it also makes the subject the frame's player.
func (s *Spectator) Camera(f *plugins.Frame) scene.Camera {
	if !s.placed {
		start := FirstSpawnPoint(f.Now)
		s.at = start.At.Raised(sim.EyeHeight)
		s.yaw = start.Yaw
		s.placed = true
	}
	f.Player = 0
	switch subject := s.Following(f); {
	case subject == 0:
	case s.CameraMode == Eyes:
		f.Player = subject
		s.eyes.Zoom = s.Zoom
		s.eyes.Follow(f)
		camera := s.eyes.Camera(f)
		f.Look = s.eyes.Look()
		s.at = camera.Pose.At
		s.yaw = s.eyes.yaw
		s.pitch = s.eyes.pitch
		return camera
	default:
		s.chase(f, subject)
	}
	return scene.Camera{Pose: geom.Pose{At: s.at}.Turned(s.yaw, s.pitch, 0), FOV: s.fieldOfView(1)}
}

func (s *Spectator) chase(f *plugins.Frame, subject sim.Entity) {
	place := f.Place(subject)
	ease := min(1, chaseEase*f.Seconds)
	back := float32(chaseBack)
	if f.Cut || f.Seconds == 0 {
		ease = 1
	}
	if sim.Rides.Get(f.Now, subject) != nil {
		back = chaseRiding
	}
	s.yaw, s.pitch = geom.WrapAngle(s.yaw+geom.WrapAngle(place.Yaw-s.yaw)*ease), geom.Lerp(s.pitch, place.Pitch/2-0.12, ease)
	head := place.At.Raised(sim.EyeHeight)
	arm := geom.Sweep{From: head, To: head.Raised(chaseRise).Along(geom.Heading(s.yaw, s.pitch), -back), Half: geom.V(0.15, 0.15, 0.15)}
	s.at = f.Collision.Sweep(arm, sim.Sound).At
	s.speed = geom.Vec3{}
}

// FirstSpawnPoint returns the place of the map's first spawn point.
func FirstSpawnPoint(now *sim.Snapshot) sim.Place {
	for e := range sim.Starts.All(now) {
		return *sim.Places.Get(now, e)
	}
	return sim.Place{}
}

// hasBody reports whether a player has all the components that a first-person camera needs.
func hasBody(f *plugins.Frame, e sim.Entity) bool {
	return e != 0 && sim.Players.Get(f.Now, e) != nil && sim.Places.Get(f.Now, e) != nil &&
		sim.Bodies.Get(f.Now, e) != nil && sim.Healths.Get(f.Now, e) != nil
}

// playerAfter returns the next player who has a body, and wraps around after the last.
func playerAfter(f *plugins.Frame, last sim.Entity) (first sim.Entity) {
	passed := false
	for e := range sim.Players.All(f.Now) {
		if hasBody(f, e) && passed {
			return e
		}
		if hasBody(f, e) && first == 0 {
			first = e
		}
		passed = passed || e == last
	}
	return first
}
