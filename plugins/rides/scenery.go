package rides

import (
	"math"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	guideBeats = 12 // for which the path ahead is marked
	ringSides  = 16
	coverSill  = 0.72 // metres; above it, the barricade is glass, so that a ducked player sees what comes
)

// models holds the meshes of a ride's own things.
type models struct {
	board, barricade, window, core, cage scene.Mesh
	paint, glass                         scene.Material
}

func newModels(s *scene.Scene) models {
	window := &model.Mesh{}
	window.Add(model.Block(coverWidth-0.1, coverHeight-coverSill, 0.03, 0), geom.At(0, (coverHeight+coverSill)/2, 0), model.Paint{Colour: colour.White})
	core := &model.Mesh{}
	core.Add(model.Ball(0.2), geom.Pose{}, model.Paint{Colour: colour.Danger, Glow: 3})
	return models{
		board: s.Meshes.Add(boardMesh()), barricade: s.Meshes.Add(barricadeMesh()), window: s.Meshes.Add(window),
		core: s.Meshes.Add(core), cage: s.Meshes.Add(cageMesh()),
		paint: s.Material("prop"), glass: s.Material("tempered"),
	}
}

// boardMesh is what a rider stands on.
func boardMesh() *model.Mesh {
	m := &model.Mesh{}
	m.Add(model.Taper(1.1, 0.1, 1.5, 0.8, 0.04), geom.At(0, 0, 0), model.Paint{Colour: colour.White})
	m.Add(model.Block(0.8, 0.02, 1.1, 0.008), geom.At(0, 0.05, 0), model.Paint{Colour: colour.Slate})
	for _, side := range [...]float32{-1, 1} {
		m.Add(model.Block(0.04, 0.03, 1.3, 0.01), geom.At(0.48*side, 0.05, 0), model.Paint{Colour: colour.Cyan, Glow: 2})
	}
	return m
}

func barricadeMesh() *model.Mesh {
	const bays = 3
	m := &model.Mesh{}
	for i := range bays {
		x := coverWidth * (float32(i) - (bays-1)/2) / bays
		m.Add(model.Block(coverWidth/bays-0.06, coverSill, coverDepth, 0.03), geom.At(x, coverSill/2, 0), model.Paint{Colour: colour.White})
	}
	for i := range bays + 1 {
		x := coverWidth * (float32(i)/bays - 0.5)
		m.Add(model.Block(0.06, coverHeight, 0.1, 0.015), geom.At(x, coverHeight/2, 0), model.Paint{Colour: colour.Slate})
	}
	m.Add(model.Block(coverWidth+0.06, 0.035, 0.09, 0.012), geom.At(0, coverHeight-0.018, 0), model.Paint{Colour: colour.White})
	m.Add(model.Block(coverWidth, 0.01, 0.1, 0.003), geom.At(0, coverHeight-0.04, 0), model.Paint{Colour: colour.Cyan, Glow: 1.5})
	return m
}

// cageMesh is the ring of plates that turns around a core.
func cageMesh() *model.Mesh {
	const plates = 6
	m := &model.Mesh{}
	for i := range plates {
		pose := geom.Pose{}.Turned(0, 0, 2*math.Pi*float32(i)/plates).Mul(geom.At(0, 0.42, 0))
		m.Add(model.Block(0.32, 0.07, 0.2, 0.02), pose, model.Paint{Colour: colour.Ink})
	}
	return m
}

func (d *display) drawScenery(f *plugins.Frame) {
	for player := range d.riders.All(f.Now) {
		if rail := sim.Rails.Get(f.Now, player); rail != nil {
			pose := poseOf(sim.Place{At: f.Place(player).At, Yaw: rail.Front})
			f.Scene.Draw(scene.Object{Mesh: d.models.board, Material: d.models.paint, Pose: pose})
		}
	}
	d.drawGuide(f)
	d.drawCover(f)
	for _, p := range d.posts.All(f.Now) {
		if a := d.shown.attackerOf(p); a != nil {
			d.drawPost(f, p, a)
		}
	}
}

// drawGuide marks the path with a chevron for each coming beat, so that the rider sees every turn and stop in advance.
func (d *display) drawGuide(f *plugins.Frame) {
	const width, length, minStride = 0.3, 0.3, 0.35 // metres
	for beat := int(d.beat) + 1; beat <= int(d.beat)+guideBeats; beat++ {
		at := d.shown.path.at(float32(beat)).At
		stride := d.shown.path.at(float32(beat + 1)).At.Sub(at)
		if stride.Len() < minStride {
			continue
		}
		yaw, pitch := stride.Angles()
		pose := geom.Pose{At: at.Raised(0.08)}.Turned(yaw, pitch, 0)
		tint := colour.Cyan.Fade(0.7 * geom.InverseLerp(guideBeats, guideBeats/2, float32(beat)-d.beat))
		for _, side := range [...]float32{-width, width} {
			f.Scene.Glow(scene.Glow{From: pose.At, To: pose.Apply(geom.V(side, 0, length)), Radius: 0.035, Colour: tint})
		}
	}
}

func (d *display) drawCover(f *plugins.Frame) {
	stop, share := d.shown.coverAt(d.beat)
	if stop == nil {
		return
	}
	pose := d.shown.coverPose(stop).Mul(geom.At(0, coverHeight*(geom.Ease(0, 1, share)-1), 0))
	f.Scene.Draw(scene.Object{Mesh: d.models.barricade, Material: d.models.paint, Pose: pose})
	f.Scene.Draw(scene.Object{Mesh: d.models.window, Material: d.models.glass, Pose: pose, NoShadow: true})
}

// drawPost draws a robot's entrance and exit, and the core that stands in for it while it is dead.
func (d *display) drawPost(f *plugins.Frame, p *post, a *attacker) {
	since := d.beat - float32(p.Entered)
	alive := f.Now.Exists(p.Robot)
	isReplacement := int(p.Entered) > a.enters()
	if !alive || isReplacement && since < entranceBeats {
		d.drawCore(f, p, a)
	}
	if !alive {
		return
	}
	if since < entranceBeats+1 {
		drawLandingRing(f.Scene, a.at, since)
	}
	if lift := p.lift(a, d.beat); lift > 0.01 {
		drawJets(f.Scene, f.Place(p.Robot), lift)
	}
}

// drawCore draws an attacker's core. It leaves the way that its robot would have.
func (d *display) drawCore(f *plugins.Frame, p *post, a *attacker) {
	at := a.at.Raised(coreHeight + p.height(a.leaving(d.beat)))
	yaw, pitch := f.Scene.Camera.Pose.At.Sub(at).Angles()
	pose := geom.Pose{At: at}.Turned(yaw, pitch, d.beat)
	f.Scene.Draw(scene.Object{Mesh: d.models.core, Material: d.models.paint, Pose: pose})
	f.Scene.Draw(scene.Object{Mesh: d.models.cage, Material: d.models.paint, Pose: pose})
}

// drawLandingRing draws a ring that closes in on where a robot will stand, and spreads again as it lands.
func drawLandingRing(s *scene.Scene, at geom.Vec3, since float32) {
	if after := since - entranceBeats; after > 0 {
		s.GlowRing(at.Raised(0.1), 0.7+2.5*geom.Sqrt(after), 0.08, ringSides, colour.White.Fade(1-after))
		return
	}
	share := since / entranceBeats
	s.GlowRing(at.Raised(0.1), geom.Lerp(1.8, 0.7, share), 0.06, ringSides, colour.Amber.Fade(2*share))
	s.Light(scene.Light{At: at.Raised(1), Colour: colour.Amber, Strength: 1.5 * share, Range: 6})
}

func drawJets(s *scene.Scene, robot sim.Place, lift float32) {
	const maxFlame = 2.2 // metres
	for _, side := range [...]float32{-0.2, 0.2} {
		heel := poseOf(robot).Apply(geom.V(side, 0.05, 0))
		s.Glow(scene.Glow{From: heel, To: heel.Raised(-min(lift, maxFlame)), Radius: 0.16, Colour: colour.Amber.Fade(4 * lift)})
	}
}
