package server

import (
	"log/slog"
	"math"
	"time"

	"github.com/flinch-game/flinch/internal/base/cputime"
)

const (
	reportEvery = 10 * time.Second
	bucketWidth = 20 * time.Microsecond // of the histogram of tick durations
	bucketCount = 5000
)

// loadStats measures the server's tick times and CPU use while it has clients.
type loadStats struct {
	whole, recent span
	since         time.Time // the start of the recent span, or zero while the server is empty
	cpuAtStart    time.Duration
}

// span holds the statistics of a run of ticks.
type span struct {
	ticks, clients int // clients is the most at once
	histogram      [bucketCount]uint32
	time, cpu      time.Duration
}

// recordTick records a tick that has just ended, and logs the recent span every reportEvery.
func (m *loadStats) recordTick(began time.Time, clients int, log *slog.Logger) {
	if m.since.IsZero() {
		m.since = began
		m.cpuAtStart = cputime.Process()
	}
	took := time.Since(began)
	for _, s := range [...]*span{&m.whole, &m.recent} {
		s.ticks++
		s.clients = max(s.clients, clients)
		s.histogram[min(took/bucketWidth, bucketCount-1)]++
	}
	if began.Sub(m.since) >= reportEvery {
		log.Info("load", m.endSpan().logAttrs()...)
	}
}

// endSpan ends the recent span, if there is one, and returns it.
func (m *loadStats) endSpan() *span {
	if m.since.IsZero() {
		return nil
	}
	s := m.recent
	s.time = time.Since(m.since)
	s.cpu = cputime.Process() - m.cpuAtStart
	m.whole.time += s.time
	m.whole.cpu += s.cpu
	m.recent = span{}
	m.since = time.Time{}
	return &s
}

func (s *span) logAttrs() []any {
	rounded := func(x float64) float64 { return math.Round(x*1000) / 1000 }
	slowest := 0
	for count := 0; count*100 < s.ticks*99; slowest++ {
		count += int(s.histogram[slowest])
	}
	return []any{
		"clients", s.clients, "ticks", s.ticks, "seconds", rounded(s.time.Seconds()),
		"tick_ms_p99", rounded(float64(slowest) * bucketWidth.Seconds() * 1000),
		"cpu_seconds", rounded(s.cpu.Seconds()), "cores", rounded(s.cpu.Seconds() / max(s.time, 1).Seconds()),
	}
}
