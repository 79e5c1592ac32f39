package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/flinch-game/flinch/internal/host"
	cpu "github.com/flinch-game/flinch/internal/host/profile"
)

// A profiler times each tick's CPU, and shares it out among the engine, the bot and the plugins.
// A nil profiler runs what it is given and measures nothing.
type profiler struct {
	clock  *cpu.Profiler
	ledger cpu.Ledger
	bot    cpu.Account
	ticks  []time.Duration
}

func newProfiler(h *host.Host) *profiler { return &profiler{clock: cpu.Start(h)} }

// tick runs the bot's decision, and then the step of the world.
func (p *profiler) tick(decide, step func()) {
	if p == nil {
		decide()
		step()
		return
	}
	p.clock.Measure(&p.ledger, &p.bot, decide)
	p.clock.Measure(&p.ledger, &p.ledger.Engine, step)
	p.ticks = append(p.ticks, p.ledger.EndPeriod())
}

// tickTimes is the CPU time that a part of the game takes in a tick.
type tickTimes struct {
	Mean    float64 `json:"tick_ms_mean"`
	Max     float64 `json:"tick_ms_max"`
	Slowest int     `json:"slowest_tick"`
}

// profile is what --profile adds to the result.
type profile struct {
	tickTimes
	P99     float64              `json:"tick_ms_p99"`
	Engine  tickTimes            `json:"engine"`
	Bot     tickTimes            `json:"bot"`
	Plugins map[string]tickTimes `json:"plugins"`
}

func (p *profiler) result() *profile {
	if p == nil {
		return nil
	}
	times := func(a *cpu.Account) tickTimes {
		return tickTimes{milliseconds(p.ledger.Mean(a)), milliseconds(a.Max), a.Slowest}
	}
	result := &profile{tickTimes: times(&p.ledger.Whole), Engine: times(&p.ledger.Engine), Bot: times(&p.bot), Plugins: map[string]tickTimes{}}
	for name, a := range p.ledger.Plugins {
		result.Plugins[name] = times(a)
	}
	if len(p.ticks) > 0 {
		slices.Sort(p.ticks)
		result.P99 = milliseconds(p.ticks[len(p.ticks)*99/100])
	}
	return result
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// table formats the profile, with the slowest plugin first. It is empty for a nil profile.
func (p *profile) table() string {
	if p == nil {
		return ""
	}
	row := func(name string, t tickTimes) []string {
		return []string{name, fmt.Sprintf("%.3f", t.Mean), fmt.Sprintf("%.3f", t.Max), fmt.Sprint(t.Slowest)}
	}
	rows := [][]string{{"CPU", "mean ms", "max ms", "in tick"}, row("all", p.tickTimes), row("the engine", p.Engine), row("the bot", p.Bot)}
	slowestFirst := func(a, b string) int {
		return cmp.Or(cmp.Compare(p.Plugins[b].Max, p.Plugins[a].Max), cmp.Compare(a, b))
	}
	for _, name := range slices.SortedFunc(maps.Keys(p.Plugins), slowestFirst) {
		rows = append(rows, row(name, p.Plugins[name]))
	}
	return table(rows) + fmt.Sprintf("99 ticks in 100 take at most %.3f ms.\n", p.P99)
}
