// Package sandbox runs a mod's Starlark files within budgets of steps and memory.
package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/flinch-game/flinch/assets"
)

// Budget is what scripts may still use.
type Budget struct{ Steps, Bytes int64 }

// Machine runs the scripts of one mod. It is not for concurrent use.
type Machine struct {
	thread starlark.Thread
	budget *Budget
}

// New returns a machine that passes what scripts print to a function. The text begins with file:line.
func New(print func(text string)) *Machine {
	m := &Machine{}
	m.thread.Print = func(_ *starlark.Thread, text string) { print(m.Where() + ": " + text) }
	return m
}

// Load runs some files in order, each once, and returns the frozen globals of every file that ran, by path.
func (m *Machine) Load(files fs.FS, paths []string, predeclared starlark.StringDict, b *Budget) (map[string]starlark.StringDict, error) {
	if m.budget == nil {
		m.begin(b)
		defer m.end()
	}
	loaded := map[string]starlark.StringDict{}
	run := func(name string) (starlark.StringDict, error) {
		if globals, ok := loaded[name]; ok {
			return globals, nil
		}
		loaded[name] = nil
		source, err := assets.Read(files, name, 1)
		if err != nil {
			return nil, err
		}
		options := &syntax.FileOptions{Set: true, While: true, TopLevelControl: true}
		loaded[name], err = starlark.ExecFileOptions(options, &m.thread, name, source, predeclared)
		return loaded[name], err
	}
	m.thread.Load = func(t *starlark.Thread, name string) (starlark.StringDict, error) {
		return run(path.Join(path.Dir(t.CallFrame(0).Pos.Filename()), name))
	}
	for _, name := range paths {
		if _, err := run(name); err != nil {
			return nil, describe(err)
		}
	}
	return loaded, nil
}

// Call calls a function, and subtracts what it uses from b. Within another Call or Load it spends the outer budget instead.
func (m *Machine) Call(b *Budget, f starlark.Callable, args ...starlark.Value) (starlark.Value, error) {
	if m.budget != nil {
		return starlark.Call(&m.thread, f, args, nil)
	}
	m.begin(b)
	defer m.end()
	result, err := starlark.Call(&m.thread, f, args, nil)
	return result, describe(err)
}

// Charge spends some of the running call's budget.
func (m *Machine) Charge(steps, _ int64) error {
	m.thread.Steps += uint64(steps)
	return nil
}

// Where returns the file:line of the script code that called the running builtin.
func (m *Machine) Where() string {
	for depth := range m.thread.CallStackDepth() {
		if at := m.thread.CallFrame(depth).Pos; at.Line > 0 {
			return fmt.Sprintf("%s:%d", at.Filename(), at.Line)
		}
	}
	return ""
}

func (m *Machine) begin(b *Budget) {
	m.budget = b
	m.thread.Steps = 0
	m.thread.Uncancel()
	m.thread.SetMaxExecutionSteps(uint64(max(b.Steps, 1)))
}

func (m *Machine) end() {
	m.budget.Steps -= int64(m.thread.Steps)
	m.budget = nil
}

func describe(err error) error {
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err
	}
	var text strings.Builder
	callee := ""
	for depth := range failure.CallStack {
		switch frame := failure.CallStack.At(depth); {
		case frame.Pos.Line == 0:
		case callee == "":
			fmt.Fprintf(&text, "%s:%d: %s", frame.Pos.Filename(), frame.Pos.Line, failure.Msg)
			callee = frame.Name
		default:
			fmt.Fprintf(&text, "\n  in %s, called at %s:%d", callee, frame.Pos.Filename(), frame.Pos.Line)
			callee = frame.Name
		}
	}
	if callee == "" {
		return err
	}
	return errors.New(text.String())
}
