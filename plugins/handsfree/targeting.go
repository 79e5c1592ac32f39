package handsfree

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In radians.
const (
	viewCone   = 45 * geom.Degree // around the crosshair, in which an enemy can be noticed
	frontCone  = 40 * geom.Degree // to either side of a ride's front, which the aim does not leave
	threatCone = 20 * geom.Degree // to either side of an attack, within which a lean still moves the head across it
	maxPitch   = 30 * geom.Degree // of a target; a robot that drops in is not followed into the sky
)

const (
	aimRange      = 80  // metres
	memorySeconds = 0.8 // for which the aim waits where its target was hidden, as during a duck behind cover
	restSeconds   = 0.5 // for which the aim rests after a kill, before it returns to the front
	shieldPenalty = math.Pi
)

// goal is where the aim should go.
type goal struct {
	yaw, pitch float32
	target     sim.Entity // that is being followed, or 0
}

// windUp is an attack that has been announced, and has yet to leave.
type windUp struct {
	from  geom.Vec3
	until sim.Tick
}

// targeting chooses what to aim at, from what the player can see and what the HUD points out.
type targeting struct {
	target  sim.Entity
	unseen  float32 // seconds since a target was last in view
	windUps []windUp
}

func (t *targeting) reset() { *t = targeting{windUps: t.windUps[:0]} }

func (t *targeting) noteWindUps(f *plugins.Frame) {
	now := f.Now.Tick()
	t.windUps = slices.DeleteFunc(t.windUps, func(w windUp) bool { return w.until < now })
	for _, event := range f.Events {
		if e, ok := event.(sim.WindUp); ok && f.Collision.Sees(uprightEye(f), e.At) {
			t.windUps = append(t.windUps, windUp{from: e.At, until: now + e.Ticks})
		}
	}
}

// goal returns where to look: at a target, or else toward the next attack, or else along the ride.
func (t *targeting) goal(f *plugins.Frame) goal {
	allowed := t.allowedYaws(f)
	if point, found := t.choose(f, allowed); found {
		t.unseen = 0
		yaw, pitch := point.Sub(eyeOf(f)).Angles()
		return goal{yaw: yaw, pitch: pitch, target: t.target}
	}
	t.unseen += f.Seconds
	rail := sim.Rails.Get(f.Now, f.Player)
	resting := t.unseen < restSeconds || t.target != 0
	switch {
	case resting:
		return goal{yaw: allowed.clamp(f.Look.Yaw), pitch: f.Look.Pitch}
	case rail != nil:
		return goal{yaw: allowed.clamp(rail.Front)}
	case allowed.half <= threatCone:
		return goal{yaw: allowed.middle}
	}
	return goal{yaw: f.Look.Yaw}
}

// arc is a range of yaws.
type arc struct{ middle, half float32 }

func (a arc) contains(yaw float32) bool { return geom.Abs(geom.WrapAngle(yaw-a.middle)) <= a.half }

func (a arc) clamp(yaw float32) float32 {
	return a.middle + geom.Clamp(geom.WrapAngle(yaw-a.middle), -a.half, a.half)
}

// allowedYaws returns where the player may face and still dodge what is coming.
func (t *targeting) allowedYaws(f *plugins.Frame) arc {
	if from, coming := t.nextAttack(f); coming {
		yaw, _ := from.Sub(uprightEye(f)).Angles()
		return arc{yaw, threatCone}
	}
	if rail := sim.Rails.Get(f.Now, f.Player); rail != nil {
		return arc{rail.Front, frontCone}
	}
	return arc{half: math.Pi}
}

// nextAttack returns where the attack comes from that will reach the player first.
func (t *targeting) nextAttack(f *plugins.Frame) (from geom.Vec3, coming bool) {
	now := f.Now.Tick()
	eye := uprightEye(f)
	soonest := float32(math.MaxFloat32)
	consider := func(origin geom.Vec3, seconds float32) {
		if seconds < soonest {
			soonest = seconds
			from = origin
			coming = true
		}
	}
	for _, strike := range sim.Strikes.All(f.Now) {
		if strike.Target == f.Player && strike.Outcome == sim.StrikePending {
			consider(strike.Origin, (strike.Arrives - now).Seconds())
		}
	}
	for _, bolt := range sim.Bolts.All(f.Now) {
		ahead := eye.Sub(bolt.At(now)).Dot(bolt.Velocity)
		if bolt.Target == f.Player && ahead > 0 {
			consider(bolt.Origin, ahead/bolt.Velocity.Dot(bolt.Velocity))
		}
	}
	if !coming && len(t.windUps) > 0 {
		return t.windUps[0].from, true
	}
	return from, coming
}

// choose keeps the target for as long as it can be hurt, and otherwise takes the one that needs the least turn. It
// returns the point to aim at.
func (t *targeting) choose(f *plugins.Frame, allowed arc) (point geom.Vec3, found bool) {
	if !sim.Living(f.Now, t.target) || t.unseen > memorySeconds {
		t.target = 0
	}
	point, found = aimPoint(f, t.target, allowed)
	if found && !sim.Shielded(f.Now, t.target) {
		return point, true
	}
	least := float32(math.MaxFloat32)
	if found {
		least = shieldPenalty // One closed shield is as good as another.
	}
	for e := range sim.Enemies.All(f.Now) {
		at, visible := aimPoint(f, e, allowed)
		if !visible {
			continue
		}
		cost := angleFromCrosshair(f, at)
		if sim.Shielded(f.Now, e) {
			cost += shieldPenalty
		}
		if cost < least {
			least = cost
			t.target = e
			point = at
			found = true
		}
	}
	return point, found
}

// aimPoint returns an enemy's chest or head, if that is in view and at an allowed yaw.
func aimPoint(f *plugins.Frame, enemy sim.Entity, allowed arc) (point geom.Vec3, visible bool) {
	figure := sim.Figures.Get(f.Now, enemy)
	if figure == nil {
		return geom.Vec3{}, false
	}
	eye := eyeOf(f)
	for _, point := range [...]geom.Vec3{figure.Chest.A.Lerp(figure.Chest.B, 0.3), figure.Eye()} {
		yaw, pitch := point.Sub(eye).Angles()
		inView := point.Dist(eye) <= aimRange && angleFromCrosshair(f, point) <= viewCone
		if inView && allowed.contains(yaw) && geom.Abs(pitch) <= maxPitch && f.Collision.Sees(eye, point) {
			return point, true
		}
	}
	return geom.Vec3{}, false
}

func angleFromCrosshair(f *plugins.Frame, point geom.Vec3) float32 {
	along := point.Sub(eyeOf(f)).Unit().Dot(geom.Heading(f.Look.Yaw, f.Look.Pitch))
	return float32(math.Acos(float64(geom.Clamp(along, -1, 1))))
}

// eyeOf returns where the player's next shot will leave from.
func eyeOf(f *plugins.Frame) geom.Vec3 { return eyeIn(f, f.Look.Stance) }

func uprightEye(f *plugins.Frame) geom.Vec3 { return eyeIn(f, sim.Stance{}) }

func eyeIn(f *plugins.Frame, stance sim.Stance) geom.Vec3 {
	return f.Collision.Eye(sim.Place{At: f.Place(f.Player).At, Yaw: f.Look.Yaw}, stance)
}
