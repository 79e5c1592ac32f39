package reflections

import (
	"image"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// tour is the probes of a map, as a camera moves through it.
type tour struct {
	probes
	plugins.Frame
}

func newTour(t *testing.T, quality scene.Quality) *tour {
	m := plugintest.New(t, "")
	r := &tour{Frame: plugins.Frame{Client: &plugins.Client{Scene: &scene.Scene{Quality: quality}}, Collision: m.Collision(), Fresh: true, Seconds: sim.TickSeconds}}
	r.prepare(r.Scene)
	r.Scene.Camera.Pose = geom.At(0, 1.6, 0)
	r.frame()
	r.Fresh = false
	return r
}

func (r *tour) frame() {
	r.Scene.Begin(960, 600)
	r.update(&r.Frame)
}

func TestProbesRestUntilTheLightChangesAndThenRefreshAPassAtATime(t *testing.T) {
	r := newTour(t, scene.High)
	r.frame()
	if len(r.Scene.Passes) > 0 {
		t.Fatalf("%d passes in unchanged light", len(r.Scene.Passes))
	}
	r.Scene.Sky.Sun = geom.V(0, 1, 0)
	b := &budgets[scene.High]
	drawn := 0
	for range 60 {
		r.frame()
		if len(r.Scene.Passes) > 1 {
			t.Fatalf("%d passes in one frame", len(r.Scene.Passes))
		}
		for _, pass := range r.Scene.Passes {
			if pass.Shader == 0 {
				drawn += pass.Area.Dx() * pass.Area.Dy()
			}
		}
	}
	if drawn != faces*b.captureSize*b.captureSize || r.capturing != nil {
		t.Errorf("%d pixels were drawn again", drawn)
	}
}

func TestASlicedCapturePaintsEachTexelOnceWithinTheBudgetOfAFrame(t *testing.T) {
	for quality := range scene.High + 1 {
		r := newTour(t, quality)
		b := r.atlas.budget
		format := b.atlasFormat(b.probes)
		var bands []image.Rectangle
		unpainted := 0
		for column := range b.probes {
			for level := range levels {
				unpainted += b.tile(column, level).Dx() * b.tile(column, level).Dy()
			}
			for _, pass := range r.atlas.appendCapture(nil, geom.Vec3{}, column, true) {
				if pass.Shader == 0 {
					continue
				}
				texels := pass.Area.Dx() * pass.Area.Dy()
				if texels*int(pass.Values[2]) > b.frameSamples || slices.ContainsFunc(bands, pass.Area.Overlaps) || !pass.Area.In(image.Rect(0, 0, format.Size, format.Height)) {
					t.Fatalf("quality %d: %+v", quality, pass)
				}
				bands = append(bands, pass.Area)
				unpainted -= texels
			}
		}
		if unpainted != 0 {
			t.Errorf("quality %d: %d texels are left", quality, unpainted)
		}
	}
}

func TestProbesFadeInAndOutOnALongWalkAndOneAlwaysShows(t *testing.T) {
	for quality := range scene.High + 1 {
		r := newTour(t, quality)
		for range 60 * 25 {
			before := r.all
			r.Scene.Camera.Pose.At.X += 6 * sim.TickSeconds
			r.frame()
			if len(r.Scene.Passes) > 2 {
				t.Fatalf("quality %d: %d passes in one frame", quality, len(r.Scene.Passes))
			}
			var strongest float32
			for i, slot := range r.slots {
				strongest = max(strongest, slot.weight)
				if geom.Abs(slot.weight-before[i].weight) > 0.04 {
					t.Fatalf("quality %d: a probe pops from %g to %g", quality, before[i].weight, slot.weight)
				}
			}
			if strongest < 1 {
				t.Fatalf("quality %d: no probe is whole", quality)
			}
		}
		if last := len(r.sites) - 1; last < 8 || !r.holds(last) && !r.holds(last-1) {
			t.Errorf("quality %d: of %d sites, %+v are held", quality, len(r.sites), r.slots)
		}
	}
}

func TestASitesBoxIsTheRoomAroundItAndNotThePostInIt(t *testing.T) {
	var room string
	for _, box := range [][2]string{
		{"5.5, 0, 0", "1, 9, 99"}, {"-3.5, 0, 0", "1, 9, 99"}, {"0, 0, -8.5", "99, 9, 1"}, {"0, 0, 6.5", "99, 9, 1"},
		{"0, 4, 0", "99, 1, 99"}, {"0, 0, -3", "0.4, 4, 0.4"},
	} {
		room += "[[box]]\nat = [" + box[0] + "]\nsize = [" + box[1] + "]\n"
	}
	m := plugintest.New(t, room)
	got, want := measureSite(m.Collision(), geom.V(0, 1.5, 0)).box, geom.Box{Min: geom.V(-3, 0, -8), Max: geom.V(5, 4, 6)}
	if got.Min.Dist(want.Min)+got.Max.Dist(want.Max) > 0.1 {
		t.Errorf("got %v, want %v", got, want)
	}
}
