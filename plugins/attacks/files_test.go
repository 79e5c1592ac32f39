package attacks

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

const file = "attacks/mine.toml"

func modWith(text string) fstest.MapFS { return fstest.MapFS{file: {Data: []byte(text)}} }

func TestAMistakeInAFileIsReportedWithItsLine(t *testing.T) {
	const step = "[[step]]\nshape = 'bolt'\n"
	for text, want := range map[string]string{
		"version = 2\n" + step:                            "mine.toml:1: ",
		"version = 1":                                     "from 1 to 32 [[step]]",
		strings.Repeat(step, maxSteps+1):                  "from 1 to 32 [[step]]",
		"miror = false\n" + step:                          `mine.toml:1: unknown key "miror" (did you mean "mirror"?)`,
		step + "[[step]]\nlean = 1":                       "mine.toml:3: ",
		"[[step]]\nshape = 'wal'":                         `did you mean "wall"`,
		"[[step]]\nshape = 'wall'\nlean = 2":              "mine.toml:3: ",
		"[[step]]\nshape = 'wall'\nlean = nan":            "mine.toml:3: ",
		"[[step]]\nshape = 'blade'\nlean = 1":             `mine.toml:3: unknown key "lean"`,
		step + "rest = 1":                                 "mine.toml:3: the first step cannot follow a rest",
		step + "[[step]]\nshape = 'wall'\nwidth = 0.3":    "mine.toml:3: no lean or duck dodges this wall",
		"[[step]]\nshape = 'blade'\nangle = 180":          "mine.toml:1: no lean or duck dodges this blade",
		"[[step]]\nshape = 'blade'\nangle = 90\nreach = ": "mine.toml:4: ",
	} {
		if _, err := readAll(modWith(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestInspectCountsStepsAndBeatsAndWarnsOfAHarmlessStart(t *testing.T) {
	const rest = "\n[[step]]\nshape = 'beam'\n[[step]]\nshape = 'laser'\nrest = 2"
	for lean, warnings := range map[string]int{"1": 0, "0": 1} {
		report, err := inspect(plugins.Inspection{Content: modWith("[[step]]\nshape = 'wall'\nlean = " + lean + rest), File: file})
		if err != nil || report.Values["steps"] != 3 || report.Values["beats"] != 6 || len(report.Warnings) != warnings {
			t.Errorf("with a gap at %s: %+v, and %v", lean, report, err)
		}
	}
}

func TestASavedAttackTakesEffectAndABrokenOneKeepsTheLast(t *testing.T) {
	const blade = "[[step]]\nshape = 'blade'\n"
	files := modWith(blade + blade + blade)
	s := &stage{}
	list := s.plugins()
	mod := plugins.Plugin{Name: "mod", Simulate: func(r *sim.Rules) error { r.Content = files; return nil }}
	s.Match = plugintest.New(t, "", mod, list[0], list[1])
	order := plugins.AttackOrder{Name: "mine", Target: s.Player}
	order.From.Z = -15
	save := func(name, text string) error {
		files[name] = &fstest.MapFile{Data: []byte(text)}
		return list[0].Reload([]string{name})
	}
	launched := func() (forms string) {
		s.Run(2.5)
		for _, launch := range plugintest.Events[sim.StrikeLaunch](s.Match) {
			forms += launch.Form.String() + " "
		}
		return forms
	}

	s.StartAttack(s.World, order)
	if err := save("attacks/first.toml", "[[step]]\nshape = 'beam'"); err != nil {
		t.Fatal(err)
	}
	if err := save(file, blade+"[[step]]\nshape = 'laser'"); err != nil || launched() != "blade laser " {
		t.Errorf("a chain under way launched %s, and %v", launched(), err)
	}
	if err := save(file, "[[step]]\nshape = 'axe'"); !strings.HasPrefix(fmt.Sprint(err), file+":2: ") {
		t.Errorf("got %v", err)
	}
	s.StartAttack(s.World, order)
	order.Name = "first"
	s.StartAttack(s.World, order)
	if got := launched(); got != "blade laser blade beam laser " {
		t.Errorf("it launched %s", got)
	}
}

func TestTheManualsExampleLoads(t *testing.T) {
	manual, err := os.ReadFile("../../docs/attacks.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(manual), "```toml\n")
	example, _, _ = strings.Cut(example, "```")
	if read, err := readAll(modWith(example)); err != nil || len(read[0].Steps) != 3 {
		t.Errorf("got %+v, and %v", read, err)
	}
}

func FuzzAnAttackIsRefusedByNameOrCanBeDodged(f *testing.F) {
	f.Add("mirror = false\n[[step]]\nshape = 'wall'\nlean = 0.5\nwidth = 0.58\n[[step]]\nshape = 'beam'\nrest = 1\noffset = 0.1")
	f.Add("[[step]]\nshape = 'blade'\nangle = 90\nreach = 0.1\n[[step]]\nshape = 'row'\nwidth = 3\n[[step]]\nshape = 'laser'")
	f.Fuzz(func(t *testing.T, text string) {
		read, err := readAll(modWith(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), file) {
				t.Errorf("the error names no file: %v", err)
			}
			return
		}
		free := 0
		for _, step := range read[0].Steps {
			if step.Beat < free || step.Strike != nil && !fullReach.canDodge(step.Strike.Mirrored()) {
				t.Errorf("the step %+v cannot be dodged", step)
			}
			free = step.Beat + step.Beats()
		}
	})
}
