package effects

import (
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const (
	maxLights  = 6
	briefLight = 0.2 // seconds; anything shorter is a flicker, however faint
)

// lightSpec describes the light that a burst casts.
type lightSpec struct {
	tint     colour.RGBA
	strength float32
	reach    float32 // metres
	life     float32 // seconds
}

// dynamicLight is a burst's light as it fades.
type dynamicLight struct {
	lightSpec
	at  geom.Vec3
	age float32
}

func (e *effects) addLight(l lightSpec, at geom.Vec3, size float32) {
	if l.life == 0 {
		return
	}
	// The light replaces nearby ones of its colour, or a row of bolts would add up to a glare.
	e.lights = slices.DeleteFunc(e.lights, func(old dynamicLight) bool { return old.tint == l.tint && old.at.Dist(at) < l.reach/3 })
	if len(e.lights) == maxLights {
		e.lights = slices.Delete(e.lights, 0, 1)
	}
	l.reach *= size
	e.lights = append(e.lights, dynamicLight{lightSpec: l, at: at})
}

func (e *effects) ageLights(seconds float32) {
	for i := range e.lights {
		e.lights[i].age += seconds
	}
	e.lights = slices.DeleteFunc(e.lights, func(l dynamicLight) bool { return l.age >= l.life })
}

func (e *effects) drawLights(f *plugins.Frame) {
	for _, l := range e.lights {
		left := 1 - l.age/l.life
		share := left * left
		if !f.Comfort.Flashes {
			if l.life < briefLight {
				continue
			}
			share = left * (1 - left) / 2 // a faint swell
		}
		f.Scene.Light(scene.Light{At: l.at, Colour: l.tint, Strength: l.strength * share, Range: l.reach})
	}
}
