package waves

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

var caption = scene.Style{Font: assets.Bold, Size: 16, Colour: colour.Mist}

func (d *display) text(format string, number int32) string {
	return d.texts.Number(format, int(number))
}

// waveTitle returns a title such as "WAVE 3", or "WAVE 3 OF 8" if the waves come to an end.
func (d *display) waveTitle(f *plugins.Frame, number int32) string {
	title := d.text("WAVE %d", number)
	if last := f.Now.Match().LastStage(); last > 0 {
		return d.texts.Join(title, d.text(" OF %d", last))
	}
	return title
}

// drawWave shows the wave and how much of it is left, or the time until the next.
func (d *display) drawWave(f *plugins.Frame, in scene.Rect) {
	c, s := &f.Scene.Canvas, d.state(f.Now)
	text := d.waveTitle(f, f.Now.Match().Stage())
	ink := colour.Amber
	robots := s.Waiting + int32(d.robots.Count(f.Now))
	left := float32(robots) / float32(max(1, s.Size))
	count := d.text("%d LEFT", robots)
	if s.Resumes != 0 && f.Now.Match().Outcome != sim.Won {
		seconds := max(0, s.Resumes.Seconds()-f.Time())
		text = "GET READY"
		count = d.text("%d s", int32(seconds)+1)
		ink = colour.Mint
		left = seconds / intermission
	}
	c.Fill(in, colour.Panel)
	c.Text(text, in.X+14, in.Y+21, scene.Style{Font: assets.Display, Size: 24, Colour: colour.White})
	c.Text(count, in.X+in.W-14-caption.Width(count), in.Y+23, caption)
	c.Gauge(scene.Rect{X: in.X + 14, Y: in.Y + 38, W: in.W - 28, H: 6}, left, ink)
}

// drawStreak shows the dodges in a row. The number grows with them, and leaps at each.
func (d *display) drawStreak(f *plugins.Frame, in scene.Rect) {
	const leapLife, lostLife, fullAt = 0.3, 1.5, 30 // seconds, twice; and dodges
	c := &f.Scene.Canvas
	heat := min(1, float32(d.streak)/fullAt)
	leap := max(0, 1-(f.Time()-d.dodged)/leapLife)
	number, above := d.streak, "DODGE STREAK"
	style := scene.Style{Font: assets.Display, Colour: colour.Cyan.Mix(colour.Amber, heat).Mix(colour.White, leap), Align: scene.Centre, Shadow: true}
	style.Size = 4 * float32(int(10+4*heat+6*leap)) // in steps, as each size has glyphs of its own
	if d.streak == 0 {
		style.Colour, style.Size = colour.Mist, 40
		if d.lost > 0 && f.Time() < d.broken+lostLife {
			number, above = d.lost, "STREAK LOST"
		}
	}
	c.Fill(in, colour.Panel)
	c.Text(d.text("%d", number), in.X+44, in.Y+36, style)
	next := "%d to supplies"
	if d.streak%lightningEvery >= supplyEvery {
		next = "%d to lightning"
	}
	c.Text(above, in.X+90, in.Y+24, caption)
	c.Text(d.text(next, supplyEvery-d.streak%supplyEvery), in.X+90, in.Y+48, scene.Style{Font: assets.Bold, Size: 16, Colour: colour.White})
	const gap = 4
	width := (in.W - 28 + gap) / lightningEvery
	for i := range int32(lightningEvery) {
		pip := scene.Rect{X: in.X + 14 + float32(i)*width, Y: in.Y + 74, W: width - gap, H: 8}
		ink := colour.White.Fade(0.18)
		if (i+1)%supplyEvery == 0 {
			pip.Y -= 6
			pip.H += 6
			ink = colour.White.Fade(0.4)
		}
		if i < d.streak%lightningEvery {
			ink = style.Colour
		}
		c.Fill(pip, ink)
	}
}

// pointToGates puts a diamond at the side of the picture toward each open gate that is out of it. As on a map, behind is down.
func (d *display) pointToGates(f *plugins.Frame, middle scene.Rect) {
	const inset = 70
	c := &f.Scene.Canvas
	for e, g := range d.gates.All(f.Now) {
		at := f.Place(e).At
		if p, ahead := f.Scene.Project(at); g.Delivers == 0 || ahead && p.X > 0 && p.X < c.W {
			continue
		}
		local := f.Scene.Camera.Pose.Inverse().Apply(at)
		dir := geom.V(local.X, max(0, local.Z), 0).Unit()
		x, y := middle.X+dir.X*(c.W/2-inset), middle.Y+dir.Y*(c.H/2-inset)*dir.Y*dir.Y
		for i, ink := range [...]colour.RGBA{colour.Ink, colour.Amber} {
			r := 25 - 4*float32(i) + 2*geom.Sin(10*f.Time())
			c.FillQuad([4]scene.Point{{X: x, Y: y - r}, {X: x + r, Y: y}, {X: x, Y: y + r}, {X: x - r, Y: y}}, ink)
		}
		c.Text("!", x, y, scene.Style{Font: assets.Bold, Size: 26, Colour: colour.Ink, Align: scene.Centre})
	}
}

// drawBanner announces waves and rewards, well above the crosshair and the bolts.
func (d *display) drawBanner(f *plugins.Frame, middle scene.Rect) {
	left := d.bannerUntil - f.Time()
	if left <= 0 {
		return
	}
	c := &f.Scene.Canvas
	alpha := min(1, 3*left, 8*(bannerLife-left))
	big := scene.Style{Font: assets.Display, Size: 40, Colour: colour.White.Fade(alpha), Align: scene.Centre}
	small := scene.Style{Font: assets.Bold, Size: 20, Colour: colour.Amber.Fade(alpha), Align: scene.Centre}
	const cornerRoom, margin = 290, 20
	width := max(big.Width(d.banner), small.Width(d.detail)) + 60
	half := width / 2 * geom.Lerp(0.8, 1, alpha)
	band := scene.Rect{X: middle.X - half, Y: 56, W: 2 * half, H: 86}
	if width > c.W-2*cornerRoom { // A large HUD leaves no room between the top corners.
		band.Y = c.H - margin - band.H
	}
	ink := colour.Ink.Fade(0.72 * alpha)
	c.Fill(band, ink)
	c.Text(d.banner, middle.X, band.Y+30, big)
	c.Text(d.detail, middle.X, band.Y+66, small)
}
