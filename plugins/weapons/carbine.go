package weapons

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// carbine builds the standard gun.
func carbine(b gunBuilder, light model.Paint) attachments {
	const sight = 0.132
	b.loft(bore, frame, model.Chamfer, cuts{{-0.1, 0.036, 0.04, -0.004}, {-0.06, 0.046, 0.06, -0.008}, {0.16, 0.046, 0.066, -0.01}, {0.36, 0.034, 0.04, -0.004}})
	b.loft(bore, casing, model.Chamfer, cuts{{-0.085, 0.04, 0.026, 0.008}, {-0.045, 0.06, 0.05, 0.011}, {0.085, 0.06, 0.05, 0.011}, {0.115, 0.048, 0.028, 0.018}})
	b.loft(bore, casing, model.Chamfer, cuts{{0.13, 0.05, 0.04, -0.016}, {0.17, 0.066, 0.076, -0.004}, {0.31, 0.056, 0.06, -0.001}, {0.35, 0.042, 0.03, 0.01}})
	b.loft(bore, steel, model.Round, cuts{{0.35, 0.02, 0.02}, {0.42, 0.02, 0.02}})
	b.loft(bore, rubber, model.Chamfer, cuts{{0.4, 0.026, 0.026}, {0.412, 0.034, 0.034}, {0.46, 0.03, 0.03}})
	b.loft(bore, steel, model.Round, cuts{{-0.14, 0.022, 0.022, -0.008}, {-0.09, 0.022, 0.022, -0.008}})
	b.loft(bore, casing, model.Chamfer, cuts{{-0.19, 0.034, 0.08, -0.038}, {-0.15, 0.036, 0.04, -0.014}, {-0.125, 0.028, 0.028, -0.008}})
	b.loft(bore, rubber, model.Chamfer, cuts{{-0.205, 0.032, 0.08, -0.042}, {-0.19, 0.036, 0.084, -0.038}})
	b.grip()
	b.loft(upright(0.025, -0.245, 0.12), rubber, model.Chamfer, cuts{{0, 0.034, 0.06}, {0.02, 0.03, 0.036}, {0.1, 0.03, 0.036}, {0.11, 0.036, 0.044}})
	b.loft(upright(0.03, -0.105, 0.15), frame, model.Chamfer, cuts{{0, 0.046, 0.08}, {0.035, 0.042, 0.07}})
	b.box(geom.At(0, 0.094, -0.2), rubber, 0.018, 0.008, 0.2)
	for i := range 6 { // the rail
		b.box(geom.At(0, 0.099, -0.125-0.028*float32(i)), frame, 0.022, 0.005, 0.014)
	}
	b.box(geom.At(0, 0.099, -0.01), rubber, 0.034, 0.012, 0.07)
	b.box(geom.At(0, 0.1, 0.025), light, 0.016, 0.003, 0.003)
	b.box(geom.At(0, sight+0.023, -0.03), rubber, 0.031, 0.003, 0.014)
	for _, side := range [...]float32{-1, 1} {
		b.box(geom.At(side*0.021, sight-0.013, -0.03).Turned(0, 0, -side*0.3), rubber, 0.004, 0.036, 0.022)
		b.box(geom.At(side*0.0205, sight+0.0135, -0.03).Turned(0, 0, side*0.5), rubber, 0.003, 0.023, 0.016)
		b.box(geom.At(side*0.03, 0.071, -0.02), rubber, 0.002, 0.014, 0.112)
		b.box(geom.At(side*0.031, 0.071, -0.02), light, 0.002, 0.005, 0.1)
		for i := range 4 { // the vents
			b.box(geom.At(side*(0.0315-0.001*float32(i)), 0.058, -0.19-0.028*float32(i)).Turned(0, -0.45, 0), rubber, 0.003, 0.03, 0.011)
		}
	}
	b.Bind(gun)

	b.loft(upright(0.02, -0.107, 0.15), casing, model.Chamfer, cuts{{0, 0.032, 0.056}, {0.125, 0.032, 0.056}})
	b.loft(upright(0.02, -0.107, 0.15), light, model.Square, cuts{{0.04, 0.034, 0.01}, {0.11, 0.034, 0.01}})
	b.loft(upright(0.02, -0.107, 0.15), rubber, model.Chamfer, cuts{{0.12, 0.038, 0.062}, {0.136, 0.036, 0.06}})
	b.Bind(magazine)

	b.loft(geom.At(0, 0.058, 0), steel, model.Chamfer, cuts{{0.112, 0.07, 0.012}, {0.128, 0.076, 0.014}})
	b.Bind(slide)
	return attachments{
		muzzle: geom.V(0, 0.06, -0.47), sight: sight,
		support: handPose{geom.At(-0.016, -0.03, -0.24).Turned(-0.15, 0.12, 0), 1, 1, 0.75},
		loading: handPose{geom.At(-0.017, -0.085, -0.128).Turned(-0.1, 0.15, 0), 0.85, 0.85, 0.7},
	}
}
