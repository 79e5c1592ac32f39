package effects

import (
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const (
	mostFlares = 6
	briefLight = 0.2 // seconds; anything shorter is a flicker, however faint
)

// light is how a burst lights its surroundings.
type light struct {
	tint     colour.RGBA
	strength float32
	reach    float32 // metres
	life     float32 // seconds
}

// flare is a light that is dying down.
type flare struct {
	light
	at  geom.Vec3
	age float32
}

func (e *effects) addFlare(l light, at geom.Vec3, size float32) {
	if l.life == 0 {
		return
	}
	// It takes the place of its like nearby, or a row of bolts would pile up a glare.
	e.flares = slices.DeleteFunc(e.flares, func(old flare) bool { return old.tint == l.tint && old.at.Dist(at) < l.reach/3 })
	if len(e.flares) == mostFlares {
		e.flares = slices.Delete(e.flares, 0, 1)
	}
	l.reach *= size
	e.flares = append(e.flares, flare{light: l, at: at})
}

func (e *effects) dimFlares(seconds float32) {
	for i := range e.flares {
		e.flares[i].age += seconds
	}
	e.flares = slices.DeleteFunc(e.flares, func(l flare) bool { return l.age >= l.life })
}

func (e *effects) drawFlares(f *plugins.Frame) {
	for _, l := range e.flares {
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
