package weapons

import "github.com/flinch-game/flinch/geom"

// carbine builds the standard gun: slim, with a vented handguard and a box magazine.
func carbine(b gunBuilder) attachments {
	const bore, body, guard = 0.062, 0.052, 0.044
	b.slab(frame, 0.04, 0.005, outline{{-0.05, 0.03}, {-0.072, 0.056}, {0.19, 0.07}, {0.19, 0.04}, {0.15, 0.022}})
	shell := outline{{-0.08, 0.056}, {-0.04, 0.094}, {0.12, 0.094}, {0.158, 0.082}, {0.135, 0.046}, {-0.06, 0.046}}
	b.slab(casing, body, 0.008, shell)
	b.display(0.027, shell[0], shell[1])
	b.stripe(rubber, 0.018, 1, shell[1], shell[2], 0.05, 1)
	b.panel(rubber, body, slot(0.03, 0.066, 0.085, 0.015))
	b.panel(b.light, body+0.001, slot(0.038, 0.071, 0.05, 0.005))
	b.panel(b.accent, body, slot(-0.042, 0.054, 0.022, 0.032))
	b.panel(b.accent, body, slot(-0.012, 0.054, 0.008, 0.032))

	handguard := outline{{0.15, 0.036}, {0.18, 0.082}, {0.345, 0.08}, {0.37, 0.062}, {0.335, 0.036}}
	b.slab(casing, guard, 0.008, handguard)
	b.stripe(rubber, 0.012, 1, handguard[1], handguard[2], 0, 0.92)
	for i := range 3 {
		b.panel(rubber, guard, slot(0.19+0.048*float32(i), 0.062, 0.034, 0.009))
	}
	b.barrel(octagon, 0, bore, cut{0.35, 0.018, steel}, cut{0.395, 0.018, b.accent}, cut{0.4, 0.03, rubber}, cut{0.44, 0.026, rubber})
	b.slab(frame, 0.042, 0.005, outline{{0.078, -0.013}, {0.066, 0.035}, {0.146, 0.035}, {0.15, -0.003}})
	b.grip()
	sight := b.optic(0.03, 0.094, 0.04, 0.034)
	b.Bind(gun)

	b.slab(trim, 0.03, 0.005, outline{{0.1, -0.1}, {0.078, 0.01}, {0.138, 0.01}, {0.158, -0.088}})
	b.panel(b.light, 0.03, outline{{0.116, -0.082}, {0.103, -0.018}, {0.113, -0.018}, {0.126, -0.08}})
	b.slab(rubber, 0.035, 0, outline{{0.099, -0.11}, {0.096, -0.098}, {0.161, -0.085}, {0.163, -0.097}})
	b.Bind(magazine)

	b.slab(steel, 0.07, 0, slot(0.098, 0.069, 0.012, 0.008))
	b.Bind(slide)
	return attachments{muzzle: geom.V(0, bore, -0.44), sight: sight, support: cradling(geom.V(0, 0.036, -0.255)), loading: clasping(geom.V(-0.016, -0.062, -0.124))}
}
