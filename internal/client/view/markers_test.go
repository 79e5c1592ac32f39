package view

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

func TestAMarkerFadesOutBeforeItTouchesAnyPartOfTheHUD(t *testing.T) {
	room := scene.Rect{X: hudMargin, Y: hudMargin, W: 120, H: 40}
	for name, w := range map[string]plugins.Widget{
		"a tag":     middleWidget(func(c *scene.Canvas) { c.Tag("DODGE", 60, 40, scene.Caption(colour.Cyan), colour.Panel) }),
		"a text":    middleWidget(func(c *scene.Canvas) { c.Text("DODGE", 60, 40, scene.Caption(colour.Cyan)) }),
		"a panel":   middleWidget(func(c *scene.Canvas) { c.Panel(room, colour.Panel) }),
		"a picture": middleWidget(func(c *scene.Canvas) { c.Picture(room, 1, false) }),
		"a corner":  {W: room.W, H: room.H, Draw: func(f *plugins.Frame, in scene.Rect) { f.Scene.Canvas.Fill(in, colour.Ink) }},
	} {
		s := &scene.Scene{}
		v := &View{scene: s, widgets: []plugins.Widget{w}}
		var opacities []uint8
		for x := float32(200); x > 80; x-- {
			s.Begin(960, 600)
			c := &s.Canvas
			mark(c, scene.Point{X: x, Y: 45}, 1)
			marks := len(c.Marks)
			v.DrawHUD(&plugins.Frame{Client: &plugins.Client{Scene: s}, Playing: true})
			hud := slices.Clone(c.Marks[marks:])
			v.HideCoveredMarkers()

			marker := c.Marks[:len(c.Marks)-len(hud)]
			if !slices.Equal(c.Marks[len(marker):], hud) {
				t.Fatalf("%s was changed", name)
			}
			var opacity uint8
			for _, m := range marker {
				opacity = max(opacity, uint8(m.Colours[0]))
				if slices.ContainsFunc(hud, func(part scene.Mark) bool { return gapBetween(m.Bounds(), part.Bounds()) <= 0 }) {
					t.Fatalf("at %g, the marker crosses %s", x, name)
				}
			}
			opacities = append(opacities, opacity)
		}
		slices.Reverse(opacities)
		if steps := slices.Compact(opacities); !slices.IsSorted(steps) || len(steps) < markerFade || steps[0] != 0 || steps[len(steps)-1] != 0xff {
			t.Errorf("near %s, the marker's opacity is %v", name, steps)
		}
	}
}

func middleWidget(draw func(*scene.Canvas)) plugins.Widget {
	return plugins.Widget{Corner: plugins.Middle, Draw: func(f *plugins.Frame, _ scene.Rect) { draw(&f.Scene.Canvas) }}
}

func TestOfTwoLabelsInOnePlaceTheFirstIsShown(t *testing.T) {
	v := &View{scene: &scene.Scene{}}
	v.scene.Begin(960, 600)
	c := &v.scene.Canvas
	for _, text := range []string{"first", "second"} {
		c.Marker(func() { c.Text(text, 300, 300, scene.Caption(colour.White)) })
	}
	v.HideCoveredMarkers()
	if len(c.Marks) != 1 || c.Marks[0].Text != "first" || c.Marks[0].Style.Colour != colour.White {
		t.Errorf("got %+v", c.Marks)
	}
}
