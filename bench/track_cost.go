//go:build unix

package main

import (
	"path/filepath"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

const (
	costWidth  = 640 // pixels, as in the peers
	costRounds = 3
)

// A comparison is one peer on one clip.
type comparison struct {
	name, clip string
	peerCost   func(clip string) (ms float64, err error)
}

var comparisons = []comparison{
	{"haar_on_leaning", "leaning.mp4", haarCost},
	{"csrt_on_walking", "hard/walking.mp4", csrtCost},
	{"csrt_on_book_and_cap", "hard/book-and-cap.mp4", csrtCost},
}

// peerFigures gives the peer's mean CPU time for a frame in each comparison, in milliseconds.
type peerFigures map[string]float64

type costFigures struct {
	Tracking     map[string]spread  `json:"tracking"` // by comparison
	TimesCheaper map[string]float64 `json:"times_cheaper"`
	NoFace       spread             `json:"no_face"`
}

// measureCosts fills in each rig's cost. The peer and the rigs take turns, and each keeps
// its fastest round, so that a passing change in the machine's speed favours none.
func measureCosts(shared string, rigs []*trackRig, figures []*trackFigures) (peerFigures, error) {
	peers := peerFigures{}
	for i, s := range rigs {
		figures[i].Cost = costFigures{map[string]spread{}, map[string]float64{}, s.costOf(s.leaning.withoutFace(s.labels))}
	}
	for _, c := range comparisons {
		path := filepath.Join(shared, "data", "faces", c.clip)
		for round := range costRounds {
			ms, err := c.peerCost(path)
			if err != nil {
				return nil, err
			}
			if round == 0 || ms < peers[c.name] {
				peers[c.name] = ms
			}
			for i, s := range rigs {
				footage, err := openClip(s.backend, path)
				if err != nil {
					return nil, err
				}
				cost := &figures[i].Cost
				if took := s.costOf(footage); round == 0 || took.Mean < cost.Tracking[c.name].Mean {
					cost.Tracking[c.name] = took
				}
				cost.TimesCheaper[c.name] = rounded(peers[c.name] / cost.Tracking[c.name].Mean)
			}
		}
	}
	return peers, nil
}

func (s *trackRig) costOf(c clip) spread {
	var times []time.Duration
	tracker := facetrack.NewTracker(s.detector)
	for frame := range c.widened(costWidth) {
		times = append(times, cpuTime(func() { tracker.Track(frame) }))
	}
	return spreadOf(times)
}
