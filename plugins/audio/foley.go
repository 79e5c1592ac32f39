package audio

import (
	"maps"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	stepLength      = 2.5 // in step with the view bob
	minLandingSpeed = 3   // a second
)

// foley plays the sounds of the engine's own events and of footsteps, whichever plugins are loaded.
type foley struct {
	walkers map[sim.Entity]walker
}

// walker is a player's body as it was in the last frame.
type walker struct {
	sim.Body
	sinceStep float32 // metres since its last step
}

func (o *foley) update(f *plugins.Frame, audio plugins.Audio) {
	if f.Fresh || o.walkers == nil {
		o.walkers = map[sim.Entity]walker{}
	}
	for _, event := range f.Events {
		playEvent(f, audio, event)
	}
	for e, bolt := range sim.Bolts.All(f.Now) {
		if isFromAlly(f, bolt) {
			continue
		}
		sound := "bolt"
		if bolt.Marked {
			sound = "bolt_marked"
		}
		audio.Loop(plugins.Voice{Sound: sound, On: e})
	}
	maps.DeleteFunc(o.walkers, func(e sim.Entity, _ walker) bool { return !f.Now.Exists(e) })
	for e := range sim.Players.All(f.Now) {
		if body := sim.Bodies.Get(f.Now, e); body != nil {
			o.playFootsteps(f, audio, e, body)
		}
	}
}

// isFromAlly reports whether another player fired a bolt that cannot hurt the listener, and so needs no warning.
func isFromAlly(f *plugins.Frame, bolt *sim.Bolt) bool {
	return bolt.Shooter != f.Player && sim.Allied(f.Now, bolt.Shooter, f.Player) && !f.Now.ModeRules().FriendlyFire
}

func playEvent(f *plugins.Frame, audio plugins.Audio, event sim.Event) {
	switch e := event.(type) {
	case sim.Launch:
		sound := "launch"
		if bolt := sim.Bolts.Get(f.Now, e.Bolt); bolt != nil && isFromAlly(f, bolt) {
			sound = "launch_ally"
		}
		audio.Play(plugins.Voice{Sound: sound, At: e.From})
	case sim.Dodge:
		if e.Player == f.Player {
			audio.Play(plugins.Voice{Sound: "whoosh", At: e.At})
		}
	case sim.Impact:
		if e.Bolt {
			audio.Play(plugins.Voice{Sound: "fizzle", At: e.At})
		} else if sim.Bodies.Get(f.Before, e.On) == nil {
			audio.Play(plugins.Voice{Sound: "impact", At: e.At})
		}
	case sim.Hit:
		audio.Play(voiceOfHit(f, e))
	case sim.Death:
		audio.Play(plugins.Voice{Sound: "death", On: e.Player})
	case plugins.Blast:
		audio.Play(plugins.Voice{Sound: "blast", At: e.At, Volume: geom.Clamp(e.Radius/4.5, 0.3, 1.5)})
	case plugins.Shatter:
		audio.Play(plugins.Voice{Sound: "break_" + e.Material, At: e.At})
	}
}

func voiceOfHit(f *plugins.Frame, hit sim.Hit) plugins.Voice {
	switch ear := f.Scene.Camera.Pose.At; {
	case hit.Target == f.Player: // It is heard from the attacker's side.
		return plugins.Voice{Sound: "hurt", At: ear.Along(hit.From.Sub(ear).Unit(), 0.3)}
	case hit.Head:
		return plugins.Voice{Sound: "headshot", At: hit.At}
	}
	return plugins.Voice{Sound: "clang", At: hit.At}
}

func (o *foley) playFootsteps(f *plugins.Frame, audio plugins.Audio, e sim.Entity, body *sim.Body) {
	was, speed := o.walkers[e], body.Velocity.Flat().Len()
	owed := was.sinceStep
	feet := plugins.Voice{On: e, At: geom.V(0, 0.2, 0)}
	switch {
	case body.Grounded && !was.Grounded && was.Velocity.Y < -minLandingSpeed:
		feet.Sound = "land"
		feet.Volume = min(1.5, -was.Velocity.Y/(2*minLandingSpeed))
		owed = 0
	case was.Grounded && !body.Grounded && body.Velocity.Y > 0, body.Winded > was.Winded:
		feet.Sound = "swish"
	case body.Grounded && speed < 0.1:
		owed = 0.7 * stepLength // the first step comes soon
	case body.Grounded:
		owed += speed * f.Seconds
		if owed >= stepLength {
			feet.Sound = "step"
			feet.Volume = geom.Clamp(speed/body.Speed, 0.3, 1.4)
			owed = 0
		}
	}
	o.walkers[e] = (walker{*body, owed})
	if feet.Sound != "" {
		audio.Play(feet)
	}
}
