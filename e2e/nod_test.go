package e2e

import (
	"math"
	"testing"
	"time"
)

// nod lowers the head by 4 cm and raises it again, in 0.4 s.
func (tr *tracker) nod() {
	const steps = 20
	ticker := time.NewTicker(400 * time.Millisecond / steps)
	defer ticker.Stop()
	for step := range steps + 1 {
		tr.pose.Store(&[6]float64{1: -4 * math.Sin(math.Pi*float64(step)/steps)})
		<-ticker.C
	}
}

func TestANodReturnsAMarkedBolt(t *testing.T) {
	const wait = playerEventsPerSecond / 2 // after the launch, so that the nod is reported as the bolt arrives
	m := newMachine(t)
	tr := startTracker(t)
	g := m.playIn("testdata/guardian.toml", "--opentrack", tr.address)
	// On a busy machine one nod may come too late, so there is one for each bolt.
	returned := false
	for !returned {
		g.await(happens("launch"))
		for range wait {
			g.await(happens("player"))
		}
		tr.nod()
		returned = g.await(condition{"the bolt to arrive", func(e event) bool {
			return e.Event == "return" || e.Event == "hit" || e.Event == "impact"
		}}).Event == "return"
	}
	g.await(happens("kill"))
}
