package rides_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/stock"
)

func newHost(t *testing.T) *host.Host {
	t.Helper()
	h, err := host.Load(stock.Plugins(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// inspect loads a map from a file, as `flinch inspect` does.
func inspect(t *testing.T, h *host.Host, text string) (warnings []error, err error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "mine.toml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err = h.LoadMap(file, func(warning error) { warnings = append(warnings, warning) })
	return warnings, err
}

// withFault returns a ride whose entities from line 6 on are at fault. It passes through a barrier on beat 25, and a wall
// stands to its left.
func withFault(entities string) string {
	return `kind = "ride"
box = [{ at = [0, -1, 0], size = [200, 1, 200] }, { at = [-6, 0, -20], size = [6, 4, 1] }, { at = [0, 0, -5], size = [9, 4, 1], material = "barrier" }]
entity = [
{ class = "ride_start", at = [0, 0, 0], hold = 20, face = 0 },
{ class = "ride_point", beat = 30, at = [0, 0, -10], face = 0 },
` + entities + "]"
}

func attacker(at, keys string) string {
	return fmt.Sprintf(`{ class = "ride_attacker", at = [%s], %s }`, at, keys)
}

func TestAnUnfairRideIsWarnedOfByLine(t *testing.T) {
	h := newHost(t)
	for want, entities := range map[string]string{
		"blade on beat 10 is too soon to dodge after the zigzag on beat 8; the next free beat is 11": attacker("0, 0, -12", `beat = 8, attacks = "zigzag . blade"`),
		"bolt on beat 9 is too soon to dodge after the wall/beam":                                    attacker("0, 0, -12", `beat = 8, attacks = "wall/beam bolt"`),
		"is not in front: it is 45° to the side":                                                     attacker("12, 0, -12", `beat = 8, attacks = "bolt"`),
		"above or below":                           attacker("0, 12, -12", `beat = 8, attacks = "bolt"`),
		"comes from 2 m away":                      attacker("0, 0, -2", `beat = 8, attacks = "bolt"`),
		"is out of sight":                          attacker("-8, 0, -30", `beat = 8, attacks = "bolt"`),
		"is not over before the ride ends":         attacker("0, 0, -30", `beat = 30, attacks = "bolt"`),
		"is not over before its robot leaves":      attacker("0, 0, -12", `beat = 8, attacks = "slalom"`),
		"leaves no room to lean":                   attacker("0, 0, -30", `beat = 25, attacks = "bolt"`),
		"the path goes through the solid":          `{ class = "ride_point", beat = 50, at = [-10, 0, -28] }`,
		"the view turns by more than 45° a second": `{ class = "ride_point", beat = 32, at = [0, 0, -11], face = 90 }`,
	} {
		warnings, err := inspect(t, h, withFault(entities))
		if got := fmt.Sprint(warnings); err != nil || len(warnings) != 1 || !strings.Contains(got, "mine.toml:6: ") || !strings.Contains(got, want) {
			t.Errorf("want %q, but got %v and %v", want, warnings, err)
		}
	}
}

func TestABrokenRideIsRefusedByLine(t *testing.T) {
	h := newHost(t)
	for want, text := range map[string]string{
		`:6: unknown attack "blad" (did you mean "blade"?)`: withFault(attacker("0, 0, -12", `beat = 8, attacks = "wall/blad"`)),
		`:6: unknown kind of robot "fenser"`:                withFault(attacker("0, 0, -12", `beat = 8, attacks = ".", kind = "fenser"`)),
		`:6: unknown lesson "leen"`:                         withFault(attacker("0, 0, -12", `beat = 8, attacks = ".", teach = "leen"`)),
		`:6: "beat" must be a whole number from 6`:          withFault(attacker("0, 0, -12", `beat = 2, attacks = "."`)),
		`:6: "attacks" needs from 1 to`:                     withFault(attacker("0, 0, -12", `beat = 8`)),
		`:6: the ride_point needs a "beat"`:                 withFault(`{ class = "ride_point", at = [0, 0, 0] }`),
		`:6: unknown music "lowd"`:                          withFault(`{ class = "ride_point", beat = 40, at = [0, 0, 0], music = "lowd" }`),
		`:6: cover needs a stop`:                            withFault(`{ class = "ride_point", beat = 40, at = [0, 0, 0], cover = true }`),
		`:6: a point of a ride has no "yaw"`:                withFault(`{ class = "ride_point", beat = 40, at = [0, 0, 0], yaw = 9 }`),
		`:6 is reached on beat 20, but the point before it`: withFault(`{ class = "ride_point", beat = 20, at = [0, 0, 0] }`),
		`:6 takes the ride over its limit of 8000 attacks`:  withFault(attacker("0, 0, -12", `beat = 8, attacks = "`+strings.Repeat("bolt/wall/row ", 2667)+`"`)),
		`:38 is one too many on beat 3; the limit is 32`:    withFault(strings.Repeat(attacker("0, 0, -12", `beat = 8, attacks = "."`)+",\n", 33)),
		`:4: a map can have only one ride`:                  withFault(`{ class = "ride_start", at = [0, 0, 0] }`),
		`:4: "tempo" must be a number from 60 to 100`:       strings.Replace(withFault(""), "hold", "tempo = 120, hold", 1),
		`:4: "H" is no chord`:                               strings.Replace(withFault(""), "hold", `chords = "Am H", hold`, 1),
		`:4: this is a part of a ride, but`:                 strings.Replace(withFault(""), `"ride_start", at`, `"ride_point", at`, 1),
		`:3: the ride has no path`:                          "kind = 'ride'\nbase = 'pier'\nentity = [{ class = 'ride_start', at = [0, 0, 0] }]",
		`: the ride has no start`:                           "kind = 'ride'\nbase = 'pier'",
	} {
		if _, err := inspect(t, h, text); err == nil || !strings.Contains(err.Error(), "mine.toml"+want) {
			t.Errorf("want %q, but got %v", want, err)
		}
	}
}

func TestTheBuiltInRidesAndTheManualsHaveNoWarnings(t *testing.T) {
	h := newHost(t)
	files, _ := filepath.Glob("maps/*.toml")
	example := regexp.MustCompile("(?s)```toml\n(.*?)```")
	for _, file := range append(files, "../../docs/rides.md") {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if found := example.FindSubmatch(text); found != nil {
			text = found[1]
		}
		if warnings, err := inspect(t, h, string(text)); warnings != nil || err != nil {
			t.Errorf("%s: got %v and %v", file, warnings, err)
		}
	}
}

func TestARideInheritsItsBasesSceneryButNotItsRobotsOrSupplies(t *testing.T) {
	m, err := newHost(t).LoadMap("first-ride", func(error) {})
	if err != nil {
		t.Fatal(err)
	}
	inherited := map[string]bool{}
	for _, e := range m.Entities {
		if e.Inherited {
			inherited[e.Class] = true
		}
	}
	if got := fmt.Sprint(inherited); m.Kind != maps.Ride || got != "map[barrel:true crate:true pane:true probe:true]" {
		t.Errorf("it inherits %s", got)
	}
}

func FuzzARideIsRefusedWithItsLineOrPlays(f *testing.F) {
	f.Add("Am F#m Bb", "zigzag . . | wall/bolt .", 8, 12, 100.0)
	f.Add("C", "marked", 4000, 4000, 60.0)
	h, err := host.Load(list(), nil)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, chords, attacks string, beat, hold int, tempo float64) {
		text := "kind = 'ride'\nbox = [{ at = [0, -1, 0], size = [99, 1, 99] }]\n" + mapOf(
			fmt.Sprintf(`{ class = "ride_start", at = [0, 0, 0], chords = %q, tempo = %g }`, chords, tempo),
			fmt.Sprintf(`{ class = "ride_point", at = [0, 0, -5], beat = %d, hold = %d }`, beat, hold),
			attacker("0, 0, -20", fmt.Sprintf("beat = %d, attacks = %q", beat, attacks)))
		if _, err := inspect(t, h, text); err != nil {
			if !regexp.MustCompile(`mine\.toml:\d`).MatchString(err.Error()) {
				t.Errorf("the error has no line: %v", err)
			}
			return
		}
		runTo(plugintest.New(t, strings.Replace(text, "kind = 'ride'", "", 1), list()...), 10)
	})
}
