//go:build cgo

package speaker

import (
	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/speaker"
)

func connect(rate int, fill Fill) error {
	if err := Probe(); err != nil {
		return err
	}
	if err := speaker.Init(beep.SampleRate(rate), beep.SampleRate(rate).N(buffered)); err != nil {
		return err
	}
	if err := speaker.Resume(); err != nil { // Init hides some failures
		return err
	}
	speaker.Play(beep.StreamerFunc(func(samples [][2]float64) (int, bool) {
		fill(samples)
		return len(samples), true
	}))
	return nil
}
