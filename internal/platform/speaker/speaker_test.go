package speaker

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const rate = 48000

// card is a simulated sound card, which takes a whole period from its buffer at a time and can be plugged in and out.
// It runs on synctest's clock, on which waiting takes no time.
type card struct {
	period  int
	plugged atomic.Bool
	stale   atomic.Bool  // Every write underruns until it is opened again.
	made    atomic.Int64 // frames that the stream was asked for
	stall   atomic.Int64 // how long the next write is held up

	mutex          sync.Mutex
	buffer, queued int
	running        bool // It starts when its buffer is full, and stops at an underrun.
	underrun       bool
	played, silent int
}

func (c *card) open(_, buffer int) (device, error) {
	if !c.plugged.Load() {
		return nil, errNoDevice
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.buffer = buffer
	c.stale.Store(false)
	return c, nil
}

func (c *card) sizes() (buffer, period int) { return c.buffer, c.buffer / 4 }

func (c *card) write(samples []float32) (underrun bool, err error) {
	time.Sleep(time.Duration(c.stall.Swap(0)))
	if c.stale.Load() {
		return true, nil
	}
	for ; c.plugged.Load(); time.Sleep(time.Millisecond) {
		if taken, underrun := c.offer(len(samples) / channels); taken {
			return underrun, nil
		}
	}
	return false, errors.New("unplugged")
}

func (c *card) offer(frames int) (taken, underrun bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.queued+frames > c.buffer {
		c.running = true
		return false, false
	}
	c.queued += frames
	underrun = c.underrun
	c.underrun = false
	return true, underrun
}

func (c *card) close() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.queued = 0
	c.running = false
	c.underrun = false
}

func (c *card) playPeriod() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	frames := 0
	if c.running {
		frames = min(c.queued, c.period)
		c.underrun = frames < c.period
		c.running = !c.underrun
	}
	c.queued -= frames
	c.played += frames
	c.silent += c.period - frames
}

// everPlayed is what a card did for a while, in frames.
type everPlayed struct{ made, played, silent, buffer int }

func (c *card) listen(span time.Duration) everPlayed {
	c.made.Store(0)
	c.played, c.silent = 0, 0
	for end := time.Now().Add(span); time.Now().Before(end); time.Sleep(duration(c.period, rate)) {
		c.playPeriod()
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return everPlayed{int(c.made.Load()), c.played, c.silent, c.buffer}
}

// simulate runs a test with a speaker on a card.
func simulate(t *testing.T, period int, plugged bool, test func(*testing.T, *card, *Speaker)) {
	synctest.Test(t, func(t *testing.T) {
		c := &card{period: period}
		c.plugged.Store(plugged)
		s := open(rate, func(samples [][2]float64) { c.made.Add(int64(len(samples))) }, c.open)
		test(t, c, s)
		s.Close()
		c.listen(time.Second) // The bubble ends only if the speaker lets go of the card.
	})
}

// expect lets ten seconds pass, in which the stream must be taken at its rate, by the card or not.
func (c *card) expect(t *testing.T, s *Speaker, audible bool, trouble error) {
	t.Helper()
	c.listen(5 * time.Second)
	h := c.listen(5 * time.Second)
	if err := s.Trouble(); h.made < 4.9*rate || h.made > 5.1*rate || h.played > 0 != audible || !errors.Is(err, trouble) {
		t.Errorf("got %+v, with %v", h, err)
	}
}

func TestWithoutADeviceTheStreamKeepsItsPaceAndOneThatComesIsUsed(t *testing.T) {
	simulate(t, 256, false, func(t *testing.T, c *card, s *Speaker) {
		c.expect(t, s, false, errNoDevice)
		c.expect(t, s, false, nil)
		c.plugged.Store(true)
		c.expect(t, s, true, nil)
	})
}

func TestADeviceThatGoesIsReportedOnceAndUsedAgainWhenItIsBack(t *testing.T) {
	simulate(t, 256, true, func(t *testing.T, c *card, s *Speaker) {
		c.expect(t, s, true, nil)
		c.plugged.Store(false)
		c.expect(t, s, false, errLost)
		c.expect(t, s, false, nil)
		c.plugged.Store(true)
		c.listen(time.Second)
		if h := c.listen(time.Second); h.silent > 0 {
			t.Errorf("a second after its return, got %+v", h)
		}
	})
}

func TestADeviceThatIsSoonBackIsNotReported(t *testing.T) {
	simulate(t, 256, true, func(t *testing.T, c *card, s *Speaker) {
		c.listen(time.Second)
		c.plugged.Store(false)
		c.listen(time.Second)
		c.plugged.Store(true)
		c.expect(t, s, true, nil)
	})
}

func TestWithinASecondTheBufferFitsThePeriodAndIsNoLargerThanItNeedsToBe(t *testing.T) {
	for _, period := range []int{256, 512, 1024, 2048} {
		simulate(t, period, true, func(t *testing.T, c *card, _ *Speaker) {
			c.listen(time.Second)
			if h := c.listen(10 * time.Second); h.silent > 0 || h.buffer > max(minBuffer, 2*period) {
				t.Errorf("at a period of %d, got %+v", period, h)
			}
		})
	}
}

func TestRareStallsAddNoLatencyAndFrequentOnesAreCovered(t *testing.T) {
	simulate(t, 256, true, func(t *testing.T, c *card, _ *Speaker) {
		stallEvery := func(interval time.Duration, times int) (last everPlayed) {
			for range times {
				c.stall.Store(int64(50 * time.Millisecond))
				last = c.listen(interval)
			}
			return last
		}
		c.listen(time.Second)
		if h := stallEvery(2*underrunWindow, 2); h.silent == 0 || h.buffer != minBuffer {
			t.Errorf("with rare stalls, got %+v", h)
		}
		if h := stallEvery(time.Second, 10); h.silent > 0 {
			t.Errorf("with frequent stalls, got %+v", h)
		}
	})
}

func TestTheBufferStopsGrowingAndIsSmallAgainOnTheNextDevice(t *testing.T) {
	simulate(t, 2*maxBuffer, true, func(t *testing.T, c *card, _ *Speaker) {
		if h := c.listen(10 * time.Second); h.buffer != maxBuffer {
			t.Errorf("got %+v", h)
		}
		c.plugged.Store(false)
		c.listen(time.Second)
		c.period = 256
		c.plugged.Store(true)
		if h := c.listen(2 * time.Second); h.buffer != minBuffer {
			t.Errorf("on the next device, got %+v", h)
		}
	})
}

func TestADeviceThatOnlyUnderrunsIsOpenedAgainEvenAtTheLargestBuffer(t *testing.T) {
	simulate(t, 256, true, func(t *testing.T, c *card, _ *Speaker) {
		for range 10 {
			c.stale.Store(true)
			c.listen(time.Second)
			if h := c.listen(time.Second); h.silent > 0 {
				t.Fatalf("got %+v", h)
			}
		}
	})
}
