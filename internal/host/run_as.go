package host

import "slices"

// RunAs runs a function of a plugin's under its panic guard. It reports false if the plugin is switched off, whether it
// was so already or the function panicked.
func (h *Host) RunAs(plugin string, do func()) (finished bool) {
	if h.guard == nil {
		do()
		return true
	}
	i := slices.IndexFunc(h.guard.plugins, func(w guardedPlugin) bool { return w.Name == plugin })
	return h.guard.plugins[i].guard.Run(do)
}
