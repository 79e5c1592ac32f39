package scripts

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/plugins/scripts/internal/sandbox"
	"github.com/flinch-game/flinch/sim"
)

// mod is the plugin that runs one mod's scripts.
type mod struct {
	plugins.Mod
	facades
	machine     *sandbox.Machine
	convert     bridge.Converter
	predeclared starlark.StringDict

	program  *program
	lastGood *program // the version before the latest was saved, if that has never failed
	loading  *program // while top levels run

	context     // of the call that is running
	tickBudget  tickBudget
	frameBudget sandbox.Budget // what is left for this frame
	faults
	display display

	rules      *sim.Rules
	components map[string]*component              // by each name that a script may use
	events     map[string]eventKind               // likewise
	options    map[string]func(*sim.Snapshot) any // by their short names
	statuses   sim.Component[status]
	timers     sim.Component[timer]
	spawns     sim.Component[spawn]
	started    sim.Component[startedAttacks]
}

// facades are the other plugins that scripts can reach.
type facades struct {
	weapons  plugins.Weapons
	loadouts plugins.Loadouts
	enemies  plugins.Enemies
	enemyAI  plugins.EnemyAI
	attacks  plugins.Attacks
	audio    plugins.Audio
}

func (f *facades) needs() []plugins.Need {
	return []plugins.Need{
		plugins.Use(&f.weapons), plugins.Use(&f.loadouts), plugins.Use(&f.enemies), plugins.Use(&f.enemyAI), plugins.Use(&f.attacks), plugins.Use(&f.audio),
	}
}

func newMod(source plugins.Mod) *mod {
	m := &mod{Mod: source, components: map[string]*component{}, events: map[string]eventKind{}}
	m.machine = sandbox.New(m.print)
	m.options = map[string]func(*sim.Snapshot) any{}
	m.convert = bridge.Converter{Entity: m.entity, Function: m.goFunction}
	m.predeclared = m.builtins()
	m.frameBudget = wholeFrameBudget
	return m
}

func (m *mod) plugin() *plugins.Plugin {
	p := &plugins.Plugin{Name: m.Name, About: "a mod's scripts", Uses: m.needs(), Simulate: m.simulate, Draw: m.draw, Reload: m.reload}
	for _, step := range m.program.pluginSteps {
		step(p)
	}
	return p
}

// qualified returns the name by which the game and other mods know something that this mod declares.
func (m *mod) qualified(name string) string { return m.Name + "." + name }

// simulate adds the declarations to the rules, and one function of each kind that passes the game's calls on to the
// latest version of the scripts.
func (m *mod) simulate(r *sim.Rules) error {
	m.rules = r
	m.statuses = sim.Register[status](r, m.qualified("script-status"))
	m.timers = sim.Register[timer](r, m.qualified("script-timer"))
	m.spawns = sim.Register[spawn](r, m.qualified("script-spawn"))
	m.started = sim.Register[startedAttacks](r, m.qualified("script-attacks"))
	for _, step := range m.program.ruleSteps {
		if err := step(r); err != nil {
			return err
		}
	}
	r.AddSystem(m.tick)
	r.AddController(m.control)
	sim.On(r, m.hear)
	r.AddCheck(func() error {
		m.indexComponents()
		m.indexEvents()
		if err := m.program.check(); err != nil {
			return m.named(err)
		}
		return nil
	})
	return nil
}

func (m *mod) tick(w *sim.World) {
	m.settleFaults(w)
	if sim.Players.Count(w) == 0 { // The match behind the start screen has none, and few scripts would expect that.
		return
	}
	for _, p := range m.program.periodic {
		if w.Tick()%p.interval == 0 {
			m.call(inWorld(w, simulating), p.function)
		}
	}
	m.runTimers(w)
	killSpentEnemies(w)
}

// killSpentEnemies ends the enemies whose health a script has set to 0. No hit can, and the match could not be won.
func killSpentEnemies(w *sim.World) {
	for e := range sim.Enemies.All(w) {
		health := sim.Healths.Get(w, e)
		place := sim.Places.Get(w, e)
		if health != nil && place != nil && health.Now <= 0 {
			w.Emit(sim.Kill{Target: e, At: place.At, From: place.At})
			w.Despawn(e)
		}
	}
}

func (m *mod) control(w *sim.World, player sim.Entity, in sim.Input) {
	for _, controller := range m.program.controllers {
		m.call(inWorld(w, controlling), controller, m.entity(player), m.input(in))
	}
}

func (m *mod) hear(w *sim.World, event sim.Event) {
	for _, listener := range m.program.listeners[event.EventName()] {
		m.call(inWorld(w, simulating), listener, m.eventValue(event))
	}
}

func (m *mod) draw(f *plugins.Frame) {
	if f.Fresh {
		m.hidden = false
	}
	off := m.isOff(f.Now)
	if off && !m.shownOff && !m.failed {
		f.Warn(fmt.Errorf("mod %s was switched off at tick %d, as one of its scripts failed", m.Name, m.statuses.Get(f.Now, f.Now.MatchEntity()).Since))
	}
	m.shownOff = off
	m.display.beginFrame(f)
	m.frameBudget = wholeFrameBudget
	if sim.Players.Count(f.Now) == 0 {
		return
	}
	for _, event := range f.Events {
		for _, viewer := range m.program.viewers[event.EventName()] {
			m.call(inFrame(f), viewer, m.eventValue(event))
		}
	}
	for _, drawer := range m.program.drawers {
		m.call(inFrame(f), drawer)
	}
}
