package enemies

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// A robot is near-black and crimson, which are both far darker than the city by day. The crimson glows a little, so it
// also shows in shade and at night. White is only for small trim, since it would break up the silhouette.
var (
	shell  = model.Paint{Colour: 0xa60f17ff, Glow: 0.25}
	dark   = model.Paint{Colour: 0x14161cff}
	armour = model.Paint{Colour: 0x272b36ff}
	steel  = model.Paint{Colour: 0x596070ff}
	trim   = model.Paint{Colour: 0xf4f5f7ff, Glow: 0.15}
	hot    = model.Paint{Colour: colour.Danger.Mix(colour.Amber, 0.25), Glow: 3}
	field  = model.Paint{Colour: colour.Cyan, Glow: 2}
)

// cuts are the rings of a shape, from the bottom up: each a height, a width, a depth, and a shift back and to the right.
type cuts [][5]float32

// shape is one loft of a robot, in the bind pose at stature 1.
type shape struct {
	joint   int
	paint   model.Paint
	section model.Section
	pose    geom.Pose
	rings   []model.Ring
	smooth  bool // whether its faces share their vertices, whatever its section
}

// shapeBuilder collects a robot's shapes. They are positioned relative to their joint.
type shapeBuilder struct {
	shapes   []shape
	skeleton model.Skeleton
	joint    int
	paired   bool // whether each shape gets a mirror image
	last     cuts
}

func (b *build) shapes() []shape {
	w := &shapeBuilder{skeleton: b.skeleton()}
	b.addShapes(w)
	return w.shapes
}

// on binds the following shapes to a joint.
func (w *shapeBuilder) on(joint int) { w.joint, w.paired = joint, false }

// onBoth also mirrors them, onto its twin if it has one.
func (w *shapeBuilder) onBoth(joint int) { w.joint, w.paired = joint, true }

func (w *shapeBuilder) add(paint model.Paint, section model.Section, c cuts) {
	w.last = c
	w.addAt(geom.Pose{}, paint, section, c)
}

func (w *shapeBuilder) addAt(pose geom.Pose, paint model.Paint, section model.Section, c cuts) {
	put := func(joint int, sign float32) {
		rings := make([]model.Ring, len(c))
		for i, cut := range c {
			rings[i] = model.Ring{Middle: geom.V(sign*cut[4], cut[0], cut[3]), Width: cut[1], Depth: cut[2]}
		}
		origin := w.skeleton[joint].Unbind.Apply(geom.Vec3{}).Scale(-1)
		q := pose.Turn
		q.Y, q.Z = sign*q.Y, sign*q.Z
		placed := geom.Pose{At: origin.Add(pose.At.Mul(geom.V(sign, 1, 1))), Turn: q}
		w.shapes = append(w.shapes, shape{joint: joint, paint: paint, section: section, pose: placed, rings: rings})
	}
	put(w.joint, 1)
	if w.paired {
		put(twinOf(w.joint), -1)
	}
}

// inlay lays a plate on the prow of the last shape that add made, which was a Keel. At its lower
// and its upper edge it covers a share of the width. It stands proud by some millimetres.
func (w *shapeBuilder) inlay(paint model.Paint, low, lowShare, high, highShare, millimetres float32) {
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
func (w *shapeBuilder) hinge(paint model.Paint, diameter, length float32) {
	w.addAt(geom.Pose{}.Turned(0, 0, 90*geom.Degree), paint, model.Round, cuts{{-length / 2, diameter, diameter}, {length / 2, diameter, diameter}})
}

// box adds a block around a pose.
func (w *shapeBuilder) box(pose geom.Pose, paint model.Paint, width, height, depth float32) {
	w.addAt(pose, paint, model.Square, cuts{{-height / 2, width, depth}, {height / 2, width, depth}})
}

// forward is the pose, at a point midway across, that lays an upright shape toward -Z.
func forward(y, z float32) geom.Pose { return geom.At(0, y, z).Turned(0, -90*geom.Degree, 0) }
