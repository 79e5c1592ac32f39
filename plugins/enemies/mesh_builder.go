package enemies

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

var (
	white  = model.Paint{Colour: 0xf4f5f7ff}
	dark   = model.Paint{Colour: 0x1b1f28ff}
	armour = model.Paint{Colour: 0x343b49ff}
	steel  = model.Paint{Colour: 0x8791a0ff}
	red    = model.Paint{Colour: 0xe62a10ff, Glow: 0.08}
	hot    = model.Paint{Colour: colour.Danger.Mix(colour.Amber, 0.1), Glow: 3}
	field  = model.Paint{Colour: colour.Cyan, Glow: 2}
)

// cuts are the rings of a shape, from the bottom up: each a height, a width, a depth, and a shift back and to the right.
type cuts [][5]float32

// meshBuilder assembles a robot's mesh. Shapes are positioned relative to their joint.
type meshBuilder struct {
	mesh     *model.Mesh
	skeleton model.Skeleton
	joint    int
	paired   bool // whether each shape gets a mirror image
	last     cuts
}

func (b *build) mesh(s model.Skeleton) *model.Mesh {
	w := &meshBuilder{mesh: &model.Mesh{}, skeleton: s}
	b.addShapes(w)
	return w.mesh
}

// on binds the following shapes to a joint.
func (w *meshBuilder) on(joint int) { w.joint, w.paired = joint, false }

// onBoth also mirrors them, onto its twin if it has one.
func (w *meshBuilder) onBoth(joint int) { w.joint, w.paired = joint, true }

func (w *meshBuilder) add(paint model.Paint, section model.Section, c cuts) {
	w.last = c
	w.addAt(geom.Pose{}, paint, section, c)
}

func (w *meshBuilder) addAt(pose geom.Pose, paint model.Paint, section model.Section, c cuts) {
	put := func(joint int, sign float32) {
		rings := make([]model.Ring, len(c))
		for i, cut := range c {
			rings[i] = model.Ring{Middle: geom.V(sign*cut[4], cut[0], cut[3]), Width: cut[1], Depth: cut[2]}
		}
		origin := w.skeleton[joint].Unbind.Apply(geom.Vec3{}).Scale(-1)
		q := pose.Turn
		q.Y, q.Z = sign*q.Y, sign*q.Z
		w.mesh.Add(model.Loft(section, rings...), geom.Pose{At: origin.Add(pose.At.Mul(geom.V(sign, 1, 1))), Turn: q}, paint)
		w.mesh.Bind(joint)
	}
	put(w.joint, 1)
	if w.paired {
		put(twinOf(w.joint), -1)
	}
}

// inlay lays a plate on the prow of the last shape that add made, which was a Keel. At its lower
// and its upper edge it covers a share of the width. It stands proud by some millimetres.
func (w *meshBuilder) inlay(paint model.Paint, low, lowShare, high, highShare, millimetres float32) {
	var plate cuts
	cut := func(y float32) {
		i := 1
		for i < len(w.last)-1 && w.last[i][0] < y {
			i++
		}
		a, b := w.last[i-1], w.last[i]
		at := func(k int) float32 { return geom.Lerp(a[k], b[k], (y-a[0])/(b[0]-a[0])) }
		share := geom.Lerp(lowShare, highShare, (y-low)/(high-low))
		plate = append(plate, [5]float32{y, at(1) * share, at(2) * share, at(3) - at(2)*(1-share)/2 - millimetres/1000, at(4)})
	}
	cut(low)
	for _, c := range w.last {
		if c[0] > low && c[0] < high {
			cut(c[0])
		}
	}
	cut(high)
	w.addAt(geom.Pose{}, paint, model.Keel, plate)
}

// hinge adds a pin across the joint.
func (w *meshBuilder) hinge(paint model.Paint, diameter, length float32) {
	w.addAt(geom.Pose{}.Turned(0, 0, 90*geom.Degree), paint, model.Round, cuts{{-length / 2, diameter, diameter}, {length / 2, diameter, diameter}})
}

// box adds a block around a pose.
func (w *meshBuilder) box(pose geom.Pose, paint model.Paint, width, height, depth float32) {
	w.addAt(pose, paint, model.Square, cuts{{-height / 2, width, depth}, {height / 2, width, depth}})
}

// forward is the pose, at a point midway across, that lays an upright shape toward -Z.
func forward(y, z float32) geom.Pose { return geom.At(0, y, z).Turned(0, -90*geom.Degree, 0) }
