//go:build unix

package main

import (
	"slices"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

const costWidth = 640 // pixels, as in the peers

type costFigures struct {
	Tracking map[string]spread  `json:"tracking"` // by clip
	NoFace   spread             `json:"no_face"`
	Haar     map[string]float64 `json:"times_cheaper_than_haar"`
	CSRT     map[string]float64 `json:"times_cheaper_than_csrt"`
}

func (s *studio) cost(peers peerFigures) (c costFigures, err error) {
	c.Tracking = map[string]spread{}
	for _, name := range slices.Compact(slices.Concat(haarClips, csrtClips)) {
		footage, err := openClip(s.backend, s.path(name+".mp4"))
		if err != nil {
			return c, err
		}
		c.Tracking[name] = s.costOf(footage)
	}
	c.NoFace = s.costOf(s.leaning.withoutFace(s.labels))
	timesCheaper := func(peer map[string]float64) map[string]float64 {
		ratios := map[string]float64{}
		for name, ms := range peer {
			ratios[name] = rounded(ms / c.Tracking[name].Mean)
		}
		return ratios
	}
	c.Haar = timesCheaper(peers.Haar)
	c.CSRT = timesCheaper(peers.CSRT)
	return c, nil
}

func (s *studio) costOf(c clip) spread {
	var times []time.Duration
	tracker := facetrack.NewTracker(s.detector)
	for frame := range c.widened(costWidth) {
		times = append(times, cpuTime(func() { tracker.Track(frame) }))
	}
	return spreadOf(times)
}
