package server

import (
	"log/slog"
	"math"
	"time"

	"github.com/flinch-game/flinch/internal/base/cputime"
)

const (
	reportEvery = 10 * time.Second
	grain       = 20 * time.Microsecond // to which a tick's time is known
	grains      = 5000
)

// meter keeps how hard the server works while it has clients.
type meter struct {
	whole, recent span
	since         time.Time // the start of the recent span, or zero while the server is empty
	cpuThen       time.Duration
}

// span is a stretch of ticks.
type span struct {
	ticks, clients int // the most at once
	lengths        [grains]uint32
	time, cpu      time.Duration
}

// note takes a tick that has just ended, and logs the recent ones now and then.
func (m *meter) note(began time.Time, clients int, log *slog.Logger) {
	if m.since.IsZero() {
		m.since, m.cpuThen = began, cputime.Process()
	}
	took := time.Since(began)
	for _, s := range [...]*span{&m.whole, &m.recent} {
		s.ticks, s.clients = s.ticks+1, max(s.clients, clients)
		s.lengths[min(took/grain, grains-1)]++
	}
	if began.Sub(m.since) >= reportEvery {
		log.Info("load", m.lap().figures()...)
	}
}

// lap ends the recent span, if there is one, and returns it.
func (m *meter) lap() *span {
	if m.since.IsZero() {
		return nil
	}
	s := m.recent
	s.time, s.cpu = time.Since(m.since), cputime.Process()-m.cpuThen
	m.whole.time, m.whole.cpu = m.whole.time+s.time, m.whole.cpu+s.cpu
	m.recent, m.since = span{}, time.Time{}
	return &s
}

func (s *span) figures() []any {
	rounded := func(x float64) float64 { return math.Round(x*1000) / 1000 }
	slowest := 0
	for count := 0; count*100 < s.ticks*99; slowest++ {
		count += int(s.lengths[slowest])
	}
	return []any{
		"clients", s.clients, "ticks", s.ticks, "seconds", rounded(s.time.Seconds()),
		"tick_ms_p99", rounded(float64(slowest) * grain.Seconds() * 1000),
		"cpu_seconds", rounded(s.cpu.Seconds()), "cores", rounded(s.cpu.Seconds() / max(s.time, 1).Seconds()),
	}
}
