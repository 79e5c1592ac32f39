package sim

import (
	"reflect"

	"github.com/flinch-game/flinch/internal/fuse"
)

// AddThrough is for the host. It lets a plugin add to the rules, and has all that is added run through the plugin's fuse.
func (r *Rules) AddThrough(f *fuse.Fuse, add func()) {
	before := r.Judge
	r.fuse = f
	f.Run(add)
	r.fuse = nil
	if own := r.Judge; reflect.ValueOf(own).Pointer() != reflect.ValueOf(before).Pointer() {
		r.Judge = func(w *World) (outcome Outcome) {
			if !f.Run(func() { outcome = own(w) }) {
				return before(w)
			}
			return outcome
		}
	}
}

// Guard is for a facade that is handed a function during another plugin's Simulate. Run that through
// what Guard then returns: a panic in it switches off the plugin that gave it, and it is not run again.
func (r *Rules) Guard() func(run func()) (finished bool) { return r.fuse.Run }

func (r *Rules) guarded(do func(*World)) func(*World) {
	f := r.fuse
	return func(w *World) { f.Run(func() { do(w) }) }
}
