package bridge

import (
	"reflect"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

type sample struct {
	sim.Stance
	BoltSpeed float32
	Count     uint8
	From      geom.Vec3
	OnPlayer  bool `json:"is_player"`
	Names     []string
	Pair      [2]int32
	Tint      colour.RGBA
	Corner    plugins.Corner
	Grenade   *plugins.Grenade
	Mesh      *model.Mesh
}

// run runs a script in which s is a view of a sample.
func run(s *sample, readOnly, script string) error {
	view := new(Converter).Value(reflect.ValueOf(s), readOnly)
	names := starlark.StringDict{"s": view, "v": Vec{X: 1, Y: 2, Z: 3}}
	_, err := starlark.ExecFileOptions(&syntax.FileOptions{}, &starlark.Thread{}, "test.star", script, names)
	return err
}

func TestAScriptReadsAndChangesAStructThroughAView(t *testing.T) {
	s := sample{Count: 4}
	err := run(&s, "", `
s.lean = -1
s.bolt_speed = s.count / 8
s.origin = -(2 * v - v / 2 + v)
s.is_player = s.origin != v and v == v * 1
s.names = ["a", str(v)]
s.pair[-1] = len([n for n in s.pair])
s.tint = "#f80"
s.corner = "middle" if s.corner == "top_left" else "top_right"
s.grenade = {"fuse": 2}
s.grenade.radius = 3
`)
	want := sample{
		Stance: sim.Stance{Lean: -1}, BoltSpeed: 0.5, Count: 4, From: geom.V(-2.5, -5, -7.5), OnPlayer: true, Names: []string{"a", "vec(1, 2, 3)"},
		Pair: [2]int32{0, 2}, Tint: 0xff8800ff, Corner: plugins.Middle, Grenade: &plugins.Grenade{Fuse: 2, Radius: 3},
	}
	if err != nil || !reflect.DeepEqual(s, want) {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestAValueThatDoesNotFitIsRefusedAndChangesNothing(t *testing.T) {
	for script, want := range map[string]string{
		`s.count = 256`:           "out of range",
		`s.count = -1`:            "out of range",
		`s.count = 1 << 80`:       "out of range",
		`s.count = 1.0`:           "got float, want whole number",
		`s.bolt_speed = "fast"`:   "got string, want number",
		`s.origin = v * 1e38`:     "limit of a million",
		`s.origin = [1, 2]`:       "want vec",
		`s.is_player = 1`:         "want True or False",
		`s.names = "ab"`:          "want list of text",
		`s.names = [""] * 999`:    "the limit is 256",
		`s.pair = [1]`:            "want 2",
		`s.tint = "#12"`:          "is no colour",
		`s.tint = "cyen"`:         `did you mean "cyan"`,
		`s.tint = 255`:            "want colour",
		`s.corner = "top_lefft"`:  `did you mean "top_left"`,
		`s.mesh = None`:           "unknown field",
		`s.origin = v / 0`:        "division by zero",
		`s.is_player = v < v`:     "no order",
		`s.bolt_speed = v.length`: "length(v)",
	} {
		var s sample
		if err := run(&s, "", script); err == nil || !strings.Contains(err.Error(), want) || !reflect.DeepEqual(s, sample{}) {
			t.Errorf("%s: got %v and %+v, want %q", script, err, s, want)
		}
	}
}

func TestAReadOnlyViewGivesItsReasonAtAnyDepth(t *testing.T) {
	for _, script := range []string{"s.count = 1", "s.pair[0] = 1", "s.grenade.fuse = 1"} {
		if err := run(&sample{Grenade: &plugins.Grenade{}}, "it is sealed", script); err == nil || !strings.Contains(err.Error(), "it is sealed") {
			t.Errorf("%s: got %v", script, err)
		}
	}
}

func TestTheWordsOfEachEnumerationMatchItsConstants(t *testing.T) {
	for word, constant := range map[string]any{
		"undecided": sim.Undecided, "won": sim.Won, "lost": sim.Lost, "drawn": sim.Drawn,
		"easy": sim.Easy, "hard": sim.Hard, "top_left": plugins.TopLeft, "bottom_left": plugins.BottomLeft, "middle": plugins.Middle,
	} {
		if got := new(Converter).Value(reflect.ValueOf(constant), ""); got != starlark.String(word) {
			t.Errorf("got %v, want %s", got, word)
		}
	}
}

func FuzzAColourThatIsTakenSurvivesFormatting(f *testing.F) {
	for _, text := range []string{"#f80", "#FF8800", "#ff880080", "cyan", "#", "#+1234567", "#é1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := parseColour(text)
		if again, _ := parseColour(formatColour(c)); err == nil && again != c {
			t.Errorf("%q is %08x, and then %08x", text, c, again)
		}
	})
}
