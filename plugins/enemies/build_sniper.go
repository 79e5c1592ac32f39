package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// sniperBuild is a dark figure on stilts, with one eye in the middle of a ring like a gunsight, and a very long rifle.
var sniperBuild = build{
	hip: geom.V(0.09, 1.1, 0), shoulder: geom.V(0.22, 1.52, 0), neck: geom.V(0, 1.63, -0.02), fin: geom.V(0.1, 1.5, 0.12),
	waist: 1.17, ankle: 0.08, upperArm: 0.27, forearm: 0.72, addShapes: sniperShapes,
	skull: geom.Capsule{A: geom.V(0, 0.12, 0), B: geom.V(0, 0.12, 0), Radius: 0.16},
	girth: 0.85, trunk: 0.18, yoke: 0.11, armGirth: 0.09, shank: 0.1,
	stoop: 0.1, crouch: 0.04, straddle: 0.17,
	walk: walk{speed: 2.8, sweep: 0.92, planted: 0.42, lift: 0.2, bob: 0.04, lean: 0.12},
}

func sniperShapes(w *shapeBuilder) {
	w.on(pelvis)
	w.add(dark, model.Keel, cuts{{-0.09, 0.06, 0.1}, {0.01, 0.21, 0.17}, {0.08, 0.13, 0.13}})

	w.on(chest)
	w.add(dark, model.Round, cuts{{-0.04, 0.1, 0.1}, {0.2, 0.17, 0.15}, {0.5, 0.07, 0.07, -0.01}})
	w.add(armour, model.Keel, cuts{{0.1, 0.12, 0.15, -0.01}, {0.27, 0.3, 0.26, -0.01}, {0.38, 0.34, 0.21}, {0.43, 0.16, 0.13}})
	w.inlay(shell, 0.36, 1.01, 0.42, 1.01, 5)
	w.onBoth(fin)
	w.add(shell, model.Keel, cuts{{-1, 0.01, 0.01, 0.2, 0.2}, {-0.5, 0.3, 0.06, 0.11, 0.08}, {0.04, 0.16, 0.06}})

	w.on(head)
	w.addAt(forward(0.12, 0), shell, model.Round, cuts{{-0.15, 0.1, 0.1}, {-0.04, 0.23, 0.23}, {0.12, 0.21, 0.21}})
	w.addAt(forward(0.12, 0), dark, model.Round, cuts{{0.1, 0.17, 0.17}, {0.2, 0.18, 0.18}})
	w.addAt(forward(0.12, 0), hot, model.Round, cuts{{0.19, 0.1, 0.1}, {0.215, 0.07, 0.07}})
	addGunsight(w, geom.V(0, 0.12, 0.08))

	w.onBoth(shoulder)
	w.add(dark, model.Round, cuts{{-0.27, 0.08, 0.08}, {0.03, 0.09, 0.09, 0, -0.02}})
	w.add(shell, model.Keel, cuts{{-0.09, 0.04, 0.1, 0, 0.04}, {0.02, 0.13, 0.17, 0, 0.02}, {0.07, 0.08, 0.1}})
	w.on(elbow)
	w.add(shell, model.Chamfer, cuts{{-0.5, 0.09, 0.1}, {-0.1, 0.12, 0.17}, {0.2, 0.05, 0.12, 0.03}})
	w.add(dark, model.Square, cuts{{-0.34, 0.06, 0.06, -0.11}, {-0.06, 0.045, 0.045, -0.11}})
	w.box(geom.At(0, -0.3, 0), trim, 0.12, 0.05, 0.15)
	w.on(barrel)
	w.add(dark, model.Round, cuts{{-0.3, 0.07, 0.07}, {-0.18, 0.07, 0.07}, {-0.17, 0.035, 0.035}, {0.3, 0.045, 0.045}})
	w.on(elbow + 1)
	w.add(armour, model.Keel, cuts{{-0.44, 0.05, 0.07}, {-0.06, 0.11, 0.12}, {0.05, 0.04, 0.04, 0.03}})

	w.onBoth(thigh)
	w.add(armour, model.Keel, cuts{{-0.5, 0.085, 0.09}, {-0.12, 0.15, 0.19, 0, 0.01}, {0.05, 0.07, 0.11, 0, 0.02}})
	w.onBoth(knee)
	w.hinge(steel, 0.08, 0.09)
	w.add(dark, model.Keel, cuts{{-0.51, 0.06, 0.06}, {-0.1, 0.11, 0.13}, {0.07, 0.03, 0.03, -0.05}})
	w.inlay(shell, -0.3, 0.5, -0.02, 1.01, 5)
	w.onBoth(foot)
	w.add(dark, model.Keel, cuts{{-0.08, 0.08, 0.27, -0.05}, {0.04, 0.04, 0.05}})
}

// addGunsight adds a ring with three ticks around a point. It is open below, where the shoulders are.
func addGunsight(w *shapeBuilder, centre geom.Vec3) {
	const sides, radius = 12, 0.42
	at := func(side int, out float32) geom.Pose {
		return geom.Pose{At: centre}.Turned(0, 0, fullTurn*float32(side)/sides).Mul(geom.At(0, out, 0))
	}
	for side := -4; side <= 4; side++ {
		w.box(at(side, radius), shell, 0.25, 0.1, 0.05)
	}
	for side := -3; side <= 3; side += 3 {
		w.box(at(side, radius), dark, 0.08, 0.36, 0.065)
	}
}
