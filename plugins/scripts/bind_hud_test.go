package scripts

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/scripts/internal/bridge"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// showRig starts a match with a script, and draws its first frame.
func showRig(t *testing.T, script string, others ...plugins.Plugin) (*rig, *plugintest.Screen) {
	t.Helper()
	r := newRig(t, script, "", others...)
	screen := r.Show()
	r.Run(0)
	return r, screen
}

func TestAReadoutIsDrawnAsAPluginInGoDrawsIt(t *testing.T) {
	r, screen := showRig(t, `widget(lambda: draw_readout(viewer().health.now, "Shield", 0.5))`)
	var want scene.Scene
	want.Begin(960, 600)
	track := want.Canvas.Readout(scene.Rect{W: 190, H: 30}, scene.Readout{Figure: "100", Caption: "SHIELD"})
	want.Canvas.Gauge(track, 0.5, colour.Cyan)
	if got := screen.Scene.Canvas.Marks; !slices.Equal(got, want.Canvas.Marks) {
		t.Errorf("it drew %v, want %v", got, want.Canvas.Marks)
	}
	r.wantPrinted()
}

func TestAWidgetDrawsInItsOwnCoordinates(t *testing.T) {
	r, screen := showRig(t, `
def draw():
    draw_fill(x = 10)
    draw_text("far side")
    draw_text(-0.4, x = 5)
widget(draw, corner = "top_right", w = 100, h = 40)`)
	screen.Scene.Begin(960, 600)
	now := &r.Snapshot
	frame := &plugins.Frame{Client: &plugins.Client{Scene: screen.Scene}, Before: now, Now: now, Player: r.Player}
	r.plugin.Widgets[0].Draw(frame, scene.Rect{X: 800, Y: 20, W: 100, H: 40})
	marks := screen.Scene.Canvas.Marks
	fill, words, number := marks[0].Bounds(), marks[1].Bounds(), marks[2].Bounds()
	if fill != (scene.Rect{X: 810, Y: 20, W: 90, H: 40}) || geom.Abs(words.X+words.W-900) > 0.01 || number.X != 805 || marks[2].Text != "0" {
		t.Errorf("the fill is at %v, the words at %v, and %q at %v", fill, words, marks[2].Text, number)
	}
	frame.Player = 0
	if r.plugin.Widgets[0].Visible(frame) {
		t.Error("the widget is shown without a viewer")
	}
}

func TestAWidgetFollowsItsVisibleFunctionAndTheSavedScript(t *testing.T) {
	const script = `widget(lambda: draw_tag("%s"), visible = lambda: 100 - viewer().health.now)`
	r, screen := showRig(t, fmt.Sprintf(script, "hurt"))
	if texts := screen.Texts(); texts != nil {
		t.Errorf("at full health it shows %q", texts)
	}
	r.Hurt(sim.Hit{Target: r.Player, Damage: 10})
	if err := r.save(fmt.Sprintf(script, `100%d\nhurt`)); err != nil {
		t.Fatal(err)
	}
	r.Run(0)
	if texts := screen.Texts(); !slices.Equal(texts, []string{"100%d hurt"}) {
		t.Errorf("it shows %q", texts)
	}
}

func TestAScriptReadsTheViewAndNotifies(t *testing.T) {
	r, screen := showRig(t, `
def look():
    print(frame_place(viewer()).at == viewer().place.at, frame_place(nobody), frame_time() > 0)
    notify(player_name(viewer()) + "\x1b" + "x" * 1000)
on_frame(look)`)
	r.wantPrinted("True None True")
	if want := "Player " + strings.Repeat("x", 192) + "…"; !slices.Equal(screen.Notices, []string{want}) {
		t.Errorf("the notices are %q", screen.Notices)
	}
}

func TestASettingKeepsThePlayersChoiceThroughASave(t *testing.T) {
	const script = `
unit = setting("unit", "km", choices = ["km", "mi"])
size = setting("size", 12, min = 8, max = 24)
shown = setting("shown", True)
widget(lambda: draw_text("%s %d %s" % (unit(), size(), shown())))`
	r, screen := showRig(t, script)
	*r.plugin.Settings[0].(plugins.Choice).Value = "mi"
	if err := r.save(script + "\n"); err != nil {
		t.Fatal(err)
	}
	r.Run(0)
	if texts := screen.Texts(); !slices.Equal(texts, []string{"mi 12 True"}) || r.plugin.Settings[1].(plugins.Slider).Step != 1 {
		t.Errorf("it shows %q, and the settings are %v", texts, r.plugin.Settings)
	}
}

func TestABadDeclarationOfTheViewNamesItsCause(t *testing.T) {
	for script, want := range map[string]string{
		`widget(lambda: 0, corner = "top_lift")`:   `did you mean "top_left"`,
		`widget(lambda: 0, w = 5000)`:              "w must be from 0 to 960",
		`widget(lambda frame: 0)`:                  "the game calls it with 0",
		`for i in range(17): widget(lambda: 0)`:    "16 widgets at most",
		`draw_text("early")`:                       "works only on a player's machine",
		`setting("size", 3)`:                       "needs min and max",
		`setting("unit", "m", choices = ["km"])`:   "one of the choices",
		`command("Two words", lambda call: print)`: "lower-case letters",
	} {
		if _, err := loadRig(t, script); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

func TestAMistakeInDrawingNamesItsCauseAndLeavesTheMatchAlone(t *testing.T) {
	for script, want := range map[string]string{
		`on_frame(lambda: draw_text("x"))`:                     "given to widget",
		`widget(lambda: draw_text(None))`:                      "want text or a number",
		`widget(lambda: draw_text("x", font = "mnoo"))`:        `did you mean "mono"`,
		`widget(lambda: draw_gauge(1, pips = 200))`:            "32 at most",
		`on_frame(lambda: draw_glow())`:                        "needs at",
		`on_frame(lambda: draw_shape("bal", vec()))`:           `did you mean "ball"`,
		`on_frame(lambda: draw_model("../a.obj", vec()))`:      "a.obj",
		`on_frame(lambda: [play(str(i)) for i in range(300)])`: "256 different sounds",
	} {
		r, _ := showRig(t, script+"\non_tick(lambda: print('tick'))")
		r.Run(0)
		r.wantWarning("scripts/main.star:1", want)
		r.wantPrinted("tick", "tick")
	}
}

// Each function that draws is called with seeded mixes of extreme numbers, for all of its parameters that are numbers or points.
func TestNoArgumentPutsAnUnboundedValueInTheScene(t *testing.T) {
	extremes := []string{"0", "1", "-1", "30", "1e-30", "1000000", "-1000000"}
	rng := rand.New(rand.NewPCG(1, 2))
	pick := func() string { return extremes[rng.IntN(len(extremes))] }
	texts := map[string]string{"text": `"é" * 500`, "caption": `"é" * 500`, "figure": "1e300", "shape": `["ball", "box", "cylinder"][now() % 3]`}
	script := "def draw():\n"
	const rounds = 30
	for _, b := range slices.Concat(hudBindings(), sceneBindings()) {
		if b.when != presenting || b.name == "draw_model" {
			continue
		}
		for round := range rounds {
			var args []string
			for _, f := range bridge.Fields(b.defaults.Type()) {
				switch kind := bridge.TypeName(f.Type); {
				case texts[f.Word] != "":
					args = append(args, f.Word+"="+texts[f.Word])
				case kind == "number":
					args = append(args, f.Word+"="+pick())
				case kind == "vec":
					args = append(args, fmt.Sprintf("%s=vec(%s, %s, %s)", f.Word, pick(), pick(), pick()))
				}
			}
			script += fmt.Sprintf("    if now() == %d: %s(%s)\n", round+1, b.name, strings.Join(args, ", "))
		}
	}
	r, screen := showRig(t, script+"widget(draw)")
	marks := 0
	for range rounds {
		s := screen.Scene
		checkFinite(t, reflect.ValueOf([]any{s.Canvas.Marks, s.Glows, s.Lights, s.Objects}))
		for _, o := range s.Objects {
			checkFinite(t, reflect.ValueOf(s.Meshes.Get(o.Mesh).Vertices))
		}
		for _, mark := range s.Canvas.Marks {
			marks++
			if mark.Text != "" && (mark.Style.Size < 1 || mark.Style.Size > maxTextSize) {
				t.Fatalf("a text has the size %g", mark.Style.Size)
			}
		}
		r.Run(0)
	}
	r.wantPrinted()
	if marks < rounds {
		t.Errorf("only %d marks were drawn", marks)
	}
}

func checkFinite(t *testing.T, v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		checkFinite(t, v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			checkFinite(t, v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			checkFinite(t, v.Index(i))
		}
	default:
		if v.CanFloat() && (math.IsNaN(v.Float()) || math.Abs(v.Float()) > 1e7) {
			t.Fatalf("the scene holds %v", v)
		}
	}
}
