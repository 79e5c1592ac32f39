package enemies

import (
	"maps"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// maxRemains limits the corpses, and likewise the robots that are remembered after they have gone.
const maxRemains = 1024

// presenter draws the robots, each as one skinned object, and plays their sounds.
type presenter struct {
	*system
	audio        plugins.Audio
	meshes       []kindMeshes // by kind
	material     scene.Material
	views        map[sim.Entity]*robotView
	debris       debris
	wrecks       []wreck // the oldest first
	corpses      []corpse
	telegraph    *plugins.Telegraph
	shieldView   shieldView
	meshRevision int // the revision of the kinds that the meshes were built for
}

// kindMeshes holds what is needed to draw one kind.
type kindMeshes struct {
	levels    [levelCount]scene.Mesh
	fragments []fragment
	wreck     [wreckLevelCount]struct{ outside, inside scene.Mesh }

	// A custom model has these instead.
	custom scene.Costume
	hull   *physics.Shape // in which it falls, if it has no death clip

	feet []footPoint
}

// robotView is a robot's presentation state, which carries over from frame to frame.
type robotView struct {
	kind        int
	level       int // of detail
	root        geom.Pose
	velocity    geom.Vec3
	posture     [jointCount]model.Transform
	joints      [jointCount]geom.Mat4
	poseBuffers poseBuffers // instead of the two above
	leftFoot    bool        // whether that was the last to land
	flash       float32     // 1 as it is hit
	shout       float32     // 1 as it calls for help
	drawn       float32     // the game time at which it was last drawn
}

func (p *presenter) present(c *plugins.Client) error {
	p.views = map[sim.Entity]*robotView{}
	p.material = c.Scene.Material("robot")
	p.wrecks = make([]wreck, 0, maxWrecks)
	p.telegraph = plugins.NewTelegraph(c.Scene)
	p.loadMeshes(c)
	p.shieldView.present(c, p.audio)
	return nil
}

func (p *presenter) loadMeshes(c *plugins.Client) {
	p.meshes, p.meshRevision = nil, p.revision
	p.shieldView.loadMeshes(c)
	for _, k := range p.kinds {
		if k.custom != nil {
			p.meshes = append(p.meshes, customMeshes(c.Scene, k.custom))
		} else {
			p.meshes = append(p.meshes, robotMeshes(c.Scene, k.rig))
		}
		for _, warning := range k.Warnings {
			c.Warn(warning)
		}
	}
}

// robotMeshes builds every mesh of a procedural robot. It is fractured here too, so that a death has little to compute.
func robotMeshes(s *scene.Scene, r *rig) (m kindMeshes) {
	shapes := r.shapes()
	var solids [levelCount][]solid
	for level := range levelCount {
		solids[level] = solidsAt(shapes, level, r.stature)
		m.levels[level] = s.Meshes.Add(levelMesh(solids[level], level, r.stature))
	}
	m.fragments = fragmentsOf(solids[wreckLevels[0]], r.stature)
	for i, level := range wreckLevels {
		outside, inside := fragmentMeshes(m.fragments, solids[level])
		m.wreck[i].outside = s.Meshes.Add(outside)
		m.wreck[i].inside = s.Meshes.Add(inside)
	}
	m.feet = r.feet()
	return m
}

func customMeshes(s *scene.Scene, g *customModel) kindMeshes {
	still := g.Still(g.idle)
	return kindMeshes{custom: s.Dress(g.Model, "robot"), hull: fallingHull(still), feet: g.feet(still)}
}

func (p *presenter) draw(f *plugins.Frame) {
	if f.Fresh || p.meshRevision != p.revision || p.debris.world == nil {
		clear(p.views)
		p.wrecks = p.wrecks[:0]
		p.corpses = p.corpses[:0]
		p.debris.reset(f.Collision)
	}
	if p.meshRevision != p.revision {
		p.loadMeshes(f.Client)
	}
	for _, event := range f.Events {
		p.handleEvent(f, event)
	}
	p.telegraph.Begin()
	for e, m := range p.brains.All(f.Now) {
		if p.views[e] == nil {
			p.views[e] = &robotView{kind: m.Kind}
		}
		p.drawRobot(f, e, m, p.views[e])
	}
	const linger = 1 // seconds by which a Kill event may arrive after the robot has gone
	crowded := len(p.views) > p.brains.Count(f.Now)+maxRemains
	maps.DeleteFunc(p.views, func(e sim.Entity, left *robotView) bool {
		return geom.Abs(f.Time()-left.drawn) > linger || crowded && p.brains.Get(f.Now, e) == nil
	})
	p.debris.step(f.Seconds)
	p.drawCorpses(f)
	p.drawWrecks(f)
	p.shieldView.draw(f)
}

func (p *presenter) handleEvent(f *plugins.Frame, event sim.Event) {
	switch e := event.(type) {
	case sim.WindUp:
		p.audio.Play(plugins.Voice{Sound: "alert", At: e.At})
	case call:
		if view := p.views[e.Enemy]; view != nil {
			p.audio.Play(plugins.Voice{Sound: "call", On: e.Enemy, At: p.kinds[view.kind].rig.coarseFigure.Eye()})
			view.shout = 1
		}
	case sim.Hit:
		if view := p.views[e.Target]; view != nil {
			view.flash = 1
		}
	case sim.Kill:
		if view := p.views[e.Target]; view != nil {
			p.addRemains(f, e, view)
			delete(p.views, e.Target)
		}
	}
}

func (p *presenter) addRemains(f *plugins.Frame, e sim.Kill, view *robotView) {
	p.audio.Play(plugins.Voice{Sound: "wreck", At: e.At})
	if p.kinds[view.kind].custom != nil {
		p.addCorpse(e, view)
	} else {
		p.addWreck(f, e, view)
	}
}

// drawBody draws a robot between two ticks, and returns where its gun's mouth is.
func (p *presenter) drawBody(f *plugins.Frame, e sim.Entity, view *robotView) (mouth geom.Vec3) {
	k, meshes := &p.kinds[view.kind], &p.meshes[view.kind]
	before := p.animationAt(f.Before, e, &animation{})
	now := p.animationAt(f.Now, e, &animation{})
	object := scene.Object{Mesh: meshes.levels[view.level], Material: p.material, Pose: view.root}
	if f.Comfort.Flashes {
		object.Flash = hot.Colour.Fade(0.28 * view.flash * view.flash) // White would hide it against the city.
	}
	if g := k.custom; g != nil {
		object.Pose = view.root.Mul(g.rootOffset)
		object.Joints = view.poseBuffers.interpolate(g, before, now, f.Blend)
		object.Flash = object.Flash.Fade(0.7) // it shows far more on a painted model than on a robot
		f.Scene.DrawCostume(meshes.custom, object)
		shadeFeet(f, meshes.feet, &object)
		return object.Pose.Apply(object.Joints[g.muzzle.joint].Apply(g.muzzle.at))
	}
	posture := k.rig.pose(view.posture[:], now)
	if before != nil && view.level < firstFarLevel { // From afar, limbs move less than a pixel in a tick.
		var room [jointCount]model.Transform
		posture.Blend(k.rig.pose(room[:], before), 1-f.Blend)
	}
	object.Joints = k.rig.Skeleton.Skin(view.joints[:], posture)
	f.Scene.Draw(object)
	shadeFeet(f, meshes.feet, &object)
	return view.root.Apply(object.Joints[barrel].Apply(k.rig.muzzle))
}

func (p *presenter) drawRobot(f *plugins.Frame, e sim.Entity, m *brain, view *robotView) {
	k, root := &p.kinds[m.Kind], standingAt(f.Place(e))
	view.root = root
	view.velocity = sim.Bodies.Get(f.Now, e).Velocity
	view.drawn = f.Time()
	view.level = levelFor(f.Scene.PixelSize(root.At.Raised(k.Stature))/k.Stature, view.level)
	mouth := p.drawBody(f, e, view)
	p.sound(f, e, m, view)

	view.flash = max(0, view.flash-7*f.Seconds)
	view.shout = max(0, view.shout-f.Seconds)
	if view.shout > 0 {
		drawShout(f.Scene, root.Apply(k.rig.coarseFigure.Eye()).Raised(0.3), view.shout)
	}
	if m.Gun.Fires != 0 {
		charge := chargeOf(f, m)
		if m.isWide(k) {
			p.telegraph.DrawVolley(f.Scene, root.Apply(geom.V(0, k.muzzleHeight(), -0.75).Scale(k.cannonScale())), charge)
		} else {
			p.telegraph.DrawShot(f.Scene, mouth, 1, charge)
		}
	}
}

// drawShout shows a call for help: thin rings that spread from over the head, as it fades from 1 to 0.
func drawShout(s *scene.Scene, over geom.Vec3, left float32) {
	const sides, thickness, minPixels = 20, 0.018, 1.2 // The thickness is in metres.
	width := max(thickness, minPixels*s.PixelSize(over))
	for _, lag := range [...]float32{0, 0.3} {
		if gone := 1 - left - lag; gone > 0 {
			s.GlowRing(over.Raised(0.8*gone), 0.2+1.2*gone, width, sides, hot.Colour.Fade(3*left))
		}
	}
}
