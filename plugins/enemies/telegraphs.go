package enemies

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
)

// drawCharge telegraphs a shot: a ring closes on a swelling ball, and meets it as the bolt leaves.
func drawCharge(s *scene.Scene, mouth geom.Vec3, facing geom.Quat, charge float32) {
	const dashes = 8
	s.Light(scene.Light{At: mouth, Colour: colour.Danger, Strength: 2 * charge, Range: 5})
	s.Glow(scene.Glow{From: mouth, To: mouth, Radius: 0.15 + 0.4*charge, Colour: colour.Danger})
	onRing := func(turns float32) geom.Vec3 {
		angle := 2*math.Pi*turns + 2*charge
		return mouth.Along(facing.Rotate(geom.V(geom.Cos(angle), geom.Sin(angle), 0)), geom.Lerp(1, 0.2, charge))
	}
	for i := range dashes {
		at := float32(i) / dashes
		s.Glow(scene.Glow{From: onRing(at), To: onRing(at + 0.6/dashes), Radius: 0.07, Colour: colour.Danger.Fade(4 * charge)})
	}
}

// drawWideCharge shows the wind-up of a volley: a bar that spreads, and two marks that close on its ends.
func drawWideCharge(s *scene.Scene, middle geom.Vec3, facing geom.Quat, charge float32) {
	at := func(x, y float32) geom.Vec3 { return middle.Add(facing.Rotate(geom.V(x, y, 0))) }
	half := 0.3 + 0.9*charge
	s.Light(scene.Light{At: middle, Colour: colour.Danger, Strength: 3 * charge, Range: 7})
	s.Glow(scene.Glow{From: at(-half, 0), To: at(half, 0), Radius: 0.12 + 0.25*charge, Colour: colour.Danger})
	for _, side := range [...]float32{-1, 1} {
		x := side * geom.Lerp(2.6, 1.3, charge)
		s.Glow(scene.Glow{From: at(x, -0.35), To: at(x, 0.35), Radius: 0.1, Colour: colour.Danger.Fade(4 * charge)})
	}
}

// drawShout shows a call for help: rings that spread from over the head, as it fades from 1 to 0.
func drawShout(s *scene.Scene, over geom.Vec3, left float32) {
	const sides = 14
	for _, lag := range [...]float32{0, 0.2, 0.4} {
		if gone := 1 - left - lag; gone > 0 {
			s.GlowRing(over.Raised(1.2*gone), 0.2+2*gone, 0.08, sides, colour.Amber.Fade(3*left))
		}
	}
}
