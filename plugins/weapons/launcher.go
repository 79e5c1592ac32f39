package weapons

import (
	"math"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// launcher builds a fat tube, fed from a drum that comes out whole.
func launcher(b gunBuilder, light model.Paint) attachments {
	const sight, chambers = 0.15, 6
	b.loft(bore, frame, model.Chamfer, cuts{{-0.1, 0.036, 0.044, -0.004}, {-0.05, 0.05, 0.07, -0.004}, {0.07, 0.056, 0.08, -0.004}})
	b.loft(bore, casing, model.Chamfer, cuts{{-0.08, 0.04, 0.028, 0.012}, {-0.03, 0.066, 0.058, 0.018}, {0.05, 0.074, 0.066, 0.018}, {0.07, 0.06, 0.05, 0.022}})
	b.loft(bore, frame, model.Chamfer, cuts{{0.05, 0.03, 0.014, 0.046}, {0.24, 0.03, 0.014, 0.046}}) // the strap over the drum
	b.loft(bore, casing, model.Chamfer, cuts{{0.205, 0.07, 0.08, 0.002}, {0.225, 0.09, 0.096, 0.004}, {0.31, 0.086, 0.088, 0.006}, {0.34, 0.074, 0.07, 0.012}})
	b.loft(bore, steel, model.Round, cuts{{0.33, 0.064, 0.064, 0.012}, {0.41, 0.064, 0.064, 0.012}})
	b.loft(bore, light, model.Round, cuts{{0.385, 0.07, 0.07, 0.012}, {0.395, 0.07, 0.07, 0.012}})
	b.loft(bore, rubber, model.Round, cuts{{0.4, 0.072, 0.072, 0.012}, {0.41, 0.086, 0.086, 0.012}, {0.45, 0.082, 0.082, 0.012}})
	b.loft(bore, steel, model.Round, cuts{{-0.15, 0.026, 0.026, -0.006}, {-0.09, 0.026, 0.026, -0.006}})
	b.loft(bore, casing, model.Chamfer, cuts{{-0.19, 0.038, 0.084, -0.034}, {-0.14, 0.038, 0.04, -0.008}})
	b.loft(bore, rubber, model.Chamfer, cuts{{-0.208, 0.036, 0.086, -0.038}, {-0.19, 0.042, 0.09, -0.034}})
	b.loft(upright(0.025, -0.265, 0.12), rubber, model.Chamfer, cuts{{0, 0.034, 0.06}, {0.02, 0.03, 0.036}, {0.1, 0.03, 0.036}, {0.11, 0.036, 0.044}})
	b.grip()
	for _, side := range [...]float32{-1, 1} {
		b.box(geom.At(side*0.016, sight-0.014, -0.06), rubber, 0.004, 0.056, 0.008) // the ladder sight
		b.box(geom.At(side*0.01, sight, -0.06), light, 0.009, 0.002, 0.004)
		b.box(geom.At(side*0.01, sight-0.018, -0.06), light, 0.009, 0.002, 0.004)
		b.box(geom.At(side*0.035, 0.078, -0.01), light, 0.005, 0.005, 0.06)
		for i := range 3 {
			b.box(geom.At(side*0.044, 0.066, -0.243-0.024*float32(i)).Turned(0, -0.45, 0), rubber, 0.004, 0.036, 0.01)
		}
	}
	b.Bind(gun)

	axle := geom.At(0, 0.035, 0)
	b.loft(axle, rubber, model.Round, cuts{{0.07, 0.085, 0.085}, {0.205, 0.085, 0.085}})
	for i := range chambers {
		chamber := axle.Turned(0, 0, 2*math.Pi*float32(i)/chambers).Mul(geom.At(0, 0.042, 0))
		b.loft(chamber, steel, model.Round, cuts{{0.078, 0.036, 0.036}, {0.088, 0.044, 0.044}, {0.2, 0.044, 0.044}})
		b.loft(chamber, light, model.Round, cuts{{0.073, 0.02, 0.02}, {0.08, 0.024, 0.024}})
	}
	b.loft(axle, frame, model.Round, cuts{{0.125, 0.128, 0.128}, {0.16, 0.128, 0.128}})
	b.Bind(magazine)

	b.loft(geom.At(0, 0.058, 0), steel, model.Chamfer, cuts{{0.03, 0.084, 0.012}, {0.046, 0.09, 0.014}})
	b.Bind(slide)
	return attachments{
		muzzle: geom.V(0, 0.072, -0.46), sight: sight, loading: cradling(geom.V(0, -0.03, -0.14)),
		support: handPose{geom.At(-0.016, -0.03, -0.26).Turned(-0.15, 0.12, 0), 1, 1, 0.75},
	}
}
