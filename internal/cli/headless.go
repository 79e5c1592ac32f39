package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/host/command"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/states"
)

// headless implements [plugins.Headless] with the client that a player has.
type headless struct {
	client       *client.Client
	closePlugins func()
	warnings     []error                 // since the last step
	deadFor      map[sim.Entity]sim.Tick // by player
}

// openHeadless is [plugins.Call.OpenHeadless].
func (p *program) openHeadless(mod string, replacement plugins.Plugin) (plugins.Headless, error) {
	own := &program{plugins: slices.Clone(p.plugins), unguarded: p.unguarded, stderr: p.stderr, warnings: p.warnings, givenMods: []string{mod}}
	for i, plugin := range own.plugins {
		if plugin.Name == replacement.Name {
			own.plugins[i].New = func() plugins.Plugin { return replacement }
		}
	}
	own.leaveOutHeadTracking()
	loaded, err := own.load(own.newInstances(), true)
	if err != nil {
		return nil, err
	}
	h := &headless{}
	defaults, err := settings.New(loaded.Plugins)
	if err == nil {
		h.client = client.New(client.Config{Host: loaded.Host, Settings: defaults, Complain: h.warn})
		h.closePlugins, err = h.client.Present(states.NewStack(h.client))
	}
	if err != nil {
		loaded.Content.Close()
		return nil, err
	}
	return h, nil
}

func (h *headless) warn(problem error) { h.warnings = append(h.warnings, problem) }

func (h *headless) Start(m plugins.HeadlessMatch) (w *sim.World, player sim.Entity, err error) {
	c := h.client
	c.Setup, err = h.setupOf(m)
	if err != nil {
		return nil, 0, err
	}
	c.Map, err = h.mapOf(m)
	if err != nil {
		return nil, 0, err
	}
	c.MapName = m.Map
	c.Seed = &m.Seed
	c.Difficulty = match.Difficulties[max(sim.Easy, min(m.Difficulty, sim.Hard))-sim.Easy]
	if err := c.Play(); err != nil {
		return nil, 0, err
	}
	h.deadFor = map[sim.Entity]sim.Tick{}
	return c.Match.World(), c.Match.Player, nil
}

func (h *headless) setupOf(m plugins.HeadlessMatch) (setup match.Setup, err error) {
	rules := h.client.Host.Rules
	setup.Options = m.Options
	if m.Mode != "" {
		setup.Mode, err = match.SharedMode(rules, m.Mode)
	}
	setup.Goal = rules.Modes()[setup.Mode].Goal
	if m.Goal != nil {
		setup.Goal = *m.Goal
	}
	return setup, err
}

func (h *headless) mapOf(m plugins.HeadlessMatch) (*maps.Map, error) {
	switch {
	case m.Map == "":
		return h.client.Host.FloorMap(m.TOML)
	case m.TOML != "":
		return nil, errors.New("give either a map or the TOML for the floor, and not both")
	}
	return h.client.Host.LoadMap(m.Map, h.warn)
}

func (h *headless) Step() ([]sim.Event, error) {
	c := h.client
	w := c.Match.World()
	if w.Match().Mode != sim.Solo {
		h.respawn(w)
	}
	events := c.Perform(sim.Players.Get(w, c.Match.Player).Command)
	c.Scene.Begin(960, 600)
	c.DrawWorld(c.Camera(), true)
	c.DrawHUD(sim.TickSeconds)
	err := errors.Join(h.warnings...)
	h.warnings = nil
	return events, err
}

func (h *headless) respawn(w *sim.World) {
	for player := range sim.Players.All(w) {
		switch {
		case sim.Living(w, player):
			delete(h.deadFor, player)
		case h.deadFor[player] < match.RespawnAfter:
			h.deadFor[player]++
		case !match.IsEliminated(&w.Snapshot, player):
			w.Respawn(player)
		}
	}
}

func (h *headless) Scene() *scene.Scene { return &h.client.Scene }

func (h *headless) Console(line string) (string, error) {
	table, err := command.NewTable(h.client.Host, h)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = table.Run(line, &out)
	return out.String(), err
}

// View implements [command.Target].
func (h *headless) View() command.View {
	m := h.client.Match
	m.World().Save(m.Now)
	return command.View{Now: m.Now, Collision: m.Collision(), Player: m.Player, Camera: h.client.Camera().Pose}
}

// Cheat implements [command.Target].
func (h *headless) Cheat(run func(*sim.World) error) error { return run(h.client.Match.World()) }

func (h *headless) Close() {
	h.closePlugins()
	h.client.Host.Content.Close()
}
