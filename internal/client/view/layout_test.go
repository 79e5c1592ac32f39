package view

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

// hudRig is a view whose only widgets are a test's. Each fills its room with a colour that is its number, from 1.
type hudRig struct {
	plugins.Shell
	*View
	strip    scene.Rect // drawn before the HUD, centred, if it has a size
	warnings []string
}

func (r *hudRig) Warn(err error) { r.warnings = append(r.warnings, err.Error()) }

func newHUDRig(widgets ...plugins.Widget) *hudRig {
	for i := range widgets {
		if widgets[i].Draw == nil {
			widgets[i].Draw = func(f *plugins.Frame, in scene.Rect) {
				corners := [4]scene.Point{{X: in.X, Y: in.Y}, {X: in.X + in.W, Y: in.Y}, {X: in.X + in.W, Y: in.Y + in.H}, {X: in.X, Y: in.Y + in.H}}
				f.Scene.Canvas.FillQuad(corners, colour.RGBA(i+1))
			}
		}
	}
	v := &View{scene: &scene.Scene{}, widgets: widgets, unwarned: map[int]string{}}
	for i := range widgets {
		v.unwarned[i] = "crowd"
	}
	return &hudRig{View: v}
}

// draw draws a frame, and returns the rectangle that each widget has covered on the screen, by its number.
func (r *hudRig) draw(width, height int, size float32) map[int]scene.Rect {
	r.scene.Begin(width, height)
	c := &r.scene.Canvas
	if r.strip.W > 0 {
		r.strip.X = (c.W - r.strip.W) / 2
		c.Reserve(r.strip)
	}
	r.DrawSizedHUD(&plugins.Frame{Client: &plugins.Client{Scene: r.scene, Shell: r}, Playing: true}, size)
	drawn := map[int]scene.Rect{}
	for _, m := range c.Marks {
		if number := m.Colours[0]; number > 0 && number < 100 {
			drawn[int(number)] = m.Bounds()
		}
	}
	return drawn
}

func TestCornerWidgetsNeverOverlapOrLeaveTheScreen(t *testing.T) {
	for seed := range uint64(2000) {
		rng := rand.New(rand.NewPCG(seed, 0))
		between := func(low, high float32) float32 { return low + (high-low)*rng.Float32() }
		largest := between(60, 1000)
		widgets := make([]plugins.Widget, 1+rng.IntN(16))
		for i := range widgets {
			widgets[i] = plugins.Widget{Corner: plugins.Corner(rng.IntN(4)), W: between(1, 1.5*largest), H: between(1, largest)}
		}
		count := len(widgets)
		if card := (scene.Point{X: between(100, 700), Y: between(20, 200)}); rng.IntN(2) == 0 {
			widgets = append(widgets, middleWidget(func(c *scene.Canvas) {
				c.Fill(scene.Rect{X: (c.W - card.X) / 2, Y: c.H - hudMargin - card.Y, W: card.X, H: card.Y}, colour.White)
			}))
		}
		r := newHUDRig(widgets...)
		r.Footer = float32(rng.IntN(2)) * 60
		if rng.IntN(2) == 0 {
			r.strip = scene.Rect{Y: 6, W: between(100, 600), H: between(20, 100)}
		}
		everHidden := map[int]bool{}
		for range 9 {
			drawn := r.draw(64+rng.IntN(4000), 64+rng.IntN(2500), between(0.75, 1.25))
			c := &r.scene.Canvas
			for number := 1; number <= count; number++ {
				room, shown := drawn[number]
				if !shown {
					everHidden[number] = true
					continue
				}
				slack := 1e-6 * max(c.W, c.H)
				if room.X < -slack || room.Y < -slack || room.X+room.W > c.W+slack || room.Y+room.H > c.H+slack {
					t.Fatalf("seed %d: %+v leaves a canvas of %g by %g", seed, room, c.W, c.H)
				}
				if r.strip.W > 0 && gapBetween(room, c.Marks[0].Bounds()) < 0 {
					t.Fatalf("seed %d: %+v covers the scores at %+v", seed, room, r.strip)
				}
				for other, taken := range drawn {
					if other != number && gapBetween(room, taken) < 0 {
						t.Fatalf("seed %d: %+v overlaps %+v", seed, room, taken)
					}
				}
			}
		}
		if len(r.warnings) != len(everHidden) {
			t.Fatalf("seed %d: %d widgets were hidden, with the warnings %q", seed, len(everHidden), r.warnings)
		}
	}
}

func TestTallWidgetsShrinkOnlyAsFarAsTheyMust(t *testing.T) {
	for height, want := range map[float32]float32{270: 1, 300: 0.9, 400: 0.65} {
		r := newHUDRig(plugins.Widget{Corner: plugins.TopLeft, W: 100, H: height}, plugins.Widget{Corner: plugins.BottomLeft, W: 100, H: height})
		drawn := r.draw(960, 600, 1)
		if len(drawn) != 2 || math.Abs(float64(drawn[1].W-100*want)) > 0.01 || len(r.warnings) > 0 {
			t.Errorf("two of %g units are drawn as %+v, with the warnings %q", height, drawn, r.warnings)
		}
	}
}

func TestAWidgetThatCannotFitIsNamedOnceAndTheOthersKeepTheirSize(t *testing.T) {
	for _, height := range []float32{1200, float32(math.Inf(1)), float32(math.NaN())} {
		r := newHUDRig(plugins.Widget{W: 100, H: height}, plugins.Widget{W: 100, H: 50})
		r.draw(960, 600, 1)
		drawn := r.draw(960, 600, 1)
		if len(drawn) != 1 || drawn[2] != (scene.Rect{X: hudMargin, Y: hudMargin, W: 100, H: 50}) {
			t.Errorf("beside one of %g units, got %+v", height, drawn)
		}
		if !slices.EqualFunc(r.warnings, []string{`plugin "crowd": a widget of 100 by`}, strings.HasPrefix) {
			t.Errorf("got %q", r.warnings)
		}
	}
}

func TestEachPluginsWidgetIsKnownByThatPluginsName(t *testing.T) {
	list := []plugins.Plugin{{Name: "one", Widgets: []plugins.Widget{{W: 1}}}, {Name: "two", Widgets: []plugins.Widget{{W: 2}}}}
	v := New(&host.Host{Plugins: list}, &scene.Scene{})
	for _, p := range list {
		i := slices.IndexFunc(v.widgets, func(w plugins.Widget) bool { return w.W == p.Widgets[0].W })
		if v.unwarned[i] != p.Name {
			t.Errorf("the widget of %s is known as %q", p.Name, v.unwarned[i])
		}
	}
}

func TestLayingOutTheHUDAllocatesNothing(t *testing.T) {
	r := newHUDRig(plugins.Widget{W: 100, H: 400}, plugins.Widget{Corner: plugins.BottomLeft, W: 100, H: 300})
	f := &plugins.Frame{Client: &plugins.Client{Scene: r.scene, Shell: r}, Playing: true}
	allocations := testing.AllocsPerRun(10, func() {
		r.scene.Begin(960, 600)
		r.DrawSizedHUD(f, 1.25)
	})
	if allocations > 0 {
		t.Errorf("a frame allocates %g times", allocations)
	}
}
