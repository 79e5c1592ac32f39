package cli

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/adrg/xdg"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/content"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/states"
	"github.com/flinch-game/flinch/stock"
)

// spells makes a plugin of each mod that has spells/main.spell, which describes itself by the value of --accent.
func spells() plugins.Plugin {
	var accent string
	fromMod := func(mod plugins.Mod) (made *plugins.Plugin, err error) {
		text, err := fs.ReadFile(mod.Files, "spells/main.spell")
		if errors.Is(err, fs.ErrNotExist) {
			return made, nil
		}
		if string(text) == "broken" {
			return nil, errors.New("spells/main.spell:1: \x1bbroken\n  in cast, called at spells/main.spell:2")
		}
		simulate := func(r *sim.Rules) error {
			r.AddSystem(func(*sim.World) {})
			if string(text) == "broken rules" {
				return errors.New("broken rules")
			}
			return nil
		}
		return &plugins.Plugin{About: accent, Simulate: simulate}, err
	}
	return plugins.Plugin{
		Name: "spells", New: spells, FromMod: fromMod, Flags: func(flags *flag.FlagSet) { flags.StringVar(&accent, "accent", "", "") },
		ContentKinds: []plugins.ContentKind{{Name: "spell", Folder: "spells", Extensions: []string{".spell"}, AffectsRules: true}},
	}
}

// enterDataFolder changes to a new data folder of the game, in which mods/ holds the installed mods.
func enterDataFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	xdg.Reload()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	folder := filepath.Dir(content.UserFolder())
	if err := os.CopyFS(folder, tree); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
}

// loadAsPlayer loads a host as `flinch play` does.
func loadAsPlayer(t *testing.T, stderr *strings.Builder, mods ...string) (*program, error) {
	t.Helper()
	p := &program{unguarded: stock.Plugins(spells()), stderr: stderr, usesInstalled: true, givenMods: mods}
	var guard *host.Guard
	guard, p.plugins = host.NewGuard(p.unguarded, p.warn)
	loaded, err := p.load(instances{guard, p.plugins}, true)
	if err == nil {
		p.use(loaded)
		t.Cleanup(loaded.Content.Close)
	}
	return p, err
}

func modNames(h *host.Host) (names []string) {
	for _, mod := range h.Mods {
		names = append(names, mod.Name)
	}
	return names
}

func TestABrokenInstalledModIsSkippedAndABrokenGivenOneIsAnError(t *testing.T) {
	enterDataFolder(t, map[string]string{
		"mods/good/spells/main.spell": "", "mods/off/spells/main.spell": "", "mods/good (1)/spells/main.spell": "", "mods/half.pack": "PK",
		"mods/syntax/spells/main.spell": "broken", "mods/rules/spells/main.spell": "broken rules", "mods/gun/weapons/x.toml": "=",
		"mods/story/campaign.toml": "=", "mine/spells/main.spell": "",
		"mods.toml": "on = ['good', 'good (1)', 'half.pack', 'syntax', 'rules', 'gun', 'story', 'gone']",
	})
	var stderr strings.Builder
	p, err := loadAsPlayer(t, &stderr, "mine")
	if err != nil {
		t.Fatal(err)
	}
	if names := modNames(p.host); !slices.Equal(names, []string{"good", "mine"}) {
		t.Errorf("the mods are %q", names)
	}
	for _, name := range []string{"good (1)", "half.pack", "syntax", "rules", "gun", "story"} {
		if strings.Count(stderr.String(), "the installed mod "+name+" is skipped: ") != 1 {
			t.Errorf("%s is not named once in %q", name, stderr.String())
		}
	}
	if _, err := loadAsPlayer(t, &stderr, "syntax"); err == nil || !strings.HasPrefix(err.Error(), `mod "syntax": spells/main.spell:1`) {
		t.Errorf("a broken --mod gave %v", err)
	}
}

func TestAnInstalledModWhoseCommandIsTakenIsSkipped(t *testing.T) {
	const hello = `command("hello", lambda call: None)`
	enterDataFolder(t, map[string]string{
		"mods/first/scripts/main.star": hello, "mods/second/scripts/main.star": hello,
		"mods/quitter/scripts/main.star": `command("quit", lambda call: None)`,
		"mods.toml":                      "on = ['first', 'second', 'quitter']",
	})
	var stderr strings.Builder
	p, err := loadAsPlayer(t, &stderr)
	if err != nil {
		t.Fatal(err)
	}
	if names := modNames(p.host); !slices.Equal(names, []string{"first"}) || !strings.Contains(stderr.String(), `command "quit" is one of the engine's`) {
		t.Errorf("the mods are %q, and the warnings %q", names, stderr.String())
	}
}

func TestGivenModsOverrideAndReplaceInstalledOnes(t *testing.T) {
	enterDataFolder(t, map[string]string{
		"mods/a/notes/who.txt": "installed", "mods/b/spells/main.spell": "broken", "b/spells/main.spell": "", "c/notes/who.txt": "given",
		"mods.toml": "on = ['a', 'b']",
	})
	var stderr strings.Builder
	if status := Run(t.Context(), strings.Fields("pack create c.pack c"), &stderr, &stderr); status != 0 {
		t.Fatal(stderr.String())
	}
	p, err := loadAsPlayer(t, &stderr, "c.pack", "b")
	if err != nil {
		t.Fatal(err)
	}
	if who, _ := fs.ReadFile(p.host.Content, "notes/who.txt"); string(who) != "given" || len(p.skipped) > 0 {
		t.Errorf("the file is the %s one, and %v are skipped", who, p.skipped)
	}
}

func TestANewHostHasTheModsThatAreNowOnAndTheSameFlags(t *testing.T) {
	enterDataFolder(t, map[string]string{"mods/a/spells/main.spell": ""})
	p, err := loadAsPlayer(t, new(strings.Builder))
	if err != nil {
		t.Fatal(err)
	}
	p.givenFlags = []givenFlag{{"seed", "1"}, {"accent", "elvish"}}
	if err := p.library().Switch(content.Installed{Path: "a"}, true); err != nil {
		t.Fatal(err)
	}
	loaded, err := p.newHost()
	if err != nil {
		t.Fatal(err)
	}
	if last := loaded.Plugins[len(loaded.Plugins)-1]; last.Name != "a" || last.About != "elvish" || len(p.host.Mods) > 0 {
		t.Errorf("the last plugin is %q, about %q, and the old host has %q", last.Name, last.About, modNames(p.host))
	}
}

func TestCommandsWithoutAPlayerLoadOnlyTheModsThatTheyAreGiven(t *testing.T) {
	enterDataFolder(t, map[string]string{
		"mods/Vampire Mod/spells/main.spell": "", "mods/Vampire Mod/pack.toml": "about = '''Hits\nheal you'''", "mods.toml": "on = ['Vampire Mod']",
		"bad/spells/main.spell": "broken", "ok/spells/main.spell": "", "ok/spells/lib/x.spell": "",
	})
	const stack = "flinch: mod \"bad\": spells/main.spell:1:  broken\n  in cast, called at spells/main.spell:2\n"
	for _, c := range []struct {
		line       string
		status     int
		has, lacks string
	}{
		{"plugins", 0, "spells", "vampire"},
		{"plugins --mod vampire-mod", 0, "Hits heal you\n", "flinch:"},
		{"plugins --mod vampire-mod --without vampire-mod", 0, "spells", "vampire"},
		{"plugins --mod vampir-mod", 1, `(did you mean "vampire-mod"?)`, "spells"},
		{"sim plaza --ticks 1 --mod ok --profile --json", 0, `"ok"`, "flinch:"},
		{"inspect ok/spells/lib/x.spell", 0, `spell "x"`, "flinch:"},
		{"inspect ok/spells/none.spell", 1, "none.spell: no such file", `spell "none"`},
		{"inspect bad/spells/main.spell", 1, stack, "\x1b"},
		{"pack create other.pack bad", 0, "added spells/main.spell", "flinch:"},
		{"inspect other.pack", 1, stack, "files:"},
		{"pack create fine.pack ok", 0, "added", "flinch:"},
		{"inspect fine.pack", 0, "name: ok\n", "flinch:"},
	} {
		var out strings.Builder
		status := Run(t.Context(), strings.Fields(c.line), &out, &out, stock.Plugins(spells())...)
		if status != c.status || !strings.Contains(out.String(), c.has) || strings.Contains(out.String(), c.lacks) {
			t.Errorf("%s gave status %d and %q", c.line, status, out.String())
		}
	}
}

func TestAHostedServerHasThePlayersMods(t *testing.T) {
	enterDataFolder(t, map[string]string{"mods/a/spells/main.spell": "", "mods.toml": "on = ['a']", "b/spells/main.spell": ""})
	p, err := loadAsPlayer(t, new(strings.Builder), "b")
	if err != nil {
		t.Fatal(err)
	}
	offer := states.HostOptions{Map: "gallery", Mode: "coop", Difficulty: "hard"}
	hosted, err := p.hostOnPort(t.Context(), offer, "0")
	if err != nil {
		t.Fatal(err)
	}
	defer hosted.Stop()
	build, err := protocol.BuildOf(p.host)
	if err != nil || len(build.Mods) != 2 {
		t.Fatalf("the player's mods are %v (%v)", build.Mods, err)
	}
	online, err := client.Request{Address: hosted.Address, Key: hosted.Key, Name: "Host"}.Join(t.Context(), build)
	if err != nil {
		t.Fatal(err)
	}
	online.Close()

	want := "--mod " + filepath.Join(content.UserFolder(), "a") + " --mod b"
	if line := strings.Join(p.serveArguments(offer, loopback), " "); !strings.Contains(line, want) {
		t.Errorf("a child process would be given %s", line)
	}
}
