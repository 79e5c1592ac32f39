package scripts

import (
	"fmt"

	"github.com/flinch-game/flinch/sim"
)

// status is the component that the match's entity has once a mod is switched off. Since it is state, every client and
// replay stops the mod's scripts at the same tick as the server.
type status struct{ Since sim.Tick }

// faults is what a mod remembers of its scripts' failures, beside that component.
type faults struct {
	failed      bool       // whether the latest version has failed in this process
	reviving    bool       // whether a version has been saved since the mod was switched off
	hidden      bool       // whether presenting has failed, and is skipped in this match
	queryFailed bool       // whether a function that is given only a snapshot has failed in this match
	shownOff    bool       // whether the last frame saw the mod switched off
	lastError   string     // the latest that was reported, since a client meets one again each time that it predicts
	lastWorld   *sim.World // of the latest tick
}

func (m *mod) isOff(s sim.State) bool { return m.statuses.Count(s) > 0 }

// fail deals with an error in a script's function. A version that was saved during the game gives way to the one before.
// Otherwise the mod is switched off for the rest of the match. Where there is no world the rules go on, so
// that nothing which a player's machine or a bot asks changes the match.
func (m *mod) fail(c context, err error) {
	consequence := "is switched off"
	switch {
	case m.isOff(c.state): // A call within this one has failed already.
		return
	case m.lastGood != nil:
		consequence = "goes back to its last good version"
		m.program = m.lastGood
		m.lastGood = nil
	case c.world != nil:
		m.statuses.Set(c.world, c.world.MatchEntity(), status{Since: c.world.Tick()})
		m.failed = true
		m.reviving = false
	case c.phase == presenting:
		consequence = "no longer shows anything"
		m.hidden = true
		m.failed = true
	case m.queryFailed:
		return
	default:
		consequence = "goes on without an answer from one of its functions"
		m.queryFailed = true
		m.failed = true
	}
	if report := fmt.Errorf("mod %s %s: %w", m.Name, consequence, err); report.Error() != m.lastError {
		m.lastError = report.Error()
		m.Warn(report)
	}
}

// settleFaults runs at the start of the mod's tick. It gives the scripts another chance in a new match, or once saved.
func (m *mod) settleFaults(w *sim.World) {
	if m.reviving {
		m.statuses.Remove(w, w.MatchEntity())
	}
	if m.reviving || w != m.lastWorld {
		m.faults = faults{failed: m.failed, lastWorld: w}
	}
}
