package host

import (
	"context"
	"flag"
	"fmt"
	"reflect"
	"slices"

	"github.com/flinch-game/flinch/internal/base/backstage"
	"github.com/flinch-game/flinch/internal/base/panicguard"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Guard switches off a plugin that panics, and says so.
type Guard struct {
	board  panicguard.Board
	report func(error)
	wards  []ward
}

// ward is a plugin, and its fuse. The engine is one that has none.
type ward struct {
	plugins.Plugin
	fuse *panicguard.Fuse
}

// NewGuard returns a guard, and plugins that run under it. It reports to the player once there is one.
func NewGuard(list []plugins.Plugin, report func(error)) (g *Guard, guarded []plugins.Plugin) {
	g = &Guard{report: report}
	g.board.Blow = g.switchOff
	for _, p := range list {
		w := ward{p, g.board.Add(p.Name, functionsOf(p)...)}
		g.wards, guarded = append(g.wards, w), append(guarded, g.wrap(w))
	}
	return g, guarded
}

// Watch extends the guard to the engine's own calls into plugins.
func (g *Guard) Watch(h *Host) {
	for _, w := range g.wards {
		if !h.has(w.Name) {
			g.board.Remove(w.fuse)
		}
	}
	h.guard, g.wards = g, append(g.wards, ward{Plugin: h.engine()})
	h.partial = h.partial || slices.ContainsFunc(g.wards, func(w ward) bool { return w.fuse != nil && w.fuse.Blown })
}

// Try runs something of the engine's that calls plugins, and reports whether none cut it short.
func (h *Host) Try(do func()) (finished bool) {
	if h.guard == nil {
		do()
		return true
	}
	return h.guard.board.Run(do)
}

// Trace has a function told as any plugin's code is entered. What it returns is called as that code is left.
func (h *Host) Trace(enter func(plugin string) (leave func())) { h.guard.board.Trace = enter }

// Probation is for playing a match that comes from elsewhere, and may be nonsense. It returns
// a function that switches on again the plugins that have been switched off meanwhile.
func (h *Host) Probation() (pardon func()) {
	if h.guard == nil {
		return func() {}
	}
	sound := slices.DeleteFunc(slices.Clone(h.guard.wards), func(w ward) bool {
		return w.fuse != nil && (w.fuse.Blown || !h.has(w.Name))
	})
	return func() {
		var list []plugins.Plugin
		blown := false
		for _, w := range sound {
			list = append(list, w.Plugin)
			if w.fuse != nil && w.fuse.Blown {
				w.fuse.Blown, blown = false, true
			}
		}
		if blown {
			_, _ = Resolve(list) // which gives their facades back, and has worked for these before
		}
	}
}

func (h *Host) has(plugin string) bool {
	return slices.ContainsFunc(h.Plugins, func(p plugins.Plugin) bool { return p.Name == plugin })
}

func functionsOf(p plugins.Plugin) []uintptr {
	all := []reflect.Value{reflect.ValueOf(p.Simulate), reflect.ValueOf(p.Present), reflect.ValueOf(p.Direct), reflect.ValueOf(p.Draw), reflect.ValueOf(p.Flags)}
	for _, w := range p.Widgets {
		all = append(all, reflect.ValueOf(w.Draw))
	}
	for _, c := range p.Subcommands {
		all = append(all, reflect.ValueOf(c.Run))
	}
	for _, s := range p.Settings {
		if button, ok := s.(plugins.Button); ok {
			all = append(all, reflect.ValueOf(button.Do))
		}
	}
	addresses := make([]uintptr, len(all))
	for i, function := range all {
		addresses[i] = function.Pointer()
	}
	return addresses
}

// through returns a function that runs another, if there is one, through a fuse.
func through[In, Out any](f *panicguard.Fuse, own func(In) Out) func(In) Out {
	if own == nil {
		return nil
	}
	return func(in In) (out Out) {
		f.Run(func() { out = own(in) })
		return out
	}
}

func flagsThrough(f *panicguard.Fuse, own func(*flag.FlagSet)) func(*flag.FlagSet) {
	if own == nil {
		return nil
	}
	return func(flags *flag.FlagSet) { f.Run(func() { own(flags) }) }
}

func commandThrough(f *panicguard.Fuse, own plugins.Subcommand) plugins.Subcommand {
	c := own
	c.Flags = flagsThrough(f, own.Flags)
	if own.Run != nil {
		c.Run = func(ctx context.Context, call plugins.Call) error {
			err := fmt.Errorf("%s could not go on without that plugin", own.Name)
			f.Run(func() { err = own.Run(ctx, call) })
			return err
		}
	}
	return c
}

func (g *Guard) wrap(w ward) plugins.Plugin {
	p := w.Plugin
	f := w.fuse
	presented := false
	p.Reload, p.Flags, p.Subcommands = through(f, w.Reload), flagsThrough(f, w.Flags), nil
	for _, c := range w.Subcommands {
		p.Subcommands = append(p.Subcommands, commandThrough(f, c))
	}
	p.Present = func(c *plugins.Client) (err error) {
		g.report = c.Warn
		if w.Present == nil {
			presented = true
		} else {
			presented = f.Run(func() { err = w.Present(c) })
		}
		return err
	}
	if w.Simulate != nil {
		p.Simulate = func(r *sim.Rules) (err error) {
			backstage.Of(r).AddThrough(f, func() { err = w.Simulate(r) })
			return err
		}
	}
	if w.Direct != nil {
		p.Direct = func(frame *plugins.Frame, camera scene.Camera) scene.Camera {
			f.Run(func() { camera = w.Direct(frame, camera) })
			return camera
		}
	}
	if w.Draw != nil {
		p.Draw = func(frame *plugins.Frame) { f.Run(func() { w.Draw(frame) }) }
	}
	if w.Close != nil { // even one that is switched off lets go of its devices
		p.Close = func() {
			if presented {
				g.board.Run(w.Close)
			}
		}
	}
	if w.Diagnose != nil {
		p.Diagnose = func() (findings []plugins.Finding) {
			f.Run(func() { findings = w.Diagnose() })
			return findings
		}
	}
	p.Widgets = slices.Clone(w.Widgets)
	for i, widget := range w.Widgets {
		p.Widgets[i].Visible = through(f, func(frame *plugins.Frame) bool { return widget.Visible == nil || widget.Visible(frame) })
		if widget.Draw != nil {
			p.Widgets[i].Draw = func(frame *plugins.Frame, in scene.Rect) { f.Run(func() { widget.Draw(frame, in) }) }
		}
	}
	return p
}

// switchOff gives the users of a plugin's facades their stand-ins. One whose facade has none is switched off too.
func (g *Guard) switchOff(blown *panicguard.Fuse, why error) {
	g.report(why)
	offers := g.wards[slices.IndexFunc(g.wards, func(w ward) bool { return w.fuse == blown })].Provides
	for _, user := range g.wards {
		for _, need := range user.Uses {
			if !slices.ContainsFunc(offers, func(o plugins.Offer) bool { return o.String() == need.String() }) {
				continue
			}
			if _, err := Resolve([]plugins.Plugin{{Name: user.Name, Uses: []plugins.Need{need}}}); err != nil && !user.fuse.Blown {
				user.fuse.Blown = true
				g.switchOff(user.fuse, fmt.Errorf("plugin %q is switched off too, as it needs %q", user.Name, blown.Name))
			}
		}
	}
}
