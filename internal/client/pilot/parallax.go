package pilot

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// The head's position is low-pass filtered, at a rate that rises with the distance still to go. So a tracker's noise is
// averaged away, and a real movement is followed within a frame or two.
const (
	restRate   = 1.5  // a second
	movingRate = 60   // a second
	noiseSize  = 0.05 // face widths to go, from which the filter runs at movingRate
)

// In play the shift is small, and gives way to the stance.
const (
	playGain  = 0.7  // metres for each face width, near the centre
	playShift = 0.08 // metres at most; under half of a lean's reach times handOver, or the view would reverse
	handOver  = 0.6  // of a full lean or duck, from which the camera is at the eye again
	fullRange = 4    // metres to the target, within which the shift shrinks, so that the view never turns by much
	focusRate = 14   // a second, at which the view converges on a new target

	strikeFade = 0.4 // seconds before and after a strike over which the shift fades
	strikeHold = 0.1 // seconds before and after it for which there is none
)

// Behind the start screen nothing is aimed or dodged, so the shift is large.
const (
	titleGain  = 2.4 // metres for each face width
	titleShift = 1.4 // metres at most
	titleFocus = 14  // metres to the point that stays in place
)

const wallClearance = 0.12 // metres between the camera and a wall

// Parallax is the head-coupled perspective: it shifts the camera with the small movements of the head that make no lean
// or duck. It changes only what is shown.
type Parallax struct {
	head     geom.Vec3 // filtered, in face widths to the right and upward
	vergence float32   // one over the metres to the point on which the view converges
	seconds  float32   // real ones, that the last frame took
}

// Follow takes the head's position, some real seconds after it last did.
func (p *Parallax) Follow(head plugins.Head, seconds float32) {
	goal := geom.V(head.Right, head.Up, 0)
	share := min(goal.Dist(p.head)/noiseSize, 1)
	p.head = p.head.Lerp(goal, geom.Settle(geom.Lerp(restRate, movingRate, share*share), seconds))
	p.seconds = seconds
}

// Title returns the camera behind the start screen, shifted.
func (p *Parallax) Title(f *plugins.Frame, camera scene.Camera) scene.Camera {
	shift := geom.V(saturate(titleGain*p.head.X, titleShift), saturate(titleGain*p.head.Y, titleShift), 0)
	return shifted(f, camera, shift, titleFocus)
}

// Play returns the player's camera, shifted. It turns toward what the crosshair was on, which is where shots land.
func (p *Parallax) Play(f *plugins.Frame, camera scene.Camera) scene.Camera {
	if p.head == (geom.Vec3{}) {
		return camera
	}
	eye := camera.Pose.At
	target := f.Collision.Shot(f.Now, f.Player, eye, camera.Pose.Apply(geom.V(0, 0, -farFocus)), 0).At
	vergence := 1 / max(target.Dist(eye), wallClearance)
	p.vergence = geom.Lerp(p.vergence, vergence, geom.Settle(focusRate, p.seconds))
	if f.Cut || p.vergence == 0 {
		p.vergence = vergence
	}

	shift := geom.V(
		saturate(playGain*p.head.X, playShift)*max(1-geom.Abs(f.Look.Lean)/handOver, 0),
		saturate(playGain*p.head.Y, playShift)*max(1-f.Look.Duck/handOver, 0), 0)
	share := min(1/(p.vergence*fullRange), 1) * (1 - f.Zoom) * clearOfStrikes(f)
	return shifted(f, camera, shift.Scale(share), 1/p.vergence)
}

// saturate is x near 0, and approaches a limit smoothly.
func saturate(x, limit float32) float32 { return limit * float32(math.Tanh(float64(x/limit))) }

// clearOfStrikes returns 0 as a strike passes the player, who must then see its gap from where their head is judged to
// be, and 1 at other times.
func clearOfStrikes(f *plugins.Frame) float32 {
	share := float32(1)
	for _, s := range sim.Strikes.All(f.Now) {
		if s.Target == f.Player {
			away := max(s.Arrives.Seconds()-f.Time(), f.Time()-s.Ends.Seconds())
			share = min(share, geom.Ease(strikeHold, strikeFade, away))
		}
	}
	return share
}

// shifted moves a camera within its own plane, but not into a wall. The point some metres ahead stays in the middle.
func shifted(f *plugins.Frame, camera scene.Camera, shift geom.Vec3, focus float32) scene.Camera {
	if shift == (geom.Vec3{}) {
		return camera
	}
	path := geom.Sweep{From: camera.Pose.At, To: camera.Pose.Apply(shift), Half: geom.V(wallClearance, wallClearance, wallClearance)}
	shift = shift.Scale(f.Collision.Sweep(path, sim.Movement).Fraction)
	yaw, pitch := geom.V(0, 0, -focus).Sub(shift).Angles()
	camera.Pose = camera.Pose.Mul(geom.Pose{At: shift}.Turned(yaw, pitch, 0))
	return camera
}
