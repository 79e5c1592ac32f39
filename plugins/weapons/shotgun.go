package weapons

import "github.com/flinch-game/flinch/geom"

// shotgun builds a broad gun with two barrels side by side, and spare shells on its flank.
func shotgun(b gunBuilder) attachments {
	const bore, body, forend = 0.074, 0.064, 0.046
	b.slab(frame, 0.048, 0.006, outline{{-0.05, 0.028}, {-0.07, 0.056}, {0.2, 0.066}, {0.2, 0.034}, {0.16, 0.018}})
	shell := outline{{-0.082, 0.054}, {-0.03, 0.092}, {0.16, 0.098}, {0.18, 0.08}, {0.15, 0.042}, {-0.06, 0.042}}
	b.slab(casing, body, 0.011, shell)
	b.display(0.03, shell[0], shell[1])
	b.stripe(b.accent, 0.02, 1, shell[1], shell[2], 0.03, 1)
	b.panel(rubber, body, slot(-0.012, 0.054, 0.12, 0.026))
	for i := range 4 {
		at := func(y float32) geom.Vec3 { return geom.V(-body/2-0.004, y, -0.012-0.025*float32(i)) }
		b.tube(hexagon, geom.V(1, 0, 0), nodeAt(at(0.046), 0.016, 0.015, frame), nodeAt(at(0.074), 0.016, 0.015, b.accent), nodeAt(at(0.084), 0.018, 0.017, b.accent))
	}
	for _, x := range [...]float32{-0.0135, 0.0135} {
		b.barrel(octagon, x, bore, cut{0.16, 0.026, steel}, cut{0.42, 0.026, steel})
	}
	brake := outline{{0.395, 0.056}, {0.41, 0.093}, {0.46, 0.093}, {0.45, 0.056}}
	b.slab(rubber, 0.064, 0.007, brake)
	b.stripe(b.light, 0.04, 1, brake[0], brake[1], 0.82, 0.96)
	b.slab(casing, forend, 0.008, outline{{0.2, 0.022}, {0.19, 0.064}, {0.38, 0.064}, {0.345, 0.022}})
	for i := range 4 {
		b.panel(rubber, forend, slot(0.215+0.032*float32(i), 0.032, 0.012, 0.022))
	}
	b.slab(frame, 0.05, 0.005, outline{{0.078, -0.013}, {0.066, 0.03}, {0.158, 0.03}, {0.162, -0.003}})
	b.grip()
	sight := b.optic(0.04, 0.094, 0.046, 0.026)
	b.Bind(gun)

	b.slab(trim, 0.038, 0.006, outline{{0.096, -0.084}, {0.078, 0.01}, {0.15, 0.01}, {0.166, -0.072}})
	b.panel(b.light, 0.038, outline{{0.116, -0.068}, {0.106, -0.018}, {0.118, -0.018}, {0.128, -0.066}})
	b.slab(rubber, 0.043, 0, outline{{0.095, -0.094}, {0.092, -0.082}, {0.169, -0.069}, {0.171, -0.081}})
	b.Bind(magazine)

	b.slab(steel, 0.082, 0, slot(0.132, 0.066, 0.012, 0.009))
	b.Bind(slide)
	return attachments{muzzle: geom.V(0, bore, -0.46), sight: sight, support: cradling(geom.V(0, 0.024, -0.275)), loading: clasping(geom.V(-0.02, -0.052, -0.126))}
}
