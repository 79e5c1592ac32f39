//go:build unix

package main

import (
	"image"
	"math"
	"slices"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/internal/tools/footage"
	"github.com/flinch-game/flinch/sim"
)

type responseFigures struct {
	FramesToHalf     int     `json:"frames_to_half"`
	StillLean        float64 `json:"still_lean_max"`
	ArrivalToCommand spread  `json:"arrival_to_command"`
}

func (s *trackRig) response() (f responseFigures) {
	for _, widths := range []float64{-0.8, -0.3, 0.4, 0.6} {
		after := s.track(s.shifted(2, func(t float64) float64 { return widths * math.Floor(t) }))[cameraRate:]
		final := after[len(after)-1].Lean
		frames := 1 + slices.IndexFunc(after, func(r facetrack.Reading) bool { return math.Abs(r.Lean) >= math.Abs(final)/2 })
		if final*widths >= 0 {
			frames = len(after) // it never got there
		}
		f.FramesToHalf = max(f.FramesToHalf, frames)
	}
	for _, r := range s.track(s.shifted(10, func(float64) float64 { return 0 })) {
		f.StillLean = max(f.StillLean, math.Abs(r.Lean), r.Duck)
	}
	f.ArrivalToCommand = s.latency()
	return f
}

// memorySource is a source that plays frames from memory.
type memorySource struct {
	frames []*image.RGBA
	next   int
}

func (r *memorySource) Read(frame *facetrack.Frame) error {
	const rate = 29.3 // out of step with the ticks, as a real camera is
	img := r.frames[r.next%len(r.frames)]
	frame.Image = footage.Clone(img)
	frame.Time = time.Duration(float64(r.next) / rate * 1e9)
	r.next++
	return nil
}

func (*memorySource) Close() error { return nil }

// latency runs the tracker in real time, and takes its results once a tick, as a game at 60 frames a second does.
func (s *trackRig) latency() spread {
	const frames = 150
	var source memorySource
	for frame := range s.leaning.widened(costWidth) {
		source.frames = append(source.frames, footage.Clone(frame.Image))
		if len(source.frames) == frames {
			break
		}
	}
	runner := facetrack.Start(func() (facetrack.Source, error) { return &source, nil }, s.detector)
	defer runner.Close()
	var delays []time.Duration
	for ticks := time.Tick(time.Second / sim.TicksPerSecond); len(delays) < frames; <-ticks {
		for _, result := range runner.Take(nil) {
			delays = append(delays, time.Since(result.Arrived))
		}
	}
	return spreadOf(delays[1:]) // the first frame is searched in full
}
