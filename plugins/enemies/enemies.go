// Package enemies is the plugin behind the enemies facade: robots that patrol,
// hunt, hide and call for help. Fuzzy rules choose what each does, Dijkstra
// fields say which way that lies, and steering behaviours take it there.
// docs/enemies.md describes them.
package enemies

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

type squad struct {
	rules    *sim.Rules
	started  bool // whether a match has, after which no kind can be added
	kinds    []kind
	filed    int // how many of the first kinds are described by files
	revision int // grows with each reload

	minds      sim.Component[mind]
	animations sim.Component[animation]
	quarries   sim.Component[quarry]
	waypoints  sim.Component[struct{}]
	tileBlocks sim.Component[tileBlock]
	terrain    sim.Cache[terrain]
	roll       sim.Cache[roll]
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	s := &squad{}
	p := &puppeteer{squad: s}
	x := &xray{squad: s}
	radar := &radar{texts: map[numbered]string{}}
	return plugins.Plugin{
		Name: "enemies", Title: "Robots",
		About:    "robots that patrol, hunt, hide and call for help",
		Provides: []plugins.Offer{plugins.Provide[plugins.Enemies](s)},
		Uses:     []plugins.Need{plugins.Use(&p.audio)},
		Simulate: s.simulate,
		Present:  p.present,
		Reload:   s.reread,
		Draw: func(f *plugins.Frame) {
			p.draw(f)
			x.draw(f)
			radar.update(f)
		},
		Actions:  []plugins.Action{{Name: "show_minds", Keys: []string{"F3"}}},
		Settings: []plugins.Setting{plugins.Button{Label: "Show or hide what they think", Do: x.toggle}},
		Widgets: []plugins.Widget{
			{Corner: plugins.TopLeft, W: 150, H: 40, Draw: radar.drawCount, Visible: countable},
			{Corner: plugins.Middle, Draw: radar.draw, Visible: anyLeft},
		},
	}
}

func (s *squad) simulate(r *sim.Rules) error {
	s.rules = r
	s.kinds = nil
	s.started = false
	s.minds = sim.Register[mind](r, "enemies.mind")
	s.minds.Enumerate(r, s.names, "Kind")
	s.animations = sim.Register[animation](r, "enemies.animation")
	s.quarries = sim.Register[quarry](r, "enemies.quarry")
	s.waypoints = sim.Register[struct{}](r, "enemies.waypoint")
	s.tileBlocks = sim.Register[tileBlock](r, "enemies.tiles")
	s.terrain = sim.NewCache(r, s.newTerrain)
	s.roll = sim.NewCache(r, s.newRoll)
	r.AddClass(sim.Class{Name: "waypoint", About: "A place for enemies to path through", Spawn: s.spawnWaypoint})
	sim.On(r, func(w *sim.World, e sim.Join) {
		s.quarries.Set(w, e.Player, quarry{WindUp: w.Tick() + sim.Ticks(grace)})
	})
	sim.On(r, s.reshape)
	sim.Declare[call](r)
	r.OnRestore(s.restore)
	sim.On(r, s.hear)
	sim.On(r, s.hearGlass)
	sim.On(r, s.feel)
	sim.On(r, s.flinch)
	sim.On(r, s.explode)
	r.AddAnatomy(s.limbs)
	r.AddSystem(s.step)
	return s.addFiled()
}

func (s *squad) restore(w *sim.World) {
	for _, m := range s.minds.All(w) {
		m.Kind = max(0, min(m.Kind, len(s.kinds)-1)) // A replay may hold any number.
	}
	if s.terrain.Built(w) {
		s.terrain.Of(w).forget()
	}
}

func (s *squad) names() (names []string) {
	for _, k := range s.kinds {
		names = append(names, k.Name)
	}
	return names
}

func (s *squad) AddEnemy(described plugins.EnemyKind) error { return s.add(described, "") }

// add adds a kind, which a file may describe.
func (s *squad) add(described plugins.EnemyKind, file string) error {
	if s.started {
		return fmt.Errorf("enemy kind %q comes too late: add it from Simulate", described.Name)
	}
	k, err := newKind(described)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(s.kinds, func(other kind) bool { return strings.EqualFold(other.Name, k.Name) }) {
		return fmt.Errorf("enemy kind %q is added twice", strings.ToLower(k.Name))
	}
	s.kinds = append(s.kinds, k)
	s.rules.AddClass(sim.Class{Name: k.Name, About: "An enemy", Where: file, Keys: []string{"hold", "patrol"}, Spawn: s.spawnFromMap})
	return nil
}

func (s *squad) SpawnEnemy(w *sim.World, name string, at sim.Place) sim.Entity {
	i := slices.IndexFunc(s.kinds, func(k kind) bool { return strings.EqualFold(k.Name, name) })
	if i < 0 {
		return 0
	}
	k := &s.kinds[i]
	e := w.SpawnBody(at, sim.Body{Speed: k.Speed, Stature: k.Stature}, k.Health)
	sim.Enemies.Set(w, e, sim.Enemy{})
	s.minds.Set(w, e, mind{
		Kind: i, Home: at, Patrol: usualPatrol, Gaze: at.Yaw, Searched: -1,
		Beat: sim.Tick(s.minds.Count(w) % thinkEvery), Until: w.Tick() + between(w, 3, 6),
	})
	s.animations.Set(w, e, animation{Tick: w.Tick(), Offset: 0.77 * float32(s.minds.Count(w))})
	sim.Figures.Set(w, e, k.rig.figure(standingAt(at)))
	return e
}

func (s *squad) spawnFromMap(w *sim.World, from maps.Entity) (err error) {
	m := s.minds.Get(w, s.SpawnEnemy(w, from.Class, sim.Place{At: from.At, Yaw: from.Yaw}))
	m.Holds, err = from.Bool("hold", m.Holds)
	if err != nil {
		return err
	}
	m.Patrol, err = from.Number("patrol", usualPatrol, 0, 40)
	return err
}

// explode has a dying robot break the glass beside it, and scatter what lies about.
func (s *squad) explode(w *sim.World, e sim.Kill) {
	const radius, damage = 3.2, 60 // for one of stature 1
	if m := s.minds.Get(w, e.Target); m != nil && s.kinds[m.Kind].guise == nil {
		size := s.kinds[m.Kind].Stature
		w.Emit(plugins.Blast{By: e.By, At: sim.Places.Get(w, e.Target).At.Raised(size), Radius: radius * size, Damage: damage * size})
	}
}

func (s *squad) spawnWaypoint(w *sim.World, from maps.Entity) error {
	e := w.Spawn()
	sim.Places.Set(w, e, sim.Place{At: from.At})
	s.waypoints.Set(w, e, struct{}{})
	return nil
}
