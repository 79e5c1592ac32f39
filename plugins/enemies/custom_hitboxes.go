package enemies

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// muzzlePoint is the point of a model that its bolts seem to come from.
type muzzlePoint struct {
	joint  int
	at     geom.Vec3 // as modelled
	height float32   // as it fires
}

// fitHitboxes fits a capsule to the vertices of each joint, and keeps the largest capsules. The head comes first, and
// is empty if there is none.
func (g *customModel) fitHitboxes() []hitbox {
	points := make([][]geom.Vec3, len(g.Skeleton))
	seen := make([]bool, len(g.Mesh.Vertices))
	for _, i := range g.Mesh.Indices {
		if joint := g.Mesh.Skin[i].Joints[0]; !seen[i] {
			points[joint] = append(points[joint], g.Mesh.Vertices[i].At)
			seen[i] = true
		}
	}
	var hitboxes []hitbox
	for joint, own := range points {
		if len(own) > 0 {
			hitboxes = append(hitboxes, hitbox{joint, capsuleAround(own)})
		}
	}
	area := func(l hitbox) float32 { return l.Radius * (l.A.Dist(l.B) + 2*l.Radius) }
	slices.SortStableFunc(hitboxes, func(a, b hitbox) int { return cmp.Compare(area(b), area(a)) })
	var skull hitbox
	if i := slices.IndexFunc(hitboxes, g.isHead); i >= 0 && len(hitboxes) > 1 {
		skull = hitboxes[i]
		hitboxes = slices.Delete(hitboxes, i, i+1)
	}
	return append([]hitbox{skull}, hitboxes[:min(len(hitboxes), len(sim.Limbs{})-1)]...)
}

// isHead goes by the name of a limb's joint, or of the one that it hangs from if it has none.
func (g *customModel) isHead(l hitbox) bool {
	joint := g.Skeleton[l.joint]
	if joint.Name == "" && joint.Parent != model.NoParent {
		joint = g.Skeleton[joint.Parent]
	}
	return strings.Contains(strings.ToLower(joint.Name), "head")
}

// capsuleAround fits a capsule along the principal axis of some points, which it finds by power iteration.
func capsuleAround(points []geom.Vec3) geom.Capsule {
	middle := geom.BoxAround(points[0], points...).Centre()
	axis := geom.V(0.3, 0.9, 0.2).Unit()
	for range 12 {
		var pull geom.Vec3
		for _, p := range points {
			pull = pull.Along(p.Sub(middle), p.Sub(middle).Dot(axis))
		}
		axis = cmp.Or(pull.Unit(), axis)
	}
	u, v := axis.Tangents()
	local := func(p geom.Vec3) geom.Vec3 { return geom.V(p.Dot(u), p.Dot(axis), p.Dot(v)) }
	box := geom.BoxAround(local(points[0]))
	for _, p := range points {
		box = box.Union(geom.BoxAround(local(p)))
	}
	c, size := box.Centre(), box.Size()
	middle = u.Scale(c.X).Along(axis, c.Y).Along(v, c.Z)
	radius := (size.X + size.Z) / 4
	half := max(0, size.Y/2-radius)
	return geom.Capsule{A: middle.Along(axis, -half), B: middle.Along(axis, half), Radius: radius}
}

// findMuzzle takes the foremost point of the model as it is about to fire, leaving out its feet.
func (g *customModel) findMuzzle() (found muzzlePoint) {
	posed := g.Still(cmp.Or(g.actions[shooting].whole, g.idle))
	knees, foremost := 0.3*posed.Bounds().Size().Y, float32(1e9)
	for _, i := range posed.Indices {
		if at := g.rootOffset.Apply(posed.Vertices[i].At); at.Y >= knees && at.Z < foremost {
			found = muzzlePoint{int(g.Mesh.Skin[i].Joints[0]), g.Mesh.Vertices[i].At, at.Y}
			foremost = at.Z
		}
	}
	return found
}

// measureCycle estimates the distance that a walk cycle covers, as twice the longest swing of anything that comes near
// the ground. The result is clamped so that the clip's playback rate still looks right at the kind's full speed.
func (g *customModel) measureCycle(speed float32) float32 {
	const samples, slowest, fastest = 12, 0.7, 1.8
	if g.walk == nil || g.walk.Seconds <= 0 || speed == 0 {
		return 1
	}
	swept := make([]geom.Box, len(g.hitboxes))
	for i := range samples {
		p := g.Skeleton.Rest(nil)
		g.walk.Apply(p, g.walk.Seconds*float32(i)/samples, 1)
		placed := g.placeHitboxes(p, geom.Pose{})
		for k, l := range placed[:len(swept)] {
			low := geom.BoxAround(l.A)
			if l.B.Y < l.A.Y {
				low = geom.BoxAround(l.B)
			}
			if i == 0 {
				swept[k] = low
			}
			swept[k] = swept[k].Union(low)
		}
	}
	var swing float32
	knees := 0.25 * g.Still(g.idle).Bounds().Size().Y
	for _, box := range swept {
		if box.Min.Y < knees {
			swing = max(swing, box.Size().Z)
		}
	}
	own := speed * g.walk.Seconds
	return geom.Clamp(2*swing, own/fastest, own/slowest)
}

// place returns the hitboxes as they are animated.
func (g *customModel) place(a *animation, root geom.Pose) sim.Limbs {
	var room [model.MostJoints]model.Transform
	return g.placeHitboxes(g.pose(room[:], a), root)
}

func (g *customModel) placeHitboxes(p model.Posture, root geom.Pose) (placed sim.Limbs) {
	var room [model.MostJoints]geom.Mat4
	joints, root := g.Skeleton.Skin(room[:], p), root.Mul(g.rootOffset)
	for i, l := range g.hitboxes {
		m := &joints[l.joint]
		grown := geom.V(m[0], m[1], m[2]).Len()
		placed[i] = geom.Capsule{A: root.Apply(m.Apply(l.A)), B: root.Apply(m.Apply(l.B)), Radius: l.Radius * grown}
	}
	return placed
}

// coarseFigure returns the figure that others aim at. Its heart is in the hitbox that most deeply contains the model's
// centre, and so is its eye if it has no head.
func (g *customModel) coarseFigure() sim.Figure {
	standing := g.place(&animation{}, geom.Pose{})
	box := g.Still(g.idle).Bounds()
	middle := geom.V(0, 0.45*box.Size().Y, 0)
	depth := func(c geom.Capsule) float32 { return c.Radius - c.Nearest(middle).Dist(middle) }
	skull := standing[0]
	trunk := slices.MaxFunc(standing[1:len(g.hitboxes)], func(a, b geom.Capsule) int { return cmp.Compare(depth(a), depth(b)) })
	heart := trunk.Nearest(middle)
	if skull.Radius == 0 {
		skull = trunk
	}
	eye := skull.A.Lerp(skull.B, 0.5)
	feet := geom.V(0, min(trunk.Radius, heart.Y), 0)
	return sim.Figure{
		Head: geom.Capsule{A: eye, B: eye, Radius: skull.Radius}, Chest: geom.Capsule{A: heart, B: heart, Radius: trunk.Radius},
		Legs: geom.Capsule{A: heart, B: feet, Radius: trunk.Radius}, Reach: 0.75 * box.Size().Len(),
	}
}
