package scripts

import (
	"fmt"
	"hash/fnv"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/sim"
)

// timer is the component of an entity that calls a function once. State holds no pointers, so it names the function by a
// hash, which also finds the same function in a version that is saved meanwhile.
type timer struct {
	Due      sim.Tick   `net:"-"`
	Function uint64     `net:"-"`
	Subject  sim.Entity `net:"-"` // the function's argument, if it has one
}

func functionID(f *starlark.Function) uint64 {
	h := fnv.New64a()
	fmt.Fprint(h, f.Position().Filename(), ":", f.Name())
	return h.Sum64()
}

// functionsByID indexes the functions that are defined with def at the top level of some files.
func functionsByID(files map[string]starlark.StringDict) map[uint64]*starlark.Function {
	byID := map[uint64]*starlark.Function{}
	for file, globals := range files {
		for name, value := range globals {
			if f, ok := value.(*starlark.Function); ok && f.Name() == name && f.Position().Filename() == file {
				byID[functionID(f)] = f
			}
		}
	}
	return byID
}

// runTimers calls the functions that are due. One whose subject has gone is dropped.
func (m *mod) runTimers(w *sim.World) {
	for e, pending := range m.timers.All(w) {
		if pending.Due > w.Tick() {
			continue
		}
		t := *pending
		w.Despawn(e)
		switch f := m.program.byID[t.Function]; {
		case f == nil:
		case t.Subject == 0:
			m.call(inWorld(w, simulating), f)
		case w.Exists(t.Subject):
			m.call(inWorld(w, simulating), f, m.entity(t.Subject))
		}
	}
}

func (p *program) isGlobal(f *starlark.Function) bool { return p.byID[functionID(f)] == f }
