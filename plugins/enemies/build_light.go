package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// lightBuild is a red raptor: all legs, beak and blades.
var lightBuild = build{
	hip: geom.V(0.12, 1.14, 0), shoulder: geom.V(0.23, 1.56, 0), neck: geom.V(0, 1.7, -0.02), fin: geom.V(0.08, 1.52, 0.11),
	waist: 1.2, ankle: 0.08, upperArm: 0.3, forearm: 0.36, addShapes: lightShapes,
	skull: geom.Capsule{A: geom.V(0, 0.06, -0.03), B: geom.V(0, 0.04, -0.15), Radius: 0.13},
	girth: 0.78, trunk: 0.19, yoke: 0.11, armGirth: 0.08, shank: 0.11,
	stoop: 0.55, crouch: 0.17, straddle: 0.2,
	walk: walk{speed: 7, sweep: 1.05, planted: 0.28, lift: 0.36, bob: -0.04, lean: 0.2},
}

func lightShapes(w *shapeBuilder) {
	w.on(pelvis)
	w.add(dark, model.Keel, cuts{{-0.1, 0.06, 0.1}, {0, 0.22, 0.2}, {0.08, 0.12, 0.13}})
	w.addAt(geom.At(0, 0.02, 0.06).Turned(0, 1.35, 0), shell, model.Keel, cuts{{0, 0.13, 0.09}, {0.14, 0.1, 0.08}, {0.56, 0.01, 0.01, -0.08}})

	w.on(chest)
	w.add(dark, model.Round, cuts{{-0.04, 0.11, 0.11}, {0.06, 0.09, 0.1}, {0.22, 0.18, 0.16}})
	w.add(shell, model.Keel, cuts{{0.1, 0.1, 0.14, -0.01}, {0.27, 0.32, 0.36, -0.03}, {0.38, 0.36, 0.26}, {0.44, 0.16, 0.14, 0.02}})
	w.inlay(dark, 0.16, 0.2, 0.38, 0.6, 5)
	w.inlay(trim, 0.24, 0.06, 0.35, 0.3, 11)
	w.add(dark, model.Round, cuts{{0.4, 0.1, 0.1}, {0.56, 0.065, 0.07, -0.02}})
	w.onBoth(fin)
	w.add(shell, model.Keel, cuts{{-0.1, 0.03, 0.06}, {0.1, 0.07, 0.17, 0.13, 0.07}, {0.26, 0.008, 0.015, 0.5, 0.28}})
	w.add(hot, model.Square, cuts{{0.08, 0.02, 0.05, 0.19, 0.065}, {0.27, 0.006, 0.012, 0.54, 0.295}})

	w.on(head)
	w.addAt(forward(0.06, 0), shell, model.Keel, cuts{{-0.17, 0.03, 0.03, 0.08}, {-0.02, 0.19, 0.15, 0.02}, {0.1, 0.17, 0.11, 0.02}, {0.33, 0.015, 0.015, -0.04}})
	w.addAt(forward(0.01, 0), dark, model.Keel, cuts{{-0.05, 0.13, 0.12}, {0.1, 0.15, 0.11}, {0.25, 0.02, 0.02, -0.03}})
	w.addAt(forward(0.04, 0), hot, model.Square, cuts{{0.03, 0.19, 0.03, 0.01}, {0.12, 0.175, 0.035}, {0.25, 0.07, 0.015, -0.02}})
	w.onBoth(head)
	w.box(geom.At(0.052, 0.108, -0.13).Turned(0.4, -0.3, -0.4), hot, 0.05, 0.02, 0.13)
	w.addAt(geom.At(0.07, 0.1, 0.02).Turned(0.3, 0.95, 0), dark, model.Square, cuts{{0, 0.025, 0.07}, {0.3, 0.005, 0.008}})

	w.onBoth(shoulder)
	w.add(dark, model.Round, cuts{{-0.3, 0.08, 0.08}, {0.03, 0.11, 0.1, 0, -0.02}})
	w.add(shell, model.Keel, cuts{{-0.12, 0.04, 0.07, 0, 0.03}, {0.02, 0.13, 0.18, 0, 0.01}, {0.17, 0.01, 0.02, 0.06, 0.11}})
	w.onBoth(elbow)
	w.hinge(steel, 0.065, 0.08)
	w.add(shell, model.Keel, cuts{{-0.3, 0.08, 0.1}, {-0.08, 0.13, 0.16}, {0.14, 0.01, 0.015, 0.09}})
	w.add(dark, model.Keel, cuts{{-0.74, 0.005, 0.008, -0.03}, {-0.42, 0.025, 0.09, 0.07}, {-0.12, 0.03, 0.06, 0.06}})
	w.add(hot, model.Square, cuts{{-0.75, 0.004, 0.006, -0.02}, {-0.42, 0.012, 0.03, 0.115}, {-0.2, 0.012, 0.02, 0.09}})
	w.on(barrel)
	w.add(dark, model.Round, cuts{{0, 0.07, 0.07, -0.01}, {0.2, 0.05, 0.05}})
	w.add(hot, model.Round, cuts{{-0.008, 0.045, 0.045, -0.01}, {0.01, 0.045, 0.045, -0.01}})

	w.onBoth(thigh)
	w.hinge(dark, 0.13, 0.14)
	w.add(shell, model.Keel, cuts{{-0.5, 0.09, 0.1}, {-0.13, 0.19, 0.28, 0, 0.02}, {0.08, 0.06, 0.12, 0, 0.04}})
	w.inlay(dark, -0.3, 0.1, -0.13, 0.75, 5)
	w.onBoth(knee)
	w.hinge(steel, 0.085, 0.095)
	w.add(dark, model.Keel, cuts{{-0.53, 0.07, 0.07}, {-0.1, 0.12, 0.15}, {0.16, 0.01, 0.015, -0.06}})
	w.onBoth(foot)
	w.add(shell, model.Keel, cuts{{-0.08, 0.1, 0.32, -0.06}, {-0.02, 0.08, 0.13, -0.01}, {0.06, 0.04, 0.05}})
}
