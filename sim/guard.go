package sim

// Guard is for a plugin whose facade is handed a function during another plugin's Simulate, as the weapons
// plugin is handed a gun's Shoot. Call Guard at that moment, and later call that function through the result.
// If it panics, the plugin that gave it is switched off instead of yours, and it is never run again.
func (r *Rules) Guard() func(run func()) (finished bool) { return r.fuse.Run }

func (r *Rules) guarded(do func(*World)) func(*World) {
	f := r.fuse
	return func(w *World) { f.Run(func() { do(w) }) }
}
