//go:build !linux

package audio

import "errors"

type microphone struct{}

func openMicrophone() (*microphone, error) {
	return nil, errors.New("it needs PulseAudio or PipeWire, on Linux")
}

func clearMicrophone()                 {}
func (*microphone) write([][2]float64) {}
func (*microphone) lost() bool         { return false }
func (*microphone) close()             {}
