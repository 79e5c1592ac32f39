package server

import (
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/base/raw"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxQueued        = 32 // commands; beyond them, the oldest are lost
	catchUpThreshold = 3  // with more commands waiting, a tick plays two
)

// commandQueue is a jitter buffer: a client's commands that have yet to be played, in order.
type commandQueue struct {
	ring         [maxQueued]sim.Command
	first, count int
	latest       uint32 // the highest sequence number so far
	begun        bool
}

// add queues a command, unless it is no newer than an earlier one. So a gap that no resend has filled is skipped.
func (q *commandQueue) add(c sim.Command) (isNew bool) {
	if q.begun && int32(c.Sequence-q.latest) <= 0 {
		return false
	}
	if q.count == maxQueued {
		q.pop()
	}
	q.ring[(q.first+q.count)%maxQueued] = c
	q.count++
	q.latest = c.Sequence
	q.begun = true
	return true
}

func (q *commandQueue) pop() sim.Command {
	c := q.ring[q.first]
	q.first = (q.first + 1) % maxQueued
	q.count--
	return c
}

// play plays one tick's worth of commands, so that others see the player move evenly. It plays more if they would
// otherwise become too old for lag compensation. A command that the world refuses as too early is dropped, because
// keeping it would delay all later ones for good.
func (q *commandQueue) play(w *sim.World, player sim.Entity) {
	if q.count > catchUpThreshold {
		privileged.Of(w).Play(player, q.pop())
	}
	for first := true; q.count > 0 && (first || q.isAtLagLimit(w.Tick())); first = false {
		privileged.Of(w).Play(player, q.pop())
	}
}

func (q *commandQueue) isAtLagLimit(now sim.Tick) bool {
	viewed := q.ring[q.first].Viewed
	return viewed != 0 && now-viewed >= raw.MaxLag
}
