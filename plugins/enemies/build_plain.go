package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// plainBuild is a tall soldier, with a long gun for a right arm.
var plainBuild = build{
	hip: geom.V(0.11, 0.97, 0), shoulder: geom.V(0.285, 1.43, 0), neck: geom.V(0, 1.53, -0.01), fin: geom.V(0.1, 1.4, 0.17),
	waist: 1.05, ankle: 0.09, upperArm: 0.28, forearm: 0.56, addShapes: plainShapes,
	skull: geom.Capsule{A: geom.V(0, 0.12, 0), B: geom.V(0, 0.12, 0), Radius: 0.15},
	girth: 1, trunk: 0.2, yoke: 0.12, armGirth: 0.09, shank: 0.11,
	stoop: 0.04, crouch: 0.035, straddle: 0.18,
	walk: walk{speed: 3.1, sweep: 0.84, planted: 0.4, lift: 0.2, bob: 0.055, lean: 0.16},
}

func plainShapes(w *shapeBuilder) {
	w.on(pelvis)
	w.add(dark, model.Keel, cuts{{-0.1, 0.08, 0.12}, {0.01, 0.26, 0.2}, {0.09, 0.19, 0.16}})
	w.add(shell, model.Keel, cuts{{-0.13, 0.04, 0.06, -0.05}, {0.06, 0.17, 0.12, -0.06}})

	w.on(chest)
	w.add(dark, model.Round, cuts{{-0.04, 0.15, 0.14}, {0.06, 0.14, 0.13}, {0.24, 0.28, 0.2}})
	w.add(shell, model.Keel, cuts{{0.12, 0.16, 0.18, -0.02}, {0.3, 0.42, 0.34, -0.02}, {0.42, 0.45, 0.28}, {0.47, 0.27, 0.18, 0.01}})
	w.inlay(dark, 0.13, 0.3, 0.42, 0.5, 5)
	w.inlay(trim, 0.23, 0.05, 0.37, 0.38, 11)
	w.add(dark, model.Round, cuts{{0.45, 0.12, 0.12}, {0.55, 0.08, 0.09, -0.01}})
	w.add(armour, model.Chamfer, cuts{{0.17, 0.15, 0.1, 0.12}, {0.44, 0.26, 0.15, 0.15}})
	w.box(geom.At(0, 0.33, 0.205).Turned(0, 0.2, 0), hot, 0.035, 0.17, 0.02)
	w.onBoth(fin)
	w.add(shell, model.Square, cuts{{-0.14, 0.03, 0.06}, {0.04, 0.045, 0.13, 0.03, 0.02}, {0.27, 0.012, 0.03, 0.1, 0.06}})

	w.on(head)
	w.add(shell, model.Keel, cuts{{0, 0.07, 0.1, -0.05}, {0.08, 0.18, 0.25, -0.01}, {0.17, 0.2, 0.28}, {0.235, 0.12, 0.2, 0.03}})
	w.inlay(dark, 0.03, 0.35, 0.165, 1.01, 4)
	w.inlay(hot, 0.108, 0.75, 0.142, 0.92, 9)
	w.add(dark, model.Square, cuts{{0.17, 0.035, 0.26, 0.02}, {0.265, 0.02, 0.17, 0.08}})

	w.onBoth(shoulder)
	w.add(dark, model.Round, cuts{{-0.28, 0.1, 0.1}, {0.03, 0.14, 0.11, 0, -0.03}})
	w.add(shell, model.Keel, cuts{{-0.13, 0.08, 0.16, 0, 0.08}, {0.03, 0.22, 0.27, 0, 0.04}, {0.12, 0.15, 0.18, 0, 0.03}})
	w.onBoth(elbow)
	w.hinge(steel, 0.085, 0.11)

	w.on(elbow)
	w.add(armour, model.Chamfer, cuts{{-0.36, 0.13, 0.15}, {-0.1, 0.16, 0.2}, {0.04, 0.09, 0.1, 0.04}})
	w.box(geom.At(0, -0.22, 0), hot, 0.162, 0.15, 0.022)
	w.add(dark, model.Square, cuts{{-0.52, 0.03, 0.025, -0.06}, {-0.12, 0.05, 0.06, -0.085}})
	w.add(dark, model.Square, cuts{{-0.52, 0.03, 0.025, 0.06}, {-0.2, 0.05, 0.06, 0.07}})
	w.on(barrel)
	w.add(armour, model.Round, cuts{{0, 0.085, 0.085}, {0.07, 0.085, 0.085}, {0.09, 0.055, 0.055}, {0.34, 0.055, 0.055}})
	w.add(hot, model.Round, cuts{{-0.008, 0.055, 0.055}, {0.01, 0.055, 0.055}})

	w.on(elbow + 1)
	w.add(shell, model.Keel, cuts{{-0.28, 0.1, 0.1}, {-0.08, 0.15, 0.17}, {0.03, 0.07, 0.07, 0.04}})
	w.add(dark, model.Keel, cuts{{-0.42, 0.05, 0.08, 0, 0.025}, {-0.36, 0.08, 0.12}, {-0.27, 0.05, 0.06}})

	w.onBoth(thigh)
	w.add(dark, model.Round, cuts{{-0.44, 0.08, 0.09}, {0.04, 0.12, 0.14}})
	w.add(armour, model.Keel, cuts{{-0.37, 0.11, 0.13, -0.01}, {-0.11, 0.18, 0.24, -0.01, 0.015}, {0.06, 0.06, 0.15, 0, 0.06}})
	w.inlay(shell, -0.3, 0.15, -0.11, 0.7, 5)
	w.onBoth(knee)
	w.hinge(steel, 0.1, 0.12)
	w.add(armour, model.Keel, cuts{{-0.44, 0.09, 0.1}, {-0.15, 0.14, 0.18, 0.025}, {-0.03, 0.08, 0.1, 0.01}})
	w.add(shell, model.Keel, cuts{{-0.38, 0.09, 0.07, -0.035}, {-0.04, 0.16, 0.13, -0.05}, {0.08, 0.05, 0.04, -0.08}})
	w.inlay(hot, -0.16, 0.08, -0.06, 0.3, 5)
	w.onBoth(foot)
	w.add(dark, model.Keel, cuts{{-0.09, 0.15, 0.31, -0.05}, {-0.055, 0.15, 0.29, -0.045}, {0.03, 0.07, 0.1}})
}
