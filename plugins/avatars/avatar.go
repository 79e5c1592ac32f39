package avatars

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// How long things last, in seconds.
const (
	flinchSeconds  = 0.3
	recoilSeconds  = 0.16
	shimmerSeconds = 0.8
	fallSeconds    = 0.9
	settleSeconds  = 0.09 // for the legs to follow a change of pace, a jump or a landing
)

// teleportSpeed is the speed, in metres a second, above which a player is taken to have teleported.
const teleportSpeed = 40

// avatar is the animation state of one player, which is kept from frame to frame.
type avatar struct {
	entity sim.Entity
	outfit outfit
	place  sim.Place
	eye    geom.Vec3
	clock  float32 // seconds, for breathing

	velocity geom.Vec3 // smoothed
	stride   float32   // how far the legs are through their cycle, from 0 to 1
	twist    float32   // radians by which the hips are turned left, toward where they run
	airborne float32   // 0 to 1

	flinch, recoil, shimmer float32   // each is 1 as it begins, and runs down
	hitDirection            geom.Vec3 // of the last hit
	fall                    float32   // 0 while alive, and 1 once they lie still
	forward                 bool      // whether they fall on their face

	joints [jointCount]geom.Mat4
}

func newAvatar(f *plugins.Frame, e sim.Entity) *avatar {
	a := &avatar{entity: e, place: placeOf(f, e), clock: float32(uint8(e))}
	if !sim.Living(f.Now, e) {
		a.fall = 1
		a.forward = a.fallsForward(f.Collision)
	}
	return a
}

// placeOf is [plugins.Frame.Place], but does not slide a player to where they respawn.
func placeOf(f *plugins.Frame, e sim.Entity) sim.Place {
	if !sim.Living(f.Before, e) && sim.Living(f.Now, e) {
		return *sim.Places.Get(f.Now, e)
	}
	return f.Place(e)
}

// advance updates the avatar's animation state for a frame.
func (a *avatar) advance(f *plugins.Frame) {
	body := sim.Bodies.Get(f.Now, a.entity)
	a.outfit = outfitOf(f.Now, a.entity)
	was := a.place.At
	stance := body.Stance
	if before := sim.Bodies.Get(f.Before, a.entity); before != nil {
		stance = sim.Stance{Lean: geom.Lerp(before.Stance.Lean, stance.Lean, f.Blend), Duck: geom.Lerp(before.Stance.Duck, stance.Duck, f.Blend)}
	}
	a.place = placeOf(f, a.entity)
	a.eye = f.Collision.Eye(a.place, stance)
	if figure := sim.Figures.Get(f.Now, a.entity); figure != nil && sim.VehicleOf(f.Now, a.entity) != 0 {
		a.eye = figure.Eye().Add(a.place.At.Sub(sim.Places.Get(f.Now, a.entity).At))
	}

	if sim.Living(f.Now, a.entity) {
		a.fall = 0
	} else {
		if a.fall == 0 {
			a.forward = a.fallsForward(f.Collision)
		}
		a.fall = min(1, a.fall+f.Seconds/fallSeconds)
	}
	if sim.Rails.Get(f.Now, a.entity) != nil {
		a.move(geom.Vec3{}, true, f.Seconds)
	} else if f.Seconds > 0 {
		a.move(a.place.At.Sub(was).Scale(1/f.Seconds), body.Grounded, f.Seconds)
	}
	a.clock = float32(math.Mod(float64(a.clock+f.Seconds), breathSeconds))
	a.flinch = max(0, a.flinch-f.Seconds/flinchSeconds)
	a.shimmer = max(0, a.shimmer-f.Seconds/shimmerSeconds)
	a.recoil = max(0, a.recoil-min(f.Seconds/recoilSeconds, 0.4)) // so that even a slow frame shows the shot
}

func (a *avatar) move(velocity geom.Vec3, grounded bool, seconds float32) {
	if velocity.Len() > teleportSpeed {
		velocity = geom.Vec3{}
	}
	share := seconds / (seconds + settleSeconds)
	airborne := float32(1)
	if grounded {
		airborne = 0
	}
	a.velocity = a.velocity.Lerp(velocity, share)
	a.airborne = geom.Lerp(a.airborne, airborne, share)
	g := a.gait()
	a.stride = geom.Fract(a.stride + g.cadence*seconds)
	a.twist = geom.Lerp(a.twist, g.twist(), share)
}

// fallsForward chooses which way a body falls: in the direction of the hit, unless only the other way has room.
func (a *avatar) fallsForward(c *sim.Collision) bool {
	ahead := geom.Heading(a.place.Yaw, 0)
	from := a.place.At.Raised(0.4)
	room := func(sign float32) float32 {
		return c.Sweep(geom.Sweep{From: from, To: from.Along(ahead, sign*1.2)}, sim.Movement).Fraction
	}
	return room(1)-room(-1)+0.1*a.hitDirection.Dot(ahead) > 0
}

// facing returns the rotation from model space to world space.
func (a *avatar) facing() geom.Quat { return geom.AxisAngle(geom.V(0, 1, 0), a.place.Yaw) }
