// Package boss is the plugin for the giant robot that ends the campaign, and for its map. The robot attacks through the
// attacks facade, in phases that a file defines. Glass covers its weak points, and their shutters open only after a
// dodge. docs/campaign.md describes the fight.
package boss

import (
	"cmp"
	"embed"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/described"
	"github.com/flinch-game/flinch/sim"
)

//go:embed attacks bosses maps
var files embed.FS

const defaultKind = "colossus"

// boss is the component of the robot. Its entity also has a Place, and a Figure that stops shots.
type boss struct {
	Kind  int
	Phase int // an index into the kind's phases
	State state
	Since sim.Tick // when the state began

	Cues   [2]cue   // the gesture before, and the latest
	Crouch float32  `net:"0.004"` // from 0 to 1; it brings the brow down, so that attacks stay in view of those who aim there
	Opened sim.Tick // when the shutters last began to open
	Closes sim.Tick // when they close
	Broken uint8    // a bit for each socket whose weak point is destroyed
	Struck socket   // the one that was destroyed last

	Plan plan `net:"-"`
}

// state is a state of the fight's state machine.
type state uint8

const (
	waiting  state = iota // for a player
	rising                // the entrance
	fighting              // the only state in which it attacks
	reeling               // after losing a weak point
	roaring               // between two phases
	dying
	dead
)

func (b *boss) enter(s state, now sim.Tick) {
	b.State = s
	b.Since = now
}

func (b *boss) isOpen(now sim.Tick) bool { return now < b.Closes }

// stateChange is the event of the boss entering a state of the fight.
type stateChange struct {
	Boss  sim.Entity `json:"boss"`
	State string     `json:"state"`
	Phase int32      `json:"phase"` // from 1
}

func (stateChange) EventName() string { return "boss" }

var stateNames = [...]string{"waiting", "rising", "fighting", "reeling", "roaring", "dying", "dead"}

// system is the simulation side of the plugin.
type system struct {
	attacks plugins.Attacks
	weapons plugins.Weapons

	rules      *sim.Rules
	kinds      []kind // a reload keeps their order, because bosses hold indices
	bosses     sim.Component[boss]
	weakPoints sim.Component[weakPoint]
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	s := &system{}
	d := &display{system: s}
	return plugins.Plugin{
		Name: "boss", New: Plugin, Title: "Boss",
		About:        "the giant robot that ends the campaign, and its rooftop",
		Files:        files,
		ContentKinds: []plugins.ContentKind{contentKind()},
		Sounds:       sounds,
		Uses:         []plugins.Need{plugins.Use(&s.attacks), plugins.Use(&s.weapons), plugins.Use(&d.audio)},
		Simulate:     s.simulate,
		Reload:       s.reload,
		Present:      d.present,
		Direct:       d.shakeCamera,
		Draw:         d.draw,
		Widgets: []plugins.Widget{
			{Corner: plugins.TopRight, W: panelWidth, H: panelHeight, Visible: d.isInPlay, Draw: d.drawPanel},
			{Corner: plugins.Middle, Visible: d.isInPlay, Draw: d.markWeakPoints},
		},
	}
}

func (s *system) simulate(r *sim.Rules) error {
	s.rules = r
	s.bosses = sim.Register[boss](r, "boss.boss")
	s.bosses.Enumerate(r, s.kindNames, "Kind")
	s.weakPoints = sim.Register[weakPoint](r, "boss.weak_point")
	sim.Declare[stateChange](r)
	r.AddClass(sim.Class{Name: "boss_spawn", About: "A giant robot that rises beside a roof", Keys: []string{"kind"}, Spawn: s.spawn})
	r.AddSystem(s.step)
	r.AddDamageFilter(sim.DamageFilter{Name: "boss.weak_point", Cancel: s.stopAtShutters, Scale: s.scaleByPlayers, Absorb: s.absorbInGlass})
	r.AddShield(s.isShuttered)
	r.AddJudge(s.judge)
	r.AddTactic(s.newTactic)
	r.OnRestore(s.restore)
	sim.On(r, s.openShutters)
	sim.On(r, s.loseWeakPoint)
	r.AddCheck(func() (err error) { // A boss may name the attacks of later plugins.
		s.kinds, err = readKinds(r.Content, s.attacks.Attacks())
		return err
	})
	return nil
}

func (s *system) kindNames() (names []string) {
	for _, k := range s.kinds {
		names = append(names, k.name)
	}
	return names
}

func (s *system) spawn(w *sim.World, from maps.Entity) error {
	name := cmp.Or(strings.ToLower(strings.TrimSpace(from.Keys["kind"])), defaultKind)
	i := slices.Index(s.kindNames(), name)
	switch {
	case i < 0:
		return described.Unknown("boss", name, s.kindNames())
	case s.bosses.Count(w) > 0:
		return errSecondBoss
	case len(s.attacks.Attacks()) == 0: // Nothing could be dodged, so the fight could not be won.
		return nil
	}
	e := w.Spawn()
	sim.Places.Set(w, e, sim.Place{At: from.At, Yaw: from.Yaw})
	s.bosses.Set(w, e, boss{Kind: i})
	return nil
}

// find returns the match's boss, or nil if it has none.
func (s *system) find(now sim.State) (sim.Entity, *boss) {
	for e, b := range s.bosses.All(now) {
		if sim.Places.Get(now, e) != nil {
			return e, b
		}
	}
	return 0, nil
}

// phaseOf returns a boss's present phase. A reload may have taken phases away.
func (s *system) phaseOf(b *boss) *phase {
	phases := s.kinds[b.Kind].phases
	return &phases[min(b.Phase, len(phases)-1)]
}

// restore corrects indices, for which a server or a replay may give any number.
func (s *system) restore(w *sim.World) {
	for _, b := range s.bosses.All(w) {
		b.Kind = max(0, min(b.Kind, len(s.kinds)-1))
		b.Phase = max(0, b.Phase)
		b.State = min(b.State, dead)
		b.Struck %= socketCount
		for i := range b.Cues {
			b.Cues[i].Gesture %= gestureCount
		}
	}
	for _, p := range s.weakPoints.All(w) {
		p.Socket %= socketCount
	}
}

// judge withholds the win until the boss has fallen, since no enemy is left between two phases.
func (s *system) judge(w *sim.World, verdict sim.Outcome) sim.Outcome {
	if _, b := s.find(w); b != nil && b.State != dead && verdict == sim.Won {
		return sim.Undecided
	}
	return verdict
}
