package counter

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

const (
	flareLife = 0.35 // seconds
	maxFlares = 32
)

// A charged shot must differ from a plain one, whose flash is cyan.
const (
	chargeColour = colour.Amber
	returnColour = colour.Cyan
)

// display draws the plugin's HUD and effects, and plays its sounds.
type display struct {
	*system
	audio plugins.Audio
	texts scene.TextCache

	tally   tally
	message message
	flares  []flare
	spoiled sim.Entity // the latest bolt for which the player was told that they were early
}

// flare is a brief effect in the world.
type flare struct {
	kind     flareKind
	from, at geom.Vec3
	ink      colour.RGBA
	began    float32
}

type flareKind uint8

const (
	muzzleFlare flareKind = iota // rings that leave the gun, from a point and toward another
	beamFlare                    // the track of a charged shot
	burstFlare                   // where a charged shot or a returned bolt lands
	parryFlare                   // where a bolt turns round
)

func (d *display) draw(f *plugins.Frame) {
	if f.Fresh || f.Now.Tick() < f.Before.Tick() {
		d.tally = tally{}
		d.message = message{}
		d.flares = d.flares[:0]
		d.spoiled = 0
	}
	for _, event := range f.Events {
		d.react(f, event)
	}
	d.followScore(f)
	if p := d.parries.Get(f.Now, f.Player); p != nil && p.Spoiled != 0 && p.Spoiled != d.spoiled {
		d.spoiled = p.Spoiled
		d.message = message{kind: earlyMessage, began: f.Time()}
	}

	d.flares = slices.DeleteFunc(d.flares, func(l flare) bool { return f.Time() > l.began+flareLife })
	for _, l := range d.flares {
		l.draw(f)
	}
	for _, bolt := range d.returned.All(f.Now) {
		bolt.draw(f)
	}
}

func (d *display) react(f *plugins.Frame, event sim.Event) {
	switch e := event.(type) {
	case sim.Dodge:
		if e.Player == f.Player {
			d.announceDodge(f, e)
		}
	case sim.Hit:
		if e.Target == f.Player {
			d.message = message{}
		}
	case sim.Fire:
		if d.isCharged(f.Before, e.Player) {
			d.showChargedShot(f, e)
		}
	case chargedHit:
		d.showChargedHit(f, e)
	case Return:
		d.audio.Play(plugins.Voice{Sound: "bolt_return", At: e.At})
		d.addFlare(f, parryFlare, returnColour, e.At, e.At)
		if e.Player == f.Player {
			d.message = message{kind: returnMessage, began: f.Time()}
		}
	case returnImpact:
		d.audio.Play(plugins.Voice{Sound: "charged_hit", At: e.At, Pitch: 0.8})
		d.addFlare(f, burstFlare, returnColour, e.At, e.At)
	}
}

func (d *display) isCharged(s sim.State, player sim.Entity) bool {
	c := d.charges.Get(s, player)
	return c != nil && c.Ready
}

func (d *display) addFlare(f *plugins.Frame, kind flareKind, ink colour.RGBA, from, at geom.Vec3) {
	if len(d.flares) < maxFlares {
		d.flares = append(d.flares, flare{kind, from, at, ink, f.Time()})
	}
}

// muzzle returns about where a player's gun ends, given their eye.
func muzzle(f *plugins.Frame, player sim.Entity, eye geom.Vec3) geom.Vec3 {
	place := f.Place(player)
	return geom.Pose{At: eye}.Turned(place.Yaw, place.Pitch, 0).Apply(geom.V(0.2, -0.2, -0.9))
}

func (d *display) showChargedShot(f *plugins.Frame, e sim.Fire) {
	const aimed = 12 // metres ahead, toward which the rings fly
	place := f.Place(e.Player)
	d.audio.Play(plugins.Voice{Sound: "charged_shot", On: e.Player})
	d.addFlare(f, muzzleFlare, chargeColour, muzzle(f, e.Player, e.From), e.From.Along(geom.Heading(place.Yaw, place.Pitch), aimed))
}

func (d *display) showChargedHit(f *plugins.Frame, e chargedHit) {
	const direct = 2 // metres from the shooter's eye; a hit from further off is a blast, and has no track
	d.audio.Play(plugins.Voice{Sound: "charged_hit", At: e.At})
	d.addFlare(f, burstFlare, chargeColour, e.At, e.At)
	if figure := sim.Figures.Get(f.Now, e.Player); figure != nil && figure.Eye().Dist(e.From) < direct {
		d.addFlare(f, beamFlare, chargeColour, muzzle(f, e.Player, e.From), e.At)
	}
}

func (l flare) draw(f *plugins.Frame) {
	age := geom.Clamp((f.Time()-l.began)/flareLife, 0, 1)
	spread := geom.Sqrt(age)
	ink := l.ink.Fade(1 - age*age)
	toEye := f.Scene.Camera.Pose.At.Sub(l.at).Unit()
	switch l.kind {
	case muzzleFlare:
		way := l.at.Sub(l.from).Unit()
		for i := range 3 {
			step := float32(i + 1)
			glowCircle(f.Scene, l.from.Along(way, step*(0.25+1.6*spread)), way, 0.05+0.05*step*spread, 0.006*step*(1-age), ink)
		}
	case beamFlare:
		f.Scene.Glow(scene.Glow{From: l.from, To: l.at, Radius: 0.06 * (1 - age), Colour: ink})
	case parryFlare:
		glowCircle(f.Scene, l.at, toEye, 0.12+0.6*spread, 0.035*(1-age), ink)
	case burstFlare:
		const standOff, nearest = 0.8, 8 // metres in front of the target; and within which it has its true size
		distance := f.Scene.Camera.Pose.At.Dist(l.at)
		size := max(1, geom.Sqrt(distance/nearest))
		at := l.at.Along(toEye, min(standOff, distance/4))
		glowCircle(f.Scene, at, toEye, size*(0.3+0.9*spread), size*0.035*(1-age), ink)
		glowRays(f.Scene, at, toEye, size*(0.6+1.5*spread), size*0.7*(1-age), size*0.03*(1-age), ink)
		if f.Comfort.Flashes {
			f.Scene.Glow(scene.Glow{From: at, To: at, Radius: size * 0.8 * (1 - spread), Colour: ink})
			f.Scene.Light(scene.Light{At: at, Colour: l.ink, Strength: 3 * (1 - age), Range: 7})
		}
	}
}

func (b *returnedBolt) draw(f *plugins.Frame) {
	const trail = 0.5 // of the flight
	flown := geom.Clamp((f.Time()-b.Launched.Seconds())/returnFlight, 0, 1)
	// It starts slowly, and on an arc. Seen from the eye, a straight path would be a dot.
	pointAt := func(t float32) geom.Vec3 {
		along := t * t
		return b.From.Lerp(b.To, along).Raised(0.35 * b.From.Dist(b.To) * along * (1 - along) * (1 - along))
	}
	const segments = 6
	head := pointAt(flown)
	from := head
	for i := range segments {
		back := float32(i+1) / segments
		to := pointAt(max(0, flown-trail*back))
		f.Scene.Glow(scene.Glow{From: from, To: to, Radius: (0.07 + 0.3*flown) * (1.1 - back), Colour: returnColour.Fade(1.1 - back)})
		from = to
	}
	f.Scene.Glow(scene.Glow{From: head, To: head, Radius: 0.2 + 0.9*flown*flown, Colour: returnColour})
	f.Scene.Light(scene.Light{At: head, Colour: returnColour, Strength: 2, Range: 6})
}

// glowCircle draws a circle of light about an axis.
func glowCircle(s *scene.Scene, centre, axis geom.Vec3, radius, thickness float32, ink colour.RGBA) {
	const sides = 28
	from := onCircle(centre, axis, radius, 0)
	for i := range sides {
		to := onCircle(centre, axis, radius, float32(i+1)/sides)
		s.Glow(scene.Glow{From: from, To: to, Radius: thickness, Colour: ink})
		from = to
	}
}

// glowRays draws streaks of uneven reach that point away from a centre. The furthest end at a radius.
func glowRays(s *scene.Scene, centre, axis geom.Vec3, radius, length, thickness float32, ink colour.RGBA) {
	const rays, goldenTurn = 13, 0.381966 // The latter is the golden angle, in turns.
	for i := range rays {
		turn, share := goldenTurn*float32(i), 1-0.5*float32(i)/rays
		from, to := onCircle(centre, axis, share*max(0, radius-length), turn), onCircle(centre, axis, share*radius, turn)
		s.Glow(scene.Glow{From: from, To: to, Radius: thickness, Colour: ink})
	}
}

func onCircle(centre, axis geom.Vec3, radius, turn float32) geom.Vec3 {
	u, v := axis.Tangents()
	angle := 2 * math.Pi * turn
	return centre.Along(u, radius*geom.Cos(angle)).Along(v, radius*geom.Sin(angle))
}
