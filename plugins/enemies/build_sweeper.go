package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// sweeperBuild is a T: a narrow body under a head that is one level bar, as wide as the robot is tall.
var sweeperBuild = build{
	hip: geom.V(0.12, 0.95, 0), shoulder: geom.V(0.27, 1.38, 0), neck: geom.V(0, 1.58, 0), fin: geom.V(0.09, 1.3, 0.17),
	waist: 1.03, ankle: 0.09, upperArm: 0.27, forearm: 0.42, addShapes: sweeperShapes,
	skull: geom.Capsule{A: geom.V(0, 0.13, 0), B: geom.V(0, 0.13, 0), Radius: 0.18},
	extra: []hitbox{{head, geom.Capsule{A: geom.V(0.3, 1.71, 0), B: geom.V(0.86, 1.71, 0), Radius: 0.11}}},
	girth: 1.2, trunk: 0.22, yoke: 0.12, armGirth: 0.1, shank: 0.12,
	stoop: 0.02, crouch: 0.04, straddle: 0.2, twinGuns: true,
	walk: walk{speed: 2.4, sweep: 0.8, planted: 0.45, lift: 0.17, bob: 0.04, lean: 0.08},
}

func sweeperShapes(w *shapeBuilder) {
	w.on(pelvis)
	w.add(dark, model.Round, cuts{{-0.1, 0.12, 0.13}, {0, 0.28, 0.22}, {0.09, 0.2, 0.18}})

	w.on(chest)
	w.add(shell, model.Round, cuts{{0, 0.2, 0.19}, {0.16, 0.36, 0.32}, {0.36, 0.44, 0.36}, {0.46, 0.24, 0.22}})
	w.add(dark, model.Round, cuts{{0.24, 0.405, 0.35}, {0.35, 0.45, 0.37}})
	w.add(trim, model.Round, cuts{{0.05, 0.265, 0.245}, {0.1, 0.315, 0.285}})
	w.add(dark, model.Round, cuts{{0.44, 0.15, 0.15}, {0.6, 0.1, 0.1}})
	w.onBoth(fin)
	w.add(armour, model.Round, cuts{{-0.24, 0.1, 0.1, 0.03}, {0.1, 0.14, 0.14, 0.05}})

	w.on(head)
	w.addAt(forward(0.13, 0), dark, model.Round, cuts{{-0.14, 0.22, 0.22}, {0.08, 0.32, 0.32}, {0.17, 0.27, 0.27}})
	w.addAt(forward(0.13, 0), hot, model.Round, cuts{{0.16, 0.11, 0.11}, {0.19, 0.08, 0.08}})
	w.onBoth(head)
	level := geom.At(0, 0.13, 0).Turned(0, 0, -90*geom.Degree) // It lays an upright shape toward +X.
	w.addAt(level, shell, model.Chamfer, cuts{{0.12, 0.26, 0.24}, {0.8, 0.2, 0.17}})
	w.box(geom.At(0.48, 0.13, -0.085), dark, 0.62, 0.085, 0.07)
	w.box(geom.At(0.5, 0.13, -0.12), hot, 0.56, 0.03, 0.02)
	w.addAt(level, dark, model.Chamfer, cuts{{0.78, 0.2, 0.2}, {0.83, 0.3, 0.25}, {0.92, 0.3, 0.25}, {0.97, 0.14, 0.14}})

	w.onBoth(shoulder)
	w.add(dark, model.Round, cuts{{-0.27, 0.1, 0.1}, {0, 0.12, 0.12}})
	w.hinge(armour, 0.19, 0.14)
	w.onBoth(elbow)
	w.add(shell, model.Round, cuts{{-0.34, 0.14, 0.14}, {-0.1, 0.13, 0.14}, {0.04, 0.08, 0.08}})
	w.onBoth(barrel)
	w.add(dark, model.Round, cuts{{0, 0.16, 0.16}, {0.1, 0.1, 0.1}})

	w.onBoth(thigh)
	w.add(armour, model.Round, cuts{{-0.42, 0.12, 0.12}, {-0.12, 0.2, 0.22}, {0.05, 0.11, 0.14, 0, 0.02}})
	w.onBoth(knee)
	w.hinge(steel, 0.11, 0.13)
	w.add(shell, model.Keel, cuts{{-0.41, 0.16, 0.2}, {-0.1, 0.11, 0.14, -0.01}, {0.06, 0.07, 0.06, -0.06}})
	w.inlay(dark, -0.39, 0.8, -0.3, 0.8, 5)
	w.onBoth(foot)
	w.add(dark, model.Round, cuts{{-0.09, 0.2, 0.32, -0.04}, {-0.04, 0.18, 0.29, -0.04}, {0.04, 0.09, 0.11}})
}
