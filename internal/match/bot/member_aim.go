package bot

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	sightRange    = 45
	touchRange    = 2.5 // within which it notices someone behind it
	provokedRange = 8   // within which it fires at a robot that has yet to attack
	burstTime     = 1.2
	maxTurnDelay  = 0.9
	alarmTime     = 0.9 // for which it looks toward a shot
)

// aimState is whom a member fights, and where it looks.
type aimState struct {
	target     sim.Entity // in view when it last looked around
	atHead     bool       // whether cover hides the rest of the target
	blocked    bool       // whether an ally is in the line of fire
	attacker   sim.Entity // who last hurt it
	lost       sim.Entity // the last target, which it need not react to again
	seen       sim.Tick   // when it last had one
	ready      sim.Tick   // when it may next fire
	burstEnds  sim.Tick
	yaw, pitch float32 // the error of its aim

	alarm                 geom.Vec3 // where a shot came from
	alarmFrom, alarmUntil sim.Tick
}

// isOpponent reports whether an entity is alive, and a robot or a player of another side.
func (m *member) isOpponent(e sim.Entity) bool {
	isRival := sim.Players.Get(m.now, e) != nil && !sim.Allied(m.now, m.self, e)
	return (isRival || sim.Enemies.Get(m.now, e) != nil) && sim.Living(m.now, e) && sim.Figures.Get(m.now, e) != nil
}

// alert has the bot turn toward a place once it has reacted, unless it is busy with another or already faces it.
func (m *member) alert(at geom.Vec3) {
	if a := &m.aim; !m.before(a.alarmUntil) && !m.faces(at) {
		a.alarm = at
		a.alarmFrom = m.after(min(m.skill.reaction, maxTurnDelay))
		a.alarmUntil = a.alarmFrom + sim.Ticks(alarmTime)
	}
}

// candidate is an opponent whom the bot faces. The lowest cost is the best target.
type candidate struct {
	entity sim.Entity
	cost   float32
}

// shortlist holds the best few candidates in order, which bounds the sight lines that a crowd costs.
type shortlist [4]candidate

func (l *shortlist) add(c candidate) {
	for i := range l {
		if l[i].entity == 0 || c.cost < l[i].cost {
			l[i], c = c, l[i]
		}
		if c.entity == 0 {
			return
		}
	}
}

// chooseTarget picks the nearest opponent in view. It favours whoever hurt the bot, and then its present target.
func (m *member) chooseTarget() {
	var best shortlist
	if m.now.ModeRules().Versus {
		for e := range sim.Players.All(m.now) {
			m.consider(&best, e)
		}
	}
	for e := range sim.Enemies.All(m.now) {
		m.consider(&best, e)
	}
	for _, c := range best {
		figure := sim.Figures.Get(m.now, c.entity)
		if figure == nil {
			break
		}
		m.aim.atHead = !m.collision.Sees(m.eye, figure.Heart())
		if !m.aim.atHead || m.collision.Sees(m.eye, figure.Eye()) {
			m.setTarget(c.entity)
			return
		}
	}
	m.aim.target = 0
}

func (m *member) consider(best *shortlist, e sim.Entity) {
	const attackerShare, targetShare = 0.3, 0.6 // of their distances
	figure := sim.Figures.Get(m.now, e)
	if figure == nil {
		return
	}
	cost := figure.Heart().Dist(m.eye)
	if cost > sightRange && e != m.aim.attacker || cost > touchRange && !m.faces(figure.Heart()) || !m.isOpponent(e) {
		return
	}
	followsPeople := !m.now.ModeRules().Versus && !m.plan.hasObjective
	if followsPeople && cost > provokedRange && !slices.Contains(m.squad.provoked, e) || sim.Shielded(m.now, e) {
		return
	}
	switch e {
	case m.aim.attacker:
		cost *= attackerShare
	case m.aim.target:
		cost *= targetShare
	}
	best.add(candidate{e, cost})
}

func (m *member) setTarget(e sim.Entity) {
	a := &m.aim
	if e != a.target {
		reaction := m.skill.reaction
		if e == a.lost {
			reaction /= 2
		}
		a.ready = m.after(reaction)
		a.burstEnds = a.ready + sim.Ticks(burstTime)
	}
	a.target = e
	a.lost = e
	a.seen = m.now.Tick()
	a.blocked = m.isAllyInLine(m.targetPoint())
	if e == a.attacker {
		a.alarmUntil = 0
	}
}

func (m *member) isAllyInLine(to geom.Vec3) bool {
	const margin = 0.25 // metres
	return sim.Allied(m.now, m.self, m.collision.Shot(m.now, m.self, m.eye, to, margin).Entity)
}

func (m *member) targetPoint() geom.Vec3 {
	figure := sim.Figures.Get(m.now, m.aim.target)
	if m.aim.atHead {
		return figure.Eye()
	}
	return figure.Heart()
}

// look turns the bot to what matters most, and fires if that is its target.
func (m *member) look() {
	a := &m.aim
	if a.target != 0 && !m.isOpponent(a.target) {
		a.target = 0
	}
	strike := m.strikeInView()
	rail := sim.Rails.Get(m.now, m.self)
	switch {
	case strike != nil && strike.Shooter != a.target: // A lean works best when it faces the attacker.
		m.turn(strike.Origin.Sub(m.eye).Angles())
	case !m.before(a.alarmFrom) && m.before(a.alarmUntil) && (a.target == 0 || m.isOpponent(a.attacker)):
		m.turn(a.alarm.Sub(m.eye).Angles())
	case a.target != 0:
		m.shoot()
	case rail != nil:
		m.turn(rail.Front, 0)
	case m.gait.way != geom.Vec3{} && !m.plan.holding:
		m.turn(m.gait.way.Angles())
	default:
		m.turn(m.plan.watch, 0)
	}
}

// shoot tracks the target, and fires in bursts. It leads by as much as its turning lags. A bolt that is fired at
// someone under the crosshair then leads them by its own flight: see [sim.World.Launch].
func (m *member) shoot() {
	const turnLag = 3 * sim.TickSeconds
	a := &m.aim
	if m.every(sim.Ticks(0.25)) {
		a.yaw = m.skill.aimError * float32(m.rng.NormFloat64())
		a.pitch = m.skill.aimError * float32(m.rng.NormFloat64()) / 2
	}
	velocity := sim.Bodies.Get(m.now, m.self).Velocity.Scale(-1)
	if body := sim.Bodies.Get(m.now, a.target); body != nil {
		velocity = velocity.Add(body.Velocity)
	}
	to := m.targetPoint().Along(velocity, turnLag).Sub(m.eye)
	yaw, pitch := to.Angles()
	lag := float32(math.Atan2(float64(velocity.Len()*turnLag), float64(to.Len())))
	onTarget := m.turn(yaw+a.yaw, pitch+a.pitch) < 2*m.skill.aimError+lag
	if !m.before(a.burstEnds) {
		a.ready = m.after(m.skill.pause * m.between(0.5, 1.5))
		a.burstEnds = a.ready + sim.Ticks(burstTime)
	}
	if !onTarget || a.blocked || m.before(a.ready) {
		return
	}
	ahead := m.eye.Along(geom.Heading(m.command.Yaw, m.command.Pitch), sightRange)
	if !m.now.ModeRules().FriendlyFire || !m.isAllyInLine(ahead) {
		m.pullTrigger()
	}
}
