package waves

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In seconds.
const (
	flareLife  = 0.7
	bannerLife = 3.2
)

// These shape the rings of light at a gate.
const (
	ringThickness = 0.07 // metres
	ringSides     = 16
)

// scale is the notes that a streak climbs on its way to lightning, in semitones.
var scale = [lightningEvery]float64{-5, -3, 0, 2, 4, 7, 9, 12, 14, 16}

// display draws the waves' HUD and effects, and plays their sounds.
type display struct {
	*system
	audio plugins.Audio
	texts scene.TextCache
	recent
}

// recent holds the recent events that the HUD and the effects show, and their game times.
type recent struct {
	flares         []flare
	banner, detail string
	bannerUntil    float32
	streak, lost   int32 // the streak, and the last that a hit ended
	dodged, broken float32
}

// flare is the light of an arrival or of lightning.
type flare struct {
	at        geom.Vec3
	began     float32
	lightning bool
}

func (d *display) visible(f *plugins.Frame) bool {
	return d.state(f.Now) != nil && sim.Players.Get(f.Now, f.Player) != nil
}

func (d *display) draw(f *plugins.Frame) {
	if f.Fresh || f.Now.Tick() < f.Before.Tick() {
		d.recent = recent{}
	}
	if d.state(f.Now) == nil {
		return
	}
	for _, event := range f.Events {
		d.react(f, event)
	}
	d.followStreak(f)
	for e, g := range d.gates.All(f.Now) {
		if g.Delivers != 0 {
			drawOpenGate(f, f.Place(e).At, 1-(g.Delivers.Seconds()-f.Time())/warningSeconds)
		}
	}
	d.flares = slices.DeleteFunc(d.flares, func(l flare) bool { return f.Time() > l.began+flareLife })
	for _, l := range d.flares {
		l.draw(f)
	}
}

func (d *display) react(f *plugins.Frame, event sim.Event) {
	switch e := event.(type) {
	case wave:
		d.announceWave(f, e)
	case arrival:
		if e.Enemy == 0 {
			d.audio.Play(plugins.Voice{Sound: "siren", At: e.At.Raised(1)})
			return
		}
		d.audio.Play(plugins.Voice{Sound: "arrival", At: e.At.Raised(1)})
		d.flares = append(d.flares, flare{at: e.At, began: f.Time()})
	case strike:
		d.audio.Play(plugins.Voice{Sound: "blast", At: e.At, Pitch: 1.5})
		d.flares = append(d.flares, flare{e.At, f.Time(), true})
	case reward:
		if e.Player != f.Player {
			return
		}
		detail := "Health and ammunition"
		if e.Streak%lightningEvery == 0 {
			detail = "Lightning strikes every robot"
		}
		d.announce(f, d.text("%d IN A ROW", e.Streak), detail)
		d.audio.Play(plugins.Voice{Sound: "pickup", On: f.Player})
	}
}

func (d *display) announceWave(f *plugins.Frame, e wave) {
	if e.Cleared {
		detail := "Health and ammunition"
		if e.Number == f.Now.Match().LastStage() {
			detail = "You held out"
		}
		d.announce(f, d.text("WAVE %d CLEARED", e.Number), detail)
		d.chime(0, 4, 7, 12)
		return
	}
	detail := "Dodge in a row to earn rewards"
	if e.News != "" {
		detail = e.News
	} else if e.Number > lateWave {
		detail = "Long chains, which hit harder with each wave"
	}
	d.announce(f, d.waveTitle(f, e.Number), detail)
	d.chime(-12, -5)
}

func (d *display) announce(f *plugins.Frame, banner, detail string) {
	d.banner = banner
	d.detail = detail
	d.bannerUntil = f.Time() + bannerLife
}

func (d *display) followStreak(f *plugins.Frame) {
	p := sim.Players.Get(f.Now, f.Player)
	if p == nil {
		return
	}
	switch streak := p.Score.Streak; {
	case streak > d.streak:
		d.dodged = f.Time()
		d.chime(scale[(streak-1)%lightningEvery])
	case streak < d.streak:
		d.lost, d.broken = d.streak, f.Time()
	}
	d.streak = p.Score.Streak
}

// chime plays a chord, given in semitones.
func (d *display) chime(chord ...float64) {
	for _, semitones := range chord {
		d.audio.Play(plugins.Voice{Sound: "chime", Pitch: float32(math.Exp2(semitones / 12)), Volume: 1 / geom.Sqrt(float32(len(chord)))})
	}
}

// drawOpenGate draws a pillar of light that shows over any cover, and rings that close in as a share of the warning passes.
func drawOpenGate(f *plugins.Frame, at geom.Vec3, share float32) {
	f.Scene.Glow(scene.Glow{From: at, To: at.Raised(25), Radius: 0.12 + 0.3*share, Colour: colour.Amber.Fade(0.4 + 0.5*share)})
	f.Scene.Light(scene.Light{At: at.Raised(1.2), Colour: colour.Amber, Strength: 2.5 * share, Range: 8})
	for i := range 3 {
		f.Scene.GlowRing(at.Raised(0.15+float32(i)*share), geom.Lerp(2, 0.7, share), ringThickness, ringSides, colour.Amber)
	}
}

func (l flare) draw(f *plugins.Frame) {
	age := (f.Time() - l.began) / flareLife
	if !l.lightning {
		f.Scene.GlowRing(l.at.Raised(0.15), 0.7+3*age, ringThickness, ringSides, colour.Amber.Fade(1-age))
		f.Scene.Glow(scene.Glow{From: l.at, To: l.at.Raised(25), Radius: 0.6 * (1 - age), Colour: colour.Amber.Fade(1 - age)})
		return
	}
	from := l.at
	for i := range 12 {
		kink := float32(i*i) + l.at.X
		to := l.at.Add(geom.V(0.8*geom.Sin(3*kink), 2*float32(i+1), 0.8*geom.Cos(5*kink)))
		f.Scene.Glow(scene.Glow{From: from, To: to, Radius: 0.2 * (1 - age), Colour: colour.Cyan})
		from = to
	}
	if f.Comfort.Flashes {
		f.Scene.Light(scene.Light{At: l.at.Raised(1), Colour: colour.Cyan, Strength: 4 * (1 - age), Range: 12})
	}
}
