package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// wardenBuild is a walking gate: two tall slabs stand on its back, with a gap between them for its head.
var wardenBuild = build{
	hip: geom.V(0.16, 0.86, 0), shoulder: geom.V(0.38, 1.38, 0), neck: geom.V(0, 1.5, -0.05), fin: geom.V(0.2, 1.3, 0.24),
	waist: 0.96, ankle: 0.11, upperArm: 0.3, forearm: 0.42, addShapes: wardenShapes,
	skull: geom.Capsule{A: geom.V(0, 0.11, 0), B: geom.V(0, 0.11, 0), Radius: 0.155},
	extra: []hitbox{{fin, geom.Capsule{A: geom.V(0.54, 0.8, 0.28), B: geom.V(0.54, 2, 0.28), Radius: 0.26}}},
	girth: 1.45, trunk: 0.28, yoke: 0.15, armGirth: 0.13, shank: 0.14,
	stoop: 0.03, crouch: 0.04, straddle: 0.25, twinGuns: true, rigidFins: true,
	walk: walk{speed: 1.75, sweep: 0.76, planted: 0.53, lift: 0.13, bob: 0.04, lean: 0.04},
}

func wardenShapes(w *shapeBuilder) {
	w.on(pelvis)
	w.add(dark, model.Chamfer, cuts{{-0.1, 0.2, 0.2}, {0.1, 0.34, 0.27}})
	w.add(shell, model.Square, cuts{{-0.24, 0.15, 0.04, -0.15}, {0.07, 0.2, 0.06, -0.14}})

	w.on(chest)
	w.add(dark, model.Round, cuts{{-0.04, 0.26, 0.22}, {0.14, 0.34, 0.28}})
	w.add(armour, model.Chamfer, cuts{{0.08, 0.38, 0.3}, {0.24, 0.56, 0.42}, {0.47, 0.58, 0.4}, {0.55, 0.34, 0.26}})
	w.box(geom.At(0, 0.34, 0.24), dark, 0.9, 0.14, 0.1)
	w.onBoth(chest)
	w.box(geom.At(0.17, 0.34, -0.2).Turned(-0.25, 0, 0), shell, 0.13, 0.26, 0.05)

	w.onBoth(fin)
	w.add(dark, model.Square, cuts{{-0.72, 0.52, 0.06, 0.04, 0.34}, {0.9, 0.52, 0.06, 0.04, 0.34}})
	w.add(shell, model.Keel, cuts{{-0.68, 0.42, 0.1, 0.04, 0.36}, {-0.55, 0.42, 0.2, 0.04, 0.36}, {0.7, 0.42, 0.2, 0.04, 0.36}, {0.86, 0.42, 0.1, 0.04, 0.36}})
	w.inlay(trim, 0.56, 1.01, 0.63, 1.01, 5)
	w.box(geom.At(0.1, 0.6, 0.04), hot, 0.035, 0.56, 0.09)

	w.on(head)
	w.add(shell, model.Chamfer, cuts{{-0.01, 0.2, 0.22}, {0.2, 0.22, 0.24}, {0.24, 0.17, 0.19}})
	w.box(geom.At(0, 0.11, -0.115), dark, 0.15, 0.15, 0.02)
	w.onBoth(head)
	w.box(geom.At(0.04, 0.12, -0.125), hot, 0.03, 0.09, 0.015)

	w.onBoth(shoulder)
	w.add(dark, model.Round, cuts{{-0.3, 0.12, 0.13}, {0.03, 0.18, 0.17, 0, -0.02}})
	w.add(armour, model.Chamfer, cuts{{-0.1, 0.22, 0.3, 0, 0.03}, {0.09, 0.24, 0.3, 0, 0.02}, {0.13, 0.18, 0.22}})
	w.onBoth(elbow)
	w.add(armour, model.Chamfer, cuts{{-0.34, 0.2, 0.2}, {-0.1, 0.18, 0.2}, {0.05, 0.12, 0.14, 0.02}})
	w.box(geom.At(0, -0.26, 0), shell, 0.21, 0.06, 0.21)
	w.onBoth(barrel)
	w.add(dark, model.Square, cuts{{0, 0.19, 0.27}, {0.1, 0.14, 0.16}})

	w.onBoth(thigh)
	w.add(armour, model.Chamfer, cuts{{-0.35, 0.15, 0.17}, {-0.08, 0.21, 0.26}, {0.07, 0.14, 0.19, 0, 0.02}})
	w.onBoth(knee)
	w.hinge(steel, 0.14, 0.18)
	w.add(dark, model.Square, cuts{{-0.36, 0.15, 0.17}, {-0.03, 0.14, 0.17}})
	w.box(geom.At(0, -0.14, -0.11), shell, 0.21, 0.4, 0.06)
	w.onBoth(foot)
	w.add(dark, model.Chamfer, cuts{{-0.11, 0.24, 0.38, -0.04}, {-0.04, 0.23, 0.36, -0.04}, {0.04, 0.14, 0.17}})
}
