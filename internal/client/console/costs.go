package console

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/host/profile"
	"github.com/flinch-game/flinch/scene"
)

const (
	costSeconds  = 1  // over which a table is measured
	maxCostRows  = 14 // on the screen
	costNameRoom = 13 // characters
)

// Costs measures each plugin's CPU time in a tick and in a frame. A nil Costs runs what it is given, and measures nothing.
type Costs struct {
	// Table is the last second's figures, with the most costly plugin first. It is empty until a second has been measured.
	Table []string

	profiler      *profile.Profiler
	ticks, frames profile.Ledger
	seconds       float32
}

// StartCosts begins to trace the calls into a host's plugins.
func StartCosts(h *host.Host) *Costs { return &Costs{profiler: profile.Start(h)} }

// Stop ends the tracing.
func (c *Costs) Stop() { c.profiler.Stop() }

// Suspend is for a job that runs plugins on another goroutine. Nothing counts until resume is called.
func (c *Costs) Suspend() (resume func()) {
	if c == nil {
		return func() {}
	}
	return c.profiler.Suspend()
}

// Tick runs a step of the match.
func (c *Costs) Tick(step func()) {
	if c == nil {
		step()
		return
	}
	c.profiler.Measure(&c.ticks, &c.ticks.Engine, step)
	c.ticks.EndPeriod()
}

// Frame runs a frame of some real seconds. The ticks within it count as ticks only.
func (c *Costs) Frame(seconds float32, frame func()) {
	if c == nil {
		frame()
		return
	}
	c.profiler.Measure(&c.frames, &c.frames.Engine, frame)
	c.frames.EndPeriod()
	c.seconds += seconds
	if c.seconds >= costSeconds {
		*c = Costs{Table: c.tabulate(), profiler: c.profiler}
	}
}

func (c *Costs) tabulate() []string {
	row := func(name string, tick, frame *profile.Account) string {
		return fmt.Sprintf("%-*.*s%s%s", costNameRoom, costNameRoom, name, costCells(&c.ticks, tick), costCells(&c.frames, frame))
	}
	rows := []string{
		fmt.Sprintf("%-*s%8s%7s%8s%7s", costNameRoom, "CPU, in ms", "tick", "max", "frame", "max"),
		row("all", &c.ticks.Whole, &c.frames.Whole),
		row("the engine", &c.ticks.Engine, &c.frames.Engine),
	}
	cost := func(name string) time.Duration {
		return c.ticks.Mean(c.ticks.Plugins[name]) + c.frames.Mean(c.frames.Plugins[name])
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(c.ticks.Plugins)), maps.Keys(c.frames.Plugins))
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(cmp.Compare(cost(b), cost(a)), cmp.Compare(a, b)) })
	for _, name := range slices.Compact(names) {
		rows = append(rows, row(name, c.ticks.Plugins[name], c.frames.Plugins[name]))
	}
	return rows
}

// costCells formats an account's mean and its maximum.
func costCells(l *profile.Ledger, a *profile.Account) string {
	if a == nil || l.Periods == 0 {
		return fmt.Sprintf("%8s%7s", "-", "-")
	}
	return fmt.Sprintf("%8.3f%7.2f", 1000*l.Mean(a).Seconds(), 1000*a.Max.Seconds())
}

// Draw shows the first rows of the table, at the left of the screen. It goes under the widgets of that corner, which end at
// some height, unless it would then leave the screen.
func (c *Costs) Draw(canvas *scene.Canvas, widgetsEnd float32) {
	const minTop, padding = 110, 12
	if c == nil || len(c.Table) == 0 {
		return
	}
	style := monoStyle(canvas)
	pitch := lineSpacing * style.Size
	rows := c.Table[:min(len(c.Table), maxCostRows)]
	height := float32(len(rows))*pitch + 2*padding
	top := max(minTop, min(widgetsEnd, canvas.H-margin-height))
	canvas.Panel(scene.Rect{X: margin, Y: top, W: style.Width(rows[0]) + 2*padding, H: height}, colour.Panel)
	for i, row := range rows {
		style.Colour = [...]colour.RGBA{colour.Cyan, colour.White, colour.Mist}[min(i, 2)]
		canvas.Text(row, margin+padding, top+padding+(float32(i)+0.5)*pitch, style)
	}
}
