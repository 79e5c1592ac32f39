package bot

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/sim"
)

// thinkEvery is the ticks between two of a member's looks around and choices of where to go. Members take turns.
const thinkEvery = 8

// memberStances are few, so that a dodge is cheap to choose and large enough for others to see.
var memberStances = stanceGrid(2)

// member is a bot of a [Squad]. It sees, turns and dodges as a solo [Bot] does, but aims and moves at the same time.
type member struct {
	*Bot
	squad    *Squad
	name     string
	standsIn bool // whether it plays in place of a person
	leads    bool // whether it hunts robots as a solo bot does
	planned  bool // whether it has looked around in this life
	deadFor  sim.Tick

	skill skill
	feet  geom.Vec3
	aim   aimState
	plan  plan
	route route
	gait  gait
}

func (s *Squad) newMember(kind string, player sim.Entity) *member {
	m := &member{Bot: newBot(kind, s.world, player, s.rules, s.level, s.seedOf(player)), squad: s}
	if kind != "keys" {
		m.stances = memberStances
	}
	m.forget()
	s.members = append(s.members, m)
	return m
}

func (s *Squad) seedOf(player sim.Entity) uint64 {
	const spread = 0x9e3779b97f4a7c15 // It keeps the bots of one match apart from those of the next seed.
	return s.seed + spread*uint64(player)
}

// forget drops all that the bot knew in its last life.
func (m *member) forget() {
	m.squad.router.cancel(&m.route)
	m.route = route{points: m.route.points[:0]}
	m.aim = aimState{}
	m.plan = plan{}
	m.gait = gait{}
	m.combat = combatState{}
	m.threats = m.threats[:0]
	m.stance = sim.Stance{}
	m.goal = sim.Stance{}
	m.supplies.emptyWeapons = 0
	m.planned = false
	if m.leads { // It needs a mesh of its own, and the last has missed the changes to the level since it died or followed.
		m.nav = &navigator{pathfinder: newPathfinder(m.collision)}
	}
}

// think returns what the bot does next.
func (m *member) think(events []sim.Event) sim.Command {
	now := &m.squad.world.Snapshot
	m.begin(now)
	if m.kind == "idle" || now.Match().Outcome != sim.Undecided {
		return m.command
	}
	m.feet = sim.Places.Get(now, m.self).At
	m.listen(events)
	isTurn := m.every(thinkEvery) || !m.planned
	if isTurn {
		m.skill = m.chooseSkill()
		m.lapse = m.skill.lapse
		m.readObjective()
		m.updateRole()
		m.planned = true
	}
	if m.leads {
		m.lapse = 0
		return m.Command(now, events)
	}

	m.trackThreats()
	if m.every(thinkEvery / 2) {
		m.noticeThreats()
	}
	advice := m.askTactics(0)
	if isTurn {
		m.chooseTarget()
		m.chooseGoal(advice)
		m.steer()
	}
	if advice.Command != nil {
		m.command = *advice.Command
	} else {
		m.look()
		m.move()
	}
	m.command.Buttons |= advice.Press
	if m.command.Lean == 0 && m.command.Duck == 0 { // An advised command keeps its stance.
		m.evade(advice)
	}
	return m.command
}

// every reports true once in some ticks, and in different ticks for different bots.
func (m *member) every(ticks sim.Tick) bool {
	return (uint64(m.now.Tick())+uint64(uint32(m.self)))%uint64(ticks) == 0
}

func (m *member) after(seconds float32) sim.Tick { return m.now.Tick() + sim.Ticks(seconds) }

func (m *member) before(tick sim.Tick) bool { return m.now.Tick() < tick }

func (m *member) between(low, high float32) float32 { return geom.Lerp(low, high, m.rng.Float32()) }

// updateRole has the bot lead while the others follow it and the mode gives it nowhere to go.
func (m *member) updateRole() {
	leads := slices.Contains(m.squad.people, m.self) && !m.plan.hasObjective
	if leads == m.leads {
		return
	}
	m.leads = leads
	m.forget()
	m.readObjective()
	m.tactics = privileged.Of(m.squad.world).Tactics(m.self, m.squad.seedOf(m.self))
}

// listen notes the events that a player would see or hear.
func (m *member) listen(events []sim.Event) {
	const earshot = 25 // metres
	for _, event := range events {
		switch e := event.(type) {
		case sim.Join:
			if e.Player == m.self {
				m.forget()
			}
		case sim.Hit:
			if e.Target == m.self && m.isOpponent(e.By) {
				m.aim.attacker = e.By
				m.alert(e.From)
			}
		case sim.WindUp:
			if m.aim.target == 0 && e.At.Dist(m.eye) < 2*earshot {
				m.alert(e.At)
			}
		case sim.Fire:
			if e.Player == m.self {
				m.combat.triggerTicks = 0
				m.supplies.emptyWeapons = 0
			} else if m.aim.target == 0 && e.From.Dist(m.eye) < earshot && m.isOpponent(e.Player) {
				m.alert(e.From)
			}
		}
	}
}
