// Package profile shares CPU time out among the engine and the plugins, by the calls that pass their panic guards.
package profile

import (
	"runtime"
	"time"

	"github.com/flinch-game/flinch/internal/base/cputime"
	"github.com/flinch-game/flinch/internal/host"
)

// Account is the CPU time of one part of the game.
type Account struct {
	Total, Max time.Duration // in all periods, and in the slowest
	Slowest    int           // the number of that period, from 1

	current time.Duration
}

// Ledger holds the accounts for one kind of period, such as a tick or a frame. The zero value is ready to use.
type Ledger struct {
	Periods       int
	Whole, Engine Account
	Plugins       map[string]*Account

	others []*Account // that callers have charged in this period
}

// Profiler charges the time that passes to one account after another.
type Profiler struct {
	host   *host.Host
	ledger *Ledger       // nil while nothing is being measured
	stack  []*Account    // The last is being charged.
	since  time.Duration // the thread's clock when it last changed
}

// Start returns a profiler that is told of every call into a plugin, until it is stopped.
func Start(h *host.Host) *Profiler {
	p := &Profiler{host: h}
	leave := p.leave
	h.Trace(func(plugin string) func() {
		if p.ledger == nil {
			return func() {}
		}
		p.enter(p.ledger.plugin(plugin))
		return leave
	})
	return p
}

// Stop ends the tracing, so that calls into plugins cost no more than before.
func (p *Profiler) Stop() { p.host.Trace(nil) }

// Measure charges the time of a function to an account, less that of the plugins that it calls and of any Measure within
// it. The account is the ledger's Engine, or one that the caller keeps.
func (p *Profiler) Measure(l *Ledger, a *Account, do func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if a != &l.Engine {
		l.others = append(l.others, a)
	}
	outer := p.ledger
	p.enter(a)
	p.ledger = l
	defer func() {
		p.leave()
		p.ledger = outer
	}()
	do()
}

// Suspend measures nothing until the function that it returns is called. Plugins may run on another thread meanwhile.
func (p *Profiler) Suspend() (resume func()) {
	p.charge()
	ledger := p.ledger
	p.ledger = nil
	return func() {
		p.ledger = ledger
		p.since = cputime.Thread()
	}
}

// enter charges the time from now on to an account, until the matching leave.
func (p *Profiler) enter(a *Account) {
	p.charge()
	p.stack = append(p.stack, a)
}

func (p *Profiler) leave() {
	p.charge()
	p.stack = p.stack[:len(p.stack)-1]
}

func (p *Profiler) charge() {
	now := cputime.Thread()
	if p.ledger != nil {
		p.stack[len(p.stack)-1].current += now - p.since
		p.ledger.Whole.current += now - p.since
	}
	p.since = now
}

func (l *Ledger) plugin(name string) *Account {
	if l.Plugins == nil {
		l.Plugins = map[string]*Account{}
	}
	if l.Plugins[name] == nil {
		l.Plugins[name] = new(Account)
	}
	return l.Plugins[name]
}

// EndPeriod adds what has been charged since the last call to the totals, and returns its sum.
func (l *Ledger) EndPeriod() time.Duration {
	whole := l.Whole.current
	l.Periods++
	l.Whole.endPeriod(l.Periods)
	l.Engine.endPeriod(l.Periods)
	for _, a := range l.others {
		a.endPeriod(l.Periods)
	}
	l.others = l.others[:0]
	for _, a := range l.Plugins {
		a.endPeriod(l.Periods)
	}
	return whole
}

// Mean returns an account's time in an average period. It is 0 for a nil account.
func (l *Ledger) Mean(a *Account) time.Duration {
	if a == nil {
		return 0
	}
	return a.Total / time.Duration(max(l.Periods, 1))
}

func (a *Account) endPeriod(number int) {
	if a.current > a.Max {
		a.Max = a.current
		a.Slowest = number
	}
	a.Total += a.current
	a.current = 0
}
