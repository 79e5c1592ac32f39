package avatars

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	nameRange  = 25   // metres within which a name shows without aiming
	nameFade   = 5    // the last of those metres, over which it fades
	aimRadius  = 0.9  // metres from a figure's middle, within which the crosshair is on it
	aimLeeway  = 0.02 // and radians more
	tagRise    = 0.26 // metres from the eye up to the tag
	roofRise   = 1    // and more for a rider, to clear their vehicle
	maxTags    = 24   // that are tried, the nearest first
	nameSize   = 16   // canvas units, like the rest
	markerSize = 6
	barWidth   = 34
)

// nameTag is the name and the marker that may be shown over one player.
type nameTag struct {
	*avatar
	rank     float32 // metres away, or zero under the crosshair
	strength float32 // of the name, from 0 to 1
}

// nameTags collects a frame's tags, so that the nearest are drawn first and none overlap.
type nameTags struct {
	candidates []nameTag
	taken      []scene.Rect
	texts      scene.TextCache
}

// add makes a player's tag a candidate. It is called for each player who is in view.
func (t *nameTags) add(f *plugins.Frame, a *avatar, distance float32) {
	camera := f.Scene.Camera.Pose
	middle := camera.Inverse().Apply(a.eye.Raised(-0.4))
	one := nameTag{a, distance, geom.InverseLerp(nameRange, nameRange-nameFade, distance)}
	if geom.V(middle.X, middle.Y, 0).Len() < aimRadius+aimLeeway*distance {
		one.rank, one.strength = distance/drawRange, 1
	}
	if a.isAlly(f) || one.strength > 0 && a.fall == 0 {
		t.candidates = append(t.candidates, one)
	}
}

func (t *nameTags) draw(f *plugins.Frame) {
	slices.SortFunc(t.candidates, func(a, b nameTag) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.entity, b.entity)) })
	for _, one := range t.candidates[:min(len(t.candidates), maxTags)] {
		over := one.eye
		if one.fall > 0 {
			over = over.Lerp(one.place.At.Raised(0.3), one.fall)
		} else if sim.VehicleOf(f.Now, one.entity) != 0 {
			over = over.Raised(roofRise)
		}
		at, ahead := f.Scene.Project(over.Raised(tagRise))
		if !ahead || !f.Playing && f.Player != 0 {
			continue
		}
		f.Scene.Canvas.Marker(func() {
			if one.isAlly(f) {
				at.Y = one.drawMarker(f, at)
			}
			if name := f.Names[one.entity]; name != "" && one.strength > 0 && one.inSight(f) {
				t.drawName(&f.Scene.Canvas, t.label(f, one.avatar, name), at, one.strength)
			}
		})
	}
	t.candidates, t.taken = t.candidates[:0], t.taken[:0]
}

// isAlly reports whether the viewer is on the player's side. A spectator is, where the players do not fight each other.
func (a *avatar) isAlly(f *plugins.Frame) bool {
	return !f.Now.ModeRules().Versus || sim.Allied(f.Now, f.Player, a.entity)
}

// label adds a player's team to their name, where only colour would tell it. A player in one of two teams can tell by
// the marker over an ally.
func (t *nameTags) label(f *plugins.Frame, a *avatar, name string) string {
	team := f.Now.TeamInfo(sim.TeamOf(f.Now, a.entity)).Name
	mode := f.Now.ModeRules()
	if team == "" || f.Player != 0 && mode.Versus && (len(mode.Teams) == 2 || a.isAlly(f)) {
		return name
	}
	return t.texts.Join(t.texts.Join(name, " · "), team)
}

// inSight reports whether the camera sees the head, or the vehicle that it is in.
func (a *avatar) inSight(f *plugins.Frame) bool {
	contact := f.Collision.SweepAs(sim.VehicleOf(f.Now, f.Player), geom.Sweep{From: f.Scene.Camera.Pose.At, To: a.eye}, sim.Sight)
	return !contact.Hit || contact.Entity != 0 && contact.Entity == sim.VehicleOf(f.Now, a.entity)
}

// drawMarker points at a friend, under a bar of their health. It returns the height of its top.
func (a *avatar) drawMarker(f *plugins.Frame, at scene.Point) float32 {
	c := &f.Scene.Canvas
	ink := a.outfit.suit.Mix(colour.White, 0.2)
	top := at.Y - markerSize
	if a.fall > 0 {
		ink = colour.Mist
	}
	wedge := func(grown float32, ink colour.RGBA) {
		tip := scene.Point{X: at.X, Y: at.Y + 1.5*grown}
		half := markerSize + 2*grown
		c.FillQuad([4]scene.Point{{X: at.X - half, Y: top - grown}, {X: at.X + half, Y: top - grown}, tip, tip}, ink)
	}
	wedge(1, colour.Ink.Fade(0.6))
	wedge(0, ink)
	bar := scene.Rect{X: at.X - barWidth/2, Y: top - 7, W: barWidth, H: 3}
	c.Fill(scene.Rect{X: bar.X - 1, Y: bar.Y - 1, W: bar.W + 2, H: bar.H + 2}, colour.Ink.Fade(0.6))
	if h := sim.Healths.Get(f.Now, a.entity); h != nil && h.Now > 0 {
		bar.W *= h.Now / max(h.Max, h.Now)
		c.Fill(bar, colour.Mint)
	}
	return bar.Y - 2
}

func (t *nameTags) drawName(c *scene.Canvas, name string, at scene.Point, strength float32) {
	const padding = 5
	style := scene.Style{Font: assets.Bold, Size: nameSize, Colour: colour.White.Fade(strength), Align: scene.Centre, Shadow: true}
	w, h := style.Width(name)+2*padding, float32(nameSize+padding)
	plate := scene.Rect{X: at.X - w/2, Y: at.Y - h, W: w, H: h}
	for _, r := range t.taken {
		if plate.X < r.X+r.W && r.X < plate.X+w && plate.Y < r.Y+r.H && r.Y < plate.Y+h {
			return
		}
	}
	t.taken = append(t.taken, plate)
	c.Text(name, at.X, plate.Y+h/2, style)
}
