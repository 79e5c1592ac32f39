package rides

import (
	"testing"

	"github.com/flinch-game/flinch/sim"
)

func TestNoLessonAsksForAMovementThatThePlayerPlaysWithout(t *testing.T) {
	for i := range lessons {
		l := &lessons[i]
		if adapt(l, sim.Moves{Lean: true}).asks == ducking || adapt(l, sim.Moves{Duck: true}).asks == leaning || adapt(l, sim.Moves{Lean: true, Duck: true}) != l {
			t.Errorf("%s is not adapted", l.name)
		}
	}
}
