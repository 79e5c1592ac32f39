package bot

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	touchRadius    = 0.2 // within which it is at a point
	spotRadius     = 0.5 // likewise for its spot in a zone
	probeDistance  = 1.5 // ahead, that it checks for walls and drops when it leaves its route
	minDuelRange   = 6   // within which it backs away
	weaveShare     = 0.7 // of its forward speed, at which it strafes as it advances
	sprintBeyond   = 20
	stuckTime      = 1.2
	stuckDistance  = 0.7
	bumpDetourTime = 0.3
)

// gait is how a member's feet move.
type gait struct {
	way     geom.Vec3 // the way that it walks; a length of 1 is a run
	toward  geom.Vec3 // the point that it walks to, if it walks straight
	strafes bool

	side      float32 // -1, 0 or 1: the way that it strafes
	sideUntil sim.Tick

	detour      geom.Vec3
	detourUntil sim.Tick
	anchor      geom.Vec3 // where it last made progress
	anchored    sim.Tick
}

// steer chooses the way to walk until the bot's next turn to think.
func (m *member) steer() {
	g := &m.gait
	p := &m.plan
	g.toward = m.feet
	g.strafes = false
	switch {
	case sim.Rails.Get(m.now, m.self) != nil || sim.VehicleOf(m.now, m.self) != 0:
		p.travels = false
		return
	case p.travels && m.before(p.wanderUntil):
		m.stepToward(p.goal)
	case p.travels:
		if corner, known := m.nextCorner(p.goal); known {
			g.toward = corner
		} else {
			m.stepToward(p.goal)
		}
	case p.holding && p.goal.Sub(m.feet).Flat().Len() > spotRadius:
		m.stepToward(p.goal)
	}
	if m.aim.target != 0 && !p.holding {
		m.weave()
	}
}

// stepToward walks straight toward a point, if the first steps are safe.
func (m *member) stepToward(point geom.Vec3) {
	if m.isClear(point.Sub(m.feet).Flat().Unit()) {
		m.gait.toward = point
		return
	}
	m.plan.spotUntil = 0
	m.plan.wanderUntil = 0
}

// isClear reports whether a few steps one way meet no wall and no drop.
func (m *member) isClear(way geom.Vec3) bool {
	const waist, halfWidth = 1, 0.3
	from := m.feet.Raised(waist)
	ahead := geom.Sweep{From: from, To: from.Along(way, probeDistance), Half: geom.V(halfWidth, halfWidth, halfWidth)}
	if m.collision.Sweep(ahead, sim.Movement).Hit {
		return false
	}
	return m.collision.Sweep(geom.Sweep{From: ahead.To, To: ahead.To.Raised(-2 * waist)}, sim.Movement).Hit
}

// weave strafes across the target's line of fire. While an attack comes it holds its course, and leaves the dodge to
// its head.
func (m *member) weave() {
	const nearGoal = 4 // metres, within which it goes straight there
	g := &m.gait
	if m.plan.travels && m.plan.goal.Dist(m.feet) < nearGoal {
		return
	}
	if !m.before(g.sideUntil) && len(m.threats) == 0 || !m.before(g.sideUntil+sim.TicksPerSecond) {
		sides := [...]float32{-1, -1, 0, 1, 1}
		g.side = sides[m.rng.IntN(len(sides))]
		g.sideUntil = m.after(m.between(1, 2.5))
	}
	forward := g.toward.Sub(m.feet).Flat().Unit()
	toTarget := m.targetPoint().Sub(m.feet).Flat()
	aside := toTarget.Cross(geom.V(0, 1, 0)).Unit().Scale(g.side)
	if m.plan.travels {
		aside = aside.Along(forward, -aside.Dot(forward)).Scale(weaveShare)
	} else if toTarget.Len() < minDuelRange {
		forward = toTarget.Unit().Scale(-weaveShare * m.skill.footwork)
	}
	way := forward.Along(aside, m.skill.footwork)
	if way == (geom.Vec3{}) {
		return
	}
	if m.isClear(way.Unit()) {
		g.way = way.Scale(1 / max(1, way.Len()))
		g.strafes = true
	} else {
		g.side = -g.side
	}
}

// move gives the command for the feet.
func (m *member) move() {
	g := &m.gait
	if !g.strafes {
		if m.plan.travels {
			g.toward = m.route.pass(m.feet, g.toward)
		}
		to := g.toward.Sub(m.feet).Flat()
		g.way = to.Unit()
		if m.plan.holding {
			g.way = g.way.Scale(m.skill.footwork)
		}
		if to.Len() < touchRadius {
			g.way = geom.Vec3{}
			g.toward = m.feet
		}
	}
	m.avoidObstacles()
	way := g.way
	if m.before(g.detourUntil) {
		way = g.detour
	}
	way = geom.Euler(-m.command.Yaw, 0, 0).Rotate(way)
	m.command.Forward = sim.AxisOf(-way.Z)
	m.command.Right = sim.AxisOf(way.X)
	if m.plan.travels && m.aim.target == 0 && m.plan.goal.Dist(m.feet) > sprintBeyond {
		m.command.Buttons |= sim.Sprint
	}
}

// avoidObstacles goes round what routes take no notice of, such as another player or a parked car. A bot that gets
// nowhere jumps, and tries another way.
func (m *member) avoidObstacles() {
	g := &m.gait
	if !m.plan.travels || m.plan.goal.Dist(m.feet) < arrivalRadius || m.feet.Dist(g.anchor) > stuckDistance {
		g.anchor = m.feet
		g.anchored = m.now.Tick()
	}
	if m.before(g.detourUntil) {
		return
	}
	if !m.before(g.anchored + sim.Ticks(stuckTime)) {
		g.detour = geom.Heading(m.between(0, 2*math.Pi), 0)
		if m.isClear(g.detour) || !m.before(g.anchored+sim.Ticks(2*stuckTime)) {
			g.detourUntil = m.after(m.between(0.25, 0.6))
			g.anchored = g.detourUntil
			m.command.Buttons |= sim.Jump
		}
		return
	}
	bump := sim.Bodies.Get(m.now, m.self).Bump
	if bump.Into == 0 || bump.Normal.Dot(g.way) >= 0 {
		return
	}
	if m.plan.holding {
		m.plan.spotUntil = 0
		return
	}
	along := geom.V(-bump.Normal.Z, 0, bump.Normal.X).Unit()
	preferred := g.way
	if m.before(g.detourUntil + sim.TicksPerSecond) {
		preferred = g.detour.Along(g.way, 0.1) // It keeps to one side until it is past.
	}
	if along.Dot(preferred) < 0 {
		along = along.Scale(-1)
	}
	if !m.isClear(along) {
		along = along.Scale(-1)
	}
	if m.isClear(along) {
		g.detour = along
		g.detourUntil = m.after(bumpDetourTime)
	}
}
