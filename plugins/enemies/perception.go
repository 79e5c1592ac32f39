package enemies

import (
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres, seconds and radians.
const (
	halfFOV         = 65 * geom.Degree // for a robot that suspects nothing; an alert one sees all round
	touchRange      = 2                // within which it notices a player whichever way it faces
	alertSight      = 2                // a factor on the sight range of an alert robot
	memoryTime      = 22               // after this long, a last known position is worthless
	maxHuntTime     = 90               // the same, for a robot that has not yet reached that position
	allyRange       = 10
	callCooldown    = 8
	unknownDistance = 100 // the distance to a player that it knows nothing of
)

// targetInfo is a component on each player. It is a blackboard that all alert robots share: the player's last known
// position, and whose turn it is to fire.
type targetInfo struct {
	Known geom.Vec3 `net:"-"` // where they last stood
	News  sim.Tick  `net:"-"` // and when

	WindUp, Launch sim.Tick `net:"-"` // the earliest for the next bolt or attack
	Turns          [6]turn  `net:"-"` // reserved for those on their way
}

// call is the event of a robot calling for help.
type call struct {
	Enemy    sim.Entity `json:"enemy"`
	At       geom.Vec3  `json:"at"`
	Answered int        `json:"answered"` // by how many that knew nothing before
}

func (call) EventName() string { return "call" }

// recordPosition records where a player is, on the ground if they are in the air.
func (q *targetInfo) recordPosition(w *sim.World, player sim.Entity) {
	const deepest = 8
	feet := sim.Places.Get(w, player).At
	if body := sim.Bodies.Get(w, player); body != nil && !body.Grounded {
		feet = w.Collision().Sweep(geom.Sweep{From: feet.Raised(0.1), To: feet.Raised(-deepest)}, sim.Movement).At
	}
	q.Known, q.News = feet, w.Tick()
}

// updateSight tests the line of sight to the robot's target. If that is blocked, the robot targets the nearest player
// whom it does see.
func (r *robot) updateSight(targets sim.Component[targetInfo]) {
	seen := r.Target
	r.Sees = r.sees(seen)
	if !r.Sees && r.Gun.Fires == 0 { // a wind-up is for the player who was warned of it
		least := float32(math.MaxFloat32)
		for player := range targets.All(r.world) {
			if gap := sim.Places.Get(r.world, player).At.Dist(r.At); gap < least && player != r.Target && r.sees(player) {
				seen = player
				least = gap
				r.Sees = true
			}
		}
	}
	if r.Sees {
		r.Target, r.Alerted = seen, r.now
		targets.Get(r.world, seen).recordPosition(r.world, seen)
	}
}

func (r *robot) sees(player sim.Entity) bool {
	if !sim.Living(r.world, player) {
		return false
	}
	eye, head := r.muzzle(), sim.Figures.Get(r.world, player).Eye()
	to := head.Sub(eye)
	inView := to.Len() < max(alertSight*r.kind.Sight, r.kind.Range)
	if r.Target == 0 {
		inView = to.Len() < touchRange || to.Len() < r.kind.Sight && to.Unit().Dot(geom.Heading(r.Yaw, 0)) > geom.Cos(halfFOV)
	}
	return inView && r.world.Collision().Sees(eye, head)
}

func (r *robot) facts() (f [factCount]float32) {
	h := sim.Healths.Get(r.world, r.self)
	f[health] = h.Now / h.Max
	f[distance] = unknownDistance
	f[allies] = float32(len(r.roster.near(r.index, allyRange)))
	if r.targetInfo == nil {
		return f
	}
	age := (r.now - r.targetInfo.News).Seconds()
	f[distance] = r.At.Dist(r.targetInfo.Known)
	f[visibility] = 0.6 * max(0, 1-age/memoryTime)
	if r.Sees {
		f[visibility] = 1
	} else if r.Branch == attack && r.Searched != r.targetInfo.News && age < maxHuntTime {
		f[visibility] = max(f[visibility], 0.35)
	}
	return f
}

// alert reveals a player to all robots within reach of a point, and returns how many had no target before.
func (s *system) alert(w *sim.World, player sim.Entity, from geom.Vec3, reach func(*kind) float32) (woken int) {
	for e, m := range s.brains.All(w) {
		if sim.Places.Get(w, e).At.Dist(from) >= reach(&s.kinds[m.Kind]) {
			continue
		}
		if m.Target == 0 {
			m.Target, m.Alerted = player, w.Tick()
			woken++
		}
		if m.Target == player {
			s.targets.Get(w, player).recordPosition(w, player)
		}
	}
	return woken
}

func (s *system) onShot(w *sim.World, shot sim.Fire) {
	if s.targets.Get(w, shot.Player) != nil {
		s.alert(w, shot.Player, shot.From, func(k *kind) float32 { return k.Hearing })
	}
}

// onShatter sends robots to look at what a player has broken, unless they know better where that player is.
func (s *system) onShatter(w *sim.World, e plugins.Shatter) {
	const loudness, fresh = 1.5, 2 // beside a shot; and seconds
	q := s.targets.Get(w, e.By)
	if q == nil {
		return
	}
	before := *q
	s.alert(w, e.By, e.At, func(k *kind) float32 { return loudness * k.Hearing })
	if heard := *q != before; heard && before.News > 0 && w.Tick()-before.News < sim.Ticks(fresh) {
		*q = before
	} else if heard {
		q.Known = w.Collision().Sweep(geom.Sweep{From: e.At, To: e.At.Raised(-8)}, sim.Sight).At
	}
}

// onHit makes a robot that is hit target its attacker, and call for help if it survives.
func (s *system) onHit(w *sim.World, hit sim.Hit) {
	m, q := s.brains.Get(w, hit.Target), s.targets.Get(w, hit.By)
	if m == nil || q == nil || !sim.Living(w, hit.Target) {
		return
	}
	m.Target, m.Alerted = hit.By, w.Tick()
	q.recordPosition(w, hit.By)
	scripted := w.Match().Scripted // No help would come.
	if voice := s.kinds[m.Kind].Voice; voice > 0 && w.Tick() >= m.Called && !scripted {
		m.Called = w.Tick() + sim.Ticks(callCooldown)
		at := sim.Places.Get(w, hit.Target).At
		w.Emit(call{hit.Target, at, s.alert(w, hit.By, at, func(*kind) float32 { return voice })})
	}
}
