package settings

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/client/input"
	"github.com/flinch-game/flinch/plugins"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fresh(t *testing.T, list ...plugins.Plugin) *Settings {
	t.Helper()
	s, err := New(list)
	must(t, err)
	return s
}

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my settings.toml")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func TestWhatIsSavedIsLoadedAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "settings.toml")
	gadget := func(loud *bool) plugins.Plugin {
		return plugins.Plugin{Name: "gadget", Settings: []plugins.Setting{plugins.Switch{Key: "loud", Value: loud}}}
	}
	loud, loudAgain := false, false
	s := fresh(t, gadget(&loud))
	must(t, s.Load(path))
	s.FOV = 110
	s.Lean = Toggle
	s.DeadZone = 0.07
	loud = true
	s.Rebind(s.Binding("jump"), input.MouseMiddle)
	must(t, s.Save())

	again := fresh(t, gadget(&loudAgain))
	must(t, again.Load(path))
	if !slices.Equal(again.entries(), s.entries()) || again.FOV != 110 || !loudAgain || !strings.HasPrefix(contents(t, path), "version = 1\n") ||
		strings.Count(contents(t, path), "field_of_view") != 1 {
		t.Errorf("loaded %+v from:\n%s", again.Options, contents(t, path))
	}
}

func TestSavingKeepsCommentsAbsentPluginsAndEditsMadeMeanwhile(t *testing.T) {
	const text = "\ufeff# mine\r\n[Display]\r\nField_Of_View = 100 # wide\r\n[plugins.absent]\r\nsize = 3\r\n[bindings]\r\nteleport = [\r\n\"T\"]\r\n"
	path := fileWith(t, text)
	s := fresh(t)
	must(t, s.Load(path))
	must(t, os.WriteFile(path, []byte(text+"[aim]\ninvert_look = true"), 0o600))
	s.FOV = 80
	must(t, s.Save())
	for _, want := range []string{"# mine\n", "Field_Of_View = 80 # wide\n", "size = 3\n", "teleport = [\n\"T\"]\n", "invert_look = true\n"} {
		if !strings.Contains(contents(t, path), want) {
			t.Errorf("%q is gone from:\n%s", want, contents(t, path))
		}
	}
}

func TestABrokenFileIsReportedByLineAndNeverWritten(t *testing.T) {
	for text, want := range map[string]string{
		"version = 1\n\nnonsense\n":               ":3: not valid TOML",
		"version = 2\n":                           ":1: version 2 needs a newer Flinch",
		"[display]\nfield_of_view = 500\n":        ":2: \"field_of_view\" must be a number from 60 to 130",
		"[display]\n\nvsinc = true\n":             `:3: unknown key "vsinc" (did you mean "vsync"?)`,
		"[dispaly]\nvsync = true\n":               `:1: unknown key "dispaly" (did you mean "display"?)`,
		"[bindings]\njump = [\"A\", \"Spcae\"]\n": `:2: unknown key or button "Spcae" (did you mean "Space"?)`,
	} {
		path := fileWith(t, text)
		s := fresh(t)
		if err := s.Load(path); !strings.Contains(fmt.Sprint(err), path+want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
		s.VSync = false
		must(t, s.Save())
		if contents(t, path) != text {
			t.Errorf("%q was overwritten", text)
		}
	}
}

func TestAFileThatBreaksWhileTheGameRunsIsNotOverwritten(t *testing.T) {
	path := fileWith(t, "version = 1\n")
	s := fresh(t)
	must(t, s.Load(path))
	must(t, os.WriteFile(path, []byte("[half an edit"), 0o600))
	s.VSync = false
	if err := s.Save(); err == nil || contents(t, path) != "[half an edit" {
		t.Errorf("got %v and:\n%s", err, contents(t, path))
	}
	must(t, os.WriteFile(path, nil, 0o600))
	s.Lean = Toggle
	must(t, s.Save())
	if !strings.Contains(contents(t, path), "vsync = false") || strings.Contains(contents(t, path), "quality") {
		t.Errorf("once mended, it became:\n%s", contents(t, path))
	}
}

func TestLikelyMistakesInTheBindingsAreWarnedOf(t *testing.T) {
	s := fresh(t)
	must(t, s.Load(fileWith(t, "[bindings]\nuse = 'E'\njmup = 'J'\nteleport = 'T'\n")))
	if warnings := s.Warnings(); len(warnings) != 2 || !strings.Contains(warnings[0].Error(), "E works both") || !strings.Contains(warnings[1].Error(), `"jump"?`) {
		t.Errorf("got %v", warnings)
	}
}

func TestALinkedFileStaysLinked(t *testing.T) {
	target := fileWith(t, "")
	link := filepath.Join(t.TempDir(), "settings.toml")
	s := fresh(t)
	must(t, os.Symlink(target, link))
	must(t, s.Load(link))
	s.VSync = false
	must(t, s.Save())
	if !strings.Contains(contents(t, target), "vsync = false") {
		t.Error("the change did not reach the link's target")
	}
}

func TestTakingAnotherActionsOnlyControlSwapsThem(t *testing.T) {
	s := fresh(t)
	s.Rebind(s.Binding("jump"), input.PadLB)
	if got := fmt.Sprint(s.Binding("jump").names(), s.Binding("lean_left").names()); got != "[Space PadLB] [Q PadA]" {
		t.Errorf("got %s", got)
	}
	s.ResetBindings()
	if !slices.Equal(s.entries(), fresh(t).entries()) {
		t.Error("the reset left a change")
	}
}

func TestEveryListedActionHasAKeyAndAPadControlOfItsOwn(t *testing.T) {
	taken := map[string]bool{}
	for _, b := range fresh(t).Bindings {
		inMenu := slices.Contains([]string{"screenshot", "frame_times", "chat", "scoreboard", ConsoleAction}, b.Name) // a pad has no button to spare
		if len(b.Keys) == 0 || len(b.Pad) == 0 && b.Label != "" && !inMenu {
			t.Errorf("%s has %v", b.Name, b.names())
		}
		for _, name := range b.names() {
			if taken[name] {
				t.Errorf("%s is used twice", name)
			}
			taken[name] = true
		}
	}
}

func TestAPluginsMistakesNameIt(t *testing.T) {
	for _, p := range []plugins.Plugin{
		{Name: "gadget", Actions: []plugins.Action{{Name: "jump"}}},
		{Name: "gadget", Actions: []plugins.Action{{Name: "warp", Keys: []string{"Hyper"}}}},
		{Name: "gadget", Settings: []plugins.Setting{plugins.Switch{Key: "two words", Value: new(bool)}}},
		{Name: "gadget", Settings: []plugins.Setting{plugins.Switch{Key: "loud"}}},
	} {
		if _, err := New([]plugins.Plugin{p}); !strings.Contains(fmt.Sprint(err), `plugin "gadget"`) {
			t.Errorf("%+v gave %v", p, err)
		}
	}
}

// Whatever loads can be changed and saved, and then loads with that change alone; or else it stays as it was.
func FuzzSave(f *testing.F) {
	for _, seed := range []string{
		"", "[display]\nvsync = true", "display.vsync = true\n", "display = { vsync = true, quality = 'low' }\n",
		"[\"display\"] # x\n'vsync'=true#y\n[bindings]\njump = 'J'\n", "[plugins.x]\ntext = '''\n[display]\n'''\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := fileWith(t, text)
		s := fresh(t)
		again := fresh(t)
		if s.Load(path) != nil {
			return
		}
		s.VSync = !s.VSync
		if err := s.Save(); err != nil {
			if contents(t, path) != text {
				t.Fatalf("%v, yet the file changed", err)
			}
			return
		}
		must(t, again.Load(path))
		if !slices.Equal(again.entries(), s.entries()) {
			t.Fatalf("saved as:\n%s", contents(t, path))
		}
	})
}

func TestANewPluginsKeysAppearInTheFileUnlessThatWasWrittenByHand(t *testing.T) {
	gadget := plugins.Plugin{Name: "gadget", Settings: []plugins.Setting{plugins.Switch{Key: "loud", Value: new(true)}}}
	ours := filepath.Join(t.TempDir(), "settings.toml")
	theirs := fileWith(t, "# mine\r\n")
	for _, path := range []string{ours, theirs} {
		for _, s := range []*Settings{fresh(t), fresh(t, gadget), fresh(t, gadget)} {
			must(t, s.Load(path))
			s.WriteTemplate()
		}
	}
	if strings.Count(contents(t, ours), "[plugins.gadget]\n# loud = true\n") != 1 || contents(t, theirs) != "# mine\r\n" {
		t.Errorf("got:\n%s\nand:\n%s", contents(t, ours), contents(t, theirs))
	}
}

func TestAnEarlierVersionsTemplateGainsTheAccessTableAndAPluginsAccessSetting(t *testing.T) {
	steady := false
	s, err := New([]plugins.Plugin{{Name: "helper", Access: []plugins.Setting{plugins.Switch{Key: "steady", Value: &steady}}}})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "settings.toml")
	const earlier = "version = 1\n[game]\nslow_motion = false\n[aim]\n[display]\n[comfort]\n[online]\n[bindings]\n"
	if err := cmp.Or(os.WriteFile(path, []byte(earlier), 0o600), s.Load(path)); err != nil || s.SlowMotion || !s.HeadParallax {
		t.Fatalf("got %+v and %v", s.Options, err)
	}
	s.WriteTemplate()
	steady = true
	if err := s.Save(); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(path)
	for _, want := range []string{earlier, "[access]\n# game_speed = 1\n", "[plugins.helper]\nsteady = true\n"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the file lacks %q:\n%s", want, text)
		}
	}
}
