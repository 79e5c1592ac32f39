package host_test

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// spells makes a plugin of each mod that has spells/main.spell. That plugin prints the file in each tick.
func spells() plugins.Plugin {
	fromMod := func(mod plugins.Mod) (made *plugins.Plugin, err error) {
		text, err := fs.ReadFile(mod.Files, "spells/main.spell")
		if errors.Is(err, fs.ErrNotExist) {
			return made, nil
		}
		if string(text) == "panic at once" {
			panic("a bug")
		}
		cast := func(*sim.World) {
			if string(text) == "panic" {
				panic("a bug")
			}
			mod.Print(mod.Name + ":" + string(text))
		}
		return &plugins.Plugin{Simulate: func(r *sim.Rules) error { r.AddSystem(cast); return nil }}, err
	}
	kind := plugins.ContentKind{Name: "spell", Folder: "spells", Extensions: []string{".spell"}, AffectsRules: true}
	return plugins.Plugin{Name: "spells", ContentKinds: []plugins.ContentKind{kind}, FromMod: fromMod}
}

func enterMods(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(".", tree); err != nil {
		t.Fatal(err)
	}
}

// castSpells plays two ticks, and returns all that was printed and reported, or the error.
func castSpells(t *testing.T, without string, mods ...string) string {
	t.Helper()
	var lines []string
	note := func(text string) { lines = append(lines, text) }
	guard, list := host.NewGuard([]plugins.Plugin{spells()}, func(err error) { note(err.Error()) })
	h, err := host.Open(host.Config{Plugins: list, Without: strings.Fields(without), Mods: mods, Print: note})
	if err != nil {
		return err.Error()
	}
	if err := h.BuildRules(); err != nil {
		t.Fatal(err)
	}
	guard.Watch(h)
	w, err := sim.NewWorld(h.Rules, &maps.Map{}, 1)
	if err != nil {
		t.Fatal(err)
	}
	w.Step()
	w.Step()
	return strings.Join(lines, " ")
}

func TestEachModIsAPluginOfItsOwn(t *testing.T) {
	enterMods(t, map[string]string{
		"b/spells/main.spell": "2", "A Mod/spells/main.spell": "1", "plain/maps/x.toml": "", "spells/spells/main.spell": "3",
		"other/b/spells/main.spell": "4", "other/plain/maps/x.toml": "", "bad/spells/main.spell": "panic", "worse/spells/main.spell": "panic at once",
		"named/spells/main.spell": "5", "named/pack.toml": "name = 'zed'",
	})
	for _, c := range []struct {
		mods          []string
		without, want string
	}{
		{[]string{"b", "plain", "A Mod"}, "", "a-mod:1 b:2 a-mod:1 b:2"},
		{[]string{"A Mod", "b", "./b"}, "", "a-mod:1 b:2 a-mod:1 b:2"},
		{[]string{"b", "A Mod"}, "A-MOD", "b:2 b:2"},
		{[]string{"b", "A Mod"}, "spells", ""},
		{[]string{"b", "worse"}, "worse", "b:2 b:2"},
		{[]string{"spells", "named"}, "", "spells-mod:3 zed:5 spells-mod:3 zed:5"},
		{[]string{"plain", "other/plain"}, "", ""},
		{[]string{"A Mod"}, "a-mood", `--without: unknown plugin "a-mood" (did you mean "a-mod"?)`},
		{[]string{"b", "other/b"}, "", `the mods b and other/b are both named "b"; use only one, or give one another name in its pack.toml`},
		{[]string{"worse"}, "", `mod "worse": plugin "spells" panicked: a bug`},
		{[]string{"named", "bad", "b"}, "", `b:2 plugin "bad" panicked at mods_test.go:31 and is switched off: a bug zed:5 b:2 zed:5`},
	} {
		if got := castSpells(t, c.without, c.mods...); got != c.want {
			t.Errorf("%q without %q gave %q, want %q", c.mods, c.without, got, c.want)
		}
	}
}

func TestAModThatIsLeftOutBringsNoFiles(t *testing.T) {
	enterMods(t, map[string]string{"a/spells/main.spell": "", "a/maps/rink.toml": ""})
	for without, want := range map[string]bool{"a": false, "spells": true} {
		h, err := host.Load([]plugins.Plugin{spells()}, []string{without}, "a")
		if err != nil || slices.Contains(maps.NamesIn(h.Content), "rink") != want {
			t.Errorf("without %s, the map's presence is not %v (%v)", without, want, err)
		}
	}
}

func TestTheJoinCheckComparesEachModsOwnScripts(t *testing.T) {
	files := map[string]string{
		"a/spells/main.spell": "1\n", "b/spells/main.spell": "2", "crlf/A (1)/Spells/Main.spell": "\ufeff1\r\n", "edited/a/spells/main.spell": "9\n",
		"more/a/spells/main.spell": "1\n", "more/a/spells/lib/x.spell": "", "c/spells/main.spell": "1\n", "huge/a/spells/main.spell": "1\n",
	}
	for i := range 200 {
		files["huge/a/spells/"+strings.Repeat("x", i+1)+".spell"] = ""
	}
	enterMods(t, files)
	buildOf := func(without string, mods ...string) protocol.Build {
		h, err := host.Load([]plugins.Plugin{spells()}, strings.Fields(without), mods...)
		if err != nil {
			t.Fatal(err)
		}
		build, err := protocol.BuildOf(h)
		if err != nil {
			t.Fatal(err)
		}
		return build
	}
	server := buildOf("", "a", "b")
	for _, c := range []struct {
		client protocol.Build
		want   string
	}{
		{buildOf("", "b", "crlf/A (1)"), ""},
		{buildOf("c", "a", "b", "c"), ""},
		{buildOf("", "edited/a", "b"), `in the mod "a", your file "spells/main.spell" differs from the server's`},
		{buildOf("", "more/a", "b"), `in the mod "a", you have the file "spells/lib/x.spell", which the server lacks`},
		{buildOf("", "huge/a", "b"), `your mod "a" differs from the server's`},
		{buildOf("", "a", "b", "c"), `you have the mod "c", which the server lacks; switch it off under Mods, or join with --without c`},
		{buildOf("", "b"), `the server has the mod "a", which you lack`},
		{buildOf("", "b", "c"), `the server has the mod "a", which you lack; you have the mod "c", which the server lacks; the scripts are the same, so put name = "a" in your mod's pack.toml`},
	} {
		got := ""
		if err := server.Admit(c.client); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("the refusal is %q, want %q", got, c.want)
		}
	}
	if err := buildOf("").Admit(buildOf("spells", "a")); err != nil {
		t.Errorf("scripts that do not run were compared: %v", err)
	}
}
