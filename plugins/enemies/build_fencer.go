package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// fencerBuild is a slim duellist with a sabre for each forearm, and two more spread over its back in a tall V.
var fencerBuild = build{
	hip: geom.V(0.1, 1.04, 0), shoulder: geom.V(0.25, 1.5, 0), neck: geom.V(0, 1.61, -0.01), fin: geom.V(0.09, 1.42, 0.15),
	waist: 1.12, ankle: 0.08, upperArm: 0.28, forearm: 0.34, addShapes: fencerShapes,
	skull: geom.Capsule{A: geom.V(0, 0.11, 0), B: geom.V(0, 0.11, 0), Radius: 0.14},
	extra: []hitbox{{fin, geom.Capsule{A: geom.V(0.3, 1.62, 0.18), B: geom.V(0.72, 2.15, 0.21), Radius: 0.11}}},
	girth: 0.9, trunk: 0.19, yoke: 0.11, armGirth: 0.1, shank: 0.11,
	stoop: 0.14, crouch: 0.1, straddle: 0.25, twinGuns: true,
	walk: walk{speed: 4.2, sweep: 0.92, planted: 0.34, lift: 0.26, bob: 0.03, lean: 0.2},
}

func fencerShapes(w *shapeBuilder) {
	w.on(pelvis)
	w.add(dark, model.Keel, cuts{{-0.1, 0.07, 0.11}, {0.01, 0.24, 0.18}, {0.09, 0.13, 0.13}})
	w.onBoth(pelvis)
	w.add(shell, model.Keel, cuts{{-0.3, 0.01, 0.03, 0.05, 0.29}, {-0.05, 0.06, 0.2, 0.01, 0.19}, {0.07, 0.04, 0.12, 0, 0.1}})

	w.on(chest)
	w.add(dark, model.Round, cuts{{-0.04, 0.11, 0.11}, {0.05, 0.1, 0.1}, {0.22, 0.2, 0.16}})
	w.add(shell, model.Keel, cuts{{0.08, 0.08, 0.13, -0.02}, {0.28, 0.34, 0.29, -0.02}, {0.39, 0.4, 0.24}, {0.44, 0.2, 0.15, 0.01}})
	w.inlay(dark, 0.1, 0.3, 0.39, 0.4, 5)
	w.add(dark, model.Round, cuts{{0.42, 0.1, 0.1}, {0.52, 0.065, 0.07, -0.01}})
	w.onBoth(fin)
	w.add(dark, model.Round, cuts{{-0.14, 0.05, 0.05, 0, -0.07}, {0.16, 0.07, 0.07, 0.02, 0.12}})
	w.add(dark, model.Keel, cuts{{0.12, 0.07, 0.05, 0.02, 0.1}, {0.36, 0.24, 0.05, 0.04, 0.38}, {0.68, 0.19, 0.04, 0.06, 0.58}, {1.05, 0.008, 0.008, 0.08, 0.64}})
	w.add(shell, model.Keel, cuts{{0.15, 0.05, 0.06, 0.02, 0.16}, {0.34, 0.19, 0.09, 0.04, 0.45}, {0.68, 0.17, 0.08, 0.06, 0.655}, {1.08, 0.008, 0.008, 0.08, 0.65}})
	w.add(hot, model.Square, cuts{{0.33, 0.02, 0.025, 0.04, 0.54}, {0.68, 0.025, 0.025, 0.06, 0.745}, {1.09, 0.006, 0.008, 0.08, 0.655}})

	w.on(head)
	w.add(shell, model.Keel, cuts{{-0.02, 0.05, 0.08, -0.05}, {0.08, 0.16, 0.23, -0.01}, {0.18, 0.17, 0.24}, {0.26, 0.07, 0.13, 0.04}})
	w.inlay(dark, 0, 0.9, 0.21, 0.9, 4)
	w.inlay(hot, 0.04, 0.14, 0.2, 0.2, 9)

	w.onBoth(shoulder)
	w.add(dark, model.Round, cuts{{-0.28, 0.085, 0.085}, {0.03, 0.1, 0.09, 0, -0.02}})
	w.add(shell, model.Keel, cuts{{-0.1, 0.04, 0.1, 0, 0.05}, {0.02, 0.15, 0.19, 0, 0.02}, {0.09, 0.02, 0.05, 0, 0.12}})
	w.onBoth(elbow)
	w.hinge(steel, 0.07, 0.09)
	w.add(armour, model.Keel, cuts{{-0.27, 0.08, 0.09}, {-0.07, 0.12, 0.14}, {0.06, 0.02, 0.03, 0.05}})
	w.add(dark, model.Round, cuts{{-0.34, 0.2, 0.2}, {-0.3, 0.17, 0.17}, {-0.25, 0.07, 0.07}})
	w.onBoth(barrel)
	w.add(shell, model.Keel, cuts{{-0.72, 0.006, 0.006, 0, 0.1}, {-0.42, 0.11, 0.03, 0, 0.05}, {0, 0.07, 0.035}})
	w.add(trim, model.Square, cuts{{-0.73, 0.005, 0.006, 0, 0.105}, {-0.42, 0.035, 0.02, 0, 0.115}, {0, 0.02, 0.02, 0, 0.04}})

	w.onBoth(thigh)
	w.add(shell, model.Keel, cuts{{-0.44, 0.1, 0.11}, {-0.13, 0.18, 0.23, -0.01, 0.015}, {0.05, 0.08, 0.13, 0, 0.02}})
	w.onBoth(knee)
	w.hinge(steel, 0.085, 0.1)
	w.add(dark, model.Keel, cuts{{-0.48, 0.075, 0.08}, {-0.14, 0.13, 0.17, 0.015}, {0.12, 0.02, 0.02, -0.07}})
	w.inlay(shell, -0.3, 0.1, -0.1, 0.6, 5)
	w.onBoth(foot)
	w.add(dark, model.Keel, cuts{{-0.08, 0.09, 0.31, -0.06}, {-0.04, 0.09, 0.22, -0.03}, {0.04, 0.05, 0.07}})
}
