package plugins

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Blast is the event of an explosion. Any plugin may emit it; glass breaks and loose
// things fly. It hurts nobody by itself: see [Explode].
type Blast struct {
	By     sim.Entity `json:"by"`
	At     geom.Vec3  `json:"at"`
	Radius float32    `json:"radius"` // metres, at which the damage falls to zero
	Damage float32    `json:"damage"` // at its middle, as a measure of its force

	// Flameless marks a blast that is only force, such as a robot's as it shatters. No explosion is drawn for it.
	Flameless bool `json:"-"`

	// MostToPlayer, if above zero, weakens what [Explode] does to a player on foot, to that much at its middle.
	// With it, a shell that is meant for a tank need not kill a person at one blow.
	MostToPlayer float32 `json:"-" net:"-"`
}

// Shatter is the event of something breaking. It is heard as the sound "break_" and its material.
type Shatter struct {
	By       sim.Entity `json:"by"`
	At       geom.Vec3  `json:"at"`
	Material string     `json:"material"`
}

// Ramming is the event of something heavy, such as a vehicle, running into an entity. Emit it as a pointer: the
// plugin that owns the entity listens for it, and sets Gave if the entity breaks or moves out of the way. Only
// listeners hear it.
type Ramming struct {
	By       sim.Entity `json:"by"`
	On       sim.Entity `json:"on"`
	At       geom.Vec3  `json:"at"`
	Velocity geom.Vec3  `json:"velocity"`
	Radius   float32    `json:"radius"` // of the hole that it needs to pass, in metres
	Gave     bool       `json:"gave"`   // set by a listener if the entity gave way
}

// EventName returns "ram".
func (*Ramming) EventName() string { return "ram" }

// EventName returns "blast".
func (Blast) EventName() string { return "blast" }

// EventName returns "shatter".
func (Shatter) EventName() string { return "shatter" }
