package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// guardianBuild is a round knight with a crest, a six-sided buckler, and the two pylons that project its shield.
var guardianBuild = build{
	hip: geom.V(0.14, 0.82, 0), shoulder: geom.V(0.37, 1.33, 0), neck: geom.V(0, 1.46, -0.04), fin: geom.V(0.2, 1.35, 0.2),
	waist: 0.9, ankle: 0.1, upperArm: 0.27, forearm: 0.42, addShapes: guardianShapes,
	skull: geom.Capsule{A: geom.V(0, 0.11, 0), B: geom.V(0, 0.11, 0), Radius: 0.16},
	girth: 1.3, trunk: 0.29, yoke: 0.15, armGirth: 0.13, shank: 0.13,
	stoop: 0.06, crouch: 0.04, straddle: 0.22,
	walk: walk{speed: 2, sweep: 0.72, planted: 0.48, lift: 0.14, bob: 0.045, lean: 0.08},
}

func guardianShapes(w *shapeBuilder) {
	w.on(pelvis)
	w.add(dark, model.Round, cuts{{-0.1, 0.2, 0.2}, {0.09, 0.32, 0.28}})
	w.add(shell, model.Keel, cuts{{-0.26, 0.03, 0.04, -0.15}, {-0.1, 0.18, 0.08, -0.14}, {0.06, 0.2, 0.1, -0.12}})

	w.on(chest)
	w.add(shell, model.Round, cuts{{0, 0.28, 0.26}, {0.16, 0.52, 0.46}, {0.36, 0.62, 0.52}, {0.52, 0.48, 0.4}, {0.58, 0.24, 0.22}})
	w.addAt(forward(0.33, -0.2), dark, model.Round, cuts{{0, 0.4, 0.4}, {0.08, 0.34, 0.34}})
	w.addAt(forward(0.33, -0.2), field, model.Round, cuts{{0.07, 0.12, 0.12}, {0.1, 0.08, 0.08}})
	w.onBoth(fin)
	w.add(armour, model.Keel, cuts{{-0.2, 0.08, 0.1}, {0.2, 0.13, 0.16, 0.03, 0.12}, {0.46, 0.06, 0.08, 0.03, 0.12}})
	w.add(field, model.Keel, cuts{{0.44, 0.02, 0.02, 0.03, 0.12}, {0.54, 0.12, 0.12, 0.03, 0.12}, {0.7, 0.008, 0.008, 0.03, 0.12}})

	w.on(head)
	w.add(armour, model.Keel, cuts{{-0.02, 0.2, 0.25}, {0.14, 0.22, 0.28}, {0.25, 0.1, 0.15}})
	w.inlay(hot, 0.1, 0.8, 0.13, 0.85, 6)
	w.add(shell, model.Keel, cuts{{0.18, 0.04, 0.22, 0.02}, {0.33, 0.06, 0.32, 0.04}, {0.39, 0.02, 0.16, 0.08}})

	w.onBoth(shoulder)
	w.add(dark, model.Round, cuts{{-0.27, 0.1, 0.11}, {0, 0.15, 0.15}})
	w.add(shell, model.Round, cuts{{-0.08, 0.27, 0.3, 0, 0.04}, {0.06, 0.26, 0.29, 0, 0.03}, {0.14, 0.12, 0.14, 0, 0.01}})
	w.on(elbow)
	w.add(armour, model.Chamfer, cuts{{-0.32, 0.17, 0.18}, {-0.1, 0.2, 0.22}, {0.05, 0.11, 0.12}})
	w.box(geom.At(0, -0.24, 0), trim, 0.19, 0.06, 0.2)
	w.on(barrel)
	w.add(dark, model.Round, cuts{{0, 0.17, 0.17}, {0.14, 0.11, 0.11}})
	w.on(elbow + 1)
	w.add(armour, model.Chamfer, cuts{{-0.4, 0.12, 0.13}, {0.04, 0.13, 0.15}})
	buckler := geom.At(-0.1, -0.2, 0).Turned(0, 0, 90*geom.Degree)
	w.addAt(buckler, shell, model.Keel, cuts{{0, 0.62, 0.66}, {0.04, 0.6, 0.64}, {0.08, 0.4, 0.42}})
	w.addAt(buckler, field, model.Keel, cuts{{0.07, 0.2, 0.22}, {0.11, 0.1, 0.11}})

	w.onBoth(thigh)
	w.add(armour, model.Round, cuts{{-0.35, 0.13, 0.14}, {-0.1, 0.2, 0.24}, {0.06, 0.14, 0.18}})
	w.onBoth(knee)
	w.hinge(steel, 0.13, 0.16)
	w.add(shell, model.Keel, cuts{{-0.34, 0.15, 0.19}, {-0.1, 0.19, 0.24, -0.01}, {0.08, 0.08, 0.07, -0.09}})
	w.onBoth(foot)
	w.add(dark, model.Keel, cuts{{-0.1, 0.2, 0.36, -0.05}, {-0.05, 0.19, 0.33, -0.04}, {0.04, 0.11, 0.14}})
}
