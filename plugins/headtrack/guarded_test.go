package headtrack

import (
	"image"
	"testing"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/internal/base/panicguard"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/sim"
)

// frontalOnly finds a face from the front, and panics at one from the side.
type frontalOnly struct{}

func (frontalOnly) Detect(*image.Gray, int, int) []image.Rectangle        { return make([]image.Rectangle, 1) }
func (frontalOnly) DetectProfile(*image.Gray, int, int) []image.Rectangle { panic("oops") }

func TestAGuardedDetectorStillLooksForProfilesAndFindsNothingAfterAPanic(t *testing.T) {
	rules := sim.NewRules()
	supplied := suppliedDetector{Detector: frontalOnly{}}
	privileged.Of(rules).AddThrough(new(panicguard.Registry).Add("clumsy"), func() { supplied.guard = rules.Guard() })
	detector, ok := supplied.guarded().(facetrack.ProfileDetector)
	if !ok || len(detector.Detect(nil, 0, 0)) != 1 {
		t.Fatal("the guard has changed the detector")
	}
	if len(detector.DetectProfile(nil, 0, 0)) > 0 || len(detector.Detect(nil, 0, 0)) > 0 || supplied.usable() {
		t.Error("it is still in use after a panic")
	}
}
