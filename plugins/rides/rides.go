// Package rides is the plugin for rides on rails: maps that carry the players along a path, while robots attack from
// the front on the beat of the music. docs/rides.md describes them.
package rides

import (
	"embed"
	"errors"
	"slices"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

//go:embed maps
var files embed.FS

// The entity classes. They share their names with the robots and weapons of mods, so none is a plain word.
const (
	rideClass     = "ride_start"
	pointClass    = "ride_point"
	attackerClass = "ride_attacker"
)

// run is the component that holds how a ride stands. A match has one at most.
type run struct {
	Started bool
	Start   sim.Tick // when the first player joined
}

// system is the simulation side of the plugin.
type system struct {
	attacks plugins.Attacks
	enemies plugins.Enemies
	weapons plugins.Weapons

	runs   sim.Component[run]
	riders sim.Component[rider]
	posts  sim.Component[post]

	entities sim.MapData[[]maps.Entity] // the points and attackers that have spawned so far
	course   sim.MapData[*course]       // nil unless the map is a ride
	raised   sim.Cache[raisedCover]
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	s := &system{}
	d := &display{system: s}
	return plugins.Plugin{
		Name: "rides", New: Plugin, Title: "Rides",
		About:    "rides on rails, with attacks on the beat of their music",
		Files:    files,
		MapKinds: []maps.Kind{maps.Ride},
		Sounds:   sounds,
		Uses:     []plugins.Need{plugins.Use(&s.attacks), plugins.Use(&s.enemies), plugins.Use(&s.weapons), plugins.Use(&d.audio), plugins.Use(&d.head)},
		Simulate: s.simulate,
		Present:  d.present,
		Draw:     d.draw,
		Widgets: []plugins.Widget{
			{Corner: plugins.TopLeft, W: 220, H: 23, Draw: d.drawProgress, Visible: d.isRiding},
			{Corner: plugins.Middle, Draw: d.drawPrompts, Visible: d.isRiding},
		},
	}
}

func (s *system) simulate(r *sim.Rules) error {
	s.runs = sim.Register[run](r, "rides.run")
	s.riders = sim.Register[rider](r, "rides.rider")
	s.posts = sim.Register[post](r, "rides.post")
	s.entities = sim.NewMapData[[]maps.Entity](r, nil)
	s.course = sim.NewMapData[*course](r, nil)
	s.raised = sim.NewCache(r, func(*sim.World) *raisedCover { return &raisedCover{} })

	r.AddClass(sim.Class{
		Name: rideClass, About: "Where a ride begins, and its music", Keys: append([]string{"tempo", "chords"}, pointKeys...),
		Floats: true, Lay: layStart, Spawn: s.spawnRide, Check: s.check,
	})
	r.AddClass(sim.Class{
		Name: pointClass, About: "A point on a ride's path", Keys: append([]string{"beat"}, pointKeys...),
		Floats: true, Lay: needRide, Spawn: s.collect,
	})
	r.AddClass(sim.Class{
		Name: attackerClass, About: "A robot that attacks on a ride's beat", Keys: attackerKeys,
		Floats: true, Lay: needRide, Spawn: s.collect,
	})
	r.AddCarrier(s.carry)
	r.AddSystem(s.step)
	r.AddJudge(s.judge)
	r.AddTactic(s.tactic)
	r.OnRestore(s.syncCover)
	sim.On(r, s.board)
	sim.On(r, s.keepStrikes)
	return nil
}

func isRide(e maps.Entity) bool { return e.Class == rideClass && !e.Inherited }

func needRide(m *maps.Map, _ maps.Entity) error {
	if !slices.ContainsFunc(m.Entities, isRide) {
		return errors.New(`this is a part of a ride, but the map has no entity with class = "ride_start"`)
	}
	return nil
}

// layStart makes the ride's first point the map's only start. It also moves the ride's entity to the end of the list,
// so that it spawns after all its parts and after the scenery.
func layStart(m *maps.Map, _ maps.Entity) error {
	i := slices.IndexFunc(m.Entities, isRide)
	ride := m.Entities[i] // Terrain may have moved it.
	if slices.ContainsFunc(m.Entities[i+1:], isRide) {
		return errors.New("a map can have only one ride")
	}
	start := maps.Entity{Class: "player", At: ride.At, Where: ride.Where}
	if c, err := readCourse(m.Entities); err == nil { // Spawn reports an error, with the line of the entity at fault.
		start.Yaw = c.placeAt(0).Yaw
	}
	m.Entities = slices.DeleteFunc(m.Entities, func(e maps.Entity) bool { return isRide(e) || e.Class == "player" })
	m.Entities = append(m.Entities, start, ride)
	return nil
}

// collect checks a part of the ride, and keeps it for spawnRide.
func (s *system) collect(w *sim.World, e maps.Entity) error {
	earlier := s.entities.Of(w)
	s.entities.Set(w, append(earlier, e))
	if e.Class == pointClass {
		_, err := readPoint(e)
		return err
	}
	a, err := readAttacker(e)
	if err != nil {
		return err
	}
	return s.checkNames(a)
}

func (s *system) spawnRide(w *sim.World, e maps.Entity) error {
	c, err := readCourse(append(s.entities.Of(w), e))
	if err != nil {
		return err
	}
	c.survey(w.Collision())
	s.course.Set(w, c)
	s.runs.Set(w, w.Spawn(), run{})
	w.SetScripted()
	return nil
}

// runOf returns the ride's entity and state, which is nil until the ride has started.
func (s *system) runOf(state sim.State) (sim.Entity, *run) {
	for e, r := range s.runs.All(state) {
		if r.Started {
			return e, r
		}
	}
	return 0, nil
}

// elapsed returns the ride's own time at a tick of the match. It stands still once the ride is lost.
func (r *run) elapsed(m sim.Match, at sim.Tick) sim.Tick {
	if m.Outcome == sim.Lost {
		at = min(at, m.Ended)
	}
	return at - r.Start
}

func (s *system) step(w *sim.World) {
	c := s.course.Of(w)
	_, r := s.runOf(w)
	if c == nil || r == nil {
		return
	}
	now := r.elapsed(w.Match(), w.Tick())
	s.syncCover(w)
	s.breakGlass(w)
	if now%c.beat == 0 && w.Match().Outcome == sim.Undecided {
		s.playBeat(w, c, int(now/c.beat))
		s.supply(w)
	}
	s.moveRobots(w, c, now)
}

// judge lets a ride be won only at the end of its path, however many robots have been killed.
func (s *system) judge(w *sim.World, verdict sim.Outcome) sim.Outcome {
	c := s.course.Of(w)
	_, r := s.runOf(w)
	switch {
	case c == nil || r == nil || verdict == sim.Lost:
		return verdict
	case w.Tick()-r.Start >= c.ticks(c.beats()):
		return sim.Won
	}
	return sim.Undecided
}
