package enemies

import (
	"github.com/flinch-game/flinch/ai/steer"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// roster lists every robot as the others see it at the start of a tick, and holds the scratch memory that they share.
// Its slices are parallel.
type roster struct {
	entities []sim.Entity
	vehicles []steer.Vehicle
	ranks    []float32 // the lower goes first
	covers   []coverClaim
	crowd    steer.Crowd

	firstInQueue int // the robot that has waited longest to search, or else the first

	scorers          []scorer // by kind
	revision         int      // of the kinds that they were built for
	indices          []int
	others, priority []steer.Vehicle
}

// coverClaim is a robot's place of cover.
type coverClaim struct {
	at   geom.Vec3
	held bool
}

func (s *system) newRoster(*sim.World) *roster {
	s.started = true
	const maxNeighbours = 64
	return &roster{scorers: s.newScorers(), crowd: steer.Crowd{Limit: maxNeighbours}}
}

func (l *roster) refresh(s *system, w *sim.World) {
	if l.revision != s.revision {
		l.scorers, l.revision = s.newScorers(), s.revision
		s.applyKinds(w)
	}
	l.entities = l.entities[:0]
	l.vehicles = l.vehicles[:0]
	l.ranks = l.ranks[:0]
	l.covers = l.covers[:0]
	l.firstInQueue = 0
	earliest := w.Tick()
	for e, m := range s.brains.All(w) {
		if m.Queued != 0 && m.Queued < earliest {
			l.firstInQueue = len(l.entities)
			earliest = m.Queued
		}
		at := sim.Places.Get(w, e).At
		l.entities = append(l.entities, e)
		l.ranks = append(l.ranks, m.Legs.rank(at))
		l.vehicles = append(l.vehicles, steer.Vehicle{At: at, Velocity: m.Legs.Velocity, Radius: radius})
		l.covers = append(l.covers, coverClaim{m.Cover, m.Branch == retreat && m.Hiding != exposed})
	}
	l.crowd.Fill(l.vehicles, noticeRange)
}

// rank returns a robot's right of way; a lower rank goes first. Those in a hurry come before those who stroll or shift
// about, and those before any who stand. Among equals, the shortest remaining distance wins.
func (l *locomotion) rank(at geom.Vec3) float32 {
	const leisure = 1000
	rank := l.left(at)
	switch {
	case l.Gait == standing || l.Lost:
		rank = 2 * leisure
	case l.Pace < 1:
		rank += leisure
	default:
		return rank
	}
	if l.Shoved > 0 {
		return min(rank, l.Shoved)
	}
	return rank
}

// near returns the others within reach of a robot, in a slice that is good until the next call.
func (l *roster) near(index int, reach float32) []int {
	l.indices = l.crowd.Near(l.indices[:0], index, reach)
	return l.indices
}

// neighbours returns those that a robot must steer by, on the level, and those of them that it must make way for.
// It also returns a rank just behind theirs, or 0, so that a shove is passed on through those who stand about.
func (l *roster) neighbours(index int) (others, priority []steer.Vehicle, shoved float32) {
	l.others, l.priority = l.others[:0], l.priority[:0]
	for _, i := range l.near(index, noticeRange) {
		other := l.vehicles[i]
		other.At = other.At.Flat()
		l.others = append(l.others, other)
		ahead := l.ranks[i] < l.ranks[index] || l.ranks[i] == l.ranks[index] && i < index
		if ahead && other.At.Dist(l.vehicles[index].At.Flat()) < personalSpace {
			l.priority = append(l.priority, other)
			if behind := l.ranks[i] + 0.01; shoved == 0 || behind < shoved {
				shoved = behind
			}
		}
	}
	return l.others, l.priority, shoved
}
