package weapons

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// shotgun builds a broad gun with two barrels side by side, and spare shells on its flank.
func shotgun(b gunBuilder, light model.Paint) attachments {
	const sight = 0.118
	b.loft(bore, frame, model.Chamfer, cuts{{-0.1, 0.04, 0.044, -0.008}, {-0.06, 0.056, 0.066, -0.008}, {0.17, 0.06, 0.07, -0.01}})
	b.loft(bore, casing, model.Chamfer, cuts{{-0.09, 0.044, 0.026, 0.006}, {-0.04, 0.072, 0.054, 0.01}, {0.12, 0.076, 0.054, 0.01}, {0.175, 0.074, 0.036, 0.016}})
	b.loft(bore, casing, model.Chamfer, cuts{{-0.2, 0.038, 0.09, -0.044}, {-0.15, 0.04, 0.056, -0.024}, {-0.095, 0.034, 0.036, -0.01}})
	b.loft(bore, rubber, model.Chamfer, cuts{{-0.218, 0.036, 0.092, -0.047}, {-0.2, 0.042, 0.096, -0.044}})
	b.loft(bore, frame, model.Round, cuts{{0.17, 0.028, 0.028, -0.024}, {0.44, 0.028, 0.028, -0.024}})
	b.loft(bore, casing, model.Chamfer, cuts{{0.2, 0.06, 0.036, -0.024}, {0.215, 0.08, 0.05, -0.022}, {0.35, 0.078, 0.046, -0.02}, {0.375, 0.06, 0.028, -0.016}})
	b.loft(bore, rubber, model.Chamfer, cuts{{0.44, 0.072, 0.04, 0.014}, {0.452, 0.084, 0.05, 0.014}, {0.5, 0.08, 0.046, 0.014}})
	b.loft(bore, light, model.Chamfer, cuts{{0.43, 0.074, 0.042, 0.014}, {0.438, 0.074, 0.042, 0.014}})
	b.loft(upright(0.03, -0.105, 0.15), frame, model.Chamfer, cuts{{0, 0.054, 0.09}, {0.035, 0.05, 0.084}})
	b.grip()
	b.box(geom.At(0, 0.096, -0.22), rubber, 0.012, 0.008, 0.5) // the rib
	b.box(geom.At(0, sight-0.012, -0.47), light, 0.005, 0.016, 0.008)
	for _, side := range [...]float32{-1, 1} {
		b.loft(geom.At(side*0.017, 0.074, 0), steel, model.Round, cuts{{0.17, 0.033, 0.033}, {0.45, 0.033, 0.033}})
		b.box(geom.At(side*0.012, sight-0.014, 0.02), rubber, 0.008, 0.018, 0.016)
		b.box(geom.At(side*0.038, 0.07, -0.04), rubber, 0.004, 0.026, 0.125)
		for i := range 4 {
			b.box(geom.At(side*0.039, 0.038, -0.235-0.03*float32(i)), rubber, 0.004, 0.026, 0.012)
		}
	}
	for i := range 4 {
		spare := geom.At(-0.044, 0, 0).Mul(upright(0.092, -0.001-0.026*float32(i), 0))
		b.loft(spare, light, model.Round, cuts{{0, 0.016, 0.016}, {0.009, 0.016, 0.016}})
		b.loft(spare, frame, model.Round, cuts{{0.009, 0.015, 0.015}, {0.046, 0.015, 0.015}})
	}
	b.Bind(gun)

	well := upright(0.02, -0.107, 0.15)
	b.loft(well, casing, model.Chamfer, cuts{{0, 0.04, 0.072}, {0.1, 0.04, 0.072}})
	b.loft(well, light, model.Square, cuts{{0.04, 0.042, 0.012}, {0.085, 0.042, 0.012}})
	b.loft(well, rubber, model.Chamfer, cuts{{0.095, 0.046, 0.078}, {0.112, 0.044, 0.076}})
	b.Bind(magazine)

	b.loft(geom.At(0, 0.052, 0), steel, model.Chamfer, cuts{{0.135, 0.088, 0.012}, {0.152, 0.094, 0.014}})
	b.Bind(slide)
	return attachments{
		muzzle: geom.V(0, 0.074, -0.51), sight: sight, support: cradling(geom.V(0, 0.014, -0.27)),
		loading: handPose{geom.At(-0.021, -0.07, -0.126).Turned(-0.1, 0.15, 0), 0.8, 0.8, 0.7},
	}
}
