package sim

import (
	"math/rand/v2"

	"github.com/flinch-game/flinch/internal/base/raw"
)

// A remote player's clock keeps within these ticks of the match's. Each command moves it on by one,
// so they bound how fast anyone can move or fire, and leave room for commands that come in a rush.
const (
	mostBehind = 6
	mostAhead  = 15
	patience   = 30 // without a command, after which the player lets go of the controls
)

// A remote player moves only as their commands are played. Their backlog is the ticks that have had none yet. Past
// maxBacklog the server plays each further tick for them, so that sending few commands cannot slow their time down.
const (
	maxBacklog   = 30 // ticks; it must exceed mostBehind plus mostAhead, or a pause and a rush would gain time
	forgiveEvery = 20 // commands, for each of which a tick of backlog is written off, since lost ones never come
)

// turn is what differs while a remote player's controllers run.
type turn struct {
	player Entity
	tick   Tick
	dice   *rand.Rand
	seen   hindsight
}

// remotes is what a world keeps for players who are elsewhere. None of it is part of a snapshot.
type remotes struct {
	past    past
	authors []Entity // of the events
	stepped []Entity // and of those that the last step returned
	acting  Entity
	outside turn // what listeners see meanwhile
	seed    rand.PCG
	dice    *rand.Rand

	predicting bool
	imagined   []Entity
}

// playRemote is for a server. Between two steps, it plays a remote player's next command; from the first on, steps
// repeat their latest only if they fall behind. As their motion then depends on their commands alone, and not on when those
// arrive, a client can predict it exactly. It refuses a command that would put them too far ahead.
func (w *World) playRemote(player Entity, c Command) (played bool) {
	p := Players.Get(w, player)
	if p == nil || p.clock >= w.tick+mostAhead {
		return false
	}
	if !p.remote {
		p.clock = w.tick // which leaves room for later commands to be slower than the first
	}
	p.clock = max(p.clock, w.tick-mostBehind)
	p.heard = w.tick
	p.remote = true
	p.played++
	p.backlog = max(0, p.backlog-1)
	if p.played%forgiveEvery == 0 {
		p.backlog = max(0, p.backlog-1)
	}
	w.play(player, p, c, w.past.seenWith(c, w.tick))
	return true
}

// predict is for a client. It plays a command as playRemote will, and returns the events of the player's
// controllers, which are good until the world next changes. Nobody is hurt, nothing is spawned, and no listener runs.
func (w *World) predict(player Entity, c Command) []Event {
	w.events, w.authors = w.events[:0], w.authors[:0]
	if p := Players.Get(w, player); p != nil {
		w.predicting = true
		w.play(player, p, c, hindsight{})
		w.predicting = false
	}
	for _, e := range w.imagined {
		w.Despawn(e)
	}
	w.imagined = w.imagined[:0]
	return w.events
}

func (w *World) play(player Entity, p *Player, c Command, seen hindsight) {
	p.clock, p.sequence, p.Command = p.clock+1, c.Sequence, c.bounded()
	if w.remotes.dice == nil {
		w.remotes.dice = rand.New(&w.seed)
	}
	// The seed counts the commands that have drawn random numbers. So a client can predict where its pellets fly, but
	// neither the numbering nor the timing of its commands changes where the next shot's do.
	w.seed.Seed(uint64(player), uint64(p.draws)*0x9e3779b97f4a7c15)
	seed := w.seed
	w.outside = w.take(turn{player, p.clock, w.remotes.dice, seen})
	w.control(player, p)
	w.take(w.outside)
	if w.seed != seed {
		p.draws++
	}
}

// take begins a turn, and returns the one that it interrupts.
func (w *World) take(t turn) (was turn) {
	was = turn{w.acting, w.tick, w.dice, w.collision.seen}
	w.acting = t.player
	w.tick = t.tick
	w.dice = t.dice
	w.collision.seen = t.seen
	return was
}

// stepAside interrupts a remote player's turn, if it is one, for what their client does not predict.
func (w *World) stepAside() (resume turn) {
	if w.acting == 0 {
		return turn{0, w.tick, w.dice, hindsight{}}
	}
	return w.take(w.outside)
}

// controlAll runs the controllers of all but the remote players whose commands keep up, and reports whether any
// player is remote. One who has fallen behind repeats their latest command, and one who is silent lets go.
func (w *World) controlAll() (remote bool) {
	for e, p := range Players.All(w) {
		remote = remote || p.remote
		if p.remote && p.backlog < maxBacklog {
			p.backlog++
			continue
		}
		if p.remote && w.tick-p.heard > patience {
			p.Command = Command{Yaw: p.Command.Yaw, Pitch: p.Command.Pitch}
		}
		w.control(e, p)
	}
	return remote
}

// lagOf returns by how many ticks an entity sees the match late.
func (w *World) lagOf(e Entity) Tick {
	if p := Players.Get(w, e); p != nil && p.remote && p.Command.Viewed != 0 {
		return max(0, min(w.tick-p.Command.Viewed, raw.MostLag))
	}
	return 0
}
