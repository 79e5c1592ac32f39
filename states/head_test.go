package states

import (
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/headtrack"
	"github.com/flinch-game/flinch/sim"
)

// headRig is a rig whose player's head is followed by the real head tracking plugin. It is also that plugin's pose
// source, and updates 30 times a second.
type headRig struct {
	*rig
	moves  []move
	absent bool
	fault  error
	orders []sim.Aim // to launch in the next tick

	right, down float64 // the posture to which the moves are added, in face widths
}

// move is the head going out and back, by so many face widths.
type move struct {
	begins               time.Time
	seconds, right, down float64
}

func (s *headRig) Sight() (facetrack.Sighting, error) {
	if s.absent || s.fault != nil {
		return facetrack.Sighting{}, s.fault
	}
	seen := facetrack.Sighting{X: -s.right, Y: s.down, Width: 1}
	now := time.Now().Truncate(time.Second / 30)
	for _, m := range s.moves {
		out := math.Sin(math.Pi * min(max(now.Sub(m.begins).Seconds()/m.seconds, 0), 1))
		seen.X -= out * m.right
		seen.Y += out * m.down
	}
	return seen, nil
}

func (*headRig) Close() error { return nil }

func (s *headRig) launch(w *sim.World) {
	for _, aim := range s.orders {
		w.Launch(aim)
	}
	s.orders = nil
}

// withHead runs a test with a tracked head, on a fake clock that keeps pace with the frames.
func withHead(t *testing.T, mapTOML string, test func(*headRig), extra ...plugins.Plugin) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		s := &headRig{}
		tracking := headtrack.Plugin()
		for _, setting := range tracking.Settings {
			if text, ok := setting.(plugins.Text); ok && text.Key == "source" {
				*text.Value = "seat"
			}
		}
		var facade plugins.HeadTracking
		source := plugins.Plugin{
			Name: "seat", Uses: []plugins.Need{plugins.Use(&facade)},
			Simulate: func(r *sim.Rules) error {
				r.AddSystem(s.launch)
				return facade.AddPoseSource("seat", func() (facetrack.PoseSource, error) { return s, s.fault })
			},
			Draw: func(*plugins.Frame) { <-time.After(time.Duration(frameSeconds * float64(time.Second))) },
		}
		s.rig = newRig(t, mapTOML, append(extra, tracking, source)...)
		s.run(1)
		test(s)
	})
}

// plan has the head make a move some seconds from now.
func (s *headRig) plan(after float64, m move) {
	m.begins = time.Now().Add(time.Duration(after * float64(time.Second)))
	s.moves = append(s.moves, m)
}

// distanceMoved returns how many metres the player's feet are from the start.
func (s *headRig) distanceMoved() float32 {
	return sim.Places.Get(s.Match.Now, s.Match.Player).At.Flat().Len()
}

// awaitEvent plays until the next event of a type, and returns it.
func awaitEvent[E sim.Event](r *rig) E {
	r.t.Helper()
	before := len(eventsOf[E](r))
	r.runUntil((*new(E)).EventName(), func() bool { return len(eventsOf[E](r)) > before })
	return eventsOf[E](r)[before]
}
