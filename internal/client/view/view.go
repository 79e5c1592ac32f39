// Package view fills the scene for a frame: the level and the bolts, what each
// plugin draws, and the HUD.
package view

import (
	"sync"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/pattern"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// clouds returns the sky's texture, which every view shares.
var clouds = sync.OnceValue(pattern.Clouds)

// View draws one match after another.
type View struct {
	Notices Notices
	Card    float32 // the top of a title card at the left edge, to which widgets give way; 0 if there is none
	Footer  float32 // canvas units at the bottom that the widgets keep clear of

	host      *host.Host
	scene     *scene.Scene
	level     level
	next      prepared
	materials materialCache
	feedback  feedback
	bolts     bolts
	widgets   []plugins.Widget
	unwarned  map[int]string // the plugin of each widget, by index, until it has been reported as too large
	layout    hudLayout
	obstacles []scene.Rect // scratch, for HideCoveredMarkers
}

// New returns a view that has no map yet.
func New(h *host.Host, s *scene.Scene) *View {
	v := &View{host: h, scene: s, level: newLevel(s), bolts: newBolts(s), materials: newMaterialCache(h.Materials)}
	s.Sky.Clouds = s.Textures.Add(clouds())
	v.widgets = []plugins.Widget{
		{Corner: plugins.Middle, Draw: v.feedback.drawVignettes},
		{Corner: plugins.Middle, Draw: v.feedback.drawDamage},
		{Corner: plugins.BottomLeft, W: 190, H: 42, Draw: new(healthBar).draw},
	}
	v.unwarned = map[int]string{}
	for _, p := range h.Plugins {
		for _, w := range p.Widgets {
			v.unwarned[len(v.widgets)] = p.Name
			v.widgets = append(v.widgets, w)
		}
	}
	v.widgets = append(v.widgets, plugins.Widget{Corner: plugins.Middle, Draw: v.feedback.drawBearings})
	return v
}

// DrawWorld submits everything but the HUD. The camera must be set.
func (v *View) DrawWorld(f *plugins.Frame) {
	f.Map = v.level.source
	setSky(&v.scene.Sky, v.level.source, f.Time())
	v.autoExpose(f)
	v.scene.Objects = append(v.scene.Objects, v.level.shown...)
	v.level.stamps.draw(v.scene)
	v.feedback.update(f)
	v.materials.resolve(f.Client) // A plugin may derive finishes from those that it has already asked for.
	for _, p := range v.host.Plugins {
		if p.Draw != nil {
			p.Draw(f)
		}
	}
	v.bolts.draw(f)
	for e, body := range sim.Bodies.All(f.Now) {
		if e != f.Player && sim.Rides.Get(f.Now, e) == nil {
			f.GroundShadow(f.Place(e).At, 0.7*body.Stature)
		}
	}
	v.materials.resolve(f.Client)
	v.level.submitOccluders(v.scene)
}

// autoExpose eases the exposure toward its target, as an eye adapts: quickly to light, and slowly to dark.
func (v *View) autoExpose(f *plugins.Frame) {
	const metered, intoLight, intoDark = 14, 3, 1.2 // metres; and shares a second
	s, eye := v.scene, v.scene.Camera.Pose
	ahead := f.Collision.Sweep(geom.Sweep{From: eye.At, To: eye.Apply(geom.V(0, 0, -metered))}, sim.Sight).At
	goal := exposureFor(&s.Sky, &v.level.baked.LightGrid, eye.At, eye.At.Lerp(ahead, 0.9))
	rate := float32(intoDark)
	if goal < s.Exposure {
		rate = intoLight
	}
	s.Exposure = geom.Lerp(s.Exposure, goal, min(1, rate*f.Seconds))
	if f.Cut {
		s.Exposure = goal
	}
}
