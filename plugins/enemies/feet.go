package enemies

import (
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const (
	footShadowRadius = 0.3 // metres, at stature 1
	minShadowPixels  = 3   // the radius below which a foot's shadow is lost in the body's
	maxFeet          = 6
)

// footPoint is the middle of a sole in the bind pose, with the joint that it follows and the radius of its shadow.
type footPoint struct {
	joint  int
	at     geom.Vec3
	radius float32
}

func (r *rig) feet() (feet []footPoint) {
	const ahead = 0.04 // metres, from the ankle to the middle of the sole
	for _, s := range sides {
		sole := geom.V(s.sign*r.hip.X, 0, -ahead).Scale(r.stature)
		feet = append(feet, footPoint{foot + s.twin, sole, footShadowRadius * r.stature * geom.Sqrt(r.girth)})
	}
	return feet
}

// feet finds the joints that a custom model stands on, given its mesh as it stands.
func (g *customModel) feet(still *model.Mesh) (feet []footPoint) {
	const soleHeight = 0.02 // as a share of the model's height
	box := still.Bounds()
	soles := make([][]geom.Vec3, len(g.Skeleton))
	for _, i := range still.Indices {
		if joint := g.Mesh.Skin[i].Joints[0]; still.Vertices[i].At.Y < box.Min.Y+soleHeight*box.Size().Y {
			soles[joint] = append(soles[joint], g.Mesh.Vertices[i].At)
		}
	}
	for joint, sole := range soles {
		if len(sole) > 0 && len(feet) < maxFeet {
			feet = append(feet, footPoint{joint, middleOf(sole), footShadowRadius * box.Size().Y / personHeight})
		}
	}
	return feet
}

// shadeFeet draws a contact shadow under each foot of a skinned object.
func shadeFeet(f *plugins.Frame, feet []footPoint, o *scene.Object) {
	pixel := f.Scene.PixelSize(o.Pose.At)
	for _, sole := range feet {
		if sole.radius > minShadowPixels*pixel {
			// A stride can put a foot a little way into a slope or a step.
			at := o.Pose.Apply(o.Joints[sole.joint].Apply(sole.at))
			f.GroundShadow(at.Raised(0.15*sole.radius), sole.radius)
		}
	}
}
