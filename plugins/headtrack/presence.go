package headtrack

import (
	"time"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	minPresence    = 500 * time.Millisecond // in view, before the head is in use; a false detection is briefer
	maxAbsence     = 3 * time.Second        // out of view, after which it no longer is
	noticeInterval = time.Second            // at which the reason for a pause is repeated, so that it stays on the screen
)

// presence knows whether the head is in use, and pauses the game when it stops being so.
type presence struct {
	inUse bool
	found bool
	since time.Time // when found last changed

	reason   string // for the pause that it has asked for, while that lasts
	notified time.Time
}

// update takes whether a face is in view and, if the source has failed, a clause that says so.
func (p *presence) update(f *plugins.Frame, found bool, failure string) {
	now := time.Now()
	if found != p.found {
		p.found, p.since = found, now
	}
	if p.inUse || f.Playing || f.Player == 0 {
		p.reason = ""
	}
	switch lasted := now.Sub(p.since); {
	case failure != "":
		p.lose(f, failure)
	case !found && lasted >= maxAbsence:
		p.lose(f, "your face was out of view")
	case found && lasted >= minPresence:
		p.inUse = true
	}
	if p.reason != "" && now.Sub(p.notified) >= noticeInterval {
		p.notified = now
		f.Notify("Paused: " + p.reason + ". Keys and pad still work.")
	}
}

// lose pauses once for each loss, so that the player can play on without their head.
func (p *presence) lose(f *plugins.Frame, reason string) {
	if p.inUse && playingAlone(f) {
		f.Hold("menu")
		p.reason = reason
	}
	p.inUse = false
}

func playingAlone(f *plugins.Frame) bool {
	return f.Playing && !f.Watched && f.Names == nil && sim.Living(f.Now, f.Player) && f.Now.Match().Outcome == sim.Undecided
}

// failure says in a clause that the source has stopped working, or is empty.
func (t *tracking) failure() string {
	if pf, ok := t.feed.(*poseFeed); ok && pf.problem != nil {
		return "the head tracker was lost"
	}
	if t.cameraFails() {
		return "the camera was lost"
	}
	return ""
}
