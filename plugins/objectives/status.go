package objectives

import (
	"fmt"

	"github.com/flinch-game/flinch/sim"
)

// statusLine is the time that is left, followed by the mode's status. Its text is rebuilt only when one of them changes.
type statusLine struct {
	text    string
	status  string
	seconds sim.Tick // rounded up, or 0 without a time limit
}

func (l *statusLine) update(now *sim.Snapshot, status string) {
	left, _ := now.TimeLeft()
	seconds := (left + sim.TicksPerSecond - 1) / sim.TicksPerSecond
	if status == l.status && seconds == l.seconds {
		return
	}
	*l = statusLine{text: plain(status), status: status, seconds: seconds}
	if seconds == 0 {
		return
	}
	if l.text != "" {
		l.text = "  ·  " + l.text
	}
	l.text = fmt.Sprintf("%d:%02d%s", seconds/60, seconds%60, l.text)
}
