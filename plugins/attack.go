package plugins

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In seconds between two steps of an attack.
const (
	// MinBeat lets a head cross from one full lean to the other between two steps.
	MinBeat = 0.6
	// DefaultBeat is used where an [AttackOrder] gives none.
	DefaultBeat = 0.75
)

// Attack is a pattern that a player reads and dodges: one step, or a chain of them. docs/attacks.md describes the files
// that define them, and [Attacks.AddAttack] adds one from Go.
type Attack struct {
	Name  string
	Steps []AttackStep
	Fixed bool // whether it never comes mirrored
}

// AttackStep is one bolt, one [sim.Strike], or a call of a plugin's own function.
type AttackStep struct {
	Beat int // on which it is launched; the first step's is 0, and [Attacks.AddAttack] reads a later 0 as the next free beat

	// Strike is nil for a bolt. A laser's outline is relative to the target's head at the launch.
	Strike *sim.Outline

	Width  float32 // makes the bolt a row, as in [sim.Aim]
	Marked bool    // marks the bolt, likewise

	// Launch, if it is set, runs in place of launching the bolt, and is given that bolt's aim. It may do anything that a
	// system may. The aim's Shooter is 0 if the order has none, or persists after its death.
	// Whatever it sends should arrive after the aim's Flight, for which the player's turn is reserved.
	// If it panics, its own plugin is disabled, and the step is a bolt from then on.
	Launch func(w *sim.World, aim sim.Aim)
}

// AttackLaunch is the event of a step's [AttackStep.Launch] being called. A plugin's Draw can answer it with an effect.
type AttackLaunch struct {
	Attack  string     `json:"attack"`
	Shooter sim.Entity `json:"shooter"`
	Target  sim.Entity `json:"target"`
	From    geom.Vec3  `json:"from"`
}

// EventName returns "attack_launch".
func (AttackLaunch) EventName() string { return "attack_launch" }

// MinWindUp returns the shortest wind-up with which the attack starts. That is [MinBeat] if the first step is a
// plugin's function, which may act at once.
func (a Attack) MinWindUp() sim.Tick {
	if len(a.Steps) > 0 && a.Steps[0].Launch != nil {
		return sim.Ticks(MinBeat)
	}
	return 0
}

// Beats returns for how many beats the attack keeps a player busy, from the arrival of its first step.
func (a Attack) Beats() int {
	if len(a.Steps) == 0 {
		return 0
	}
	last := a.Steps[len(a.Steps)-1]
	return last.Beat + last.Beats()
}

// Beats returns how many beats must lie between this step and the next.
func (s AttackStep) Beats() int {
	if s.Strike != nil && s.Strike.Form == sim.Beam {
		return 2
	}
	return 1
}

// AttackOrder describes one use of an [Attack]. Its first step arrives WindUp plus Flight ticks after it is given. The
// caller keeps attacks on one player apart: the next should arrive [Attack.Beats] beats later, or more.
type AttackOrder struct {
	Name            string
	Shooter, Target sim.Entity // the steps that are left are cancelled when either dies; the shooter is optional
	From            geom.Vec3  // it moves with the shooter; if it is zero, the attack comes from the shooter's chest
	Damage          float32    // of each step

	// Persists keeps the attack going if its shooter dies: the steps that are left come from where it stood.
	Persists bool

	WindUp sim.Tick // until the first step is launched; at least [Attack.MinWindUp]; above 0, a [sim.WindUp] announces it
	Flight sim.Tick // of each step; at least [sim.MinStrikeFlight]
	Beat   sim.Tick // at least [MinBeat]; 0 for [DefaultBeat]
}
