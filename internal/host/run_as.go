package host

import "github.com/flinch-game/flinch/internal/base/panicguard"

// RunAs runs a function of a plugin's under its panic guard. It reports false if the plugin is switched off, whether it
// was so already or the function panicked.
func (h *Host) RunAs(plugin string, do func()) (finished bool) {
	if h.guard == nil {
		do()
		return true
	}
	return h.guard.run(h.guardOf(plugin), do)
}

// run runs a client-side function under a plugin's guard. Whatever it hands to the engine, such as a screen or a
// stream, then belongs to that plugin.
func (g *Guard) run(f *panicguard.Guard, do func()) (finished bool) {
	outer := g.running
	g.running = f
	defer func() { g.running = outer }()
	return f.Run(do)
}
