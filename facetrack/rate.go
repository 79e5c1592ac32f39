package facetrack

import "time"

// A rateMeter measures how often something happens.
type rateMeter struct {
	since  time.Time
	events int
	rate   float64
}

// count records an event, and returns the events per second in the last full window.
func (m *rateMeter) count(now time.Time) float64 {
	if m.since.IsZero() {
		m.since = now
		return 0
	}
	m.events++
	if elapsed := now.Sub(m.since); elapsed >= rateWindow {
		*m = rateMeter{since: now, rate: float64(m.events) / elapsed.Seconds()}
	}
	return m.rate
}
