//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/opencv"
)

const costWidth = 640 // pixels, as in the peer

type costFigures struct {
	Tracking     spread  `json:"tracking"`
	NoFace       spread  `json:"no_face"`
	PeerMS       float64 `json:"peer_mean_ms"`
	TimesCheaper float64 `json:"times_cheaper"`
}

func (s *studio) cost() (c costFigures, err error) {
	c.Tracking, c.NoFace = s.costOf(s.leaning), s.costOf(s.leaning.withoutFace(s.labels))
	c.PeerMS, err = s.peerCost()
	c.TimesCheaper = rounded(c.PeerMS / c.Tracking.Mean)
	return c, err
}

func (s *studio) costOf(c clip) spread {
	var times []time.Duration
	tracker := facetrack.NewTracker(s.cascade)
	for frame := range c.widened(costWidth) {
		times = append(times, cpuTime(func() { tracker.Track(frame) }))
	}
	return spreadOf(times)
}

// peerCost builds the whole-frame Haar detector, and runs it on the leaning clip.
func (s *studio) peerCost() (ms float64, err error) {
	folder, err := os.MkdirTemp("", "flinch-bench-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(folder)
	flags, err := exec.Command("pkg-config", "--cflags", "--libs", "opencv4").Output()
	if err != nil {
		return 0, fmt.Errorf("pkg-config opencv4: %w", err)
	}
	peer, source := filepath.Join(folder, "peer"), filepath.Join(s.shared, "peers", "haar_fullframe.cpp")
	if out, err := exec.Command("c++", append([]string{"-O2", source, "-o", peer}, strings.Fields(string(flags))...)...).CombinedOutput(); err != nil {
		return 0, fmt.Errorf("building the peer: %w: %s", err, out)
	}
	cascade, _ := opencv.FindCascade() // which has been loaded
	out, err := exec.Command(peer, cascade, s.path("leaning.mp4")).Output()
	if err != nil {
		return 0, fmt.Errorf("running the peer: %w", err)
	}
	var result struct {
		MS float64 `json:"cpu_ms_per_frame"`
	}
	err = json.Unmarshal(out, &result)
	return result.MS, err
}
