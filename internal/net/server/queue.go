package server

import (
	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/sim"
)

const (
	mostQueued = 32 // commands; beyond them, the oldest are lost
	calmQueue  = 3  // with more that wait, a tick plays two
)

// queue is a client's commands that have yet to be played, in order.
type queue struct {
	ring         [mostQueued]sim.Command
	first, count int
	latest       uint32 // the highest sequence number so far
	begun        bool
}

// add takes a command, unless it is no newer than one that came before. So a gap that no repeat has filled is skipped.
func (q *queue) add(c sim.Command) (isNew bool) {
	if q.begun && int32(c.Sequence-q.latest) <= 0 {
		return false
	}
	if q.count == mostQueued {
		q.take()
	}
	q.ring[(q.first+q.count)%mostQueued] = c
	q.count = q.count + 1
	q.latest = c.Sequence
	q.begun = true
	return true
}

func (q *queue) take() sim.Command {
	c := q.ring[q.first]
	q.first, q.count = (q.first+1)%mostQueued, q.count-1
	return c
}

// play plays a tick's worth, so that others see the player move evenly, but holds back none until it is too old to
// be judged as it was seen. A command that the world refuses as too soon is lost: were it kept, all that follow it
// would be late for good.
func (q *queue) play(w *sim.World, player sim.Entity) {
	if q.count > calmQueue {
		backstage.Of(w).Play(player, q.take())
	}
	for first := true; q.count > 0 && (first || q.isLastChance(w.Tick())); first = false {
		backstage.Of(w).Play(player, q.take())
	}
}

func (q *queue) isLastChance(now sim.Tick) bool {
	viewed := q.ring[q.first].Viewed
	return viewed != 0 && now-viewed >= raw.MostLag
}
