//go:build linux && cgo

package e2e

import (
	"math"
	"testing"
	"time"
)

// flinch moves the head 9 cm to the left and back, in 0.4 s.
func (tr *tracker) flinch() {
	const steps = 20
	ticker := time.NewTicker(400 * time.Millisecond / steps)
	defer ticker.Stop()
	for step := range steps + 1 {
		tr.pose.Store(&[6]float64{0: 9 * math.Sin(math.Pi*float64(step)/steps)})
		<-ticker.C
	}
}

func TestAFlinchUnderFireIsADodgeAndNoSidestep(t *testing.T) {
	m := newMachine(t)
	m.write(settingsFile, "version = 1\n[plugins.headtrack]\nflick = true\n")
	tr := startTracker(t)
	g := m.playIn(ambush, "--opentrack", tr.address)
	// On a busy machine one flinch may come too late, so there is one for each bolt.
	dodged := false
	for !dodged {
		g.await(happens("launch"))
		tr.flinch()
		dodged = g.await(condition{"the bolt to arrive", func(e event) bool { return e.Event == "dodge" || e.Event == "hit" }}).Event == "dodge"
	}
	g.watch(1)
	for _, e := range g.events {
		if e.Event == "gesture" || e.Event == "player" && math.Abs(e.Pos[0]) > 0.1 {
			t.Fatalf("the player sidestepped: %s", e.line)
		}
	}
}
