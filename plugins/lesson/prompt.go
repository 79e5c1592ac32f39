package lesson

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// What a player is told while a bolt flies.
const (
	leanNow   = "Lean now!"
	duckNow   = "Duck now!"
	turnLeft  = "Turn left!"
	turnRight = "Turn right!"
)

// leanNeeded is how many metres a lean must carry the player across a bolt's path, to get their chest clear of it.
const leanNeeded = 0.32

// prompt returns the text to show while the bolt flies. It asks for a lean only if one can work.
func (a *attempt) prompt(f *plugins.Frame) string {
	if a.wide && f.Moves.Duck || !f.Moves.Lean {
		return duckNow
	}
	place := f.Place(f.Player)
	place.Yaw = f.Look.Yaw
	bearing, _ := a.from.Sub(place.At).Angles()
	turn := geom.WrapAngle(bearing - place.Yaw)
	switch {
	case sim.LeanReach*geom.Cos(turn) >= leanNeeded:
	case turn > 0:
		return turnLeft
	default:
		return turnRight
	}
	aimedAt := f.Collision.Eye(place, sim.Stance{Lean: a.locked.Lean})
	for _, lean := range [...]float32{-1, 1} {
		if f.Collision.Eye(place, sim.Stance{Lean: lean}).Dist(aimedAt)*geom.Cos(turn) >= leanNeeded {
			return leanNow
		}
	}
	return duckNow // There is a wall on each side.
}
