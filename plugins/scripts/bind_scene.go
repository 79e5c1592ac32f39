package scripts

import (
	"errors"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxGlowRadius    = 10 // metres
	maxLightRange    = 50 // metres
	maxLightStrength = 20
	minSteadySeconds = 1 // for which a light must last, or it is a flash
)

func sceneBindings() []binding {
	return []binding{
		bind(about{name: "draw_glow", when: presenting, steps: drawSteps,
			doc: "Draws a ball of light, of up to 10 m in radius. Like the functions below, it draws at the point `at`, or follows the entity `on`, from whose place `at` is then measured. It is for this frame only, unless `seconds` makes it last and fade out.",
		}, drawGlow, glowArgs{Colour: colour.Cyan, Radius: 0.4}),
		bind(about{name: "draw_beam", when: presenting, required: 2, steps: drawSteps,
			doc: "Draws a streak of light between two points.",
		}, func(m *mod, a beamArgs) (none, error) {
			m.show(a.Seconds, func(f *plugins.Frame, strength float32) {
				m.submitGlow(f, scene.Glow{From: a.From, To: a.To, Radius: a.Radius, Colour: a.Colour.Fade(strength)})
			})
			return nil, nil
		}, beamArgs{Colour: colour.Cyan, Radius: 0.06}),
		bind(about{name: "draw_light", when: presenting, steps: drawSteps,
			doc: "Lights what is within `range`, up to 50 m. The sun's `strength` is about 1. One that fades within a second is left out for players who have switched flashes off.",
		}, drawLight, lightArgs{Colour: colour.White, Strength: 3, Range: 6}),
		bind(about{name: "draw_shape", when: presenting, required: 1, steps: drawSteps,
			doc: "Draws a \"ball\", \"box\" or \"cylinder\" around a point. `size` is its width in metres, and also its height unless that is given. `glow` is the light that it gives off, as a multiple of its colour. It turns with `on`, does not fade, and stops nothing.",
		}, drawShape, shapeArgs{Colour: colour.Cyan, Size: 0.5}),
		bind(about{name: "draw_model", when: presenting, required: 1, steps: drawSteps,
			doc: "Likewise draws one of the mod's models, such as `\"models/flag.glb\"`, standing on a point in its rest pose. `height` scales it to so many metres. A mod may use 32 pairs of a file and a height.",
		}, drawModel),
		bind(about{name: "draw_marker", when: presenting, steps: drawSteps,
			doc: "Marks a point of the world on the HUD, through walls, with an optional `text` above it.",
		}, drawMarker, markerArgs{Colour: colour.Amber}),
	}
}

// anchor is a point in the world, or one that follows an entity.
type anchor struct {
	At *geom.Vec3
	On *sim.Entity
}

// pose returns where the anchor is in a frame. It reports false if its entity has no place.
func (a anchor) pose(f *plugins.Frame) (geom.Pose, bool) {
	offset := valueOr(a.At, geom.Vec3{})
	if a.On == nil {
		return geom.Pose{At: offset}, true
	}
	place := f.Place(*a.On)
	return geom.Pose{At: place.At.Add(offset)}.Turned(place.Yaw, 0, 0), sim.Places.Get(f.Now, *a.On) != nil
}

// showAt is show for an effect that has an anchor.
func (m *mod) showAt(a anchor, seconds float32, draw func(f *plugins.Frame, pose geom.Pose, strength float32)) error {
	if a.At == nil && a.On == nil {
		return errors.New("it needs at, which is a point, or on, which is an entity")
	}
	m.show(seconds, func(f *plugins.Frame, strength float32) {
		if pose, exists := a.pose(f); exists {
			draw(f, pose, strength)
		}
	})
	return nil
}

type glowArgs struct {
	anchor
	Colour          colour.RGBA
	Radius, Seconds float32
}

type beamArgs struct {
	From, To        geom.Vec3
	Colour          colour.RGBA
	Radius, Seconds float32
}

func drawGlow(m *mod, a glowArgs) (none, error) {
	return nil, m.showAt(a.anchor, a.Seconds, func(f *plugins.Frame, pose geom.Pose, strength float32) {
		m.submitGlow(f, scene.Glow{From: pose.At, To: pose.At, Radius: a.Radius, Colour: a.Colour.Fade(strength)})
	})
}

// submitGlow counts a glow by roughly the share of the screen that it covers, as overdraw is what it costs.
func (m *mod) submitGlow(f *plugins.Frame, g scene.Glow) {
	const fullScreenCost = 32
	g.Radius = min(g.Radius, maxGlowRadius)
	if g.Radius <= 0 {
		return
	}
	eye, axis := f.Scene.Camera.Pose.At, g.To.Sub(g.From)
	nearest := g.From.Along(axis.Unit(), geom.Clamp(eye.Sub(g.From).Dot(axis.Unit()), 0, axis.Len()))
	distance := max(nearest.Dist(eye), g.Radius, 0.01)
	coverage := g.Radius / distance * min(1, (g.Radius+axis.Len())/distance)
	if m.admit(f, glowQuota, max(1, fullScreenCost*coverage)) {
		f.Scene.Glow(g)
	}
}

type lightArgs struct {
	anchor
	Colour                   colour.RGBA
	Strength, Range, Seconds float32
}

func drawLight(m *mod, a lightArgs) (none, error) {
	isFlash := a.Seconds > 0 && a.Seconds < minSteadySeconds
	return nil, m.showAt(a.anchor, a.Seconds, func(f *plugins.Frame, pose geom.Pose, strength float32) {
		if a.Strength > 0 && a.Range > 0 && (f.Comfort.Flashes || !isFlash) && m.admit(f, lightQuota, 1) {
			f.Scene.Light(scene.Light{
				At: pose.At, Colour: a.Colour, Strength: strength * min(a.Strength, maxLightStrength), Range: geom.Clamp(a.Range, 0.01, maxLightRange),
			})
		}
	})
}

type markerArgs struct {
	anchor
	Text    string
	Colour  colour.RGBA
	Seconds float32
}

func drawMarker(m *mod, a markerArgs) (none, error) {
	const (
		radius, edge, tagRise = 8, 2, 26 // canvas units
		fadingShare           = 0.25     // of its time
	)
	text := oneLine(a.Text)
	return nil, m.showAt(a.anchor, a.Seconds, func(f *plugins.Frame, pose geom.Pose, strength float32) {
		c := &f.Scene.Canvas
		at, ahead := f.Scene.Project(pose.At)
		if !f.Playing || !ahead || !(scene.Rect{W: c.W, H: c.H}).Contains(at) || !m.admit(f, markQuota, 1) {
			return
		}
		alpha := min(1, strength/fadingShare)
		diamond := func(r float32, fill colour.RGBA) {
			c.FillQuad([4]scene.Point{{X: at.X, Y: at.Y - r}, {X: at.X + r, Y: at.Y}, {X: at.X, Y: at.Y + r}, {X: at.X - r, Y: at.Y}}, fill.Fade(alpha))
		}
		style := scene.Caption(colour.White.Fade(alpha))
		style.Align = scene.Centre
		c.Marker(func() {
			if m.admitText(f, text, style.Size) {
				c.Tag(text, at.X, at.Y-tagRise, style, colour.Panel.Fade(0.8*alpha))
			}
			diamond(radius+edge, colour.Panel)
			diamond(radius, a.Colour)
			diamond(radius/3.0, colour.Panel)
		})
	})
}
