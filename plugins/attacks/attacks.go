// Package attacks is the plugin behind the attacks facade: walls, blades, beams, lasers and chains of them, which files
// and plugins define and any enemy can use. docs/attacks.md describes them.
package attacks

import (
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// system is the attacks' simulation, and implements [plugins.Attacks].
type system struct {
	rules   *sim.Rules
	attacks []plugins.Attack // a reload keeps their order, because chains hold indices
	chains  sim.Component[chain]

	added  map[string]bool // the names of the attacks that plugins have added, and no file may take
	closed bool            // whether every plugin's Simulate has run, after which none can be added
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	s := &system{}
	p := &presenter{system: s}
	return plugins.Plugin{
		Name: "attacks", New: Plugin, Title: "Attacks",
		About:        "walls, blades, beams, lasers and chains of them, to read and dodge",
		Provides:     []plugins.Offer{plugins.Provide[plugins.Attacks](s)},
		ContentKinds: []plugins.ContentKind{contentKind()},
		Simulate:     s.simulate,
		Uses:         []plugins.Need{plugins.Use(&p.audio)},
		Sounds:       sounds,
		Present:      p.present,
		Draw:         p.draw,
		Widgets:      []plugins.Widget{{Corner: plugins.Middle, Draw: p.drawBlocked}},
		Reload:       s.reload,
	}
}

func (s *system) simulate(r *sim.Rules) (err error) {
	s.rules = r
	s.chains = sim.Register[chain](r, "attacks.chain")
	s.added = map[string]bool{}
	s.closed = false
	sim.Declare[plugins.AttackLaunch](r)
	r.AddCheck(func() error {
		s.closed = true
		return nil
	})
	r.AddSystem(s.step)
	sim.On(r, s.detach)
	s.attacks, err = readAll(r.Content)
	return err
}

func (s *system) Attacks() []plugins.Attack { return s.attacks }
