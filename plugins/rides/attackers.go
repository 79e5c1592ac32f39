package rides

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// The timing of an attacker, in beats.
const (
	entranceBeats = 2 // and as many for its exit
	windUpBeats   = 1
	flightBeats   = 2
	warningBeats  = windUpBeats + flightBeats
	leadInBeats   = entranceBeats + warningBeats // from the start of its entrance to its first beat
	minStayBeats  = 3                            // for which a replacement must have time to stand
)

// In metres.
const (
	dropHeight = 70  // from which a robot comes down, which is too high to be noticed
	riseDepth  = 2.8 // from which one comes up, where there is a roof
	coreHeight = 1.5 // of an attacker's core, which goes on attacking while it has no robot
)

// escapeShare is the share of its exit after which a robot is no longer an enemy, so that no aim follows it into the sky.
const escapeShare = 0.25

var damageScales = map[sim.Difficulty]float32{sim.Easy: 0.6, sim.Normal: 1, sim.Hard: 1.4}

// post is the component of an attacker, from its entrance to its exit. It outlives its robots, so that the attacks of a
// ride are the same however well the player shoots.
type post struct {
	Attacker int32      // an index
	Robot    sim.Entity // the latest, which may be dead
	Entered  int32      // the beat on which that began its entrance
	Rises    bool       // whether its robots come out of the floor
}

// enters returns the beat on which the attacker begins its entrance.
func (a *attacker) enters() int { return a.beat - leadInBeats }

// leaves returns the beat on which it begins its exit.
func (a *attacker) leaves() int { return a.beat + len(a.pattern) }

// attacksOn returns the attacks of which one arrives on a beat.
func (a *attacker) attacksOn(beat int) []string {
	if i := beat - a.beat; i >= 0 && i < len(a.pattern) {
		return a.pattern[i]
	}
	return nil
}

// attackerOf returns a post's attacker. It is nil in a replay whose map has changed.
func (c *course) attackerOf(p *post) *attacker {
	if p.Attacker < 0 || int(p.Attacker) >= len(c.attackers) {
		return nil
	}
	return &c.attackers[p.Attacker]
}

// lift returns how far above its place the post's robot is at a time in beats. It is negative under the floor.
func (p *post) lift(a *attacker, beat float32) float32 {
	entering := 1 - geom.InverseLerp(0, entranceBeats, beat-float32(p.Entered))
	return p.height(max(entering, a.leaving(beat)))
}

// leaving returns the share of the attacker's exit that is over at a time in beats.
func (a *attacker) leaving(beat float32) float32 {
	return geom.InverseLerp(0, entranceBeats, beat-float32(a.leaves()))
}

// height returns the lift at a share of the way out.
func (p *post) height(away float32) float32 {
	if p.Rises {
		return -riseDepth * geom.Ease(0, 1, away)
	}
	return dropHeight * away * away * away
}

// playBeat does what the timeline has on a beat.
func (s *system) playBeat(w *sim.World, c *course, beat int) {
	for i := range c.attackers {
		if a := &c.attackers[i]; a.enters() == beat {
			s.posts.Set(w, w.Spawn(), post{Attacker: int32(i), Rises: a.rises})
		}
	}
	for e, p := range s.posts.All(w) {
		a := c.attackerOf(p)
		if beat >= a.leaves()+entranceBeats {
			w.Despawn(p.Robot)
			w.Despawn(e)
			continue
		}
		hasTime := beat+entranceBeats+minStayBeats <= a.leaves()
		if !w.Exists(p.Robot) && hasTime {
			s.spawnRobot(w, c, p, beat)
		}
		s.attack(w, c, p, beat)
	}
}

func (s *system) spawnRobot(w *sim.World, c *course, p *post, beat int) {
	a := c.attackerOf(p)
	yaw, _ := c.path.at(float32(beat + entranceBeats)).At.Sub(a.at).Angles()
	p.Robot = s.enemies.SpawnEnemy(w, a.kind, sim.Place{At: a.at, Yaw: yaw})
	p.Entered = int32(beat)
}

// attack starts the attack that is to arrive after its warning, on each rider.
func (s *system) attack(w *sim.World, c *course, p *post, beat int) {
	a := c.attackerOf(p)
	s.enemies.Order(w, p.Robot, plugins.Orders{Target: s.firstLivingRider(w), Stay: true, Ceasefire: true})
	choices := a.attacksOn(beat + warningBeats)
	if choices == nil {
		return
	}
	order := plugins.AttackOrder{
		Name:     choices[w.Random().IntN(len(choices))],
		From:     a.at.Raised(coreHeight),
		Damage:   a.damage * damageScales[w.Match().Difficulty],
		Persists: true,
		WindUp:   c.ticks(windUpBeats), Flight: c.ticks(flightBeats), Beat: c.beat,
	}
	if w.Exists(p.Robot) && beat >= int(p.Entered)+entranceBeats {
		order.Shooter = p.Robot
		placeRobot(w, p.Robot, a.at) // The attack's muzzle is measured from there.
	}
	for order.Target = range s.riders.All(w) {
		s.attacks.StartAttack(w, order)
	}
}

func (s *system) firstLivingRider(w *sim.World) sim.Entity {
	for player := range s.riders.All(w) {
		if sim.Living(w, player) {
			return player
		}
	}
	return 0
}

// moveRobots holds each robot where its entrance, its stay or its exit has it.
func (s *system) moveRobots(w *sim.World, c *course, now sim.Tick) {
	for _, p := range s.posts.All(w) {
		a := c.attackerOf(p)
		beat := float32(now) / float32(c.beat)
		placeRobot(w, p.Robot, a.at.Raised(p.lift(a, beat)))
		if a.leaving(beat) > escapeShare {
			sim.Enemies.Remove(w, p.Robot)
		}
	}
}

func placeRobot(w *sim.World, robot sim.Entity, at geom.Vec3) {
	place := sim.Places.Get(w, robot)
	figure := sim.Figures.Get(w, robot)
	body := sim.Bodies.Get(w, robot)
	if place == nil || figure == nil || body == nil {
		return
	}
	*figure = figure.Moved(at.Sub(place.At))
	place.At = at
	body.Velocity = geom.Vec3{}
}

// keepStrikes lets a dying robot's beams and lasers go on from its core. Otherwise the kill would cost their dodges.
func (s *system) keepStrikes(w *sim.World, kill sim.Kill) {
	if s.course.Of(w) == nil {
		return
	}
	for _, strike := range sim.Strikes.All(w) {
		if strike.Shooter == kill.Target {
			strike.Shooter = 0
		}
	}
}
