package weapons

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// builds are the procedural guns, which need no model file. Each is given the paint of its lights.
var builds = map[string]func(gunBuilder, model.Paint) attachments{"carbine": carbine, "shotgun": shotgun, "launcher": launcher}

var (
	casing = model.Paint{Colour: 0xeef1f4ff}
	frame  = model.Paint{Colour: 0x39424fff}
	rubber = model.Paint{Colour: 0x1c212aff}
	steel  = model.Paint{Colour: 0x8e99a6ff}

	bore = geom.At(0, 0.06, 0)
)

// gunBuilder builds a gun's mesh from lofts and boxes.
type gunBuilder struct{ *model.Mesh }

// cuts are the cross-sections of a shape that lies along the barrel, from the back. Each is a distance ahead, a width,
// a height and a rise.
type cuts [][4]float32

func (b gunBuilder) loft(pose geom.Pose, paint model.Paint, section model.Section, c cuts) {
	rings := make([]model.Ring, len(c))
	for i, cut := range c {
		rings[i] = model.Ring{Middle: geom.V(0, cut[0], cut[3]), Width: cut[1], Depth: cut[2]}
	}
	b.Add(model.Loft(section, rings...), pose.Turned(0, -90*geom.Degree, 0), paint)
}

func (b gunBuilder) box(pose geom.Pose, paint model.Paint, width, height, depth float32) {
	b.Add(model.Block(width, height, depth, 0), pose, paint)
}

// upright returns the pose that lays a shape downward from a point, raked forward.
func upright(y, z, rake float32) geom.Pose { return geom.At(0, y, z).Turned(0, rake-90*geom.Degree, 0) }

// grip adds what the right hand holds, and the trigger's guard.
func (b gunBuilder) grip() {
	b.loft(upright(0.03, 0.005, -0.25), rubber, model.Chamfer, cuts{{0, 0.03, 0.044}, {0.05, 0.034, 0.048}, {0.115, 0.032, 0.046}})
	b.box(geom.At(0, -0.008, -0.045), frame, 0.012, 0.005, 0.06)
}
