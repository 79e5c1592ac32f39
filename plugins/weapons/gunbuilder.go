package weapons

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// builds are the procedural guns, which need no model file.
var builds = map[string]func(gunBuilder) attachments{"carbine": carbine, "shotgun": shotgun, "launcher": launcher}

var (
	casing = model.Paint{Colour: 0xf2f4f7ff}
	trim   = model.Paint{Colour: 0xaab4c2ff}
	frame  = model.Paint{Colour: 0x414b5aff}
	rubber = model.Paint{Colour: 0x20252eff}
	steel  = model.Paint{Colour: 0x7f8b9bff}
)

// gunBuilder builds a gun, with the grip at the origin and the barrel toward -Z. Its outlines are side views, clockwise as
// seen from the right: each point is a distance ahead and a height, in metres.
type gunBuilder struct {
	meshBuilder
	lens          meshBuilder // apart from the gun, as it is transparent
	accent, light model.Paint // the weapon's colour, as paint and as a lamp
}

func newGunBuilder(mesh, lens *model.Mesh, tint colour.RGBA) gunBuilder {
	return gunBuilder{meshBuilder{mesh}, meshBuilder{lens}, model.Paint{Colour: tint.Mix(colour.Ink, 0.15)}, model.Paint{Colour: tint, Glow: 1.4}}
}

// side returns the corners of a side view, at an X. They face left.
func (o outline) side(x float32) []geom.Vec3 {
	return o.ring(geom.V(x, 0, 0), geom.V(0, 0, -1), geom.V(0, 1, 0))
}

// inset returns a clockwise outline with each edge moved inward by a distance.
func (o outline) inset(by float32) outline {
	inward := func(from, to [2]float32) geom.Vec3 { return geom.V(to[1]-from[1], from[0]-to[0], 0).Unit() }
	smaller := make(outline, len(o))
	for i, p := range o {
		before := inward(o[(i+len(o)-1)%len(o)], p)
		after := inward(p, o[(i+1)%len(o)])
		move := before.Add(after).Scale(by / (1 + before.Dot(after)))
		smaller[i] = [2]float32{p[0] + move.X, p[1] + move.Y}
	}
	return smaller
}

// slab extrudes a side view to a width, and bevels its edges.
func (b gunBuilder) slab(paint model.Paint, width, bevel float32, o outline) {
	half, flank := width/2, o.inset(bevel)
	b.face(paint, flank.side(-half)...)
	b.face(paint, reversed(flank.side(half))...)
	b.band(paint, o.side(half-bevel), o.side(bevel-half))
	if bevel > 0 {
		b.band(paint, o.side(bevel-half), flank.side(-half))
		b.band(paint, flank.side(half), o.side(half-bevel))
	}
}

// panelLift is how far a panel lies above its surface, in metres, against z-fighting.
const panelLift = 0.0005

// panel lays a flat shape on the left of a slab of that width. The right of a gun is never seen.
func (b gunBuilder) panel(paint model.Paint, width float32, o outline) {
	b.face(paint, o.side(-width/2-panelLift)...)
}

// slot returns the outline of a parallelogram whose top leans forward.
func slot(ahead, bottom, length, height float32) outline {
	lean := 0.6 * height
	return outline{{ahead, bottom}, {ahead + lean, bottom + height}, {ahead + lean + length, bottom + height}, {ahead + length, bottom}}
}

// stripe lays a strip on the rim of a slab, along part of the edge between two points of its outline. Layers count up from 1.
func (b gunBuilder) stripe(paint model.Paint, width, layer float32, p, q [2]float32, start, end float32) {
	from, to := geom.V(0, p[1], -p[0]), geom.V(0, q[1], -q[0])
	x := geom.V(width/2, 0, 0)
	lift := x.Unit().Cross(to.Sub(from).Unit()).Scale(layer * panelLift)
	near, far := from.Lerp(to, start).Add(lift), from.Lerp(to, end).Add(lift)
	b.face(paint, near.Sub(x), near.Add(x), far.Add(x), far.Sub(x))
}

// display lays a dark screen with three bars of light on the rim of a slab, between two points of its outline.
func (b gunBuilder) display(width float32, p, q [2]float32) {
	b.stripe(rubber, width, 1, p, q, 0.12, 0.9)
	for i := range 3 {
		start := 0.24 + 0.2*float32(i)
		b.stripe(b.light, width*(0.7-0.17*float32(i)), 2, p, q, start, start+0.11)
	}
}

// cut is a cross-section of a barrel. Its paint reaches to the next cut.
type cut struct {
	ahead, diameter float32
	paint           model.Paint
}

// barrel adds a tube that lies parallel to the bore, from the back.
func (b gunBuilder) barrel(section outline, x, y float32, cuts ...cut) {
	nodes := make([]node, len(cuts))
	for i, c := range cuts {
		nodes[i] = nodeAt(geom.V(x, y, -c.ahead), c.diameter, c.diameter, c.paint)
	}
	b.tube(section, geom.V(1, 0, 0), nodes...)
}

// grip adds what the right hand holds, with the trigger and its guard.
func (b gunBuilder) grip() {
	b.slab(rubber, 0.032, 0.007, outline{{-0.058, -0.08}, {-0.026, 0.034}, {0.02, 0.034}, {-0.008, -0.086}})
	b.slab(frame, 0.014, 0, outline{{0.005, -0.013}, {0.005, -0.008}, {0.082, -0.008}, {0.078, -0.013}})
	b.slab(steel, 0.007, 0, outline{{0.034, -0.002}, {0.026, 0.03}, {0.036, 0.03}})
}

// optic adds a reflex sight on a deck of that height: a mount, a hood and a lens. It returns the middle of the lens.
func (b gunBuilder) optic(ahead, deck, width, height float32) geom.Vec3 {
	const mount, wall, depth = 0.011, 0.0032, 0.014
	centre := geom.V(0, deck+mount+height/2, -ahead)
	base := outline{{ahead - 0.044, deck}, {ahead - 0.034, deck + 0.008}, {ahead + depth/2, deck + mount}, {ahead + depth, deck}}
	b.slab(frame, 0.028, 0, base)
	b.stripe(b.light, 0.012, 1, base[0], base[1], 0.3, 0.7)
	ring := func(back, margin float32) []geom.Vec3 {
		return octagon.ring(centre.Add(geom.V(0, 0, back)), geom.V(width+2*margin, 0, 0), geom.V(0, height+2*margin, 0))
	}
	b.band(frame, ring(-depth/2, wall), ring(depth/4, wall))
	b.band(trim, ring(depth/4, wall), ring(depth/2, 0.4*wall))
	b.band(rubber, ring(depth/2, 0.4*wall), ring(-depth/2, 0))

	// The glass is domed a little, so that reflections move across it.
	glass := model.Paint{Colour: b.light.Colour, Glow: 0.14}
	b.lens.face(glass, ring(0, 0.2*wall)...)
	for i := range b.lens.Vertices {
		v := &b.lens.Vertices[i]
		v.Normal = v.Normal.Along(v.At.Sub(centre), 0.6/width).Unit()
	}
	b.lens.Bind(gun)
	return centre
}
