package boss

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// The paints are those of the smaller robots, with more graphite, so that its attacks show against it.
var (
	plating = model.Paint{Colour: 0x363b49ff}
	dark    = model.Paint{Colour: 0x14161cff}
	slate   = model.Paint{Colour: 0x22252fff}
	steel   = model.Paint{Colour: 0x6c7486ff}
	red     = model.Paint{Colour: 0xa60f17ff, Glow: 0.25}
	trim    = model.Paint{Colour: 0xf4f5f7ff, Glow: 0.15}
	hot     = model.Paint{Colour: colour.Danger.Mix(colour.Amber, 0.1), Glow: 3}
	cool    = model.Paint{Colour: colour.Cyan, Glow: 2.2}
)

// The hand, in metres.
const (
	palmLength    = 2.5
	phalanxLength = 1.05
)

const shutterLeaves = 6

// builder assembles one rigid part.
type builder struct {
	*model.Mesh
	mirrored bool // whether each shape gets a mirror image across X
}

func newBuilder() *builder { return &builder{Mesh: &model.Mesh{}} }

func (b *builder) add(shape *model.Mesh, pose geom.Pose, paint model.Paint) {
	firstVertex := len(b.Vertices)
	firstIndex := len(b.Indices)
	b.Add(shape, pose, paint)
	if !b.mirrored {
		return
	}
	count := uint32(len(b.Vertices) - firstVertex)
	for _, v := range b.Vertices[firstVertex:] {
		v.At.X = -v.At.X
		v.Normal.X = -v.Normal.X
		b.Vertices = append(b.Vertices, v)
	}
	for i, end := firstIndex, len(b.Indices); i < end; i += 3 {
		b.Indices = append(b.Indices, b.Indices[i]+count, b.Indices[i+2]+count, b.Indices[i+1]+count)
	}
}

// block adds a bevelled box.
func (b *builder) block(pose geom.Pose, width, height, depth float32, paint model.Paint) {
	b.add(model.Block(width, height, depth, 0.16*min(width, height, depth)), pose, paint)
}

// loft adds a shape through rings from the bottom up. Each is a height, a width, a depth, and a shift along Z and X.
func (b *builder) loft(pose geom.Pose, section model.Section, paint model.Paint, cuts ...[5]float32) {
	var rings []model.Ring
	for _, c := range cuts {
		rings = append(rings, model.Ring{Middle: geom.V(c[4], c[0], c[3]), Width: c[1], Depth: c[2]})
	}
	b.add(model.Loft(section, rings...), pose, paint)
}

type cut = [5]float32

var (
	upright   = geom.Pose{}
	alongBone = upright.Turned(0, -math.Pi/2, 0) // its Y is the bone's -Z, and its Z is the bone's Y
	acrossX   = upright.Turned(0, 0, math.Pi/2)
	facingZ   = upright.Turned(0, math.Pi/2, 0)
)

// buildHips returns what hangs from the waist. The legs go down to the street.
func buildHips() *model.Mesh {
	b := newBuilder()
	b.loft(upright, model.Keel, plating, cut{-5, 3, 3}, cut{-2, 7.5, 5}, cut{0.4, 6.6, 4.6})
	b.mirrored = true
	b.loft(geom.At(2.8, -3, 0), model.Chamfer, slate, cut{-34, 3, 3, 0, 1.5}, cut{-16, 3.4, 3.6, 1, 1}, cut{0, 3.6, 4})
	b.loft(geom.At(2.8, -3, 0.6), model.Keel, red, cut{-14, 3.2, 4, 1, 0.9}, cut{-3, 4.6, 5, 0, 0.3}, cut{-0.5, 3.6, 4})
	return b.Mesh
}

func buildTorso() *model.Mesh {
	b := newBuilder()
	b.loft(upright, model.Round, dark, cut{0, 4.2, 3.6}, cut{5, 5, 4}, cut{9, 11, 5}, cut{10.9, 9, 4.4})
	for i := range 4 { // The abdomen's plates overlap.
		y := 0.7 + 1.15*float32(i)
		width := 4.6 + 0.6*float32(i)
		b.loft(geom.At(0, y, 0.3), model.Keel, slate, cut{0, width - 0.7, 4.2}, cut{0.9, width, 5 + 0.2*float32(i)})
	}
	b.loft(upright, model.Keel, red, cut{4.3, 0.8, 1, 2.6}, cut{5.9, 3.8, 2.2, 2.3})
	b.loft(upright, model.Chamfer, slate, cut{5.6, 5, 4, 1}, cut{7.6, 6, 5, 0.9}, cut{10.4, 5.4, 4.6, 0.5})
	b.loft(upright, model.Round, steel, cut{10.4, 2.6, 2.6, 0.7}, cut{12, 2, 2, 0.9})

	b.mirrored = true
	b.loft(upright, model.Chamfer, plating, cut{4.9, 1.2, 3.4, 0.5, 3}, cut{6.6, 2.8, 5.6, 0.5, 3.7}, cut{9.2, 3.6, 6, 0.3, 3.8}, cut{10.7, 3.6, 4.6, 0, 3.3})
	b.loft(upright, model.Square, red, cut{5.5, 0.25, 0.3, 2.75, 2.85}, cut{6.6, 0.4, 0.3, 3.25, 3.2}, cut{8.2, 0.4, 0.3, 3.25, 3.2})
	for i := range 3 {
		b.block(geom.At(4.35, 6.7+0.5*float32(i), 3.1).Turned(0.35, 0, 0.2), 1.1, 0.2, 0.4, dark)
	}
	b.add(model.Rod(0.32, 5.2), geom.At(3.1, 2.7, 1).Turned(0, 0, -0.2), steel)
	b.add(model.Rod(0.5, 2.4), geom.At(2.8, 1.3, 1).Turned(0, 0, -0.2), dark)
	b.loft(geom.At(2.5, 10.4, -0.2).Turned(0.3, 0, -0.2), model.Keel, red, cut{0, 1.3, 4}, cut{1.9, 0.6, 2.6, -0.7})
	addPauldron(b)
	addExhausts(b)
	return b.Mesh
}

func addPauldron(b *builder) {
	at := geom.At(7, 9.2, 0).Turned(0, 0, -0.2)
	b.add(model.Sphere(2, 8), geom.Pose{At: shoulder}, dark)
	b.loft(at, model.Chamfer, slate, cut{-0.9, 5.2, 5, 0, 0.2}, cut{0, 5.4, 5.4})
	b.loft(at, model.Chamfer, red, cut{0, 5.9, 5.8, 0, 0.1}, cut{1.5, 5.9, 5.6, 0, 0.3}, cut{2.6, 3.6, 3.6, 0, 0.6})
	b.loft(at, model.Keel, red, cut{1.2, 2.4, 4, 0, 2}, cut{4.4, 0.4, 1.2, -0.6, 3.7})
	b.loft(at, model.Chamfer, trim, cut{0.55, 0.5, 5.95, 0, 1.2}, cut{1.5, 0.5, 5.8, 0, 1.4}, cut{2.66, 0.5, 3.7, 0, 1.2})
}

func addExhausts(b *builder) {
	for i, roll := range [...]float32{-0.28, -0.62} {
		at := geom.At(2.6+0.8*float32(i), 9, -2.6).Turned(0, -0.1, roll)
		length := 7.4 - 0.4*float32(i)
		b.loft(at, model.Keel, slate, cut{0, 1.9, 2}, cut{length - 2, 1.5, 1.6}, cut{length, 0.5, 0.9})
		b.loft(at, model.Square, hot, cut{3, 0.2, 0.2, 0.86}, cut{length - 2, 0.2, 0.2, 0.78})
	}
}

func buildHead() *model.Mesh {
	b := newBuilder()
	b.loft(upright, model.Chamfer, dark, cut{0, 2.4, 2.6, 0.2}, cut{1, 3.5, 3.7, 0.15}, cut{2.4, 3.6, 3.7, 0.15})
	b.loft(upright, model.Keel, red, cut{2, 4.3, 4.7, 0.15}, cut{3.3, 4.3, 4.3}, cut{4.5, 2.6, 3, -0.4})
	b.loft(upright, model.Keel, dark, cut{4.2, 0.6, 3.2, -0.3}, cut{5.4, 0.2, 2, -1.2})
	b.loft(upright, model.Keel, plating, cut{0.55, 1.5, 1.2, 1.7}, cut{1.2, 2.6, 1.4, 1.7})
	b.block(geom.At(0, 0.35, 1.5), 1.7, 0.7, 0.4, hot)
	b.mirrored = true
	b.loft(upright, model.Chamfer, plating, cut{-0.1, 0.4, 1.4, 1.2, 1.3}, cut{1.1, 0.9, 3, 0.5, 1.75}, cut{2.1, 0.6, 3, 0.2, 2})
	b.add(model.Rod(0.85, 0.6), geom.At(2.3, 2, -0.2).Mul(acrossX), slate)
	b.loft(geom.At(2.4, 2.2, -0.2).Turned(0, -0.2, -0.38), model.Keel, red, cut{0, 0.6, 1.5}, cut{1.4, 0.6, 1.3}, cut{3.8, 0.1, 0.3})
	return b.Mesh
}

// buildJaw returns the jaw, which slides down to show the lamp in the mouth.
func buildJaw() *model.Mesh {
	b := newBuilder()
	b.loft(upright, model.Keel, slate, cut{-0.7, 1, 1.4, 1.5}, cut{0.55, 2.4, 2.4, 1.1})
	return b.Mesh
}

// buildVisor returns the eye: two slits that slant down to the middle.
func buildVisor() *model.Mesh {
	b := newBuilder()
	b.mirrored = true
	b.add(model.Block(1.5, 0.34, 0.3, 0), geom.At(0.78, eye.Y+0.06, 2).Turned(0.16, 0, 0.2), hot)
	return b.Mesh
}

func buildUpperArm() *model.Mesh {
	b := newBuilder()
	b.loft(alongBone, model.Round, dark, cut{0, 2.2, 2.2}, cut{upperArmLength, 1.8, 1.8})
	b.loft(alongBone, model.Chamfer, plating, cut{1.4, 2.6, 2.6}, cut{2.6, 3.1, 3.1}, cut{4.8, 2.4, 2.5})
	b.add(model.Rod(1.25, 2.7), geom.At(0, 0, -upperArmLength).Mul(acrossX), slate)
	b.add(model.Rod(0.6, 3), geom.At(0, 0, -upperArmLength).Mul(acrossX), steel)
	return b.Mesh
}

func buildForearm() *model.Mesh {
	b := newBuilder()
	b.loft(alongBone, model.Round, dark, cut{0, 1.8, 1.8}, cut{forearmLength, 1.5, 1.5})
	b.loft(alongBone, model.Keel, red, cut{0.9, 2.6, 3, 0.2}, cut{2.4, 3.5, 4, 0.2}, cut{5, 2.9, 3.1})
	b.loft(alongBone, model.Keel, trim, cut{5, 2.95, 3.15}, cut{5.4, 2.85, 3})
	b.loft(alongBone, model.Keel, slate, cut{5.4, 2.7, 2.9}, cut{6.4, 2.3, 2.4})
	b.loft(alongBone, model.Keel, plating, cut{-1.9, 0.15, 0.3, 2.6}, cut{1.6, 1, 1.6, 1.7}, cut{4, 0.4, 0.5, 1.5})
	b.add(model.Sphere(1, 6), geom.At(0, 0, -forearmLength), steel)
	return b.Mesh
}

func buildPalm() *model.Mesh {
	b := newBuilder()
	b.block(geom.At(0, 0, -palmLength/2-0.1), 2.7, 1, palmLength, slate)
	b.loft(alongBone, model.Chamfer, red, cut{0.3, 2, 0.6, 0.55}, cut{1.7, 3, 0.8, 0.55}, cut{palmLength, 2.9, 0.4, 0.5})
	b.add(model.Rod(0.75, 0.2), geom.At(0, -0.5, -1.4), dark)
	b.add(model.Rod(0.45, 0.3), geom.At(0, -0.5, -1.4), hot)
	return b.Mesh
}

func buildPhalanx() *model.Mesh {
	b := newBuilder()
	b.add(model.Rod(0.3, 0.56), acrossX, dark)
	b.loft(alongBone, model.Chamfer, plating, cut{0.15, 0.64, 0.7}, cut{phalanxLength - 0.1, 0.56, 0.56})
	return b.Mesh
}

// buildHousing returns the ring round a weak point of some radius, and the dark well within it.
func buildHousing(radius float32) *model.Mesh {
	const segments = 12
	b := newBuilder()
	b.add(model.Rod(1.2*radius, 1.4), geom.At(0, 0, -0.7).Mul(facingZ), dark)
	for i := range segments {
		at := upright.Turned(0, 0, 2*math.Pi*float32(i)/segments).Mul(geom.At(0, 1.17*radius, 0))
		b.block(at, 0.64*radius, 0.3*radius, 0.7, [...]model.Paint{slate, steel}[i%2])
	}
	return b.Mesh
}

// buildLamp returns the part of a weak point that glows.
func buildLamp(radius float32) *model.Mesh {
	b := newBuilder()
	b.loft(facingZ, model.Round, cool, cut{0, 1.8 * radius, 1.8 * radius}, cut{0.1 * radius, 1.3 * radius, 1.3 * radius})
	for i := range shutterLeaves {
		spoke := upright.Turned(0, 0, 2*math.Pi*float32(i)/shutterLeaves)
		b.block(spoke.Mul(geom.At(0, 0.7*radius, 0.1*radius)), 0.09*radius, 0.5*radius, 0.1*radius, dark)
		b.block(spoke.Mul(geom.At(0, 0.44*radius, 0.1*radius)), 0.54*radius, 0.07*radius, 0.1*radius, dark)
	}
	b.add(model.Sphere(0.3*radius, 6), geom.At(0, 0, -0.05*radius), model.Paint{Colour: 0xd8f8ffff, Glow: 4})
	return b.Mesh
}

// buildLeaf returns one triangular leaf of a shutter. Its hinge is along X, and its tip toward -Y.
func buildLeaf(radius float32) *model.Mesh {
	b := newBuilder()
	b.loft(upright, model.Square, steel, cut{-0.93 * radius, 0.02, 0.1, 0.3 * radius}, cut{0, radius, 0.14})
	return b.Mesh
}
