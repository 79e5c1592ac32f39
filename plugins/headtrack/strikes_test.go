package headtrack

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

func gapAt(right, width float32) sim.Outline {
	return sim.Outline{Form: sim.Wall, A: sim.Offset{Right: right - width/2, Up: -1}, B: sim.Offset{Right: right + width/2, Up: 1}}
}

var highBlade = sim.Outline{Form: sim.Blade, A: sim.Offset{Right: -1, Up: -0.05}, B: sim.Offset{Right: 1, Up: -0.05}}

// reply is a step of a chain, with the flinch that answers it, in face widths.
type reply struct {
	outline     sim.Outline
	right, down float64
}

// flinchThrough launches a chain at the fastest beat, and flinches for 0.35 s at each step, some seconds before it
// arrives. It returns the player's match, and their lean in each tick.
func flinchThrough(t *testing.T, online bool, before float32, chain ...reply) (m *plugintest.Match, leans []float32) {
	const beat, flight = 36, 60 // ticks
	tr := new(tracking)
	server := plugintest.New(t, "", tr.plugin())
	m = server
	if online {
		server.SetMode(sim.Coop, 0)
		m = server.Connect()
		sim.Places.Get(server, server.Player).At.X = 50
	}
	head := &marker{Sighting: facetrack.Sighting{Width: 1}}
	tr.sources = append(tr.sources, poseSource{name: "marker", open: func() (facetrack.PoseSource, error) { return head, nil }})
	tr.options.source = "marker"
	m.Show()
	for tick := sim.Ticks(-4); tick < sim.Tick(len(chain))*beat+2*flight; tick++ {
		<-time.After(time.Second / sim.TicksPerSecond)
		head.X, head.Y = 0, 0
		for i, step := range chain {
			age := tick - sim.Tick(i)*beat
			if age == 0 {
				origin := sim.Places.Get(server, m.Player).At.Raised(1.5).Along(geom.Heading(m.Input.Yaw, 0), 15)
				server.Strike(sim.Strike{Outline: step.outline, Target: m.Player, Origin: origin, Damage: 1}, flight)
			}
			out := math.Sin(math.Pi * float64(geom.Clamp(((age-flight).Seconds()+before)/0.35, 0, 1)))
			head.X -= out * step.right
			head.Y += out * step.down
		}
		stance := tr.Head().Stance
		m.Input.Lean, m.Input.Duck = sim.AxisOf(stance.Lean), sim.AxisOf(stance.Duck)
		m.Run(0)
		if tick >= 0 {
			leans = append(leans, stance.Lean)
		}
	}
	return m, leans
}

func TestAFlinchIsHeldInAHalfLeanGapAndNotBeyondIt(t *testing.T) {
	for _, size := range []float64{0.35, 1} {
		synctest.Test(t, func(t *testing.T) {
			m, leans := flinchThrough(t, false, 0.7, reply{outline: gapAt(0.25, 0.58), right: size})
			dodges := plugintest.Events[sim.Dodge](m)
			if len(dodges) != 1 || dodges[0].Grazed() || geom.Abs(leans[58]-0.5) > 0.1 || leans[len(leans)-1] != 0 {
				t.Errorf("after a flinch of %g, the lean is %g, with %+v", size, leans[58], dodges)
			}
			if flicks := plugintest.Events[gestureEvent](m); len(flicks) > 0 {
				t.Errorf("it was taken for %v", flicks)
			}
		})
	}
}

func TestAFlinchTheWrongWayIsNotHeld(t *testing.T) {
	for _, wrong := range []reply{{gapAt(0.5, 0.76), -0.6, 0}, {gapAt(0.5, 0.76), 0, 0.4}, {highBlade, 0.6, 0}} {
		synctest.Test(t, func(t *testing.T) {
			m, leans := flinchThrough(t, false, 0.7, wrong)
			if hits := plugintest.Events[sim.Hit](m); len(hits) != 1 || leans[58] != 0 {
				t.Errorf("%+v: %d hits, at a lean of %g", wrong, len(hits), leans[58])
			}
		})
	}
}

func TestAFlinchAtEachStepDodgesAChain(t *testing.T) {
	chain := []reply{{gapAt(-0.5, 0.76), -0.6, 0}, {gapAt(0.5, 0.76), 0.6, 0}, {gapAt(-0.25, 0.58), -0.8, 0}, {highBlade, 0, 0.4}}
	for _, online := range []bool{false, true} {
		for _, before := range []float32{0.35, 0.5, 0.65} {
			synctest.Test(t, func(t *testing.T) {
				m, _ := flinchThrough(t, online, before, chain...)
				if dodges, flicks := plugintest.Events[sim.Dodge](m), plugintest.Events[gestureEvent](m); len(dodges) != len(chain) || len(flicks) > 0 {
					t.Errorf("online %v, %g s before each: %d dodges, and %v", online, before, len(dodges), flicks)
				}
			})
		}
	}
}

func TestAHoldEndsWithItsStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, leans := flinchThrough(t, false, 0.7, reply{outline: gapAt(0.5, 0.76), right: 0.6}, reply{outline: gapAt(0.5, 0.76)})
		if hits := plugintest.Events[sim.Hit](m); len(hits) != 1 || leans[59] < 0.7 || leans[62] != 0 {
			t.Errorf("there are %d hits, and about the first arrival the leans are %v", len(hits), leans[58:66])
		}
	})
}
