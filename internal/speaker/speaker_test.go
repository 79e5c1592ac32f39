package speaker

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const rate = 1000

// device is one that can be plugged in and out. It runs on synctest's clock, on which waiting takes no time.
type device struct {
	plugged      atomic.Bool
	played, made atomic.Int64 // samples
}

func (d *device) connect(_ int, fill Fill) error {
	if !d.plugged.Load() {
		return errNoDevice
	}
	go func() {
		for samples := make([][2]float64, rate/100); d.plugged.Load(); time.Sleep(10 * time.Millisecond) {
			fill(samples)
			d.played.Add(int64(len(samples)))
		}
	}()
	return nil
}

func (d *device) open() *Speaker {
	return open(rate, func(samples [][2]float64) { d.made.Add(int64(len(samples))) }, d.connect)
}

// expect lets ten seconds pass, in which the stream must be taken at its rate, by the device or not.
func (d *device) expect(t *testing.T, s *Speaker, heard bool, trouble error) {
	t.Helper()
	time.Sleep(5 * time.Second)
	made, played := d.made.Load(), d.played.Load()
	time.Sleep(5 * time.Second)
	made, played = d.made.Load()-made, d.played.Load()-played
	if err := s.Trouble(); made < 4.9*rate || made > 5.1*rate || played > 0 != heard || !errors.Is(err, trouble) {
		t.Errorf("%d samples were made and %d played, with %v", made, played, err)
	}
}

func TestWithoutADeviceTheStreamKeepsItsPaceAndOneThatComesIsUsed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var d device
		s := d.open()
		defer s.Close()
		d.expect(t, s, false, errNoDevice)
		d.expect(t, s, false, nil)
		d.plugged.Store(true)
		d.expect(t, s, true, nil)
		d.plugged.Store(false)
		time.Sleep(time.Second)
	})
}

func TestADeviceThatGoesIsReportedOnceAndTheStreamKeepsItsPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var d device
		d.plugged.Store(true)
		s := d.open()
		defer s.Close()
		d.expect(t, s, true, nil)
		d.plugged.Store(false)
		d.expect(t, s, false, errLost)
		d.expect(t, s, false, nil)
	})
}
