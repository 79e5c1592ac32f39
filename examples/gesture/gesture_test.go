package gesture

import (
	"testing"

	"github.com/flinch-game/flinch/facetrack"
)

func TestAStretchBeginsHighAndOutlastsATremble(t *testing.T) {
	var s stretch
	for i, step := range []struct {
		height float64
		want   bool
	}{{0, false}, {0.3, false}, {0.4, true}, {0.3, true}, {0.1, false}} {
		if got := s.Analyse(facetrack.Reading{Found: true, Pose: facetrack.Pose{Down: -step.height}}); got != step.want {
			t.Errorf("reading %d: got %v", i, got)
		}
	}
}
