package enemies

import (
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In seconds after the death.
const (
	wreckCooled = 2.2  // when the inner faces have stopped glowing
	wreckFades  = 2.6  // when the first fragment starts to shrink
	wreckLife   = 4    // when the last has gone
	shrinkTime  = 0.45 // for each fragment
	flareLife   = 0.3  // of the light that the break gives off
)

// In metres and seconds.
const (
	shotSpeed  = 8   // along the shot, of a fragment at the hit
	shotReach  = 0.7 // from the hit, at which a fragment gets half of that
	burstSpeed = 2.1 // away from the robot's axis
	tumbleRate = 11  // radians a second, at most
)

// Beyond this many wrecks, the oldest goes at once.
const maxWrecks, maxWrecksAtLow = 12, 5

const maxFragmentShadow = 0.35 // metres of radius

const cinder colour.RGBA = 0x2a0c08ff // what a wreck cools to

// wreck is a dead robot, whose fragments are rigid bodies.
type wreck struct {
	kind   int
	level  int // of detail
	age    float32
	hit    geom.Vec3
	bodies [maxFragments]physics.Handle
	poses  [maxFragments]geom.Pose // from the bind pose to the world
	joints [maxFragments]geom.Mat4
}

// addWreck breaks a robot as it was last drawn, and throws its fragments.
func (p *presenter) addWreck(f *plugins.Frame, e sim.Kill, view *robotView) {
	limit := maxWrecks
	if f.Scene.Quality == scene.Low {
		limit = maxWrecksAtLow
	}
	p.removeWrecks(len(p.wrecks) + 1 - limit)
	p.wrecks = append(p.wrecks, wreck{kind: view.kind, level: view.level, hit: e.At})
	w, r := &p.wrecks[len(p.wrecks)-1], p.kinds[view.kind].rig
	shot, heart := shotDirection(e, view), view.root.At.Raised(r.stature)
	for i, piece := range p.meshes[view.kind].fragments {
		unbind := geom.Pose{At: r.Skeleton[piece.joint].Unbind.Apply(geom.Vec3{})}
		pose := view.root.Mul(jointPose(r.Skeleton, view.posture[:], piece.joint)).Mul(unbind)
		// A limb may be through a wall or the floor, and must fall on this side of it.
		centre := pose.Apply(piece.centre)
		pose.At = pose.At.Add(f.Collision.Sweep(geom.Sweep{From: heart, To: centre}, sim.Shots).At.Sub(centre))

		// Fragments leave to the sides of the shot, which clears the line of sight along it.
		out := centre.Sub(heart).Flat().Along(p.debris.jitter(), 0.1)
		out = out.Along(shot, -0.7*out.Dot(shot)).Unit()
		apart := centre.Dist(e.At) / shotReach
		velocity := view.velocity.Scale(0.6).Along(shot, shotSpeed/(1+apart*apart)).Along(out, burstSpeed).Along(p.debris.jitter(), 0.4*burstSpeed)
		w.poses[i] = pose
		w.bodies[i] = p.debris.add(piece.hull, pose, velocity.Raised(0.4*burstSpeed), p.debris.jitter().Scale(tumbleRate))
	}
}

// removeWrecks removes the oldest wrecks, if count is above zero.
func (p *presenter) removeWrecks(count int) {
	count = max(count, 0)
	for i := range count {
		for _, body := range &p.wrecks[i].bodies {
			p.debris.world.Remove(body)
		}
	}
	p.wrecks = slices.Delete(p.wrecks, 0, count)
}

func (p *presenter) drawWrecks(f *plugins.Frame) {
	over := 0
	for i := range p.wrecks {
		p.wrecks[i].age += f.Seconds
		if p.wrecks[i].age >= wreckLife {
			over++
		}
	}
	p.removeWrecks(over)
	for i := range p.wrecks {
		p.drawWreck(f, &p.wrecks[i])
	}
}

func (p *presenter) drawWreck(f *plugins.Frame, w *wreck) {
	meshes, stature := &p.meshes[w.kind], p.kinds[w.kind].Stature
	pixel := f.Scene.PixelSize(w.hit)
	for i, piece := range meshes.fragments {
		w.poses[i] = p.debris.poseOf(w.bodies[i], w.poses[i])
		size := fragmentSize(i, w.age)
		shrunk := geom.Pose{At: w.poses[i].Apply(piece.centre.Scale(1 - size)), Turn: w.poses[i].Turn}
		w.joints[i] = model.Transform{Pose: shrunk, Scale: geom.V(size, size, size)}.Matrix()
		if radius := min(1.2*size*piece.radius, maxFragmentShadow); radius > 2*minShadowPixels*pixel {
			f.GroundShadow(w.poses[i].Apply(piece.centre), radius)
		}
	}
	w.level = levelFor(pixel/stature, w.level)
	shown := meshes.wreck[min(w.level/firstFarLevel, 1)]

	// The armour goes dark, so that a wreck is not taken for a threat.
	cooled := geom.Ease(0.25, wreckCooled, w.age)
	object := scene.Object{Mesh: shown.outside, Material: p.material, Joints: w.joints[:len(meshes.fragments)], Flash: cinder.Fade(0.7 * cooled)}
	f.Scene.Draw(object)
	object.Mesh = shown.inside
	object.Flash = colour.Danger.Mix(cinder, cooled*cooled).Fade(geom.Sqrt(cooled))
	f.Scene.Draw(object)
	if w.age < flareLife && f.Comfort.Flashes {
		f.Scene.Light(scene.Light{At: w.hit, Colour: molten(0.6).Colour, Strength: 2 * (1 - w.age/flareLife), Range: 4 * stature})
	}
}

// fragmentSize returns the scale of a fragment at an age. Cracks open at once, and later the fragments go one by one.
func fragmentSize(index int, age float32) float32 {
	const cracked, crackTime, goldenRatio = 0.86, 0.12, 0.618034
	starts := geom.Lerp(wreckFades, wreckLife-shrinkTime, geom.Fract(goldenRatio*float32(index)))
	left := max(1-geom.Ease(starts, starts+shrinkTime, age), 1e-3) // A scale of zero would leave no normal.
	return left * geom.Lerp(1, cracked, geom.Ease(0, crackTime, age))
}
