package attacks

import (
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// minRoom is the clearance in metres that a strike must leave to the best stance, to count as one that can be dodged.
const minRoom = 0.05

// reach is where a player's head is and can go, in the plane of a strike.
type reach struct {
	head        sim.Offset
	left, right float32 // the furthest Right on each side
	lowest      float32 // the least Up
}

// fullReach is that of an upright player who has room on both sides, and who leans and ducks.
var fullReach = reach{left: -sim.LeanReach, right: sim.LeanReach, lowest: -sim.DuckDepth}

// reachOf returns the reach of a player, once they have turned to face an attacker. Walls limit it, and so do the
// movements that they play with.
func reachOf(w *sim.World, player sim.Entity, attacker geom.Vec3) reach {
	strike := sim.Strike{Origin: attacker}
	feet := sim.Places.Get(w, player).At
	r := reach{head: strike.OffsetOf(feet, sim.Figures.Get(w, player).Eye())}
	moves := sim.MovesOf(w, player)
	if moves.Lean {
		yaw, _ := attacker.Sub(feet).Angles()
		facing := sim.Place{At: feet, Yaw: yaw}
		r.left = strike.OffsetOf(feet, w.Collision().Eye(facing, sim.Stance{Lean: -1})).Right
		r.right = strike.OffsetOf(feet, w.Collision().Eye(facing, sim.Stance{Lean: 1})).Right
	}
	if moves.Duck {
		r.lowest = -sim.DuckDepth
	}
	return r
}

// canDodge reports whether any stance within reach clears an outline.
func (r reach) canDodge(o sim.Outline) bool {
	const columns, rows = 20, 12 // of the grid that is searched: 5 cm apart in a full reach
	for column := range columns + 1 {
		for row := range rows + 1 {
			head := sim.Offset{Right: geom.Lerp(r.left, r.right, float32(column)/columns), Up: r.lowest * float32(row) / rows}
			if o.Clearance(head) >= minRoom {
				return true
			}
		}
	}
	return false
}

func (r reach) threatens(o sim.Outline) bool { return o.Clearance(r.head) < 0 }

// place returns a step's outline as it is launched: mirrored or not, and if it is a laser, locked on the head.
func (r reach) place(o sim.Outline, mirrored bool) sim.Outline {
	if mirrored {
		o = o.Mirrored()
	}
	if o.Form == sim.Laser {
		o.A = sim.Offset{Right: o.A.Right + r.head.Right, Up: o.A.Up + r.head.Up}
		o.B = o.A
	}
	return o
}

// prefersMirrored chooses which way round an attack comes. It prefers the way that can be dodged, and then the way
// that makes the player move. Otherwise it chooses at random, so that the side cannot be learnt.
func (r reach) prefersMirrored(attack *plugins.Attack, rng *rand.Rand) bool {
	merit := func(mirrored bool) (total int) {
		for i, step := range attack.Steps {
			if step.Strike == nil {
				continue
			}
			outline := r.place(*step.Strike, mirrored)
			if r.canDodge(outline) {
				total += 2
			}
			if i == 0 && r.threatens(outline) {
				total++
			}
		}
		return total
	}
	plain := merit(false)
	mirrored := merit(true)
	if plain == mirrored {
		return rng.IntN(2) == 0
	}
	return mirrored > plain
}

// substitutes are the blades that replace a strike which a player cannot dodge: from the left, from the right, from
// above, and from below for someone who is ducking.
var substitutes = []sim.Outline{blade(-90, 0.05), blade(90, 0.05), blade(0, 0.05), blade(180, -0.35)}

// fit returns an outline that the player can dodge: the one given, or else a substitute. There is none for a player
// who cannot move at all.
func (r reach) fit(o sim.Outline) (fitted sim.Outline, ok bool) {
	if r.canDodge(o) {
		return o, true
	}
	i := slices.IndexFunc(substitutes, func(o sim.Outline) bool { return r.threatens(o) && r.canDodge(o) })
	if i < 0 {
		return o, false
	}
	return substitutes[i], true
}
