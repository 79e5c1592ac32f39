package counter

import (
	"math"
	"slices"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

// These define a nod. Distances are in face widths.
const (
	nodDepth    = 0.14                   // at least; about 2 cm
	nodTime     = 500 * time.Millisecond // within which the head goes down and starts back
	nodDwell    = 200 * time.Millisecond // for which it may stay near the bottom; any longer is a duck
	nodRebound  = 0.25                   // of the depth, by which it has come back up
	nodSway     = 0.8                    // of the depth, by which it may move aside; more is the dip of a lean
	nodPerPitch = 0.6                    // that a radian counts as, for a source that measures the head's angles
)

// nod is a [facetrack.Analyser] for a quick dip of the head. It reports as the head starts back up, which is the
// soonest that a nod differs from a duck. It goes by movement, so it works from any lean or duck.
type nod struct{ samples []nodSample }

type nodSample struct {
	time       time.Duration
	down, side float64
}

func (n *nod) Analyse(r facetrack.Reading) bool {
	if r.Recentred || !r.Found {
		n.samples = n.samples[:0]
		return false
	}
	n.samples = slices.DeleteFunc(n.samples, func(s nodSample) bool { return s.time >= r.Time || r.Time-s.time > nodTime })
	n.samples = append(n.samples, nodSample{r.Time, r.Pose.Down - nodPerPitch*r.Pose.Pitch, r.Pose.Sideways})
	if !n.isComplete() {
		return false
	}
	n.samples = n.samples[:0]
	return true
}

func (n *nod) isComplete() bool {
	top, bottom := n.deepestDip()
	depth := bottom.down - top.down
	latest := n.samples[len(n.samples)-1]
	if depth < nodDepth || math.Abs(bottom.side-top.side) > nodSway*depth {
		return false
	}
	low := bottom.down - nodRebound*depth
	reached := slices.IndexFunc(n.samples, func(s nodSample) bool { return s.time > top.time && s.down >= low })
	lastLow := n.samples[max(len(n.samples)-2, 0)]
	return latest.down < low && lastLow.time-n.samples[reached].time <= nodDwell
}

// deepestDip returns the two samples between which the head went furthest down.
func (n *nod) deepestDip() (top, bottom nodSample) {
	highest := n.samples[0]
	for _, s := range n.samples {
		if s.down <= highest.down {
			highest = s
		}
		if s.down-highest.down > bottom.down-top.down {
			top = highest
			bottom = s
		}
	}
	return top, bottom
}
