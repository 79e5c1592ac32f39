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

// system is the enemies' simulation, and implements [plugins.Enemies] and [plugins.EnemyAI].
type system struct {
	rules     *sim.Rules
	attacks   plugins.Attacks
	started   bool // whether a match has begun, after which no kind can be added
	kinds     []kind
	fileKinds int // how many of the first kinds are described by files
	revision  int // grows with each reload

	brains     sim.Component[brain]
	animations sim.Component[animation]
	shields    sim.Component[shield]
	targets    sim.Component[targetInfo]
	waypoints  sim.Component[struct{}]
	tileBlocks sim.Component[tileBlock]
	nav        sim.Cache[navigator]
	roster     sim.Cache[roster]
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	s := &system{}
	p := &presenter{system: s}
	p.shieldView.system = s
	x := &debugView{system: s}
	radar := &radar{}
	return plugins.Plugin{
		Name: "enemies", New: Plugin, Title: "Robots",
		About:        "robots that patrol, hunt, hide and call for help",
		Provides:     []plugins.Offer{plugins.Provide[plugins.Enemies](s), plugins.Provide[plugins.EnemyAI](s)},
		Uses:         []plugins.Need{plugins.Use(&s.attacks), plugins.Use(&p.audio)},
		Simulate:     s.simulate,
		Present:      p.present,
		Reload:       s.reload,
		ContentKinds: []plugins.ContentKind{s.contentKind()},
		Sounds:       sounds,
		Draw: func(f *plugins.Frame) {
			p.draw(f)
			x.draw(f)
			radar.update(f)
		},
		Actions:  []plugins.Action{{Name: "show_minds", Keys: []string{"F3"}}},
		Settings: []plugins.Setting{plugins.Button{Label: "Show or hide what they think", Do: x.toggle}},
		Widgets: []plugins.Widget{
			{Corner: plugins.TopLeft, W: 150, H: 18, Draw: radar.drawCount, Visible: countable},
			{Corner: plugins.Middle, Draw: radar.draw, Visible: anyLeft},
			{Corner: plugins.Middle, Draw: p.shieldView.drawHint, Visible: anyLeft},
		},
	}
}

func (s *system) simulate(r *sim.Rules) error {
	s.rules = r
	s.kinds = nil
	s.started = false
	s.brains = sim.Register[brain](r, "enemies.mind")
	s.brains.Enumerate(r, s.names, "Kind")
	s.animations = sim.Register[animation](r, "enemies.animation")
	s.targets = sim.Register[targetInfo](r, "enemies.quarry")
	s.waypoints = sim.Register[struct{}](r, "enemies.waypoint")
	s.tileBlocks = sim.Register[tileBlock](r, "enemies.tiles")
	s.nav = sim.NewCache(r, s.newNavigator)
	s.roster = sim.NewCache(r, s.newRoster)
	r.AddClass(sim.Class{Name: "waypoint", About: "A place for enemies to path through", Spawn: s.spawnWaypoint})
	sim.On(r, func(w *sim.World, e sim.Join) {
		s.targets.Set(w, e.Player, targetInfo{WindUp: w.Tick() + sim.Ticks(gracePeriod)})
	})
	sim.On(r, s.reshape)
	sim.Declare[call](r)
	r.OnRestore(s.restore)
	sim.On(r, s.onShot)
	sim.On(r, s.onShatter)
	sim.On(r, s.onHit)
	sim.On(r, s.queueHitReaction)
	sim.On(r, s.explode)
	sim.On(r, s.releaseTurns)
	sim.On(r, s.onWindUp)
	sim.On(r, func(w *sim.World, e sim.StrikeLaunch) { s.onLaunch(w, e.Shooter, e.Target) })
	sim.On(r, func(w *sim.World, e sim.Launch) {
		if bolt := sim.Bolts.Get(w, e.Bolt); bolt != nil {
			s.onLaunch(w, bolt.Shooter, bolt.Target)
		}
	})
	sim.On(r, func(w *sim.World, e plugins.AttackLaunch) { s.playShot(w, e.Shooter) })
	r.AddCheck(s.checkFileKinds)
	r.AddAnatomy(s.hitboxes)
	r.AddSystem(s.step)
	s.addShieldRules(r)
	return s.addFileKinds()
}

func (s *system) restore(w *sim.World) {
	for _, m := range s.brains.All(w) {
		m.Kind = max(0, min(m.Kind, len(s.kinds)-1)) // A replay may hold any number.
	}
	if s.nav.Built(w) {
		s.nav.Of(w).forget()
	}
}

func (s *system) names() (names []string) {
	for _, k := range s.kinds {
		names = append(names, k.Name)
	}
	return names
}

func (s *system) AddEnemy(described plugins.EnemyKind) error { return s.add(described, "") }

// add adds a kind, which a file may describe.
func (s *system) add(described plugins.EnemyKind, file string) error {
	if s.started {
		return fmt.Errorf("enemy kind %q comes too late: add it from Simulate", described.Name)
	}
	k, err := newKind(described)
	if err != nil {
		return err
	}
	if s.indexOf(k.Name) >= 0 {
		return fmt.Errorf("enemy kind %q is added twice", strings.ToLower(k.Name))
	}
	if file == "" {
		if err := checkAttackNames(described, s.attackNames()); err != nil {
			return fmt.Errorf("enemy kind %q: %w; add an attack before the kind that uses it", k.Name, err)
		}
	}
	s.kinds = append(s.kinds, k)
	s.rules.AddClass(sim.Class{
		Name: k.Name, About: "An enemy", Where: file, Keys: []string{"hold", "patrol", "attacks"},
		Spawn: s.spawnFromMap, Check: s.checkMapAttacks,
	})
	return nil
}

// indexOf returns the index of the kind of a name, or -1.
func (s *system) indexOf(name string) int {
	return slices.IndexFunc(s.kinds, func(k kind) bool { return strings.EqualFold(k.Name, name) })
}

func (s *system) SpawnEnemy(w *sim.World, name string, at sim.Place) sim.Entity {
	i := s.indexOf(name)
	if i < 0 {
		return 0
	}
	k := &s.kinds[i]
	e := w.SpawnBody(at, sim.Body{Speed: k.Speed, Stature: k.Stature}, k.Health)
	sim.Enemies.Set(w, e, sim.Enemy{})
	s.brains.Set(w, e, brain{
		Kind: i, Home: at, Patrol: defaultPatrol, Gaze: at.Yaw, Searched: -1,
		Beat: sim.Tick(s.brains.Count(w) % thinkEvery), Until: w.Tick() + randomTicks(w, 3, 6),
	})
	s.fitShield(w, e, k)
	s.animations.Set(w, e, animation{Tick: w.Tick(), Offset: 0.77 * float32(s.brains.Count(w))})
	sim.Figures.Set(w, e, k.rig.figure(standingAt(at)))
	return e
}

func (s *system) spawnFromMap(w *sim.World, from maps.Entity) (err error) {
	m := s.brains.Get(w, s.SpawnEnemy(w, from.Class, sim.Place{At: from.At, Yaw: from.Yaw}))
	m.Holds, err = from.Bool("hold", m.Holds)
	if err != nil {
		return err
	}
	m.Attacks, _ = s.kinds[m.Kind].attacksNamed(attackNamesOf(from)) // checkMapAttacks gives the warning.
	m.Patrol, err = from.Number("patrol", defaultPatrol, 0, 40)
	return err
}

// explode has a dying robot break the glass beside it, and scatter what lies about.
func (s *system) explode(w *sim.World, e sim.Kill) {
	const radius, damage = 3.2, 60 // for one of stature 1
	if m := s.brains.Get(w, e.Target); m != nil && s.kinds[m.Kind].custom == nil {
		size := s.kinds[m.Kind].Stature
		at := sim.Places.Get(w, e.Target).At.Raised(size)
		w.Emit(plugins.Blast{By: e.By, At: at, Radius: radius * size, Damage: damage * size, Flameless: true})
	}
}

func (s *system) spawnWaypoint(w *sim.World, from maps.Entity) error {
	e := w.Spawn()
	sim.Places.Set(w, e, sim.Place{At: from.At})
	s.waypoints.Set(w, e, struct{}{})
	return nil
}
