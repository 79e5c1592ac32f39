package weapons

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// These are the first joints of a rig, which is in camera space. The first four are a chain, with a link for each layer
// of clips.
const (
	carry = iota // zoom
	sway         // idle and walk
	kick         // fire
	gun          // reload and draw
	magazine
	slide
)

// rig is the view model of one weapon: the gun and the arms that hold it, on one skeleton.
type rig struct {
	model.Model
	gloves, lens *model.Mesh // apart from the gun, as they take other materials
	procedural   bool        // whether the gun is one of the builds, which have a lens
	glovesHandle scene.Mesh
	sleeve       model.Paint // that the mesh of that handle has
	attachments
	right, left                          arm
	idle, walk, fire, reload, draw, zoom *model.Clip
}

// attachments are the points of a gun at which the muzzle, the sight and the left hand go.
type attachments struct {
	muzzle  geom.Vec3
	sight   geom.Vec3 // the point that is brought before the eye
	support geom.Pose // the left hand's
	loading geom.Pose // the left hand's, as it feeds the gun
}

func newRig(w *plugins.Weapon) *rig {
	r := &rig{Model: model.Model{Mesh: &model.Mesh{}}, gloves: &model.Mesh{}, lens: &model.Mesh{}, procedural: w.Model == nil, sleeve: sleeve}
	for joint, name := range [...]string{"carry", "sway", "kick", "gun", "magazine", "slide"} {
		r.Skeleton.Add(name, min(joint-1, gun), geom.Pose{})
	}
	b := newGunBuilder(r.Mesh, r.lens, w.Colour)
	if r.procedural {
		r.attachments = builds[cmp.Or(w.Build, "carbine")](b)
	} else {
		r.Mesh.Vertices = slices.Clone(w.Model.Vertices)
		r.Mesh.Indices = slices.Clone(w.Model.Indices)
		r.Mesh.Bind(gun)
		r.Parts = w.Parts
		r.attachments = guessAttachments(w.Model, w.Muzzle)
	}
	r.right = addRightArm(meshBuilder{r.gloves}, &r.Skeleton, b.light)
	r.left = addLeftArm(meshBuilder{r.gloves}, &r.Skeleton, b.light)

	rest := r.Skeleton.Rest(nil)
	rest[carry].Pose = atTheHip
	r.right.pose(rest, onTheGrip)
	r.left.pose(rest, r.support)
	for i := range rest {
		r.Skeleton[i].Rest = rest[i]
	}
	r.Clips = r.clips()
	r.idle = r.Clip("idle")
	r.walk = r.Clip("walk")
	r.fire = r.Clip("fire")
	r.reload = r.Clip("reload")
	r.draw = r.Clip("draw")
	r.zoom = r.Clip("zoom")
	return r
}

// guessAttachments finds where to hold a gun of which only the shape is known.
func guessAttachments(shape *model.Mesh, muzzle geom.Vec3) attachments {
	const shortest, furthest = 0.34, 0.26 // metres ahead of the grip: of a gun that takes a hand under it, and of that hand
	var bounds geom.Box
	for _, v := range shape.Vertices {
		bounds = bounds.Union(geom.BoxAround(v.At))
	}
	f := attachments{muzzle: muzzle, sight: geom.V(0, bounds.Max.Y+0.025, 0), support: cupping, loading: cradling(geom.V(0, -0.085, 0.03))}
	if bounds.Min.Z > -shortest {
		return f
	}
	z := max(0.6*bounds.Min.Z, -furthest)
	if y, found := underside(shape, z); found {
		f.support = cradling(geom.V(0, y, z))
	}
	if y, found := underside(shape, z/2); found {
		f.loading = cradling(geom.V(0, y, z/2))
	}
	return f
}

// underside returns the lowest height at which a shape crosses a Z.
func underside(shape *model.Mesh, z float32) (y float32, found bool) {
	for i, index := range shape.Indices[:len(shape.Indices)/3*3] {
		a, b := shape.Vertices[index].At, shape.Vertices[shape.Indices[i-i%3+(i+1)%3]].At
		if a.Z < z == (b.Z < z) {
			continue
		}
		if height := geom.Lerp(a.Y, b.Y, (z-a.Z)/(b.Z-a.Z)); !found || height < y {
			y, found = height, true
		}
	}
	return y, found
}
