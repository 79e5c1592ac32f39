package host

import (
	"context"
	"flag"
	"fmt"
	"reflect"
	"slices"

	"github.com/flinch-game/flinch/internal/base/panicguard"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// Guard disables a plugin that panics, and reports the panic.
type Guard struct {
	registry panicguard.Registry
	report   func(error)
	plugins  []guardedPlugin

	// running is the guard of the plugin whose client-side function is running. The stack alone cannot tell apart two
	// plugins of one package.
	running *panicguard.Guard
}

// guardedPlugin is a plugin with its panic guard. The engine is listed as one whose guard is nil.
type guardedPlugin struct {
	plugins.Plugin
	guard *panicguard.Guard
	maker *panicguard.Guard // of the plugin that made this one of a mod, or nil
}

// NewGuard returns a guard, and plugins that run under it. Once the game has a player, it reports to them.
func NewGuard(list []plugins.Plugin, report func(error)) (g *Guard, guarded []plugins.Plugin) {
	g = &Guard{report: report}
	g.registry.OnPanic = g.disable
	for _, p := range list {
		guarded = append(guarded, g.add(p, nil))
	}
	return g, guarded
}

// add returns a plugin that runs under a new guard. The maker is as in [guardedPlugin].
func (g *Guard) add(p plugins.Plugin, maker *panicguard.Guard) plugins.Plugin {
	w := guardedPlugin{p, g.registry.Add(p.Name, functionsOf(p)...), maker}
	w.Provides = g.guardOffers(p.Provides)
	g.plugins = append(g.plugins, w)
	return g.wrap(w)
}

// Watch extends the guard to the engine's own calls into plugins.
func (g *Guard) Watch(h *Host) {
	for _, w := range g.plugins {
		if !h.has(w.Name) {
			g.registry.Remove(w.guard)
		}
	}
	h.guard = g
	g.plugins = append(g.plugins, guardedPlugin{Plugin: h.engine()})
	h.partial = h.partial || slices.ContainsFunc(g.plugins, func(w guardedPlugin) bool { return w.guard.Disabled() })
}

// Try runs engine code that calls plugins, and reports whether it finished without a plugin's panic.
func (h *Host) Try(do func()) (finished bool) {
	if h.guard == nil {
		do()
		return true
	}
	return h.guard.registry.Run(do)
}

// Trace sets a function to call on entry to any plugin's code. The function that it returns is called on exit.
func (h *Host) Trace(enter func(plugin string) (leave func())) { h.guard.registry.Trace = enter }

// SaveEnabledPlugins is for playing a match that comes from elsewhere, whose state may be invalid. It returns a
// function that re-enables the plugins that have been disabled meanwhile.
func (h *Host) SaveEnabledPlugins() (reEnable func()) {
	if h.guard == nil {
		return func() {}
	}
	enabled := slices.DeleteFunc(slices.Clone(h.guard.plugins), func(w guardedPlugin) bool {
		return w.guard != nil && (w.guard.Disabled() || !h.has(w.Name))
	})
	return func() {
		h.guard.registry.ReportPending()
		var list []plugins.Plugin
		disabled := false
		for _, w := range enabled {
			list = append(list, w.Plugin)
			if w.guard.Disabled() {
				w.guard.Enable()
				disabled = true
			}
		}
		if disabled {
			_, _ = Resolve(list) // This restores their facades. It cannot fail, as it has worked for these before.
		}
	}
}

func (h *Host) has(plugin string) bool {
	return slices.ContainsFunc(h.Plugins, func(p plugins.Plugin) bool { return p.Name == plugin })
}

func functionsOf(p plugins.Plugin) []uintptr {
	var all []reflect.Value
	for _, function := range []any{p.FromMod, p.Simulate, p.Present, p.Direct, p.Draw, p.Reload, p.Close, p.Flags, p.Diagnose} {
		all = append(all, reflect.ValueOf(function))
	}
	for _, w := range p.Widgets {
		all = append(all, reflect.ValueOf(w.Draw))
	}
	for _, c := range p.Subcommands {
		all = append(all, reflect.ValueOf(c.Run))
	}
	for _, c := range p.Commands {
		all = append(all, reflect.ValueOf(c.Run), reflect.ValueOf(c.Complete))
	}
	for _, kind := range p.ContentKinds {
		all = append(all, reflect.ValueOf(kind.Inspect))
	}
	for _, s := range slices.Concat(p.Settings, p.Access) {
		switch s := s.(type) {
		case plugins.Button:
			all = append(all, reflect.ValueOf(s.Do))
		case plugins.Text:
			all = append(all, reflect.ValueOf(s.Options))
		}
	}
	addresses := make([]uintptr, len(all))
	for i, function := range all {
		addresses[i] = function.Pointer()
	}
	return addresses
}

// guardFunc returns a function that runs another under a guard, or nil if the other is nil.
func guardFunc[In, Out any](f *panicguard.Guard, own func(In) Out) func(In) Out {
	if own == nil {
		return nil
	}
	return func(in In) (out Out) {
		f.Run(func() { out = own(in) })
		return out
	}
}

func guardFlags(f *panicguard.Guard, own func(*flag.FlagSet)) func(*flag.FlagSet) {
	if own == nil {
		return nil
	}
	return func(flags *flag.FlagSet) { f.Run(func() { own(flags) }) }
}

func guardCommand(f *panicguard.Guard, own plugins.Subcommand) plugins.Subcommand {
	c := own
	c.Flags = guardFlags(f, own.Flags)
	if own.Run != nil {
		c.Run = func(ctx context.Context, call plugins.Call) error {
			err := fmt.Errorf("%s could not go on without that plugin", own.Name)
			f.Run(func() { err = own.Run(ctx, call) })
			return err
		}
	}
	return c
}

func (g *Guard) wrap(w guardedPlugin) plugins.Plugin {
	p := w.Plugin
	f := w.guard
	presented := false
	p.New = guardConstructor(f, constructorOf(w.Plugin))
	p.Settings = g.guardSettings(f, w.Settings)
	p.Access = g.guardSettings(f, w.Access)
	p.FromMod = g.guardFromMod(w)
	p.Reload = guardFunc(f, w.Reload)
	p.Flags = guardFlags(f, w.Flags)
	p.Subcommands = nil
	for _, c := range w.Subcommands {
		p.Subcommands = append(p.Subcommands, guardCommand(f, c))
	}
	p.Present = func(c *plugins.Client) (err error) {
		g.report = c.Warn
		if w.Present == nil {
			presented = true
		} else {
			presented = g.run(f, func() { err = w.Present(c) })
		}
		return err
	}
	if w.Simulate != nil {
		p.Simulate = func(r *sim.Rules) (err error) {
			privileged.Of(r).AddThrough(f, func() { err = w.Simulate(r) })
			return err
		}
	}
	if w.Direct != nil {
		p.Direct = func(frame *plugins.Frame, camera scene.Camera) scene.Camera {
			g.run(f, func() { camera = w.Direct(frame, camera) })
			return camera
		}
	}
	if w.Draw != nil {
		p.Draw = func(frame *plugins.Frame) { g.run(f, func() { w.Draw(frame) }) }
	}
	if w.Close != nil { // Even a plugin that is switched off must release its devices.
		p.Close = func() {
			if presented {
				g.registry.Run(func() { f.Recover(w.Close) })
			}
		}
	}
	if w.Diagnose != nil {
		p.Diagnose = func() (findings []plugins.Finding) {
			f.Run(func() { findings = w.Diagnose() })
			return findings
		}
	}
	p.ContentKinds = slices.Clone(w.ContentKinds)
	for i, kind := range w.ContentKinds {
		p.ContentKinds[i].UsedBy = guardFunc(f, kind.UsedBy)
	}
	p.Widgets = slices.Clone(w.Widgets)
	for i, widget := range w.Widgets {
		p.Widgets[i].Visible = guardFunc(f, func(frame *plugins.Frame) bool { return widget.Visible == nil || widget.Visible(frame) })
		if widget.Draw != nil {
			p.Widgets[i].Draw = func(frame *plugins.Frame, in scene.Rect) { g.run(f, func() { widget.Draw(frame, in) }) }
		}
	}
	return p
}

// disable replaces a plugin's facades with their no-op fallbacks. A plugin that uses a facade with no fallback is
// disabled too.
func (g *Guard) disable(disabled *panicguard.Guard, why error) {
	g.report(why)
	g.disableMadeBy(disabled)
	offers := g.plugins[slices.IndexFunc(g.plugins, func(w guardedPlugin) bool { return w.guard == disabled })].Provides
	for _, user := range g.plugins {
		for _, need := range user.Uses {
			if !slices.ContainsFunc(offers, func(o plugins.Offer) bool { return o.String() == need.String() }) {
				continue
			}
			if _, err := Resolve([]plugins.Plugin{{Name: user.Name, Uses: []plugins.Need{need}}}); err != nil && !user.guard.Disabled() {
				user.guard.Disable()
				g.disable(user.guard, fmt.Errorf("plugin %q is switched off too, as it needs %q", user.Name, disabled.Name))
			}
		}
	}
}
