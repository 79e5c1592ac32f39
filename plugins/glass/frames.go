package glass

import (
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// The size of a frame's bars, in metres. The rails are a little deeper than the posts, so that no faces coincide.
const (
	barWidth  = 0.05
	postDepth = 0.07
	railDepth = 0.08
)

// addFrame adds the bars of a pane's frame, which have no collision. It leaves out the posts' ends, which the rails cover,
// and a first post that is the last post of the pane before it in a row. That pane may be nil.
func (p *pane) addFrame(m *model.Mesh, before *pane) {
	to := basisOf(p.Pose)
	post := geom.V(barWidth, p.Height, postDepth)
	rail := geom.V(p.Width+barWidth, barWidth, railDepth)
	if before == nil || !p.continues(before) {
		addBar(m, &to, geom.V(0, p.Height/2, 0), post, false)
	}
	addBar(m, &to, geom.V(p.Width, p.Height/2, 0), post, false)
	addBar(m, &to, geom.V(p.Width/2, 0, 0), rail, true)
	addBar(m, &to, geom.V(p.Width/2, p.Height, 0), rail, true)
}

// continues reports whether the pane begins where another ends.
func (p *pane) continues(before *pane) bool {
	return p.Height == before.Height && p.Pose.Turn == before.Pose.Turn && p.Pose.At.Dist(before.Pose.Apply(geom.V(before.Width, 0, 0))) < minEdge
}

// addBar adds a box. Unless it is closed, it has no top or bottom.
func addBar(m *model.Mesh, to *basis, centre, size geom.Vec3, closed bool) {
	centre = to.apply(centre)
	half := [3]geom.Vec3{to.x.Scale(size.X / 2), to.y.Scale(size.Y / 2), to.z.Scale(size.Z / 2)}
	for axis := range half {
		if axis == 1 && !closed {
			continue
		}
		for _, side := range [...]float32{1, -1} {
			out := half[axis].Scale(side)
			u := half[(axis+1)%3].Scale(side)
			v := half[(axis+2)%3]
			at := centre.Add(out)
			corners := [4]geom.Vec3{at.Sub(u).Sub(v), at.Add(u).Sub(v), at.Add(u).Add(v), at.Sub(u).Add(v)}
			addQuad(m, corners, out.Unit(), model.Paint{Colour: colour.White})
		}
	}
}
