// Package speaker takes a stream of samples at the pace of the sound device, or, while
// there is none, at that of the clock. So whoever makes the samples need never know.
package speaker

import (
	"errors"
	"fmt"
	"sync"
	"time"
)

const (
	buffered = 30 * time.Millisecond

	// The clock is counted in ticks, which a stalled process misses, so that a stall is not taken for a lost device.
	tick       = 10 * time.Millisecond
	takeOver   = 20  // ticks without the device, after which the clock takes the samples
	giveUp     = 300 // and after which the player is told
	retryEvery = 300 // ticks, while no device has been found
)

var errLost = errors.New("the sound device has gone; playing on without sound")

// Fill writes the next samples, left and right.
type Fill func(samples [][2]float64)

// Speaker plays one stream. A process can have only one, as it cannot let go of the device.
type Speaker struct {
	rate     int
	trouble  chan error
	stopping chan struct{}
	running  sync.WaitGroup

	mutex  sync.Mutex
	fill   Fill // nil once closed
	missed int  // ticks since the device last asked
	due    time.Time
}

// Open starts playing, at some samples a second. It does not wait for the device.
func Open(rate int, fill Fill) *Speaker { return open(rate, fill, connect) }

func open(rate int, fill Fill, connect func(rate int, fill Fill) error) *Speaker {
	s := &Speaker{rate: rate, fill: fill, trouble: make(chan error, 1), stopping: make(chan struct{})}
	connected := make(chan error, 1)
	try := func() { connected <- connect(rate, s.serveDevice) }
	go try() // it may hang, so nothing waits for it
	s.running.Go(func() { s.keepTime(connected, try) })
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

func (s *Speaker) serveDevice(samples [][2]float64) {
	// ALSA's null device takes samples as fast as they come, and would use a whole core.
	const slack, brisk = 250 * time.Millisecond, 1.1
	s.mutex.Lock()
	if s.missed = 0; s.fill != nil {
		s.fill(samples)
	} else {
		clear(samples)
	}
	now := time.Now()
	ahead := max(0, s.due.Sub(now)) + time.Duration(float64(len(samples))/float64(s.rate)/brisk*float64(time.Second))
	s.due = now.Add(ahead)
	s.mutex.Unlock()
	time.Sleep(ahead - slack)
}

func (s *Speaker) keepTime(connected <-chan error, try func()) {
	ticker, last, room := time.NewTicker(tick), time.Now(), make([][2]float64, s.rate/10)
	defer ticker.Stop()
	var complain sync.Once
	patience := 10 * giveUp // until it has answered, as a busy machine may take long to open it
	for retryIn := 0; ; retryIn-- {
		select {
		case <-s.stopping:
			return
		case err := <-connected:
			if err == nil {
				patience = giveUp
			} else {
				complain.Do(func() { s.trouble <- fmt.Errorf("playing without sound: %w", err) })
			}
			if errors.Is(err, errNoDevice) {
				retryIn = retryEvery
			}
		case <-ticker.C:
			owed := min(int(time.Since(last).Seconds()*float64(s.rate)), len(room))
			if last = time.Now(); s.standIn(room[:owed]) == patience {
				complain.Do(func() { s.trouble <- errLost })
			}
			if retryIn == 1 {
				go try()
			}
		}
	}
}

// standIn takes some samples if the device has stopped doing so, and returns for how many ticks it has.
func (s *Speaker) standIn(samples [][2]float64) int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.missed++; s.missed > takeOver {
		s.fill(samples)
	}
	return s.missed
}

// errNoDevice is a failure after which it is worth trying again.
var errNoDevice = errors.New("no sound device")
