package described

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
)

// readWeaponModel reads a weapon's view model, and turns, scales and moves it so that its grip is at the origin.
func readWeaponModel(w *plugins.Weapon, d File) {
	m, warnings := d.Model()
	unset := geom.V(1000, 0, 0)
	scale := d.Number("scale", 0, 1e-6, 1e6)
	turn := d.Vector("turn", unset, -360, 360)
	offset := d.Vector("offset", geom.Vec3{}, -2, 2)
	if m == nil {
		return
	}
	gun := m.Still(nil)
	if turn == unset {
		turn = geom.V(barrelYaw(gun)/geom.Degree, 0, 0)
	}
	turn = turn.Scale(geom.Degree)
	transform(gun, 1, geom.Pose{}.Turned(turn.X, turn.Y, turn.Z))
	if scale == 0 {
		// Long or short, a gun is about as tall as a hand and its sights.
		const height, maxLength = 0.16, 0.75 // metres
		size := gun.Bounds().Size()
		scale = 1 / max(size.Y/height, size.X/height, size.Z/maxLength)
	}
	transform(gun, scale, geom.Pose{})
	transform(gun, 1, geom.Pose{At: offset.Sub(gripOf(gun))})

	box := gun.Bounds()
	tip := boundsWhere(gun, func(at geom.Vec3) bool { return at.Z <= box.Min.Z+0.05*box.Size().Z }).Centre()
	w.Model = gun
	w.Parts = m.Parts
	w.Warnings = warnings
	w.Muzzle = geom.V(tip.X, tip.Y, box.Min.Z)
}

// barrelYaw returns the turn that points a gun along -Z. It lies along its longer side, and its
// barrel is the end that hangs less low than its grip or stock. Failing that, it faces +Z as models do.
func barrelYaw(gun *model.Mesh) float32 {
	box := gun.Bounds()
	axis := geom.V(0, 0, 1)
	if box.Size().X > box.Size().Z {
		axis = geom.V(1, 0, 0)
	}
	lowest := func(dir geom.Vec3) float32 {
		return boundsWhere(gun, func(at geom.Vec3) bool { return at.Sub(box.Centre()).Dot(dir) >= box.Size().Dot(axis)/4 }).Min.Y
	}
	if lowest(axis) < lowest(axis.Scale(-1))-0.1*box.Size().Y {
		axis = axis.Scale(-1)
	}
	yaw, _ := axis.Angles()
	return -yaw
}

// gripOf guesses where the hand goes on a gun that points along -Z: on what hangs from the rear of a pistol, or ahead of a rifle's stock.
func gripOf(gun *model.Mesh) geom.Vec3 {
	const pistolLength, gripInset = 0.45, 0.055 // metres
	box := gun.Bounds()
	size := box.Size()
	if size.Z > pistolLength {
		return geom.V(box.Centre().X, box.Min.Y+0.4*size.Y, box.Max.Z-0.28*size.Z)
	}
	return geom.V(box.Centre().X, box.Min.Y+0.45*size.Y, box.Max.Z-min(gripInset, size.Z/2))
}

func transform(m *model.Mesh, scale float32, pose geom.Pose) {
	for i := range m.Vertices {
		v := &m.Vertices[i]
		v.At = pose.Apply(v.At.Scale(scale))
		v.Normal = pose.Turn.Rotate(v.Normal)
	}
}

// boundsWhere returns the bounding box of those vertices of a mesh that pass a test.
func boundsWhere(m *model.Mesh, within func(geom.Vec3) bool) geom.Box {
	some := model.Mesh{Vertices: m.Vertices}
	for _, i := range m.Indices {
		if within(m.Vertices[i].At) {
			some.Indices = append(some.Indices, i)
		}
	}
	return some.Bounds()
}
