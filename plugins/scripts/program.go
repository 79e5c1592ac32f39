package scripts

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// program is one version of a mod's scripts, after their top levels have run.
type program struct {
	// declarations describes each call that adds to the rules or to the plugin. A version with the same ones can replace
	// this one in a running match.
	declarations []string
	// slots holds the functions that those calls were given. The rules keep only an index, so they call the latest version.
	slots []starlark.Callable
	calls map[string]int // of the bindings that are limited, by name

	// These run only for the version with which the game starts.
	pluginSteps []func(*plugins.Plugin)
	ruleSteps   []func(*sim.Rules) error
	// checks run for every version, once all plugins have added to the rules.
	checks []func() error

	listeners, viewers map[string][]starlark.Callable // by the full name of the event; filled in by checks
	periodic           []periodic
	controllers        []starlark.Callable
	drawers            []starlark.Callable
	byID               map[uint64]*starlark.Function // the global functions, which timers can name
}

// periodic is a function that runs in every so many ticks.
type periodic struct {
	interval sim.Tick
	function starlark.Callable
}

func newProgram() *program {
	return &program{calls: map[string]int{}, listeners: map[string][]starlark.Callable{}, viewers: map[string][]starlark.Callable{}}
}

// load runs the top levels of the mod's scripts as they now are.
func (m *mod) load() (*program, error) {
	p := newProgram()
	m.loading = p
	outer := m.enter(context{phase: loading})
	budget := loadBudget
	globals, err := m.machine.Load(m.Files, scriptsIn(m.Files), m.predeclared, &budget)
	m.enter(outer)
	m.loading = nil
	if err != nil {
		return nil, err
	}
	p.byID = functionsByID(globals)
	return p, checkHiddenHooks(globals)
}

// checkHiddenHooks refuses a function that is named in the hope that the game will call it, as other engines would.
func checkHiddenHooks(globals map[string]starlark.StringDict) error {
	for _, file := range slices.Sorted(maps.Keys(globals)) {
		for _, hook := range []string{"on_tick", "on_frame"} {
			if f, ok := globals[file][hook].(*starlark.Function); ok {
				return fmt.Errorf("%s: the game calls no function by its name: rename this one, and then write %s(NAME)", definitionOf(f), hook)
			}
		}
	}
	return nil
}

// addToRules has a step run in Simulate. Its error names the line of the script that is being loaded.
func (m *mod) addToRules(step func(*sim.Rules) error) {
	where := m.machine.Where()
	m.loading.ruleSteps = append(m.loading.ruleSteps, func(r *sim.Rules) error { return at(where, errors.Join(step(r), r.Err())) })
}

// addToPlugin has a step change the description of the mod's plugin.
func (m *mod) addToPlugin(step func(*plugins.Plugin)) {
	m.loading.pluginSteps = append(m.loading.pluginSteps, step)
}

// addCheck has a step run once every plugin has added to the rules. Its error names the line, likewise.
func (m *mod) addCheck(check func() error) {
	where := m.machine.Where()
	m.loading.checks = append(m.loading.checks, func() error { return at(where, check()) })
}

func at(where string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w", where, err)
	}
	return nil
}

func (p *program) check() error {
	for _, check := range p.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// reload replaces the scripts in the running match. If the new ones are broken, the old ones stay.
func (m *mod) reload(changed []string) error {
	m.display.forgetModels(changed)
	if !slices.ContainsFunc(changed, contentKind().Matches) {
		return nil
	}
	saved, err := m.load()
	if err == nil && !slices.Equal(saved.declarations, m.program.declarations) {
		err = plugins.ErrRestart
	}
	if err == nil {
		err = saved.check()
	}
	if err != nil {
		return m.named(err)
	}
	if !m.failed {
		m.lastGood = m.program
	}
	m.program = saved
	m.failed = false
	m.reviving = true
	m.hidden = false
	return nil
}

func (m *mod) named(err error) error { return fmt.Errorf("mod %s: %w", m.Name, err) }
