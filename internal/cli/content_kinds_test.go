package cli_test

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/app"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/city"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

// questPlugin is an outside plugin with a kind of content of its own. A quest has a step on each line.
func questPlugin() plugins.Plugin {
	inspect := func(in plugins.Inspection) (plugins.Report, error) {
		text, err := fs.ReadFile(in.Content, in.File)
		switch {
		case err != nil:
			return plugins.Report{}, err
		case len(text) == 0:
			return plugins.Report{}, errors.New("a quest needs a step")
		case string(text) == "panic":
			panic("a bug in the plugin")
		}
		steps := strings.Count(string(text), "\n")
		return plugins.Report{Values: map[string]float32{"steps": float32(steps)}, Summary: "it can be finished"}, nil
	}
	kind := plugins.ContentKind{Name: "quest", Folder: "quests", Extensions: []string{".quest"}, Inspect: inspect}
	return plugins.Plugin{Name: "quests", ContentKinds: []plugins.ContentKind{kind}}
}

// enterFolderOf changes to a temporary folder that holds some files.
func enterFolderOf(t *testing.T, files map[string]string) {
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

// expectOutput runs a command line with some plugins, and checks its status and a part of what it prints.
func expectOutput(t *testing.T, line string, wantStatus int, want string, list ...plugins.Plugin) {
	t.Helper()
	var out strings.Builder
	status := app.Run(t.Context(), strings.Fields(line), &out, &out, list...)
	if status != wantStatus || !strings.Contains(out.String(), want) {
		t.Errorf("%s gave status %d and %q, want %d and %q", line, status, out.String(), wantStatus, want)
	}
}

func TestAnOutsidePluginInspectsItsOwnKind(t *testing.T) {
	enterFolderOf(t, map[string]string{
		"mod/Quests/Relic.QUEST": "find it\nbring it back\n",
		"mod/Quests/empty.quest": "",
		"mod/Quests/buggy.quest": "panic",
	})
	quests := questPlugin()
	expectOutput(t, "inspect mod/Quests/Relic.QUEST", 0, "quest \"relic\"\nsteps: 2\nit can be finished\n", quests)
	expectOutput(t, "inspect mod/Quests/Relic.QUEST --json", 0, `"steps"`, quests)
	expectOutput(t, "inspect mod/Quests/empty.quest", 1, "a quest needs a step", quests)
	expectOutput(t, "inspect mod/Quests/missing.quest", 1, "missing.quest", quests)
	expectOutput(t, "inspect mod/Quests/buggy.quest", 1, `plugin "quests" panicked`, quests)
	expectOutput(t, "inspect --help", 0, "a quest", quests)
	expectOutput(t, "inspect mod/Quests/Relic.QUEST", 1, "is not a map")
}

func TestInspectNamesAKindThatItsPluginCannotInspect(t *testing.T) {
	enterFolderOf(t, map[string]string{"mod/quests/relic.quest": "find it\n"})
	quests := questPlugin()
	quests.ContentKinds[0].Inspect = nil
	expectOutput(t, "inspect mod/quests/relic.quest", 1, "relic.quest is a quest, and its plugin has no way to inspect one", quests)
}

func TestAnOutsidePluginsFolderMarksTheRootOfAPack(t *testing.T) {
	enterFolderOf(t, map[string]string{"download/mod/quests/relic.quest": "find it\n", "work/quests/crown.quest": "wear it\n"})
	quests := questPlugin()
	expectOutput(t, "pack create known.pack download", 0, " quests/relic.quest", quests)
	expectOutput(t, "pack add known.pack work/quests/crown.quest", 0, " quests/crown.quest", quests)
	expectOutput(t, "inspect known.pack", 0, "folders: 2 quests\n", quests)
	expectOutput(t, "pack create unknown.pack download", 0, "has no file in any of the folders maps, materials, models, sounds, textures\n")
}

func TestAKindThatNoFileCouldMatchIsRefused(t *testing.T) {
	for want, kind := range map[string]plugins.ContentKind{
		"a name in lower case":     {Folder: "quests"},
		"a folder at the top":      {Name: "quest", Folder: "data/quests"},
		"extensions in lower case": {Name: "quest", Folder: "quests", Extensions: []string{"quest"}},
		"a folder or an extension": {Name: "quest"},
	} {
		expectOutput(t, "maps", 1, want, plugins.Plugin{Name: "quests", ContentKinds: []plugins.ContentKind{kind}})
	}
}

func TestInspectingATileRunsSimulateOnce(t *testing.T) {
	tiles, err := fs.Glob(city.Plugin().Files, "tiles/*.toml")
	if err != nil || len(tiles) == 0 {
		t.Fatalf("found the tiles %q: %v", tiles, err)
	}
	text, err := fs.ReadFile(city.Plugin().Files, tiles[0])
	if err != nil {
		t.Fatal(err)
	}
	enterFolderOf(t, map[string]string{"mod/tiles/mine.toml": string(text)})
	calls := 0
	counter := plugins.Plugin{Name: "tally", Simulate: func(*sim.Rules) error {
		calls++
		return nil
	}}
	expectOutput(t, "inspect mod/tiles/mine.toml", 0, "it makes a city", stock.Plugins(counter)...)
	if calls != 1 {
		t.Errorf("Simulate ran %d times", calls)
	}
}

func TestAnAttackIsInspectedAmongThoseThatRobotsName(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS("mine", fstest.MapFS{"attacks/Feint.toml": {Data: []byte("[[step]]\nshape = 'beam'")}}); err != nil {
		t.Fatal(err)
	}
	expectOutput(t, "inspect mine/attacks/Feint.toml", 0, "attack \"feint\"\nbeats: 2\nsteps: 1\n", stock.Plugins()...)
}

func TestAModsEnemyMayNameThatModsAttack(t *testing.T) {
	const kind = "health = 9\nrange = 9\nwind_up = 1\nbolt_speed = 9\ndamage = 1\nattacks = "
	t.Chdir(t.TempDir())
	if err := os.CopyFS("mine", fstest.MapFS{
		"attacks/Feint.toml": {Data: []byte("[[step]]\nshape = 'beam'")},
		"enemies/imp.toml":   {Data: []byte(kind + "['feint', 'wall']")},
		"enemies/typo.toml":  {Data: []byte(kind + "['faint']")},
	}); err != nil {
		t.Fatal(err)
	}
	expectOutput(t, "inspect mine/enemies/imp.toml", 0, "attacks: feint, wall\n", stock.Plugins()...)
	expectOutput(t, "inspect mine/enemies/typo.toml", 1, `typo.toml:6: unknown attack "faint" (did you mean "feint"?)`, stock.Plugins()...)
}

func TestABrokenAttackFailsOnlyTheFilesThatNameIt(t *testing.T) {
	const phase = "[[phase]]\nweak_points = ['core']\nattacks = "
	enterFolderOf(t, map[string]string{
		"mine/attacks/feint.toml":  "[[step]]\nshape = 'beam'",
		"mine/attacks/fein.toml":   "[[step]]\nshape = 'bean'",
		"mine/enemies/good.toml":   plainRobot + "attacks = ['Feint', 'wall']",
		"mine/enemies/bad.toml":    plainRobot + "attacks = ['fein']",
		"mine/enemies/broken.toml": "helth = 1",
		"mine/bosses/good.toml":    phase + "['feint', 'wall']",
		"mine/bosses/bad.toml":     phase + "['fein']",
		"mine/bosses/typo.toml":    phase + "['wal']",
	})
	for _, file := range []string{"attacks/feint", "enemies/good", "bosses/good"} {
		expectOutput(t, "inspect mine/"+file+".toml", 0, path.Base(file), stock.Plugins()...)
	}
	for _, file := range []string{"attacks/fein", "enemies/bad", "bosses/bad"} {
		expectOutput(t, "inspect mine/"+file+".toml", 1, `fein.toml:2: unknown shape "bean"`, stock.Plugins()...)
	}
	expectOutput(t, "inspect mine/bosses/typo.toml", 1, `typo.toml:3: unknown attack "wal" (did you mean "wall"?)`, stock.Plugins()...)
}
