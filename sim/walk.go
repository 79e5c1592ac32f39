package sim

import (
	"cmp"

	"github.com/flinch-game/flinch/geom"
)

// The body and its gait, in metres and seconds. The sizes are those that let a
// Quake level be walked at 32 units to the metre.
const (
	bodyWidth        = 0.8
	bodyHeight       = 1.75
	stepHeight       = 0.57
	jumpHeight       = 1.41
	gravity          = 25
	minGroundNormalY = 0.7 // a surface with a lower normal is too steep to stand on

	runSpeed     = 6
	sprintFactor = 1.45
	duckFactor   = 0.6
	groundAccel  = 11  // acceleration, in wished speeds a second
	airAccel     = 1.5 // likewise
	friction     = 7   // share of the speed lost in a second
	stopSpeed    = 2.5 // below it friction weakens no further, so that stops are crisp

	sidestepSpeed    = 13
	sidestepCooldown = 45 // ticks between two sidesteps
	stanceRate       = 12 // full leans or ducks a second, at most
)

// Body is the component of something that walks, as players and enemies do. [World.Walk] moves it.
type Body struct {
	Velocity geom.Vec3 `net:"own"` // metres a second; of other players and enemies, a client estimates it
	Stance   Stance    `net:"0.03125"`
	Speed    float32   `net:"0.0625,steps"`   // metres a second, at a run; to change it for a while, add a [Modifier]
	Stature  float32   `net:"0.015625,steps"` // scales its figure; a player's is 1
	Grounded bool      // whether it stands on something
	Winded   Tick      `net:"own"` // ticks until it can sidestep again
	Bump     Bump      `net:"-"`   // what it ran into in its last tick
}

// Bump is a body running into something that belongs to an entity.
type Bump struct {
	Into             Entity    // nobody, if it did not
	Velocity, Normal geom.Vec3 // its own just before, and the surface's
}

// SpawnBody returns a new entity that can walk and be shot: it has a [Place], a [Body], a [Health] and a [Figure].
// A Stature of zero stands for 1.
func (w *World) SpawnBody(p Place, b Body, health float32) Entity {
	b.Stature = cmp.Or(b.Stature, 1)
	e := w.Spawn()
	w.addBody(e, p, b, health)
	return e
}

func (w *World) addBody(e Entity, p Place, b Body, health float32) {
	Places.Set(w, e, p)
	Bodies.Set(w, e, b)
	Healths.Set(w, e, Health{Now: health, Max: health})
	w.updateFigure(e, &p, &b)
	w.bodyGrid.fresh = false
}

// Walk moves an entity's body through one tick of input, as its [World.Factors] allow. It is the players'
// first controller, and enemies can call it with input of their own.
func (w *World) Walk(e Entity, in Input) {
	p := Places.Get(w, e)
	b := Bodies.Get(w, e)
	if p == nil || b == nil {
		return
	}
	if rail := Rails.Get(w, e); rail != nil {
		walker{w, e, p, b}.carry(rail, in)
	} else {
		walker{w, e, p, b}.tick(in)
	}
	w.updateFigure(e, p, b)
}

func (w *World) updateFigure(e Entity, p *Place, b *Body) {
	Figures.Set(w, e, w.collision.Figure(*p, b.Stance).scaled(p.At, b.Stature))
}

// walker is the character controller. It moves a place and a body, and only reads the rest of the world. So it also
// serves for extrapolation.
type walker struct {
	world *World
	self  Entity
	*Place
	*Body
}

func (m walker) tick(in Input) {
	m.Yaw, m.Pitch = in.Yaw, in.Pitch
	m.Bump = Bump{}
	m.world.bodyGrid.findNeighbours(m)
	m.shiftStance(in)
	factors := m.world.Factors(m.self)
	if m.Grounded && in.Pressed.Has(Jump) && factors.Jump > 0 {
		m.Velocity.Y = geom.Sqrt(2 * gravity * jumpHeight * factors.Jump)
		m.Grounded = false
	}
	if m.Grounded {
		m.applyFriction()
		m.accelerate(in, groundAccel, factors.Speed)
		m.sidestep(in, factors.Speed)
		m.groundMove()
	} else {
		m.accelerate(in, airAccel, factors.Speed)
		m.airMove(factors.Gravity)
	}
	m.Winded = max(0, m.Winded-1)
}

func (m walker) shiftStance(in Input) {
	const step = stanceRate * TickSeconds
	m.Stance.Lean = geom.Approach(m.Stance.Lean, in.Lean.Value(), step)
	duck := geom.Approach(m.Stance.Duck, in.Duck.Value(), step)
	if duck < m.Stance.Duck { // stand up only as far as there is room
		room := m.sweep(geom.V(0, (m.Stance.Duck-duck)*DuckDepth, 0))
		if room.Hit {
			duck = geom.Lerp(m.Stance.Duck, duck, room.Fraction)
		}
	}
	m.Stance.Duck = duck
}

func (m walker) applyFriction() {
	if speed := m.Velocity.Len(); speed > 0 {
		m.Velocity = m.Velocity.Scale(max(0, speed-max(speed, stopSpeed)*friction*TickSeconds) / speed)
	}
}

// accelerate limits only the speed along the wished direction, as Quake does.
// That is what lets a player steer in the air.
func (m walker) accelerate(in Input, accel, speedFactor float32) {
	wish := geom.Heading(m.Yaw, 0).Scale(in.Forward.Value()).Along(rightOf(m.Yaw), in.Right.Value())
	speed := min(wish.Len(), 1) * m.Speed * speedFactor * geom.Lerp(1, duckFactor, m.Stance.Duck)
	if in.Buttons.Has(Sprint) {
		speed *= sprintFactor
	}
	wish = wish.Unit()
	push := accel * max(speed, stopSpeed) * TickSeconds // even a gentle wish overcomes friction
	m.Velocity = m.Velocity.Along(wish, geom.Clamp(speed-m.Velocity.Dot(wish), 0, push))
}

func (m walker) sidestep(in Input, speedFactor float32) {
	if m.Winded > 0 || speedFactor == 0 || !in.Pressed.Has(SidestepLeft|SidestepRight) {
		return
	}
	side := rightOf(m.Yaw)
	if in.Pressed.Has(SidestepLeft) {
		side = side.Scale(-1)
	}
	m.Velocity = m.Velocity.Along(side, sidestepSpeed*speedFactor-m.Velocity.Dot(side))
	m.Winded = sidestepCooldown
	m.world.bodyGrid.findNeighbours(m) // It now reaches further in this tick.
}

// groundMove is a step-slide move along the ground. When something is in the way it tries again a step higher, and
// keeps whichever try got further.
func (m walker) groundMove() {
	start, velocity := m.At, m.Velocity
	if blocked := m.slide(); blocked {
		low, lowVelocity := m.At, m.Velocity
		m.At, m.Velocity = start, velocity
		rise := stepHeight * m.move(geom.V(0, stepHeight, 0)).Fraction
		m.slide()
		landing := m.move(geom.V(0, -rise-0.01, 0))
		if landing.Normal.Y < minGroundNormalY || m.At.Sub(start).Flat().Len() <= low.Sub(start).Flat().Len() {
			m.At, m.Velocity = low, lowVelocity
		}
	}
	m.Velocity.Y = 0
	m.Grounded = m.snapToGround(stepHeight) // hugging stairs and ramps on the way down
}

func (m walker) airMove(gravityFactor float32) {
	// Applying half of gravity before the move and half after makes the arc exact.
	half := gravity * TickSeconds / 2 * gravityFactor
	m.Velocity.Y -= half
	sinking := m.Velocity.Y <= 0
	m.slide()
	m.Velocity.Y -= half
	m.Grounded = sinking && m.snapToGround(0.02)
	if m.Grounded {
		m.Velocity.Y = 0
	}
}

// snapToGround puts the body on ground that lies within depth metres below it, and reports whether there is any.
func (m walker) snapToGround(depth float32) bool {
	ground := m.sweep(geom.V(0, -depth, 0))
	if !ground.Hit || ground.Normal.Y < minGroundNormalY && !m.wedged() {
		return false
	}
	m.At.Y -= depth * ground.Fraction
	return true
}

// wedged reports whether slopes too steep to stand on hold the body up between
// them. That counts as ground, or there would be no jumping out.
func (m walker) wedged() bool {
	const drop = 0.1 // metres; on one steep slope, a body slides at least half of it
	p := *m.Place
	b := Body{Velocity: geom.V(0, -drop/TickSeconds, 0), Stance: m.Stance}
	walker{m.world, m.self, &p, &b}.slide()
	return m.At.Y-p.At.Y < drop/4
}
