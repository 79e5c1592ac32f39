// Package speaker is the audio output. It pulls samples from a callback at the pace of the sound device or, while there is
// none, of the clock, so the mixer runs the same either way.
//
// On Linux it writes to ALSA itself, because oto, the driver under beep's speaker, can neither
// reopen a device nor report an underrun. Other systems play through oto.
package speaker

import (
	"errors"
	"sync"
	"time"
)

const (
	// The clock is counted in ticks, which a stalled process misses, so that a stall is not taken for a lost device.
	tick          = 10 * time.Millisecond
	fallbackTicks = 20  // ticks without a request from the device, after which the clock pulls the samples
	lostTicks     = 300 // ticks after which the device is reported as lost
)

var errLost = errors.New("the sound device has gone; playing on without sound until it is back")

// Fill is the audio callback. It writes the next stereo frames.
type Fill func(samples [][2]float64)

// Speaker plays one stream.
type Speaker struct {
	rate       int
	trouble    chan error
	reportOnce sync.Once
	stopping   chan struct{}
	running    sync.WaitGroup
	limit      throttle // used by runDevice alone

	mutex      sync.Mutex
	fill       Fill // nil once closed
	missed     int  // ticks since the device last asked
	everPlayed bool // whether a device has ever asked
}

// Open starts playing at a sample rate in hertz. It does not wait for the device.
func Open(rate int, fill Fill) *Speaker { return open(rate, fill, openDevice) }

func open(rate int, fill Fill, openDevice opener) *Speaker {
	s := &Speaker{rate: rate, fill: fill, trouble: make(chan error, 1), stopping: make(chan struct{})}
	go s.runDevice(openDevice) // A driver may hang, so Close does not wait for this.
	s.running.Go(s.runFallbackClock)
	return s
}

// Trouble returns the reason why there is no sound, once, and otherwise nil.
func (s *Speaker) Trouble() error {
	select {
	case err := <-s.trouble:
		return err
	default:
		return nil
	}
}

// Close stops playing. After it returns, the callback is never called again.
func (s *Speaker) Close() {
	close(s.stopping)
	s.running.Wait()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.fill = nil
}

func (s *Speaker) report(err error) {
	s.reportOnce.Do(func() { s.trouble <- err })
}

// take gets the next samples for the device. It returns false once the speaker is closed.
func (s *Speaker) take(samples [][2]float64) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.fill == nil {
		return false
	}
	s.missed = 0
	s.everPlayed = true
	s.fill(samples)
	return true
}

func (s *Speaker) runFallbackClock() {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	scratch := make([][2]float64, s.rate/10)
	last := time.Now()
	for {
		select {
		case <-s.stopping:
			return
		case <-ticker.C:
			elapsed := min(int(time.Since(last).Seconds()*float64(s.rate)), len(scratch))
			last = time.Now()
			s.drainIfStalled(scratch[:elapsed])
		}
	}
}

// drainIfStalled pulls and discards samples if the device has stopped asking for them, and reports a device that stays away.
func (s *Speaker) drainIfStalled(samples [][2]float64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.missed++
	if s.missed > fallbackTicks {
		s.fill(samples)
	}
	limit := lostTicks
	if !s.everPlayed {
		limit *= 10 // A busy machine may take long to open the device.
	}
	if s.missed == limit {
		s.report(errLost)
	}
}
