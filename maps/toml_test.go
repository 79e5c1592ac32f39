package maps

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/flinch-game/flinch/geom"
)

const (
	cube  = "[[box]]\nat = [0, 0, 0]\nsize = [1, 1, 1]\n"
	start = "[[entity]]\nclass = 'player'\nat = [0, 0, 0]\n"
)

func parsed(t *testing.T, toml string) *Map {
	t.Helper()
	m, err := Parse("m.toml", []byte(toml))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestSolidsStandOnTheirPositionAndTurnAboutIt(t *testing.T) {
	for _, c := range []struct {
		toml     string
		faces    int
		min, max geom.Vec3
	}{
		{"[[box]]\nsize = [2, 3, 4]", 6, geom.V(9, 1, -2), geom.V(11, 4, 2)},
		{"[[box]]\nsize = [2, 3, 4]\nyaw = 90", 6, geom.V(8, 1, -1), geom.V(12, 4, 1)},
		{"[[box]]\nsize = [2, 3, 4]\nroll = 90", 6, geom.V(7, 0, -2), geom.V(10, 2, 2)},
		{"[[box]]\nsize = [2, 3, 4]\ncopies = 3\nstep = [5, 1, 0]", 6, geom.V(19, 3, -2), geom.V(21, 6, 2)},
		{"[[ramp]]\nsize = [2, 3, 4]", 5, geom.V(9, 1, -2), geom.V(11, 4, 2)},
		{"[[cylinder]]\nradius = 2\nheight = 3", 22, geom.V(8, 1, -2), geom.V(12, 4, 2)},
		{"[[cylinder]]\nradius = 2\nheight = 3\ntop_radius = 0\nsides = 4", 5, geom.V(8, 1, -2), geom.V(12, 4, 2)},
		{"[[ball]]\nradius = 2", 26, geom.V(8, 1, -2), geom.V(12, 5, 2)},
	} {
		brushes := parsed(t, start+c.toml+"\nat = [10, 1, 0]").Brushes
		last := brushes[len(brushes)-1].Shape
		if b := last.Bounds(); len(last.Faces) != c.faces || b.Min.Dist(c.min)+b.Max.Dist(c.max) > 1e-3 {
			t.Errorf("%q: %d faces within %v", c.toml, len(last.Faces), b)
		}
	}
}

func TestABallIsCutAroundItsSphereHoweverItIsTurned(t *testing.T) {
	for _, radius := range []float32{0.01, 0.8, 900} {
		brushes := parsed(t, start+cube+fmt.Sprintf("[[ball]]\nat = [5, 0, 0]\nradius = %g\nyaw = 20\nroll = 90", radius)).Brushes
		ball := brushes[1]
		if brushes[0].Ball || !ball.Ball || !ball.Solid {
			t.Fatalf("got %+v", brushes)
		}
		for _, face := range ball.Shape.Faces {
			if depth := -face.Plane.Height(ball.Shape.Bounds().Centre()); geom.Abs(depth/radius-1) > 0.02 {
				t.Fatalf("a face lies %g from the middle of a ball of %g", depth, radius)
			}
		}
	}
}

func TestTimeStandsStillAtFourUnlessTheMapSaysOtherwise(t *testing.T) {
	for toml, want := range map[string][2]float32{"": {16, 0}, "hour = 0\n": {0, 0}, "hour = 24\nday_length = 2.5\n": {24, 2.5}} {
		if m := parsed(t, toml+cube+start); [2]float32{m.Hour, m.DayLength} != want {
			t.Errorf("%q gave hour %g and a day of %g", toml, m.Hour, m.DayLength)
		}
	}
}

func TestAnEntityKeepsItsOwnKeysForItsClass(t *testing.T) {
	e := parsed(t, cube+"[[entity]]\nclass = ' Crate '\nat = [1, 2, 3]\nyaw = 90\nAmount = 2.5\nhold = true\nodd = nan\n"+start).Entities[0]
	if e.Class != "crate" || e.At != geom.V(1, 2, 3) || geom.Abs(e.Yaw-90*geom.Degree) > 1e-6 || e.Where != "m.toml:4" || e.Keys["hold"] != "true" {
		t.Errorf("got %+v", e)
	}
	for key, want := range map[string]float32{"amount": 2.5, "absent": 7} {
		if got, err := e.Number(key, 7, 0, 9); got != want || err != nil {
			t.Errorf("%s: got %g, %v", key, got, err)
		}
	}
	for _, key := range []string{"amount", "hold", "odd"} {
		if _, err := e.Number(key, 1, 0, 2); err == nil {
			t.Errorf("%s passes for a number from 0 to 2", key)
		}
	}
}

var mistakes = []struct{ toml, want string }{
	{cube + "material = 'crome'\n" + start, `m.toml:4: unknown material "crome" (did you mean "chrome"?)`},
	{cube + cube + "yew = 3\n" + start, `m.toml:7: unknown key "yew" (did you mean "yaw"?)`},
	{cube + "yew = 3\n" + strings.ToUpper(cube) + start, `m.toml:4: unknown key "yew"`},
	{start + "[[boxx]]", `m.toml:4: unknown key "boxx" (did you mean "box"?)`},
	{start + "[[box]]\nat = [0, 0, 0]\nsise = [1, 1, 1]", `m.toml:6: unknown key "sise" (did you mean "size"?)`},
	{start + "[[box]]\nat = [0, 0, 0]", `m.toml:4: "size" is missing`},
	{start + "[[cylinder]]\nat = [0, 0, 0]\nradius = 1", `m.toml:4: "height" is missing`},
	{start + "[[box]]\nsize = [1, 0, 1]", `m.toml:5: "size" must be [x, y, z]`},
	{start + "[[box]]\nsize = [1, 1, 1]\nat = [nan, 0, 0]", `m.toml:6: "at" must be [x, y, z]`},
	{start + "[[ball]]\nat = [0, 0, 0]", `m.toml:4: "radius" is missing`},
	{start + "[[ball]]\nat = [0, 0, 0]\nradius = 0", `m.toml:6: "radius" must be a number from 0.01`},
	{"hour = 24.5", `m.toml:1: "hour" must be a number from 0 to 24`},
	{"day_length = -1", `m.toml:1: "day_length" must be a number from 0 to 100000`},
	{"day_length = 1e-40", `m.toml:1: "day_length" must be 0, or at least 0.1 minutes`},
	{cube + "copies = 2\n" + start, `m.toml:1: "step" is missing`},
	{cube + "copies = 2.5\n" + start, `m.toml:4: "copies" must be a whole number`},
	{cube + "[[entity]]\nat = [0, 0, 0]", `m.toml:4: "class" is missing`},
	{cube + start + "path = [1, 2]", `m.toml:7: "path" must be text`},
	{cube + "material = steel\n", `m.toml:4: not valid TOML`},
	{"version = 2\nnovelty = true", `m.toml:1: version 2 needs a newer Flinch`},
	{cube, `m.toml: the map has no start`},
	{start, `m.toml: the map has nothing to stand on`},
	{cube + "copies = 1e9\n", `m.toml:4: "copies" must be a number from 1 to 1000`},
	{cube + "copies = 1000\nstep = [5, 0, 0]", `m.toml:5: the copies reach more than 4000 m`},
}

func TestAMistakeIsReportedWithItsFileAndLine(t *testing.T) {
	for _, c := range mistakes {
		if _, err := Parse("m.toml", []byte(c.toml)); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestAMapOverALimitIsRefusedBeforeAnythingIsBuilt(t *testing.T) {
	for want, toml := range map[string]string{
		"1000000 brushes are more than the limit": start + strings.Repeat(cube+"copies = 1000\nstep = [0, 0, 0]\n", 1000),
		"10001 entities are more than the limit":  cube + strings.Repeat(start, maxEntities+1),
	} {
		var err error
		allocations := testing.AllocsPerRun(1, func() { _, err = Parse("m.toml", []byte(toml)) })
		if err == nil || !strings.Contains(err.Error(), want) || allocations > 1e6 {
			t.Errorf("got %v after %g allocations, want %s", err, allocations, want)
		}
	}
}

func TestAMapLoadsHoweverItWasSavedAndWhereverItLies(t *testing.T) {
	text := "Title = 'Café'\r\n[[BOX]]\r\nAt = [0, 0, 0]\r\nSize = [1, 1, 1]\r\nMaterial = 'Steel'\r\n" + start
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, data := range map[string]string{
		"my map.toml": text, "MARKED.TOML": "\ufeff" + text, "wide é.toml": string(wide), "latin": strings.Replace(text, "é", "\xe9", 1),
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
		m, err := Load(path)
		if err != nil || m.Title != "Café" || m.Brushes[0].Material != "steel" || m.Entities[0].Where != path+":6" {
			t.Errorf("%s: got %+v, %v", name, m, err)
		}
	}
}

func TestAMapThatIsNotThereIsNamed(t *testing.T) {
	for name, want := range map[string]string{"plasa": `unknown map "plasa" (did you mean "plaza"?)`, "gone.toml": "gone.toml: "} {
		if _, err := Load(name); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzParseGivesSolidBrushesOrOneLineThatNamesTheFile(f *testing.F) {
	f.Add(start + "[[ramp]]\nat = [3999, 0, 9]\nsize = [0.01, 900, 2]\npitch = 33\ncopies = 2\nstep = [0, 1, 0]")
	f.Add(start + "[[cylinder]]\nat = [1, 2, 3]\nradius = 1\ntop_radius = 0.0\nheight = 0.01\nsides = 7\nroll = 1")
	f.Add("day_length = 3\n" + start + "[[ball]]\nat = [3999, 0, 9]\nradius = 0.01\npitch = 33")
	for _, c := range mistakes {
		f.Add(c.toml)
	}
	f.Fuzz(func(t *testing.T, toml string) {
		m, err := Parse("m.toml", []byte(toml))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "m.toml:") || strings.Contains(err.Error(), "\n") {
				t.Fatalf("got %q", err)
			}
			return
		}
		for _, b := range m.Brushes {
			if size := b.Shape.Bounds().Size(); !(min(size.X, size.Y, size.Z) > 0 && size.Len() < 10*maxCoordinate) {
				t.Fatalf("a brush measures %v", size)
			}
		}
	})
}
