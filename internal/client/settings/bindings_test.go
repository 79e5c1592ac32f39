package settings

import (
	"strings"
	"testing"

	"github.com/flinch-game/flinch/plugins"
)

func TestSidestepMovesOffAltWithoutTakingAKeyThatIsInUse(t *testing.T) {
	for bindings, want := range map[string]string{
		`# sidestep = ["LeftAlt", "PadDown"]`: "B PadDown",
		`sidestep = ["LeftAlt", "PadGuide"]`:  "LeftAlt PadGuide",
		`use = ["B", "PadY"]`:                 "LeftAlt PadDown",
		"use = ['B']\nsidestep = ['G']":       "G",
	} {
		text := "version = 1\n[bindings]\n" + bindings + "\n"
		path := fileWith(t, text)
		s := fresh(t)
		must(t, s.Load(path))
		must(t, s.Save())
		if got := strings.Join(s.Binding("sidestep").names(), " "); got != want || s.Warnings() != nil {
			t.Errorf("with %s, sidestep is %s, and the warnings are %v", bindings, got, s.Warnings())
		}
		if got := contents(t, path); got != text {
			t.Errorf("the file became:\n%s", got)
		}
	}
}

func TestAPluginKeepsTheKeyThatSidestepHasByDefault(t *testing.T) {
	s := fresh(t, plugins.Plugin{Name: "shop", Actions: []plugins.Action{{Name: "buy", Keys: []string{"B"}}}})
	before := s.Warnings()
	s.ResetBindings()
	if before != nil || s.Warnings() != nil {
		t.Errorf("the warnings are %v, and after a reset %v", before, s.Warnings())
	}
}

func TestTheConsoleTakesNoKeyThatIsInUse(t *testing.T) {
	for bindings, want := range map[string]string{
		``:                               "Grave",
		`use = ["Grave"]`:                "F1",
		"use = ['Grave']\njump = ['F1']": "",
		`toggle_console = ["F9"]`:        "F9",
		`toggle_console = []`:            "",
	} {
		text := "version = 1\n[bindings]\n" + bindings + "\n"
		path := fileWith(t, text)
		s := fresh(t)
		must(t, s.Load(path))
		must(t, s.Save())
		if got := strings.Join(s.Binding(ConsoleAction).names(), " "); got != want || s.Warnings() != nil || contents(t, path) != text {
			t.Errorf("with %s, the console is on %q, the warnings are %v, and the file is:\n%s", bindings, got, s.Warnings(), contents(t, path))
		}
	}
}
