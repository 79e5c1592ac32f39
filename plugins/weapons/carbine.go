package weapons

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// carbine builds the standard gun, with its lights in a colour, and says where its muzzle is.
func carbine(accent colour.RGBA) (gun *model.Mesh, muzzle geom.Vec3) {
	var (
		shell  = model.Paint{Colour: 0xeef1f4ff}
		frame  = model.Paint{Colour: 0x39424fff}
		rubber = model.Paint{Colour: 0x20262fff}
		steel  = model.Paint{Colour: 0x8e99a6ff}
		light  = model.Paint{Colour: accent, Glow: 1.6}
	)
	const level = math.Pi / 2 // the pitch that lays an upright shape along the barrel
	gun = &model.Mesh{}
	gun.Add(model.Block(0.046, 0.062, 0.4, 0.008), geom.At(0, 0.05, -0.09), frame)
	gun.Add(model.Block(0.062, 0.052, 0.19, 0.016), geom.At(0, 0.068, -0.005), shell)
	gun.Add(model.Taper(0.066, 0.2, 0.074, 0.72, 0.016), geom.At(0, 0.056, -0.235).Turned(0, level, 0), shell)
	gun.Add(model.Taper(0.04, 0.09, 0.058, 0.7, 0.012), geom.At(0, 0.052, 0.14).Turned(0, -level, 0), frame)
	gun.Add(model.Block(0.034, 0.12, 0.046, 0.01), geom.At(0, -0.025, 0.02).Turned(0, -0.3, 0), rubber)
	gun.Add(model.Block(0.032, 0.12, 0.056, 0.006), geom.At(0, -0.025, -0.1).Turned(0, 0.15, 0), frame)
	gun.Add(model.Rod(0.011, 0.12), geom.At(0, 0.06, -0.38).Turned(0, level, 0), steel)
	gun.Add(model.Block(0.032, 0.032, 0.05, 0.008), geom.At(0, 0.06, -0.43), frame)
	for i := range 7 { // the top rail
		gun.Add(model.Block(0.02, 0.008, 0.014, 0.002), geom.At(0, 0.097, -0.06-0.024*float32(i)), frame)
	}
	gun.Add(model.Block(0.004, 0.022, 0.008, 0), geom.At(0, 0.095, -0.3), light)
	for _, side := range [...]float32{-1, 1} {
		gun.Add(model.Block(0.007, 0.022, 0.018, 0.002), geom.At(side*0.011, 0.102, 0.03), frame)
		gun.Add(model.Block(0.003, 0.006, 0.13, 0), geom.At(side*0.031, 0.07, -0.005), light)
		for i := range 3 { // the vents
			z := -0.17 - 0.035*float32(i)
			gun.Add(model.Block(0.006, 0.024, 0.016, 0.002), geom.At(side*(0.03-0.0016*float32(i)), 0.058, z).Turned(0, 0.4, 0), rubber)
		}
		gun.Add(model.Block(0.003, 0.06, 0.008, 0), geom.At(side*0.016, -0.025, -0.1).Turned(0, 0.15, 0), light)
	}
	addHands(gun, light)
	return gun, geom.V(0, 0.06, -0.47)
}

// addHands puts gloves on the grip and under the barrel, with sleeves that leave the view.
func addHands(gun *model.Mesh, light model.Paint) {
	glove, sleeve := model.Paint{Colour: 0x2b3340ff}, model.Paint{Colour: 0x3c78d8ff}
	arm := func(wrist geom.Pose) {
		gun.Add(model.Block(0.06, 0.085, 0.05, 0.018), wrist, glove)
		gun.Add(model.Rod(0.027, 0.05), wrist.Mul(geom.At(0, -0.06, 0)), glove)
		gun.Add(model.Rod(0.032, 0.008), wrist.Mul(geom.At(0, -0.075, 0)), light)
		gun.Add(model.Taper(0.07, 0.4, 0.07, 1.6, 0.03), wrist.Mul(geom.At(0, -0.28, 0)), sleeve)
	}
	arm(geom.At(-0.014, 0, -0.225).Turned(0, -0.6, -0.5))
	arm(geom.At(0.012, -0.025, 0.035).Turned(0, -1.1, 0.2))
	gun.Add(model.Block(0.018, 0.02, 0.07, 0.007), geom.At(-0.038, 0.036, -0.25).Turned(0, 0.45, 0), glove) // a thumb
}
