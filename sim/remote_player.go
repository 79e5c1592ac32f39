package sim

import (
	"math/rand/v2"

	"github.com/flinch-game/flinch/internal/base/raw"
)

// A remote player's clock keeps within these ticks of the match's. Each command moves it on by one,
// so they bound how fast anyone can move or fire, and leave room for commands that come in a rush.
const (
	maxTicksBehind = 6
	maxTicksAhead  = 15
	inputTimeout   = 30 // ticks without a command, after which the player's controls are released
)

// A remote player moves only as their commands are played. Their backlog is the ticks that have had none yet. Past
// maxBacklog the server plays each further tick for them, so that sending few commands cannot slow their time down.
const (
	maxBacklog        = 30 // ticks; it must exceed maxTicksBehind plus maxTicksAhead, or a pause and a rush would gain time
	backlogDecayEvery = 20 // commands; each time, a tick of backlog is written off, since lost commands never arrive
)

// commandContext is the part of the world's state that is swapped while a remote player's command runs.
type commandContext struct {
	player Entity
	tick   Tick
	rng    *rand.Rand
	rewind rewind
}

// remoteState is what a world keeps for remote players and for prediction. None of it is part of a snapshot.
type remoteState struct {
	history      history
	authors      []Entity       // for each pending event, the remote player whose command emitted it, or 0
	stepAuthors  []Entity       // the same, for the events that the last step returned
	acting       Entity         // the remote player whose command is running, or 0
	matchContext commandContext // the match's own context, which listeners see meanwhile
	seed         rand.PCG
	commandRNG   *rand.Rand

	predicting      bool
	predictedSpawns []Entity // entities spawned during prediction, to be despawned after it
}

// playRemote plays a remote player's next command on the server, between two steps. After the first such call, a step
// repeats the player's latest command only if they fall behind. Their motion then depends on their commands alone, and
// not on when those arrive, so a client can predict it exactly. It refuses a command that would put them too far ahead.
func (w *World) playRemote(player Entity, c Command) (played bool) {
	p := Players.Get(w, player)
	if p == nil || p.clock >= w.tick+maxTicksAhead {
		return false
	}
	if !p.remote {
		p.clock = w.tick // which leaves room for later commands to be slower than the first
	}
	p.clock = max(p.clock, w.tick-maxTicksBehind)
	p.heard = w.tick
	p.remote = true
	p.played++
	p.backlog = max(0, p.backlog-1)
	if p.played%backlogDecayEvery == 0 {
		p.backlog = max(0, p.backlog-1)
	}
	w.runCommand(player, p, c, w.history.rewindFor(c, w.tick))
	return true
}

func (w *World) runCommand(player Entity, p *Player, c Command, seen rewind) {
	p.clock++
	p.sequence = c.Sequence
	p.Command = c.sanitized()
	if w.commandRNG == nil {
		w.commandRNG = rand.New(&w.seed)
	}
	// The seed counts the commands that have drawn random numbers. So a client can predict where its pellets fly, but
	// neither the numbering nor the timing of its commands changes where the next shot's do.
	w.seed.Seed(uint64(player), uint64(p.draws)*0x9e3779b97f4a7c15)
	seed := w.seed
	w.matchContext = w.swapContext(commandContext{player, p.clock, w.commandRNG, seen})
	w.control(player, p)
	w.swapContext(w.matchContext)
	if w.seed != seed {
		p.draws++
	}
}

// swapContext installs a context, and returns the one that it replaces.
func (w *World) swapContext(t commandContext) (was commandContext) {
	was = commandContext{w.acting, w.tick, w.rng, w.collision.rewind}
	w.acting = t.player
	w.tick = t.tick
	w.rng = t.rng
	w.collision.rewind = t.rewind
	return was
}

// useMatchContext suspends a remote player's context, if one is active, for work that their client does not predict.
// Pass the result to swapContext to resume.
func (w *World) useMatchContext() (resume commandContext) {
	if w.acting == 0 {
		return commandContext{0, w.tick, w.rng, rewind{}}
	}
	return w.swapContext(w.matchContext)
}

// controlAll runs the controllers of every player except the remote ones whose commands keep up, and reports whether
// any player is remote. A remote player who has fallen behind repeats their latest command, and a silent one has their
// controls released.
func (w *World) controlAll() (remote bool) {
	for e, p := range Players.All(w) {
		remote = remote || p.remote
		if p.remote && p.backlog < maxBacklog {
			p.backlog++
			continue
		}
		if p.remote && w.tick-p.heard > inputTimeout {
			p.Command = Command{Yaw: p.Command.Yaw, Pitch: p.Command.Pitch}
		}
		w.control(e, p)
	}
	return remote
}

// Lag returns how many ticks a remote player's view is behind the match, and 0 for any other entity.
func (w *World) Lag(e Entity) Tick {
	if p := Players.Get(w, e); p != nil && p.remote && p.Command.Viewed != 0 {
		return max(0, min(w.tick-p.Command.Viewed, raw.MaxLag))
	}
	return 0
}
