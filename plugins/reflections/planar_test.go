package reflections

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

func TestAMirrorsViewIsSizedByTheMirrorsExtentOnScreen(t *testing.T) {
	r := newTour(t, scene.High)
	r.Scene.Camera.FOV = 90 * geom.Degree // A metre at a metre's distance is 300 pixels.
	var m mirrors
	m.prepare(r.Scene)
	for away, zoom := range map[float32]float32{1.6: 1, 5: 2, 30: 2} {
		r.Scene.Begin(960, 600)
		m.begin(&r.Frame)
		m.add(&r.Frame, plugins.Pane{Pose: geom.At(1, 0.1, -away), Width: 2, Height: 3})
		size := r.Scene.Passes[0].Area.Size()
		if spare := geom.V(float32(size.X)-zoom*600/away, float32(size.Y)-zoom*900/away, 0); min(spare.X, spare.Y) < 0 || max(spare.X, spare.Y) > 4*zoom {
			t.Errorf("at %g m, the view is %v", away, size)
		}
	}
}

func TestTheFloorsReflectionFadesOverToTheLevelThatThePlayerIsOn(t *testing.T) {
	level := func(x, y float32) floorFace {
		return floorFace{bounds: geom.Box{Min: geom.V(x-5, y, -5), Max: geom.V(x+5, y, 5)}}
	}
	fl := floor{faces: []floorFace{level(0, 0), level(10, 0), level(10, 3)}}
	fl.follow(geom.V(0, 1.6, 0), 0, true)
	if fl.height != 0 || fl.strength != 1 {
		t.Fatalf("at first, the level is %g with a strength of %g", fl.height, fl.strength)
	}
	for _, want := range []float32{0, 3, 0} {
		for range 60 {
			height, strength := fl.height, fl.strength
			fl.follow(geom.V(10, want+1.6, 0), sim.TickSeconds, false)
			if geom.Abs(fl.strength-strength) > 0.1 || fl.height != height && strength > 0 {
				t.Fatalf("it pops from %g at %g m to %g at %g m", strength, height, fl.strength, fl.height)
			}
		}
		if fl.height != want || fl.strength != 1 {
			t.Errorf("on the level at %g m, it is at %g m with a strength of %g", want, fl.height, fl.strength)
		}
	}
}
