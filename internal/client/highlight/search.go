package highlight

import (
	"context"
	"errors"
	"fmt"

	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/sim"
)

const (
	markSlack   = 6                      // ticks by which a replayed event may differ from its mark
	markSpan    = sim.TicksPerSecond     // ticks after a mark in which further dodges have none of their own
	maxStepping = 3 * sim.TicksPerSecond // ticks; a mark that is further away is reached by a seek
	snapWithin  = sim.TicksPerSecond / 2 // ticks from a chosen time within which a dodge becomes the moment
)

// ErrNoDodge is the error of [Best] for a replay in which nothing was dodged.
var ErrNoDodge = errors.New("there is no dodge in this replay")

// Best finds the recorded player's best dodge, or in a server's replay anyone's. It leaves the playback in that match.
// It decodes only the parts that the timeline marks.
func Best(ctx context.Context, p *replay.Playback) (Moment, error) {
	var pick picker
	var bestMatch *replay.Match
	for _, match := range p.Matches {
		for _, note := range match.Notes {
			if note.Kind != replay.Dodge {
				continue
			}
			if err := ctx.Err(); err != nil {
				return Moment{}, err
			}
			improved, err := pick.search(p, match, note.Tick-moveTicks-markSlack, note.Tick+markSpan+markSlack)
			if err != nil {
				return Moment{}, err
			}
			if improved {
				bestMatch = match
			}
		}
	}
	if bestMatch == nil {
		return Moment{}, ErrNoDodge
	}
	return pick.best, Seek(p, bestMatch, pick.best.Tick)
}

// search observes a match's ticks between two, except those that the playback has just been through.
func (pick *picker) search(p *replay.Playback, match *replay.Match, from, to sim.Tick) (improved bool, err error) {
	if p.Match != match || from-p.Now.Tick() > maxStepping || pick.last.Player == 0 {
		if err := Seek(p, match, from); err != nil {
			return false, err
		}
	}
	for steps := to - p.Now.Tick(); steps > 0 && !p.Over(); steps-- {
		events := p.Step()
		improved = pick.observe(p.Now, events, p.Viewer.Player) || improved
	}
	return improved, nil
}

// At returns the moment at a tick of the file's clock, or a dodge that is very near it. It leaves the playback in that
// match.
func At(p *replay.Playback, at sim.Tick) (Moment, error) {
	match := p.MatchAt(at)
	tick := match.First + at - match.Start
	var pick picker
	if found, err := pick.search(p, match, tick-snapWithin, tick+snapWithin); found || err != nil {
		return pick.best, err
	}
	if err := Seek(p, match, tick); err != nil {
		return Moment{}, err
	}
	if player := p.Viewer.Player; sim.Bodies.Get(p.Now, player) != nil {
		return Moment{Tick: tick, Player: player}, nil
	}
	for player := range sim.Players.All(p.Now) {
		return Moment{Tick: tick, Player: player}, nil
	}
	return Moment{}, fmt.Errorf("nobody is playing at %s", replay.Clock(at))
}

// Seek goes to a tick on a match's own clock, or to the nearest one in that match.
func Seek(p *replay.Playback, match *replay.Match, tick sim.Tick) error {
	return p.Seek(match.Start + max(match.First, min(tick, match.Last)) - match.First)
}
