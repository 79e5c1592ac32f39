package headtrack

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/opentrack"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// A feed is where readings come from: a webcam, or a pose source.
type feed interface {
	Take([]facetrack.Result) []facetrack.Result
	SetTuning(facetrack.Tuning)
	Recentre()
	watch(plugins.Shell) // tells the player of any change in its status
	close(plugins.Shell)
}

type poseSource struct {
	name  string
	open  func() (facetrack.PoseSource, error)
	guard sim.Guard
}

func (t *tracking) AddPoseSource(name string, open func() (facetrack.PoseSource, error)) error {
	name = strings.ToLower(name)
	if name == "" || name == ask || slices.Contains(t.sourceNames(), name) {
		return fmt.Errorf("pose source %q needs a name of its own", name)
	}
	t.sources = append(t.sources, poseSource{name, open, t.rules.Guard()})
	return nil
}

func (t *tracking) sourceNames() []string {
	names := []string{viaWebcam}
	for _, s := range t.sources {
		names = append(names, s.name)
	}
	return append(names, off)
}

func (t *tracking) listenToOpentrack() (facetrack.PoseSource, error) {
	return opentrack.Listen(t.chosen.address)
}

// open returns the feed for a choice, which is nil if that is none.
func (t *tracking) open(c choice) (feed, error) {
	switch c.source {
	case ask, off:
		return nil, nil
	case viaWebcam:
		return t.startWebcam(c)
	}
	i := slices.IndexFunc(t.sources, func(s poseSource) bool { return s.name == c.source })
	if i < 0 {
		return nil, fmt.Errorf("unknown source %q in the settings (choose from %s)", c.source, strings.Join(t.sourceNames(), ", "))
	}
	return &poseFeed{Gauge: facetrack.NewGauge(), open: t.sources[i].openGuarded, started: time.Now()}, nil
}

// poseFeed is the feed of a pose source. It polls the source as often as the game asks, and opens it again if it fails.
type poseFeed struct {
	*facetrack.Gauge
	open                 func() (facetrack.PoseSource, error)
	source               facetrack.PoseSource // nil while it is not open
	problem              error
	reported             string // the last problem that was shown to the player
	started, last, tried time.Time
}

func (pf *poseFeed) Take(dst []facetrack.Result) []facetrack.Result {
	const minInterval = 4 * time.Millisecond
	now := time.Now()
	if now.Sub(pf.last) < minInterval {
		return dst
	}
	// The pose arrived at some time since the last call, so it is backdated to skip the interpolation.
	result := facetrack.Result{Reading: pf.Measure(pf.sight(), now.Sub(pf.started)), Arrived: now.Add(-maxInterpolation)}
	pf.last = now
	return append(dst, result)
}

func (pf *poseFeed) sight() facetrack.Sighting {
	if pf.source == nil {
		return facetrack.Sighting{}
	}
	sighting, err := pf.source.Sight()
	pf.problem = err
	if err != nil {
		_ = pf.source.Close() // The first error says more.
		pf.source = nil
		return facetrack.Sighting{}
	}
	pf.reported = ""
	return sighting
}

func (pf *poseFeed) watch(shell plugins.Shell) {
	const retryInterval = time.Second
	if pf.problem != nil && pf.problem.Error() != pf.reported {
		pf.reported = pf.problem.Error()
		shell.Warn(pf.problem)
	}
	if pf.source == nil && time.Since(pf.tried) >= retryInterval {
		pf.tried = time.Now()
		pf.source, pf.problem = pf.open()
	}
}

func (pf *poseFeed) close(shell plugins.Shell) {
	if pf.source == nil {
		return
	}
	if err := pf.source.Close(); err != nil {
		shell.Warn(err)
	}
}
