package weapons

import (
	"math"

	"github.com/flinch-game/flinch/geom"
)

// launcher builds a fat tube, fed from a drum that comes out whole.
func launcher(b gunBuilder) attachments {
	const bore, axle, body, chambers = 0.07, 0.038, 0.054, 6
	b.slab(frame, 0.042, 0.005, outline{{-0.05, 0.03}, {-0.07, 0.056}, {0.08, 0.06}, {0.08, 0.022}})
	shell := outline{{-0.08, 0.056}, {-0.036, 0.1}, {0.06, 0.104}, {0.078, 0.09}, {0.06, 0.046}, {-0.06, 0.046}}
	b.slab(casing, body, 0.009, shell)
	b.display(0.027, shell[0], shell[1])
	b.panel(b.accent, body, slot(-0.04, 0.056, 0.03, 0.034))
	b.panel(rubber, body, slot(0.002, 0.056, 0.01, 0.034))
	b.panel(rubber, body, slot(0.022, 0.056, 0.01, 0.034))
	b.slab(frame, 0.022, 0, outline{{0.06, 0.094}, {0.06, 0.104}, {0.23, 0.104}, {0.24, 0.094}}) // the strap over the drum
	b.barrel(octagon, 0, bore,
		cut{0.195, 0.05, frame}, cut{0.205, 0.066, casing}, cut{0.235, 0.064, casing}, cut{0.25, 0.048, steel}, cut{0.345, 0.048, b.light},
		cut{0.35, 0.056, casing}, cut{0.362, 0.068, rubber}, cut{0.405, 0.064, rubber})
	b.slab(rubber, 0.042, 0.008, outline{{0.2, 0.016}, {0.195, 0.056}, {0.35, 0.056}, {0.335, 0.028}})
	b.grip()
	sight := b.optic(0.025, 0.102, 0.032, 0.034)
	b.Bind(gun)

	b.barrel(octagon, 0, axle, cut{0.088, 0.074, rubber}, cut{0.19, 0.074, rubber})
	for i := range chambers {
		angle := 2 * math.Pi * float32(i) / chambers
		b.barrel(hexagon, 0.036*geom.Cos(angle), axle+0.036*geom.Sin(angle), cut{0.078, 0.02, b.light}, cut{0.082, 0.024, frame}, cut{0.088, 0.036, trim}, cut{0.19, 0.036, trim})
	}
	b.Bind(magazine)
	return attachments{muzzle: geom.V(0, bore, -0.405), sight: sight, support: cradling(geom.V(0, 0.024, -0.285)), loading: cradling(geom.V(-0.012, -0.016, -0.14))}
}
