package scripts

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/plugins/scripts/internal/sandbox"
	"github.com/flinch-game/flinch/sim"
)

const testPrefix = "test_"

// These limit one test.
const (
	maxTestSeconds = 600 // of game time
	maxTestEvents  = 1_000_000
	maxTestLines   = 200 // that are kept of what it prints
)

// testBudget is for a test's own code. The mod's functions keep the budgets that they have in a game.
var testBudget = sandbox.Budget{Steps: 50_000_000, Bytes: 256 << 20}

// tester runs the tests of one mod.
type tester struct {
	game        plugins.Headless
	interrupted func() error
	subject     *mod // which plays in the game
	// runner runs the test files. It knows the subject's components and events, but has a machine of its own, so that a
	// tick within a test spends the subject's budget, and fails as it would in a game.
	runner *mod

	// These are of the running test.
	player  sim.Entity
	ticks   sim.Tick
	events  []sim.Event
	printed []string
	failure error // the subject's first
}

// fromMod makes a plugin even of a mod without scripts, whose weapons and maps can be tested too.
func (t *tester) fromMod(source plugins.Mod) (_ *plugins.Plugin, err error) {
	source.Warn = func(problem error) { t.failure = cmp.Or(t.failure, problem) }
	source.Print = func(line string) {
		if len(t.printed) < maxTestLines {
			t.printed = append(t.printed, line)
		}
	}
	t.subject = newMod(source)
	t.subject.program, err = t.subject.load()
	if err != nil {
		return nil, err
	}
	return t.subject.plugin(), nil
}

// results runs the tests that have some text in their names, by file and then by line.
func (t *tester) results(only string) iter.Seq[testResult] {
	return func(yield func(testResult) bool) {
		for _, file := range starlarkFilesIn(t.subject.Files) {
			if !isTest(file) {
				continue
			}
			tests, err := t.load(file)
			if err != nil && !yield(t.resultOf(file, file, err)) {
				return
			}
			for _, test := range tests {
				if strings.Contains(test.Name(), only) && !yield(t.resultOf(file, test.Name(), t.run(test))) {
					return
				}
			}
		}
	}
}

func (t *tester) resultOf(file, name string, err error) testResult {
	result := testResult{Name: name, File: file, Printed: t.printed}
	if err != nil {
		result.Error = err.Error()
	}
	t.printed = nil
	return result
}

// newRunner returns a copy of the subject that has the bindings of tests too.
func (t *tester) newRunner() *mod {
	m := new(*t.subject)
	m.machine = sandbox.New(m.Print)
	m.convert = bridge.Converter{Entity: m.entity, Function: m.goFunction}
	m.predeclared = m.builtins()
	for _, section := range topics() {
		for _, b := range section.bindings {
			if b.when == loading {
				m.predeclared[b.name] = m.builtin(refusedInTests(b))
			}
		}
	}
	for _, b := range t.bindings() {
		m.predeclared[b.name] = m.builtin(b)
	}
	return m
}

// refusedInTests keeps a test file from declaring, as that would have no effect. The scripts that it loads still may.
func refusedInTests(b binding) binding {
	declare := b.run
	b.run = func(m *mod, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
		if where := m.machine.Where(); strings.Contains(strings.ToLower(where), testSuffix+":") {
			return nil, errors.New("a test file cannot add to the game; move this to one of the mod's scripts")
		}
		return declare(m, args, keywords)
	}
	return b
}

// load runs the top level of a test file, and returns its tests.
func (t *tester) load(file string) (tests []*starlark.Function, err error) {
	m := t.newRunner()
	t.runner = m
	m.loading = newProgram()
	m.enter(context{phase: loading})
	globals, err := m.machine.Load(m.Files, []string{file}, m.predeclared, new(loadBudget))
	m.loading = nil
	if err != nil {
		return nil, err
	}
	for name, value := range globals[file] {
		if f, ok := value.(*starlark.Function); ok && strings.HasPrefix(name, testPrefix) {
			tests = append(tests, f)
		}
	}
	slices.SortFunc(tests, func(a, b *starlark.Function) int { return cmp.Compare(a.Position().Line, b.Position().Line) })
	delete(globals, file) // A timer can call only a function that the subject has too.
	m.program = &program{byID: functionsByID(globals)}
	return tests, nil
}

// run runs one test in a new match.
func (t *tester) run(test *starlark.Function) error {
	if err := checkArity(test, 0); err != nil {
		return at(definitionOf(test), err)
	}
	t.ticks = 0
	t.failure = nil
	if err := t.start(plugins.HeadlessMatch{Seed: 1}); err != nil {
		return err
	}
	_, err := t.runner.machine.Call(new(testBudget), test)
	return cmp.Or(t.failure, err)
}

func (t *tester) start(match plugins.HeadlessMatch) error {
	t.subject.faults = faults{}
	t.subject.display.printed = printTally{}
	w, player, err := t.game.Start(match)
	if err != nil {
		return err
	}
	t.runner.enter(inWorld(w, simulating))
	t.player = player
	t.events = nil
	return t.failure
}

// play runs the match for some seconds, and for at least one tick.
func (t *tester) play(seconds float32) error {
	if seconds < 0 {
		return errors.New("seconds must not be negative")
	}
	ticks := max(1, sim.Ticks(seconds))
	t.ticks += ticks
	if t.ticks > sim.Ticks(maxTestSeconds) {
		return fmt.Errorf("a test may play for %d seconds of game time at most", maxTestSeconds)
	}
	for range ticks {
		events, warning := t.game.Step()
		t.events = append(t.events, events...)
		if len(t.events) > maxTestEvents {
			return fmt.Errorf("a test may have %d events at most", maxTestEvents)
		}
		if err := cmp.Or(t.failure, warning, t.interrupted()); err != nil {
			return err
		}
	}
	return nil
}
