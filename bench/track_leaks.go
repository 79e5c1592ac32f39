//go:build unix

package main

import (
	"fmt"
	"image"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"time"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
)

const (
	soakReconnections   = 50
	framesPerConnection = 400
)

// leakFigures says what is left over after a long run.
type leakFigures struct {
	Frames        int     `json:"frames"`
	Reconnections int     `json:"reconnections"`
	Goroutines    int     `json:"goroutines"`
	Mats          *int    `json:"mats"` // gocv counts them only under -tags matprofile
	ResidentMB    float64 `json:"resident_growth_mb"`
}

// flakyCamera is a video that is unplugged after a while. It gives each frame as
// soon as the last has been tracked, so that none is skipped.
type flakyCamera struct {
	capture.Source
	tracked func() uint64 // frames so far
	first   uint64
	given   uint64
}

func (c *flakyCamera) Read(frame *facetrack.Frame) error {
	for c.tracked() < c.first+c.given {
		time.Sleep(100 * time.Microsecond)
	}
	if c.given == framesPerConnection {
		return capture.ErrCameraUnplugged
	}
	c.given++
	err := c.Source.Read(frame)
	frame.Time = 0 // so that it is due at once
	return err
}

func (s *trackRig) leaks() (f leakFigures, err error) {
	goroutines := runtime.NumGoroutine()
	f, err = s.soak()
	if err != nil {
		return f, err
	}
	s.release()
	f.Goroutines = runtime.NumGoroutine() - goroutines
	if mats := pprof.Lookup("gocv.io/x/gocv.Mat"); mats != nil {
		f.Mats = new(mats.Count())
	}
	return f, nil
}

func (s *trackRig) soak() (f leakFigures, err error) {
	const warm = 5 // connections, after which the allocators have settled
	var runner *facetrack.Runner
	var preview image.RGBA
	started := make(chan struct{})
	done := make(chan error, 1)
	tracked := func() uint64 { return runner.Preview(&preview, 0) }
	runner = facetrack.Start(func() (facetrack.Source, error) {
		<-started
		if f.Reconnections == warm {
			f.ResidentMB = -residentMB()
		}
		source, err := s.backend.Open(s.path("sitting.mp4"))
		if err == nil && f.Reconnections < soakReconnections {
			f.Reconnections++
			return &flakyCamera{Source: source, tracked: tracked, first: tracked()}, nil
		}
		if err == nil {
			err = source.Close()
		}
		f.Frames = int(tracked())
		f.ResidentMB = rounded(f.ResidentMB + residentMB())
		done <- err
		return nil, capture.ErrCameraMissing
	}, s.detector)
	close(started)
	err = <-done
	runner.Close()
	return f, err
}

// residentMB returns the process's resident memory, including C's. It is 0 except on Linux.
func residentMB() float64 {
	debug.FreeOSMemory()
	var size, pages float64
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &size, &pages)
	return pages * float64(os.Getpagesize()) / (1 << 20)
}
