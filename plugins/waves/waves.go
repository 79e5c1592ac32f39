// Package waves is the plugin for the survival mode. In a map that has gates, robots spawn at them in waves that grow
// larger and bring new attacks, for ever or up to a last one, and a streak of dodges earns rewards.
// docs/campaign.md describes it.
package waves

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// waveState is the component that holds the progress of the waves. One entity has it, if the map has gates.
type waveState struct {
	Resumes sim.Tick // when the intermission is over; 0 during a wave
	Size    int32    // of this wave
	Waiting int32    // how many of it have yet to arrive
	Next    sim.Tick `net:"-"` // the earliest tick at which another gate may open
}

// gate is the component of a spawn point for robots.
type gate struct {
	Delivers sim.Tick // when its robot arrives; 0 while it is shut
}

// waveRobot marks a robot of a wave.
type waveRobot struct {
	Seen    sim.Tick `net:"-"` // when a player last could see it
	Attacks uint16   `net:"-"` // those that it may use, as in [plugins.Orders]
}

// wave is the event of a wave beginning, or being cleared.
type wave struct {
	Number  int32  `json:"number"`
	Cleared bool   `json:"cleared"`
	News    string `json:"news,omitempty"` // names the kinds and attacks that are new in it
}

// arrival is the event of a gate opening, and then of its robot being there.
type arrival struct {
	At    geom.Vec3  `json:"at"`
	Enemy sim.Entity `json:"enemy"` // nobody, at first
}

func (wave) EventName() string    { return "wave" }
func (arrival) EventName() string { return "arrival" }

// system is the simulation side of the plugin.
type system struct {
	enemies plugins.Enemies
	attacks plugins.Attacks
	weapons plugins.Weapons
	states  sim.Component[waveState]
	gates   sim.Component[gate]
	robots  sim.Component[waveRobot]
}

// Plugin returns the plugin.
func Plugin() plugins.Plugin {
	sys := &system{}
	d := &display{system: sys}
	return plugins.Plugin{
		Name:     "waves",
		New:      Plugin,
		About:    "waves of robots, and rewards for a streak of dodges",
		Uses:     []plugins.Need{plugins.Use(&sys.enemies), plugins.Use(&sys.attacks), plugins.Use(&sys.weapons), plugins.Use(&d.audio)},
		Sounds:   sounds,
		Simulate: sys.simulate,
		Draw:     d.draw,
		Widgets: []plugins.Widget{
			{Corner: plugins.BottomLeft, W: 190, H: 52, Visible: d.visible, Draw: d.drawStreak},
			{Corner: plugins.TopLeft, W: 220, H: 30, Visible: d.visible, Draw: d.drawWave},
			{Corner: plugins.Middle, Visible: d.visible, Draw: d.pointToGates},
			{Corner: plugins.Middle, Visible: d.visible, Draw: d.drawBanner},
		},
	}
}

func (sys *system) simulate(r *sim.Rules) error {
	r.StageName = "wave"
	sys.states = sim.Register[waveState](r, "waves.siege")
	sys.gates = sim.Register[gate](r, "waves.gate")
	sys.robots = sim.Register[waveRobot](r, "waves.raider")
	sim.Declare[wave](r)
	sim.Declare[arrival](r)
	sim.Declare[reward](r)
	sim.Declare[strike](r)
	r.AddClass(sim.Class{Name: "gate", About: "Where robots arrive, in waves", Keys: []string{"last_wave"}, Spawn: sys.spawnGate})
	r.AddSystem(sys.update)
	sim.On(r, sys.rewardStreak)
	r.AddDamageFilter(sim.DamageFilter{Name: "waves.late", Scale: sys.scaleLateDamage})
	r.AddJudge(sys.judge)
	return nil
}

// scaleLateDamage is the damage filter that makes the robots of late waves hit harder.
func (sys *system) scaleLateDamage(w *sim.World, hit sim.Hit) (factor float32) {
	late := w.Match().Stage() - lateWave
	isByRobot := hit.By != 0 && sim.Players.Get(w, hit.By) == nil // The robot may be dead by now.
	if late > 0 && hit.Player && isByRobot && sys.state(&w.Snapshot) != nil {
		return 1 + damagePerWave*float32(late)
	}
	return 1
}

// judge wins a match once its last wave is cleared, and loses it when every player is down at once.
func (sys *system) judge(w *sim.World, verdict sim.Outcome) sim.Outcome {
	s := sys.state(&w.Snapshot)
	if s == nil {
		return verdict
	}
	if m := w.Match(); m.LastStage() > 0 && m.Stage() >= m.LastStage() && s.Resumes != 0 {
		return sim.Won
	}
	verdict = sim.Undecided
	for e := range sim.Players.All(w) {
		if sim.Living(w, e) {
			return sim.Undecided
		}
		verdict = sim.Lost
	}
	return verdict
}

func (sys *system) spawnGate(w *sim.World, from maps.Entity) error {
	last, err := from.Integer("last_wave", 0, 1, maxWaves)
	if err != nil {
		return err
	}
	w.SetLastStage(max(w.Match().LastStage(), int32(last)))
	if sys.states.Count(w) == 0 && len(sys.enemies.EnemyKinds()) > 0 {
		sys.states.Set(w, w.Spawn(), waveState{Resumes: sim.Ticks(firstIntermission)})
	}
	e := w.Spawn()
	sim.Places.Set(w, e, sim.Place{At: from.At, Yaw: from.Yaw})
	sys.gates.Set(w, e, gate{})
	return nil
}

// state returns the progress of the waves, or nil if the match has none.
func (sys *system) state(now *sim.Snapshot) *waveState {
	for _, s := range sys.states.All(now) {
		if !now.ModeRules().Versus {
			return s
		}
	}
	return nil
}
