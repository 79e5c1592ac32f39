package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// heavyBuild is a dark wall of armour, with a small head sunk between red shields, and a row of barrels.
var heavyBuild = build{
	hip: geom.V(0.18, 0.84, 0), shoulder: geom.V(0.46, 1.42, 0), neck: geom.V(0, 1.5, -0.13), fin: geom.V(0.17, 1.45, 0.22),
	waist: 0.94, ankle: 0.12, upperArm: 0.32, forearm: 0.46, addShapes: heavyShapes,
	skull: geom.Capsule{A: geom.V(0, 0.09, -0.02), B: geom.V(0, 0.09, -0.02), Radius: 0.145},
	girth: 1.45, trunk: 0.31, yoke: 0.17, armGirth: 0.14, shank: 0.15,
	stoop: 0.1, crouch: 0.045, straddle: 0.26, twinGuns: true,
	walk: walk{speed: 1.55, sweep: 0.74, planted: 0.55, lift: 0.13, bob: 0.05, lean: 0.06},
}

func heavyShapes(w *shapeBuilder) {
	w.on(pelvis)
	w.add(dark, model.Chamfer, cuts{{-0.1, 0.2, 0.2}, {0.1, 0.38, 0.3}})
	w.add(shell, model.Keel, cuts{{-0.2, 0.08, 0.08, -0.12}, {0.07, 0.22, 0.14, -0.13}})

	w.on(chest)
	w.add(dark, model.Round, cuts{{-0.04, 0.3, 0.26}, {0.16, 0.42, 0.32}})
	w.add(armour, model.Chamfer, cuts{{0.08, 0.42, 0.34}, {0.3, 0.68, 0.52}, {0.52, 0.72, 0.48, 0.01}, {0.66, 0.48, 0.24, 0.11}})
	w.addAt(forward(0.33, -0.2), shell, model.Chamfer, cuts{{0, 0.68, 0.28}, {0.13, 0.6, 0.18}})
	w.box(geom.At(0, 0.33, -0.33), dark, 0.52, 0.11, 0.012)
	for i := range 5 {
		w.box(geom.At(0.1*float32(i-2), 0.33, -0.335), hot, 0.065, 0.06, 0.02)
	}
	w.box(geom.At(0, 0.36, 0.255), hot, 0.16, 0.05, 0.03)
	w.onBoth(fin)
	w.add(dark, model.Round, cuts{{-0.25, 0.13, 0.13, 0.03}, {0.1, 0.17, 0.17, 0.03}, {0.3, 0.14, 0.14, 0.06}})
	w.add(hot, model.Round, cuts{{0.22, 0.165, 0.165, 0.048}, {0.25, 0.16, 0.16, 0.052}})

	w.on(head)
	w.add(shell, model.Keel, cuts{{-0.02, 0.17, 0.22, -0.03}, {0.12, 0.24, 0.3, -0.02}, {0.2, 0.16, 0.2, 0.02}})
	w.inlay(dark, 0.01, 0.7, 0.12, 1.01, 4)
	w.inlay(hot, 0.065, 0.6, 0.1, 0.8, 9)

	w.onBoth(shoulder)
	w.add(dark, model.Round, cuts{{-0.32, 0.14, 0.15}, {0.03, 0.22, 0.2, 0, -0.03}})
	w.add(shell, model.Chamfer, cuts{{-0.13, 0.2, 0.34, 0, 0.08}, {0.08, 0.32, 0.42, 0, 0.04}, {0.22, 0.2, 0.28}})
	w.add(trim, model.Chamfer, cuts{{-0.06, 0.248, 0.376, 0, 0.067}, {0, 0.283, 0.4, 0, 0.055}})
	w.onBoth(elbow)
	w.add(armour, model.Chamfer, cuts{{-0.36, 0.22, 0.23}, {-0.12, 0.26, 0.28}, {0.06, 0.14, 0.16, 0.02}})
	w.box(geom.At(0, -0.22, 0), hot, 0.255, 0.14, 0.03)
	w.onBoth(barrel)
	w.add(dark, model.Round, cuts{{0, 0.18, 0.18}, {0.24, 0.16, 0.16}})
	w.box(geom.Pose{}, hot, 0.12, 0.016, 0.045)

	w.onBoth(thigh)
	w.add(armour, model.Keel, cuts{{-0.35, 0.16, 0.18}, {-0.1, 0.23, 0.3, 0, 0.01}, {0.08, 0.14, 0.2, 0, 0.04}})
	w.onBoth(knee)
	w.hinge(steel, 0.15, 0.2)
	w.add(shell, model.Keel, cuts{{-0.33, 0.25, 0.3}, {-0.06, 0.2, 0.26, -0.02}, {0.08, 0.12, 0.08, -0.11}})
	w.inlay(hot, -0.2, 0.1, -0.1, 0.25, 5)
	w.onBoth(foot)
	w.add(dark, model.Chamfer, cuts{{-0.12, 0.26, 0.4, -0.04}, {-0.05, 0.25, 0.38, -0.04}, {0.05, 0.15, 0.18}})
}
