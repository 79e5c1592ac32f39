// Package speaker takes a stream of samples at the pace of the sound device, or, while
// there is none, at that of the clock. So whoever makes the samples need never know.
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
	tick     = 10 * time.Millisecond
	takeOver = 20  // ticks without the device, after which the clock takes the samples
	giveUp   = 300 // and after which the player is told
)

var errLost = errors.New("the sound device has gone; playing on without sound until it is back")

// Fill writes the next samples, left and right.
type Fill func(samples [][2]float64)

// Speaker plays one stream.
type Speaker struct {
	rate     int
	trouble  chan error
	complain sync.Once
	stopping chan struct{}
	running  sync.WaitGroup
	limit    speedLimit // used by keepPlaying alone

	mutex  sync.Mutex
	fill   Fill // nil once closed
	missed int  // ticks since the device last asked
	heard  bool // whether a device has ever asked
}

// Open starts playing, at some samples a second. It does not wait for the device.
func Open(rate int, fill Fill) *Speaker { return open(rate, fill, openDevice) }

func open(rate int, fill Fill, openDevice opener) *Speaker {
	s := &Speaker{rate: rate, fill: fill, trouble: make(chan error, 1), stopping: make(chan struct{})}
	go s.keepPlaying(openDevice) // A driver may hang, so Close does not wait for this.
	s.running.Go(s.keepTime)
	return s
}

// Trouble returns, once, why nothing can be heard.
func (s *Speaker) Trouble() error {
	select {
	case err := <-s.trouble:
		return err
	default:
		return nil
	}
}

// Close returns when the stream will not be asked again.
func (s *Speaker) Close() {
	close(s.stopping)
	s.running.Wait()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.fill = nil
}

func (s *Speaker) report(err error) {
	s.complain.Do(func() { s.trouble <- err })
}

// take gets the next samples for the device. It returns false once the speaker is closed.
func (s *Speaker) take(samples [][2]float64) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.fill == nil {
		return false
	}
	s.missed = 0
	s.heard = true
	s.fill(samples)
	return true
}

func (s *Speaker) keepTime() {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	room := make([][2]float64, s.rate/10)
	last := time.Now()
	for {
		select {
		case <-s.stopping:
			return
		case <-ticker.C:
			owed := min(int(time.Since(last).Seconds()*float64(s.rate)), len(room))
			last = time.Now()
			s.standIn(room[:owed])
		}
	}
}

// standIn takes some samples if the device has stopped doing so, and reports a device that stays away.
func (s *Speaker) standIn(samples [][2]float64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.missed++
	if s.missed > takeOver {
		s.fill(samples)
	}
	patience := giveUp
	if !s.heard {
		patience *= 10 // A busy machine may take long to open the device.
	}
	if s.missed == patience {
		s.report(errLost)
	}
}
