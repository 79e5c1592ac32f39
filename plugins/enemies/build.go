package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
)

// build is a robot's body type: its proportions, shapes and gait. Units are metres and radians at stature 1. It is
// modelled facing -Z, with its arms and legs hanging straight.
type build struct {
	hip, shoulder, neck, fin geom.Vec3 // on its right side
	waist, ankle             float32   // heights; the knee is midway up the leg
	upperArm, forearm        float32
	addShapes                func(*shapeBuilder)

	skull                        geom.Capsule // the head's hitbox, relative to the neck
	trunk, yoke, armGirth, shank float32      // the radii of the other hitboxes
	extra                        []hitbox     // for large parts beyond the body: two at most, on the right side, which are mirrored

	girth float32 // relative to the plain build; scales the width of cover that it needs

	stoop, crouch float32
	straddle      float32 // from its middle to each foot
	twinGuns      bool
	rigidFins     bool // whether they slide apart in a wind-up, and do not flare
	walk          walk
}

// walk holds the parameters of a build's walk cycle at full stride.
type walk struct {
	speed   float32 // above this speed, strides get quicker and not longer
	sweep   float32 // how far a planted foot travels under the body
	planted float32 // the share of the cycle for which a foot is planted
	lift    float32 // of a foot
	bob     float32 // of the hips, over a planted foot
	lean    float32
}

var builds = map[string]*build{
	"plain": &plainBuild, "light": &lightBuild, "heavy": &heavyBuild,
	"fencer": &fencerBuild, "warden": &wardenBuild, "sweeper": &sweeperBuild, "sniper": &sniperBuild, "guardian": &guardianBuild,
}

func (b *build) elbow() geom.Vec3 { return b.shoulder.Raised(-b.upperArm) }
func (b *build) hand() geom.Vec3  { return b.elbow().Raised(-b.forearm) }
func (b *build) shin() float32    { return (b.hip.Y - b.ankle) / 2 }

func (b *build) skeleton() (s model.Skeleton) {
	s.Add("hips", model.NoParent, geom.At(0, b.hip.Y, 0))
	s.Add("pelvis", hips, geom.At(0, b.hip.Y, 0))
	s.Add("chest", hips, geom.At(0, b.waist, 0))
	s.Add("head", chest, geom.Pose{At: b.neck})
	pair := func(name string, parent int, at geom.Vec3) {
		s.Add("right "+name, parent, geom.Pose{At: at})
		s.Add("left "+name, twinOf(parent), geom.Pose{At: mirrored(at)})
	}
	pair("shoulder", chest, b.shoulder)
	pair("elbow", shoulder, b.elbow())
	pair("barrel", elbow, b.hand())
	pair("fin", chest, b.fin)
	pair("thigh", pelvis, b.hip)
	pair("knee", thigh, b.hip.Raised(-b.shin()))
	pair("foot", knee, b.hip.Raised(-2*b.shin()))
	return s
}

// twinOf returns the joint that mirrors one on the right, or in the middle.
func twinOf(joint int) int {
	if joint < shoulder {
		return joint
	}
	return joint + 1
}

func mirrored(v geom.Vec3) geom.Vec3 { return geom.V(-v.X, v.Y, v.Z) }

// hitboxes returns the hitboxes: the head, the trunk, and then the rest.
func (b *build) hitboxes() []hitbox {
	capsule := func(a, b geom.Vec3, radius float32) geom.Capsule { return geom.Capsule{A: a, B: b, Radius: radius} }
	all := []hitbox{
		{head, capsule(b.neck.Add(b.skull.A), b.neck.Add(b.skull.B), b.skull.Radius)},
		{chest, capsule(geom.V(0, b.shoulder.Y-0.6*b.trunk, 0), geom.V(0, b.waist, 0), b.trunk)},
		{chest, capsule(b.shoulder, mirrored(b.shoulder), b.yoke)},
		{pelvis, capsule(b.hip, mirrored(b.hip), b.shank)},
	}
	for _, l := range append([]hitbox{
		{shoulder, capsule(b.shoulder, b.elbow(), b.armGirth)},
		{elbow, capsule(b.elbow(), b.hand().Raised(b.armGirth), b.armGirth)},
		{thigh, capsule(b.hip, b.hip.Raised(-b.shin()), b.shank)},
		{knee, capsule(b.hip.Raised(-b.shin()), b.hip.Raised(-2*b.shin()), b.shank)},
	}, b.extra...) {
		all = append(all, l, hitbox{twinOf(l.joint), capsule(mirrored(l.A), mirrored(l.B), l.Radius)})
	}
	return all
}
