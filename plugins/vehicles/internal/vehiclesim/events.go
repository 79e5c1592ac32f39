package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Board is the event of a player getting into or out of a vehicle.
type Board struct {
	Player  sim.Entity `json:"player"`
	Vehicle sim.Entity `json:"vehicle"`
	Kind    string     `json:"kind"`
	In      bool       `json:"in"`
}

// EventName returns "board".
func (Board) EventName() string { return "board" }

// Crash is the event of a vehicle colliding with something.
type Crash struct {
	Vehicle sim.Entity `json:"vehicle"`
	Into    sim.Entity `json:"into"` // 0 for the map
	At      geom.Vec3  `json:"at"`
	Speed   float32    `json:"speed"` // the closing speed
}

// EventName returns "crash".
func (Crash) EventName() string { return "crash" }

// Wreck is the event of a vehicle's destruction. It is emitted just before the entity is despawned.
type Wreck struct {
	Vehicle sim.Entity `json:"vehicle"`
	Was     Vehicle    `json:"-"`
}

// EventName returns "wreck".
func (Wreck) EventName() string { return "wreck" }

// Roll is the start of an evasive roll.
type Roll struct {
	Vehicle sim.Entity `json:"vehicle"`
}

// EventName returns "roll".
func (Roll) EventName() string { return "roll" }
