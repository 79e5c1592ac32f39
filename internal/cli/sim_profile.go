package cli

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/flinch-game/flinch/internal/base/cputime"
	"github.com/flinch-game/flinch/internal/host"
)

// A profiler times each tick's CPU, and shares it out among the engine, the bot and the plugins.
// A nil profiler runs what it is given and measures nothing.
type profiler struct {
	ticks       []time.Duration
	whole       account
	engine, bot account
	plugins     map[string]*account

	stack []*account    // The last is being charged. It is empty between ticks.
	since time.Duration // the thread's clock when it last changed
}

// An account is the CPU time of one part of the game.
type account struct {
	current, total, max time.Duration // in this tick, in all ticks, and in the slowest
	slowest             int           // the number of that tick, from 1
}

func newProfiler(h *host.Host) *profiler {
	p := &profiler{plugins: map[string]*account{}}
	leave := p.leave
	h.Trace(func(plugin string) func() {
		if len(p.stack) == 0 {
			return func() {}
		}
		if p.plugins[plugin] == nil {
			p.plugins[plugin] = new(account)
		}
		p.enter(p.plugins[plugin])
		return leave
	})
	return p
}

// tick runs the bot's decision, and then the step of the world.
func (p *profiler) tick(decide, step func()) {
	if p == nil {
		decide()
		step()
		return
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	p.enter(&p.bot)
	decide()
	p.leave()
	p.enter(&p.engine)
	step()
	p.leave()
	p.ticks = append(p.ticks, p.whole.current)
	for _, a := range [...]*account{&p.whole, &p.engine, &p.bot} {
		a.endTick(len(p.ticks))
	}
	for _, a := range p.plugins {
		a.endTick(len(p.ticks))
	}
}

// enter charges the time from now on to an account, until the matching leave.
func (p *profiler) enter(a *account) {
	p.charge()
	p.stack = append(p.stack, a)
}

func (p *profiler) leave() {
	p.charge()
	p.stack = p.stack[:len(p.stack)-1]
}

func (p *profiler) charge() {
	now := cputime.Thread()
	if len(p.stack) > 0 {
		p.stack[len(p.stack)-1].current += now - p.since
		p.whole.current += now - p.since
	}
	p.since = now
}

func (a *account) endTick(number int) {
	if a.current > a.max {
		a.max = a.current
		a.slowest = number
	}
	a.total += a.current
	a.current = 0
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
	times := func(a *account) tickTimes {
		return tickTimes{milliseconds(a.total / time.Duration(max(len(p.ticks), 1))), milliseconds(a.max), a.slowest}
	}
	result := &profile{tickTimes: times(&p.whole), Engine: times(&p.engine), Bot: times(&p.bot), Plugins: map[string]tickTimes{}}
	for name, a := range p.plugins {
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
