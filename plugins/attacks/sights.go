package attacks

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	maxSights    = 64 // A server chooses how long each lasts.
	sightCatchUp = 14 // the rate a second at which a sight closes on a moving head
)

// sight is a laser during its wind-up, while it follows its target's head.
type sight struct {
	shooter, target sim.Entity
	muzzle          geom.Vec3 // relative to the shooter's place, if there is a shooter
	head            sim.Offset
	began, locks    float32 // in seconds
}

func (p *presenter) showSights(f *plugins.Frame) {
	for _, event := range f.Events {
		switch e := event.(type) {
		case sim.WindUp:
			p.addSight(f, e)
		case sim.StrikeLaunch:
			p.sights = slices.DeleteFunc(p.sights, func(s sight) bool { return e.Form == sim.Laser && s.shooter != 0 && s.shooter == e.Shooter })
		}
	}
	p.sights = slices.DeleteFunc(p.sights, func(s sight) bool {
		shooterGone := s.shooter != 0 && !f.Now.Exists(s.shooter)
		return shooterGone || !sim.Living(f.Now, s.target) || f.Time() < s.began || f.Time() >= s.locks
	})
	for i := range p.sights {
		s := &p.sights[i]
		aim := sim.Strike{Origin: f.Place(s.shooter).At.Add(s.muzzle)}
		feet := f.Place(s.target).At
		s.head = s.head.Lerp(aim.OffsetOf(feet, eyeOf(f, s.target)), geom.Settle(sightCatchUp, f.Seconds))
		charge := geom.InverseLerp(s.began, s.locks, f.Time())
		p.painter.drawSight(aim.Origin, aim.Plane(feet), s.head, charge, f.Collision)
		p.audio.Loop(plugins.Voice{Sound: "laser_track", At: aim.Origin, Pitch: 0.8 + 0.6*charge})
	}
}

// addSight starts a sight, if a wind-up is that of an attack which begins with a laser.
func (p *presenter) addSight(f *plugins.Frame, e sim.WindUp) {
	i := p.system.indexOf(e.Attack)
	if i < 0 || len(p.sights) == maxSights {
		return
	}
	if first := p.system.attacks[i].Steps[0].Strike; first == nil || first.Form != sim.Laser {
		return
	}
	p.sights = append(p.sights, sight{
		shooter: e.Enemy, target: e.Target, muzzle: e.At.Sub(f.Place(e.Enemy).At),
		began: f.Time(), locks: f.Time() + e.Ticks.Seconds(),
	})
}
