package states

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

func TestSettingsBeginWithHeadTrackingAndAccessTakesAPluginsSetting(t *testing.T) {
	var steady bool
	helper := plugins.Plugin{Name: "helper", Access: []plugins.Setting{plugins.Switch{Key: "steady", Label: "Steady aim", Value: &steady}}}
	withHead(t, "", func(s *headRig) {
		s.tap("Escape")
		s.click("Settings")
		s.Devices.PointerY = 0
		s.tap("Enter")
		s.expectText("Calibrate")
		s.tap("Escape", "Down", "Enter")
		s.click("Steady aim", "Colour-blind palette")
		if !steady || !s.Scene.ColourBlind {
			t.Errorf("the plugin's switch is %t, and the scene's palette %t", steady, s.Scene.ColourBlind)
		}
	}, helper)
}

func TestAtHalfSpeedASoloMatchPlaysHalfAsManyTicks(t *testing.T) {
	r := newRig(t, "")
	r.Settings.GameSpeed = 0.5
	before := r.Match.Now.Tick()
	r.run(2)
	if ticks := r.Match.Now.Tick() - before; ticks < 59 || ticks > 61 {
		t.Errorf("two seconds played %d ticks", ticks)
	}
}

func TestPlayingWithOneMovementTellsTheMatchAndDropsTheOtherFromTheHead(t *testing.T) {
	for movements, want := range map[string]sim.Stance{settings.LeansOnly: {Lean: 1}, settings.DucksOnly: {Duck: 1}} {
		withHead(t, "", func(s *headRig) {
			s.Settings.Movements = movements
			s.glide(0.7, 0.7, 0.3)
			s.run(0.3)
			moves := sim.Moves{Lean: want.Lean != 0, Duck: want.Duck != 0}
			if s.stance() != want || sim.MovesOf(s.Match.Now, s.Match.Player) != moves {
				t.Errorf("with %s the stance is %+v", movements, s.stance())
			}
			if (s.HeadPrompt("duck") != "") != moves.Duck || (s.HeadPrompt("lean_left") != "") != moves.Lean {
				t.Errorf("with %s the prompts are %q and %q", movements, s.Prompt("duck"), s.Prompt("lean_left"))
			}
			s.Idle(0.1)
			if sim.MovesOf(s.Match.Now, s.Match.Player) != moves {
				t.Errorf("with %s, a command behind a menu allows both movements", movements)
			}
		})
	}
}

// A label is a text or a corner widget on the canvas, with the number of the widget that drew it.
type label struct {
	scene.Rect
	text   string
	widget int
}

func (a label) overlaps(b label) bool {
	return a.widget != b.widget && a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H
}

// watchedPlugins returns the built-in plugins, with widgets that note what they draw. The last
// stands in for the camera's picture.
func watchedPlugins(labels *[]label) []plugins.Plugin {
	list := stock.Plugins()
	picture := plugins.Widget{Corner: plugins.TopRight, W: 184, H: 162, Draw: func(*plugins.Frame, scene.Rect) {}}
	list = append(list, plugins.Plugin{Name: "picture", Widgets: []plugins.Widget{picture}})
	count := 0
	for _, p := range list {
		for i, w := range p.Widgets {
			count++
			number := count
			p.Widgets[i].Draw = func(f *plugins.Frame, in scene.Rect) {
				first := len(f.Scene.Canvas.Marks)
				w.Draw(f, in)
				for _, m := range f.Scene.Canvas.Marks[first:] {
					if height := 0.72 * m.Style.Size; len(m.Text) > 1 { // A single sign is a marker that points into the world.
						box := scene.Rect{X: m.Corners[0].X, Y: m.Corners[0].Y - height, W: m.Style.Width(m.Text), H: height}
						*labels = append(*labels, label{box, m.Text, number})
					}
				}
				if w.Corner != plugins.Middle {
					*labels = append(*labels, label{in, p.Name + "'s panel", number})
				}
			}
		}
	}
	return list
}

func TestTheLargestHUDDoesNotOverlapItselfOnAnyShapeOfScreen(t *testing.T) {
	for _, name := range []string{"lesson", "arena", "first-ride", "rooftop"} {
		var labels []label
		r := newRig(t, "", watchedPlugins(&labels)...)
		r.Settings.HUDSize = settings.MaxHUDSize
		r.game.playMap(name)
		for range 12 {
			for range 4 {
				r.frame(0.25)
			}
			for _, height := range []int{360, 400, 480} {
				for range 2 { // The layout goes by the frame before.
					labels = labels[:0]
					r.must(r.game.Frame(0, 640, height))
				}
				for i, a := range labels {
					if j := slices.IndexFunc(labels[:i], a.overlaps); j >= 0 {
						t.Errorf("in %s at 640x%d, %+v overlaps %+v", name, height, a, labels[j])
					}
				}
			}
		}
	}
}

func TestNoPanelCoversTheTitleCard(t *testing.T) {
	for _, size := range []float32{1, settings.MaxHUDSize} {
		var labels []label
		r := newRig(t, "", watchedPlugins(&labels)...)
		r.Settings.HUDSize = size
		r.game.playMap("first-ride")
		covers := func() bool {
			labels = labels[:0]
			r.run(0)
			return slices.ContainsFunc(labels, func(l label) bool { return l.X < 64 && l.Y < 2*cardTop && size*(l.Y+l.H) > cardTop })
		}
		if covers() {
			t.Errorf("at size %g, the card is under one of %+v", size, labels)
		}
		r.run(cardStays + cardFades)
		if got, want := covers(), size > 1; got != want { // At the usual size, all the panels fit above the card.
			t.Errorf("at size %g, a panel has taken the card's place: %t", size, got)
		}
		if !slices.ContainsFunc(labels, func(l label) bool { return l.text == "rides's panel" }) {
			t.Errorf("at size %g, the ride's panel is not among %+v", size, labels)
		}
	}
}
