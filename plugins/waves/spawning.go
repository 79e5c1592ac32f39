package waves

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In seconds and metres.
const (
	firstIntermission = 5
	intermission      = 6
	warningSeconds    = 1.6 // from a gate opening to its robot arriving
	gateInterval      = 0.9
	goodDistance      = 10 // from every player, at which any gate will do
	minDistance       = 4  // within which nothing arrives
	lostAfter         = 20 // out of everyone's sight, after which a robot is despawned and spawned again

	intermissionHealth    = 35
	intermissionMagazines = 4
)

func (sys *system) update(w *sim.World) {
	s := sys.state(&w.Snapshot)
	switch {
	case s == nil || w.Match().Outcome != sim.Undecided:
	case sim.Players.Count(w) == 0:
		if s.Resumes != 0 {
			s.Resumes++ // it waits for someone to join
		}
	case s.Resumes == 0:
		sys.runWave(w, s)
	case w.Tick() >= s.Resumes:
		sys.beginWave(w, s)
	}
}

func (sys *system) beginWave(w *sim.World, s *waveState) {
	p := planFor(w.Match().Stage()+1, sim.Players.Count(w))
	*s = waveState{Size: p.size, Waiting: p.size}
	w.SetStage(p.number)
	w.Emit(wave{Number: p.number, News: p.news(sys.enemies.EnemyKinds(), len(sys.attacks.Attacks()) > 0)})
}

func (sys *system) runWave(w *sim.World, s *waveState) {
	p := planFor(w.Match().Stage(), sim.Players.Count(w))
	coming := sys.spawnDue(w, s, p)
	sys.orderRobots(w, s, p)
	switch present := int32(sys.robots.Count(w)); {
	case s.Waiting == 0 && present == 0:
		sys.endWave(w, s)
	case coming < s.Waiting && present+coming < p.atOnce && w.Tick() >= s.Next:
		sys.openGate(w, s)
	}
}

func (sys *system) endWave(w *sim.World, s *waveState) {
	s.Resumes = w.Tick() + sim.Ticks(intermission)
	for e := range sim.Players.All(w) {
		w.Heal(e, intermissionHealth)
		sys.weapons.Supply(w, e, intermissionMagazines)
	}
	w.Emit(wave{Number: w.Match().Stage(), Cleared: true})
}

func (sys *system) openGate(w *sim.World, s *waveState) {
	if e := sys.chooseGate(w); e != 0 {
		sys.gates.Get(w, e).Delivers = w.Tick() + sim.Ticks(warningSeconds)
		s.Next = w.Tick() + sim.Ticks(gateInterval)
		w.Emit(arrival{At: sim.Places.Get(w, e).At})
	}
}

// chooseGate returns any shut gate that is well away from the players, or else the furthest, or none.
func (sys *system) chooseGate(w *sim.World) (chosen sim.Entity) {
	var best float32
	for e, g := range sys.gates.All(w) {
		at := sim.Places.Get(w, e).At
		if g.Delivers != 0 || !isClear(w, at) {
			continue
		}
		_, metres := nearestPlayer(w, at)
		if score := min(metres, goodDistance) + w.Random().Float32(); score > best {
			chosen, best = e, score
		}
	}
	return chosen
}

// spawnDue spawns robots at the gates whose time has come, and returns how many gates are still open. A gate that
// someone has walked up to shuts, and its robot waits for another.
func (sys *system) spawnDue(w *sim.World, s *waveState, p plan) (open int32) {
	for e, g := range sys.gates.All(w) {
		if g.Delivers > w.Tick() {
			open++
		}
		if g.Delivers != w.Tick() {
			continue
		}
		place := *sim.Places.Get(w, e)
		g.Delivers = 0
		if !isClear(w, place.At) {
			continue
		}
		kind, attacks := p.choose(sys.enemies.EnemyKinds(), int(s.Size-s.Waiting), w.Random())
		robot := sys.enemies.SpawnEnemy(w, kind, place)
		s.Waiting--
		sys.robots.Set(w, robot, waveRobot{Seen: w.Tick(), Attacks: attacks})
		w.Emit(arrival{place.At, robot})
	}
	return open
}

// orderRobots sends each robot after the nearest player, and despawns any that is stuck or in hiding, to be spawned
// again.
func (sys *system) orderRobots(w *sim.World, s *waveState, p plan) {
	const every = sim.TicksPerSecond / 2
	for e, r := range sys.robots.All(w) {
		if (w.Tick()-r.Seen)%every != 0 {
			continue
		}
		head := sim.Figures.Get(w, e).Eye()
		target, _ := nearestPlayer(w, head)
		sys.enemies.Order(w, e, plugins.Orders{Target: target, Haste: p.haste, Attacks: r.Attacks})
		if target == 0 || w.Collision().Sees(head, sim.Figures.Get(w, target).Eye()) {
			r.Seen = w.Tick()
		} else if w.Tick() >= r.Seen+sim.Ticks(lostAfter) {
			w.Despawn(e)
			s.Waiting++
		}
	}
}

// isClear reports whether a robot can arrive at a place: on top of nobody, and not right beside a player.
func isClear(w *sim.World, at geom.Vec3) bool {
	const room = 1.2 // metres
	for e := range sim.Bodies.All(w) {
		if sim.Places.Get(w, e).At.Dist(at) < room {
			return false
		}
	}
	_, metres := nearestPlayer(w, at)
	return metres >= minDistance
}

// nearestPlayer returns the nearest living player, or 0.
func nearestPlayer(w *sim.World, to geom.Vec3) (nearest sim.Entity, metres float32) {
	metres = math.MaxFloat32
	for e := range sim.Players.All(w) {
		if away := sim.Places.Get(w, e).At.Dist(to); away < metres && sim.Living(w, e) {
			nearest, metres = e, away
		}
	}
	return nearest, metres
}
