// Package lesson is the tutorial plugin, which teaches dodging. In a map that has a lesson entity, it leads the players
// through a minute of steps in which nobody can die. In any other map it only shows a newcomer a hint when a bolt hits
// them.
package lesson

import (
	"errors"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// course is the component that holds the lesson's progress. Its entity's Place is where the teaching robots stand.
type course struct {
	Step   step
	Began  sim.Tick
	Passed sim.Tick   // when the step was passed, or 0; a pause follows
	Robot  sim.Entity // there is at most one at a time
	Quiet  sim.Tick   `net:"-"` // until when it holds its fire
}

// pupil is the component that holds a player's progress in the current step.
type pupil struct {
	Done int8 // how many times they have done what the step asks
}

// target is a place where a robot appears in the last step.
type target struct{ Used bool }

// progress is the event of a step being passed.
type progress struct {
	Step string `json:"step"`
	Done bool   `json:"done"` // false if the step timed out
}

func (progress) EventName() string { return "lesson" }

// beam is the event of a robot being spawned or despawned.
type beam struct {
	At geom.Vec3 `json:"at"`
}

func (beam) EventName() string { return "beam" }

// system is the simulation side of the lesson.
type system struct {
	rules   *sim.Rules
	enemies plugins.Enemies
	weapons plugins.Weapons
	courses sim.Component[course]
	pupils  sim.Component[pupil]
	targets sim.Component[target]
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	s := &system{}
	c := &coach{system: s}
	return plugins.Plugin{
		Name:     "lesson",
		New:      Plugin,
		About:    "a minute's lesson in dodging, and hints for a newcomer who is hit",
		Uses:     []plugins.Need{plugins.Use(&s.enemies), plugins.Use(&s.weapons), plugins.Use(&c.audio), plugins.Use(&c.head)},
		Simulate: s.simulate,
		Draw:     c.draw,
		Widgets:  []plugins.Widget{{Corner: plugins.Middle, Draw: c.drawCard}},
	}
}

func (s *system) simulate(r *sim.Rules) error {
	s.rules = r
	s.courses = sim.Register[course](r, "lesson.course")
	s.pupils = sim.Register[pupil](r, "lesson.pupil")
	s.targets = sim.Register[target](r, "lesson.target")
	sim.Declare[progress](r)
	sim.Declare[beam](r)
	r.AddClass(sim.Class{Name: "lesson", About: "Makes the map a lesson in dodging, whose teachers stand here", Spawn: s.spawnCourse})
	r.AddClass(sim.Class{Name: "lesson_target", About: "Where a robot appears at the end of a lesson", Spawn: s.spawnTarget})
	sim.On(r, s.addPupil)
	sim.On(r, s.countDodge)
	sim.On(r, s.undoHit)
	r.AddSystem(s.teach)
	r.AddTactic(s.tactic)
	r.AddJudge(s.judge)
	return nil
}

// judge declares a win when the lesson is over. A lesson is never lost.
func (s *system) judge(w *sim.World, verdict sim.Outcome) sim.Outcome {
	switch _, c := s.course(&w.Snapshot); {
	case c == nil:
		return verdict
	case c.Step == over:
		return sim.Won
	}
	return sim.Undecided
}

func (s *system) spawnCourse(w *sim.World, from maps.Entity) error {
	if s.courses.Count(w) > 0 {
		return errors.New("a map can have only one lesson")
	}
	s.courses.Set(w, spawnAt(w, from), course{Began: sim.Ticks(openingSeconds)})
	return nil
}

func (s *system) spawnTarget(w *sim.World, from maps.Entity) error {
	s.targets.Set(w, spawnAt(w, from), target{})
	return nil
}

func spawnAt(w *sim.World, from maps.Entity) sim.Entity {
	e := w.Spawn()
	sim.Places.Set(w, e, sim.Place{At: from.At, Yaw: from.Yaw})
	return e
}

// course returns the lesson and where its teachers stand, or nil if the match is not one.
func (s *system) course(now *sim.Snapshot) (sim.Place, *course) {
	for e, c := range s.courses.All(now) {
		if stand := sim.Places.Get(now, e); stand != nil && !now.ModeRules().Versus {
			return *stand, c
		}
	}
	return sim.Place{}, nil
}

func (s *system) addPupil(w *sim.World, e sim.Join) {
	if _, c := s.course(&w.Snapshot); c != nil && s.pupils.Get(w, e.Player) == nil {
		s.pupils.Set(w, e.Player, pupil{})
	}
}

// tactic makes a bot practise the stances and walk to the ring. A bot already knows how to dodge and shoot.
func (s *system) tactic(_ *sim.World, player sim.Entity, _ uint64) sim.Tactic {
	var command sim.Command
	return func(now *sim.Snapshot, _ sim.Entity) sim.Advice {
		stand, c := s.course(now)
		if c == nil || c.Step.isFight() && now.Exists(c.Robot) {
			return sim.Advice{}
		}
		place := sim.Places.Get(now, player)
		stance := steps[c.Step].stance
		command = sim.Command{Yaw: place.Yaw, Lean: sim.AxisOf(stance.Lean), Duck: sim.AxisOf(stance.Duck)}
		if c.Step == walk && c.Passed == 0 {
			command.Yaw, _ = stand.At.Sub(place.At).Angles()
			command.Forward = sim.AxisOf(1)
		}
		return sim.Advice{Command: &command}
	}
}
