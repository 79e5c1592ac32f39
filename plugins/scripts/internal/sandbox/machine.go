package sandbox

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"
)

// maxCallDepth is the most calls that may be in progress, those of builtins and loads included.
const maxCallDepth = 200

var (
	errSteps     = errors.New("ran past its budget of steps (an endless loop, or too much work at once)")
	errMemory    = errors.New("ran past its budget of memory (a huge string or list, or too many of them)")
	errCallDepth = fmt.Errorf("calls are nested more than %d deep (endless recursion?)", maxCallDepth)
)

// Budget is what scripts may still use. Bytes counts all that they allocate, whether they keep it or not.
type Budget struct{ Steps, Bytes int64 }

// Machine runs the scripts of one mod. It is not for concurrent use.
type Machine struct {
	thread   starlark.Thread
	builtins starlark.StringDict          // the metered universe, and the hooks
	methods  map[string]*starlark.Builtin // the metered methods, without receivers
	params   map[functionName][]string    // for suggestions
	loaded   tableBounds                  // the bounds that hold for frozen tables

	budget   *Budget // nil between calls
	exceeded error   // once it is set, every further step and charge fails
	operands []starlark.Value
	tables   tableBounds
	chains   map[starlark.Value]*chainCounts
	loader   *loader // nil except during Load
}

// New returns a machine that passes what scripts print to a function. The text begins with file:line.
func New(show func(text string)) *Machine {
	m := &Machine{
		builtins: starlark.StringDict{},
		methods:  map[string]*starlark.Builtin{},
		params:   map[functionName][]string{},
		chains:   map[starlark.Value]*chainCounts{},
		loaded:   tableBounds{chain: freeChain},
	}
	m.thread.Print = func(_ *starlark.Thread, text string) { show(m.Where() + ": " + printable(text)) }
	m.thread.OnMaxSteps = func(*starlark.Thread) { m.stop(errSteps) }
	m.thread.Load = m.load
	m.addHooks()
	m.addFunctions()
	m.addMethods()
	return m
}

// Call calls a function, and subtracts what it uses from b. A call from within a builtin of another Call or Load
// ignores b, and spends the outer budget. The error reads "scripts/a.star:12: what went wrong", and has a further
// line for each caller. A panic becomes an error too.
func (m *Machine) Call(b *Budget, f starlark.Callable, args ...starlark.Value) (result starlark.Value, err error) {
	if m.budget == nil {
		m.begin(b)
		defer m.end()
	}
	defer m.unwind(len(m.operands), f, &err)
	if err := m.checkDepth(); err != nil {
		return nil, err
	}
	result, err = starlark.Call(&m.thread, f, args, nil)
	if err == nil {
		err = m.exceeded // A builtin may have dropped the error.
	}
	if err != nil {
		return nil, m.describe(err)
	}
	return result, nil
}

// Charge spends some of the running call's budget. A builtin calls it before it does the work, and returns the error.
// Between calls it does nothing.
func (m *Machine) Charge(steps, bytes int64) error {
	switch {
	case m.budget == nil:
	case m.exceeded != nil:
	case bytes > max(m.budget.Bytes, 0):
		m.budget.Bytes = 0
		m.stop(errMemory)
	case steps > m.stepsLeft():
		m.thread.Steps = uint64(max(m.budget.Steps, 0))
		m.stop(errSteps)
	default:
		m.thread.Steps += uint64(max(steps, 0))
		m.budget.Bytes -= max(bytes, 0)
	}
	return m.exceeded
}

// ChargeValue pays for printing or comparing a value from a script, which may be nested without end or share its
// parts. A builtin calls it before String, Hash or [starlark.Equal], and returns the error.
func (m *Machine) ChargeValue(v starlark.Value) error {
	size, err := m.quotedSize(v)
	if err != nil {
		return err
	}
	return m.chargeText(size)
}

// Where returns the file:line of the script code that called the running builtin, or "" if none did.
func (m *Machine) Where() string {
	for depth := range m.thread.CallStackDepth() {
		if at := m.thread.CallFrame(depth).Pos; at.Line > 0 {
			return where(at)
		}
	}
	return ""
}

func (m *Machine) stepsLeft() int64 { return max(m.budget.Steps-int64(m.thread.Steps), 0) }

func (m *Machine) checkDepth() error {
	if m.thread.CallStackDepth() > maxCallDepth {
		return errCallDepth
	}
	return nil
}

// stop makes the script fail at its next instruction, even if the builtin that is running drops the error.
func (m *Machine) stop(reason error) {
	if m.exceeded == nil {
		m.exceeded = reason
		m.thread.Cancel(reason.Error())
	}
}

func (m *Machine) begin(b *Budget) {
	m.budget = b
	m.tables = m.loaded
	m.thread.Steps = 0
	m.thread.SetMaxExecutionSteps(uint64(max(b.Steps, 0)) + 1)
}

func (m *Machine) end() {
	m.budget.Steps = m.stepsLeft()
	m.budget = nil
	m.exceeded = nil
	m.thread.Uncancel()
	clear(m.chains)
}

// unwind drops the operands that a failed call left, and turns a panic into an error. Starlark's own library panics
// on some input, such as a range whose step overflows.
func (m *Machine) unwind(operands int, f starlark.Callable, err *error) {
	clear(m.operands[operands:])
	m.operands = m.operands[:operands]
	reason := recover()
	if reason == nil {
		return
	}
	*err = fmt.Errorf("internal error: %v", reason)
	if function, ok := f.(*starlark.Function); ok {
		*err = errorAt(function.Position(), *err)
	}
}
