package speaker

import (
	"errors"
	"fmt"
	"time"
)

const (
	channels = 2

	// The buffer starts small, for low latency, and grows by half whenever it underruns twice within underrunWindow.
	// A single underrun comes from a stall, such as a suspend, which no buffer would have covered.
	minBuffer      = 1024 // frames
	maxBuffer      = 8192 // frames
	underrunWindow = 30 * time.Second

	retryEvery = 500 * time.Millisecond // while there is no device
)

var (
	errNoDevice = errors.New("no sound device")
	errClosed   = errors.New("the speaker is closed")
)

// device is an open sound output.
type device interface {
	// sizes returns, in frames, the buffer that the device granted and the period in which it is written.
	sizes() (buffer, period int)
	// write waits until the buffer has taken the interleaved samples, and reports whether it had run empty.
	write(samples []float32) (underrun bool, err error)
	close()
}

// opener opens the default device, and asks for a buffer of some frames.
type opener func(rate, buffer int) (device, error)

// Probe opens and closes the default device, to check that it works.
func Probe() error {
	const commonRate = 48000
	d, err := openDevice(commonRate, minBuffer)
	if err != nil {
		return err
	}
	d.close()
	return nil
}

// runDevice opens the device again whenever it is lost or needs a larger buffer, until the speaker is closed.
func (s *Speaker) runDevice(openDevice opener) {
	size := bufferSize{frames: minBuffer}
	opened := false
	for {
		d, err := openDevice(s.rate, size.frames)
		if err == nil {
			opened = true
			err = s.play(d, &size)
			d.close()
		}
		if err == nil {
			continue
		}
		if !opened { // A device that is lost later is reported by the clock, unless it is soon back.
			s.report(fmt.Errorf("playing without sound: %w", err))
		}
		size = bufferSize{frames: minBuffer} // The next device may need less.
		select {
		case <-s.stopping:
			return
		case <-time.After(retryEvery):
		}
	}
}

// play feeds a device a period at a time. It returns nil when the device has to be opened again at once.
func (s *Speaker) play(d device, size *bufferSize) error {
	buffer, period := d.sizes()
	size.frames = max(size.frames, buffer)
	samples := make([][2]float64, period)
	interleaved := make([]float32, channels*period)
	underranBefore := false
	for s.take(samples) {
		for i := range interleaved {
			interleaved[i] = float32(min(max(samples[i/channels][i%channels], -1), 1))
		}
		underrun, err := d.write(interleaved)
		if err != nil {
			return err
		}
		s.limit.wait(duration(period, s.rate))
		grown := underrun && size.growAfterUnderrun()
		// Once its server has gone, PipeWire's plugin reports nothing but underruns.
		if grown || underrun && underranBefore {
			return nil
		}
		underranBefore = underrun
	}
	return errClosed
}

func duration(frames, rate int) time.Duration {
	return time.Duration(frames) * time.Second / time.Duration(rate)
}

// bufferSize is the size of buffer to ask a device for.
type bufferSize struct {
	frames       int
	lastUnderrun time.Time
}

// growAfterUnderrun notes an underrun, and reports whether the size has changed.
func (b *bufferSize) growAfterUnderrun() bool {
	repeated := time.Since(b.lastUnderrun) < underrunWindow
	b.lastUnderrun = time.Now()
	if !repeated || b.frames >= maxBuffer {
		return false
	}
	b.frames = min(b.frames+b.frames/2, maxBuffer)
	return true
}

// throttle slows down a device that accepts samples without blocking, as ALSA's null device does. Feeding it would otherwise
// use a whole core.
type throttle struct{ due time.Time }

// wait sleeps if the device is too far ahead of real time. It is called after each write, with the duration of the samples
// written.
func (l *throttle) wait(written time.Duration) {
	const (
		slack    = 250 * time.Millisecond // by which a device may be ahead, as when its buffer first fills
		maxSpeed = 1.1
	)
	now := time.Now()
	ahead := max(0, l.due.Sub(now)) + time.Duration(float64(written)/maxSpeed)
	l.due = now.Add(ahead)
	time.Sleep(ahead - slack)
}
