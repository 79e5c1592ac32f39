package protocol_test

import (
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func buildOf(list []plugins.Plugin, without []string, mods ...string) protocol.Build {
	return must(protocol.BuildOf(must(host.Load(list, without, mods...))))
}

func modWith(t *testing.T, name, text string) string {
	t.Helper()
	mod := t.TempDir()
	file := filepath.Join(mod, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return mod
}

func TestABuildThatDiffersIsRefusedByName(t *testing.T) {
	rifleman := string(must(fs.ReadFile(maps.Files(), "enemies/rifleman.toml")))
	var (
		head    plugins.HeadTracking
		enemies plugins.Enemies
		idle    = func(*sim.Rules) error { return nil }
	)
	with := func(p plugins.Plugin) protocol.Build { return buildOf(stock.Plugins(p), nil) }
	modded := func(name, text string) protocol.Build { return buildOf(stock.Plugins(), nil, modWith(t, name, text)) }
	server := buildOf(stock.Plugins(), nil)
	server.Program = "v1.2.0"
	newer, later := server, server
	newer.Protocol++
	later.Program = "v1.3.0\n"

	for name, c := range map[string]struct {
		client protocol.Build
		want   string
	}{
		"no sound or sparks": {buildOf(stock.Plugins(), []string{"audio", "effects"}), ""},
		"a gesture":          {with(plugins.Plugin{Name: "nod", Uses: []plugins.Need{plugins.Use(&head)}, Simulate: idle}), ""},
		"Windows' text":      {modded("Enemies/Rifleman.TOML", "\ufeff"+strings.ReplaceAll(rifleman, "\n", "\r\n")), ""},
		"a map of its own":   {modded("maps/mine.toml", "version = 1"), ""},
		"a protocol":         {newer, "version 1 of the protocol, and you 2"},
		"a version":          {later, "the server is of version v1.2.0, and you have v1.3.0"},
		"a plugin less":      {buildOf(stock.Plugins(), []string{"glass"}), `the server has the plugin "glass", which you lack`},
		"a plugin's enemy":   {with(plugins.Plugin{Name: "titan", Uses: []plugins.Need{plugins.Use(&enemies)}, Simulate: idle}), `you have the plugin "titan"`},
		"a plugin's system": {with(plugins.Plugin{Name: "wind", Simulate: func(r *sim.Rules) error {
			r.AddSystem(func(*sim.World) {})
			return nil
		}}), `you have the plugin "wind"`},
		"an edited file": {modded("enemies/rifleman.toml", rifleman+"\n# mine"), `your file "enemies/rifleman.toml" differs`},
		"a new file":     {modded("enemies/twin.toml", rifleman), `you have the file "enemies/twin.toml"`},
	} {
		sent := must(protocol.Decode(protocol.Message{Hello: &protocol.Hello{Build: c.client}}.Encode()))
		if err := server.Admit(sent.Hello.Build); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func flagOf[T any]() protocol.Build {
	return buildOf([]plugins.Plugin{{Name: "flag", Simulate: func(r *sim.Rules) error {
		sim.Register[T](r, "flag.state")
		return nil
	}}}, nil)
}

func TestAComponentWithOtherFieldsIsRefusedByName(t *testing.T) {
	err := flagOf[struct{ Up bool }]().Admit(flagOf[struct{ Height float32 }]())
	if err == nil || !strings.Contains(err.Error(), `component "flag.state" differs`) {
		t.Errorf("got %v", err)
	}
}

const yard = `version = 1
[[box]]
at = [0, -1, 0]
size = [40, 1, 40]
material = "concrete"
[[entity]]
class = "player"
at = [0, 0, 3]
[[entity]]
class = "terrain"
at = [0, 0, 0]
heightmap = "hills.png"
height = 30
`

func TestAMapIsTheSameUntilSomethingInItChanges(t *testing.T) {
	sum := func(text, hills string) string {
		m := must(maps.Parse("yard", []byte(text)))
		m.Folders = []fs.FS{fstest.MapFS{"Hills.png": {Data: []byte(hills)}}}
		return protocol.MapSum(m)
	}
	original := sum(yard, "gentle")
	if !protocol.SameMap(original, sum("# mine\r\n"+strings.ReplaceAll(yard, "\n", "\r\n"), "gentle")) {
		t.Error("a comment and Windows' line ends make another map")
	}
	if protocol.SameMap(original, sum(yard, "steep")) || protocol.SameMap(original, "") {
		t.Error("another heightmap, or no sum at all, makes the same map")
	}
	for old, changed := range map[string]string{"[40, 1, 40]": "[40, 1.01, 40]", "[0, 0, 3]": "[3, 0, 0]", "= 30": "= 31", "concrete": "brick"} {
		if protocol.SameMap(original, sum(strings.Replace(yard, old, changed, 1), "gentle")) {
			t.Errorf("%s in place of %s makes the same map", changed, old)
		}
	}
}

func TestACityIsTheSameOnAMachineThatRoundsOtherwise(t *testing.T) {
	m := must(must(host.Load(stock.Plugins(), nil)).LoadMap("city", func(error) {}))
	original := protocol.MapSum(m)
	for _, stamp := range m.Stamps {
		for i := range stamp.Poses {
			at := &stamp.Poses[i].At
			at.X, at.Z = math.Nextafter32(at.X, 1e9), math.Nextafter32(at.Z, -1e9)
		}
	}
	if rounded := protocol.MapSum(m); rounded == original || !protocol.SameMap(original, rounded) {
		t.Errorf("the sums %q and %q should differ, and yet match", original, rounded)
	}
	m.Stamps[0].Poses[0].At.X += 0.1
	if protocol.SameMap(original, protocol.MapSum(m)) {
		t.Errorf("a building has moved, and %q still matches", original)
	}
}

func TestAPluginDecidesWhichOfItsFilesMustMatch(t *testing.T) {
	list := []plugins.Plugin{{Name: "quests", ContentKinds: []plugins.ContentKind{
		{Name: "quest", Folder: "quests", Extensions: []string{".quest"}, AffectsRules: true},
		{Name: "season", Extensions: []string{".toml"}, AffectsRules: true},
		{Name: "skin", Folder: "skins"},
	}}}
	for _, c := range []struct {
		file, server, client string
		refused              bool
	}{
		{"Quests/Relic.QUEST", "gold 5", "gold 9", true},
		{"quests/relic.quest", "gold 5\n", "gold 5\r\n", false},
		{"quests/binary.quest", "\x00\n", "\x00\r", true},
		{"quests/notes.txt", "mine", "yours", false},
		{"season.toml", "days = 5", "days = 9", true},
		{"skins/hero.toml", "hat = 1", "hat = 2", false},
	} {
		server := buildOf(list, nil, modWith(t, c.file, c.server))
		err := server.Admit(buildOf(list, nil, modWith(t, c.file, c.client)))
		if (err != nil) != c.refused || err != nil && !strings.Contains(err.Error(), strings.ToLower(c.file)) {
			t.Errorf("%s: got %v", c.file, err)
		}
	}
}

// Servers and replays of version 1 have checksums of exactly these files.
func TestTheBuiltInGameChecksTheSameFilesAsVersion1(t *testing.T) {
	builtIn := len(buildOf(stock.Plugins(), nil).Files)
	for file, checked := range map[string]bool{
		"enemies/shy.fcl": true, "undeclared/a.toml": true, "undeclared/deep/a.fcl": true, "models/a.toml": true, "textures/a.toml": true,
		"undeclared/a.txt": false, "weapons/a.png": false, "campaign.toml": false, "notes.toml": false,
		"maps/a.fcl": false, "materials/a.toml": false, "materials/a.fcl": false, "sounds/a.toml": false,
	} {
		if got := len(buildOf(stock.Plugins(), nil, modWith(t, file, "")).Files) > builtIn; got != checked {
			t.Errorf("%s: checked is %t, want %t", file, got, checked)
		}
	}
}
