package headtrack

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// gestures is the list of registered gestures.
type gestures []gesture

type gesture struct {
	plugins.Gesture
	guard  sim.Guard
	active bool // in the latest reading
	begun  bool // since it was last acted on
}

// gestureEvent is the beginning of a gesture, for the event log.
type gestureEvent struct {
	Name string `json:"name"`
}

func (gestureEvent) EventName() string { return "gesture" }

func (gs *gestures) add(g plugins.Gesture, guard sim.Guard) error {
	if g.Name == "" || g.Analyser == nil || slices.ContainsFunc(*gs, func(other gesture) bool { return other.Name == g.Name }) {
		return fmt.Errorf("gesture %q needs a name of its own, and an analyser", g.Name)
	}
	*gs = append(*gs, gesture{Gesture: g, guard: guard})
	return nil
}

func (gs gestures) analyse(r facetrack.Reading) {
	for i := range gs {
		g := &gs[i]
		var active bool
		g.guard.Run(func() { active = g.Analyser.Analyse(r) && (g.On == nil || *g.On) })
		g.begun = g.begun || active && !g.active
		g.active = active
	}
}

// act holds the action of each gesture that is being made, or came and went since the last frame.
func (gs gestures) act(shell plugins.Shell) {
	for i := range gs {
		g := &gs[i]
		if g.begun {
			shell.Report(gestureEvent{g.Name})
		}
		if g.begun || g.active {
			shell.Hold(g.Action)
		}
		g.begun = false
	}
}

// activeNames returns the names of the gestures in the latest reading.
func (gs gestures) activeNames() []string {
	names := []string{}
	for _, g := range gs {
		if g.active {
			names = append(names, g.Name)
		}
	}
	return names
}

func (gs gestures) reset() {
	for i := range gs {
		gs[i].active, gs[i].begun = false, false
	}
}
