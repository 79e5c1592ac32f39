package waves

import (
	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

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
	c.Gauge(c.Readout(in, scene.Readout{Figure: text, Caption: count}), left, ink)
}

// drawStreak shows the dodges in a row, and how many more earn the next reward. The number lights up at each.
func (d *display) drawStreak(f *plugins.Frame, in scene.Rect) {
	const leapLife, lostLife, fullAt = 0.3, 1.5, 30 // seconds, twice; and dodges
	const noteHeight = 19                           // canvas units
	c := &f.Scene.Canvas
	heat := min(1, float32(d.streak)/fullAt)
	leap := max(0, 1-(f.Time()-d.dodged)/leapLife)
	ink := colour.Cyan.Mix(colour.Amber, heat).Mix(colour.White, leap)
	readout := scene.Readout{Figure: d.text("%d", d.streak), Caption: "DODGE STREAK"}
	switch {
	case d.streak > 0:
		readout.Colour = ink
	case d.lost > 0 && f.Time() < d.broken+lostLife:
		readout = scene.Readout{Figure: d.text("%d", d.lost), Caption: "STREAK LOST", Colour: colour.Mist}
	}
	in.H -= noteHeight
	c.Pips(c.Readout(in, readout), lightningEvery, float32(d.streak%lightningEvery), ink)

	next := "%d to supplies"
	if d.streak%lightningEvery >= supplyEvery {
		next = "%d to lightning"
	}
	note := scene.Caption(colour.White)
	note.Align = scene.Right
	c.Text(d.text(next, supplyEvery-d.streak%supplyEvery), in.X+in.W, in.Y+in.H+noteHeight-note.Size/2, note)
}

// pointToGates puts an arrow at the side of the picture toward each open gate that is out of it. As on a map, behind is down.
func (d *display) pointToGates(f *plugins.Frame, middle scene.Rect) {
	const inset, tipGap = 70, 30 // canvas units
	c := &f.Scene.Canvas
	for e, g := range d.gates.All(f.Now) {
		at := f.Place(e).At
		if p, ahead := f.Scene.Project(at); g.Delivers == 0 || ahead && p.X > 0 && p.X < c.W {
			continue
		}
		local := f.Scene.Camera.Pose.Inverse().Apply(at)
		dir := geom.V(local.X, max(0, local.Z), 0).Unit()
		x, y := middle.X+dir.X*(c.W/2-inset), middle.Y+dir.Y*(c.H/2-inset)*dir.Y*dir.Y
		nudge := 3 * geom.Sin(10*f.Time())
		c.Marker(func() {
			c.Chevron(scene.Point{X: x + dir.X*(tipGap+nudge), Y: y + dir.Y*(tipGap+nudge)}, geom.Atan2(dir.Y, dir.X), 11, colour.Amber)
			c.Text("!", x, y, scene.Style{Font: assets.Display, Size: 26, Colour: colour.Amber, Align: scene.Centre, Shadow: true})
		})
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
	big := scene.Style{Font: assets.Display, Size: 44, Colour: colour.White.Fade(alpha), Align: scene.Centre, Shadow: true}
	small := scene.Style{Font: assets.Bold, Size: 18, Colour: colour.Ink.Fade(alpha), Align: scene.Centre}
	const cornerRoom, margin, height = 290, 20, 74 // canvas units
	band := scene.Rect{Y: 66, W: max(big.Width(d.banner), small.Width(d.detail)) + 2*margin, H: height}
	band.X = middle.X - band.W/2
	if band.W > c.W-2*cornerRoom { // A large HUD leaves no room between the top corners.
		band.Y = c.H - margin - band.H
	}
	c.Reserve(band)
	c.Text(d.banner, middle.X, band.Y+20, big)
	if d.detail != "" {
		c.Tag(d.detail, middle.X, band.Y+58, small, colour.Amber.Fade(alpha))
	}
}
