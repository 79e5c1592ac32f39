package scripts

import (
	"fmt"
	"reflect"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/scripts/internal/sandbox"
	"github.com/flinch-game/flinch/sim"
)

// phase says why a script is running, and so what it may do. A binding holds a set of them.
type phase uint8

const (
	loading     phase = 1 << iota // the top level, which declares
	simulating                    // where the match really runs
	controlling                   // there, and on a client that predicts its player
	querying                      // anywhere, to answer a question without changing anything
	presenting                    // on a player's machine, to draw and to play sounds

	changing = simulating | controlling
	reading  = changing | querying | presenting
	always   = loading | reading
)

// The budgets are counted and not timed, so a script runs out at the same step on every machine.
var (
	loadBudget       = sandbox.Budget{Steps: 20_000_000, Bytes: 64 << 20}
	wholeTickBudget  = sandbox.Budget{Steps: 1_000_000, Bytes: 16 << 20} // for all of a mod's simulating in one tick
	wholeFrameBudget = sandbox.Budget{Steps: 500_000, Bytes: 8 << 20}    // for all of its presenting in one frame
	callBudget       = sandbox.Budget{Steps: 50_000, Bytes: 1 << 20}     // for each other call, of which every player may cause several
)

// context is what a running script can reach.
type context struct {
	phase       phase
	state       sim.State      // nil while loading
	world       *sim.World     // nil where there is only a snapshot
	collision   *sim.Collision // nil where there is neither a world nor a frame
	frame       *plugins.Frame // only while presenting
	spawningMap bool           // whether a class is spawning one of a map's entities, before the options are set
}

func inWorld(w *sim.World, p phase) context {
	return context{phase: p, state: w, world: w, collision: w.Collision()}
}

func inSnapshot(s sim.State) context { return context{phase: querying, state: s} }

func inFrame(f *plugins.Frame) context {
	return context{phase: presenting, state: f.Now, collision: f.Collision, frame: f}
}

// snapshot returns the state as a snapshot.
func (c *context) snapshot() *sim.Snapshot {
	if w, ok := c.state.(*sim.World); ok {
		return &w.Snapshot
	}
	return c.state.(*sim.Snapshot)
}

// enter switches to a context, and returns the one before.
func (m *mod) enter(c context) (outer context) {
	outer = m.context
	m.context = c
	return outer
}

// tickBudget is what is left for one tick of one world.
type tickBudget struct {
	sandbox.Budget
	world *sim.World
	tick  sim.Tick
}

func (m *mod) budgetFor(c context) *sandbox.Budget {
	switch b := &m.tickBudget; {
	case c.phase == presenting:
		return &m.frameBudget
	case c.phase != simulating:
		return new(callBudget)
	case m.phase == 0 && (b.world != c.world || b.tick != c.world.Tick() || b.tick == 0): // At tick 0, a whole map spawns.
		*b = tickBudget{wholeTickBudget, c.world, c.world.Tick()}
	}
	return &m.tickBudget.Budget
}

// call runs a script's function, and returns its result. It returns nil if the function fails, which is then dealt with,
// or if the mod is switched off.
func (m *mod) call(c context, function starlark.Callable, args ...starlark.Value) starlark.Value {
	if c.phase == presenting && m.hidden || m.isOff(c.state) {
		return nil
	}
	budget := m.budgetFor(c)
	defer m.enter(m.enter(c))
	result, err := m.machine.Call(budget, function, args...)
	if err != nil {
		m.fail(c, err)
		return nil
	}
	return result
}

// callInto is call for a function whose result the game needs, in a variable. None, and any failure, leave that as it is.
func (m *mod) callInto(into reflect.Value, c context, function starlark.Callable, args ...starlark.Value) {
	result := m.call(c, function, args...)
	if result == nil || result == starlark.None {
		return
	}
	converted := reflect.New(into.Type()).Elem()
	if err := m.convert.Assign(converted, result); err != nil {
		m.fail(c, fmt.Errorf("%s: the result of %s: %w", definitionOf(function), function.Name(), err))
		return
	}
	into.Set(converted)
}

// definitionOf returns the file and line at which a function is defined.
func definitionOf(function starlark.Callable) string {
	if own, ok := function.(*starlark.Function); ok {
		return fmt.Sprintf("%s:%d", own.Position().Filename(), own.Position().Line)
	}
	return function.Name()
}

// checkArity returns an error if the game cannot call a function with so many arguments. It refuses a method too, whose
// list or dict may never have been frozen, and would keep state outside the components.
func checkArity(function starlark.Callable, arguments int) error {
	if builtin, ok := function.(*starlark.Builtin); ok && builtin.Receiver() != nil {
		return fmt.Errorf("%s is a method of a %s; give a function, made with def or lambda", builtin.Name(), builtin.Receiver().Type())
	}
	own, ok := function.(*starlark.Function)
	if !ok || own.HasVarargs() || own.HasKwargs() {
		return nil
	}
	required := 0
	for i := range own.NumParams() {
		if own.ParamDefault(i) == nil {
			required++
		}
	}
	if arguments < required || arguments > own.NumParams() {
		return fmt.Errorf("%s has %d parameters, but the game calls it with %d", own.Name(), own.NumParams(), arguments)
	}
	return nil
}
