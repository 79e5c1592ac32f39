package fleet

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// Board is a player getting into a vehicle, or out of it.
type Board struct {
	Player  sim.Entity `json:"player"`
	Vehicle sim.Entity `json:"vehicle"`
	Kind    string     `json:"kind"`
	In      bool       `json:"in"`
}

// EventName returns "board".
func (Board) EventName() string { return "board" }

// Crash is a vehicle running into something.
type Crash struct {
	Vehicle sim.Entity `json:"vehicle"`
	Into    sim.Entity `json:"into"` // nobody, for the map
	At      geom.Vec3  `json:"at"`
	Speed   float32    `json:"speed"` // at which they closed
}

// EventName returns "crash".
func (Crash) EventName() string { return "crash" }

// Wreck is a vehicle's end. It comes just before its entity goes.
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
