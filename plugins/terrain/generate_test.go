package terrain

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

func laid(name string) (*maps.Map, error) {
	m, err := maps.Load(name)
	if err != nil {
		return nil, err
	}
	r := sim.NewRules()
	return m, errors.Join(simulate(r), privileged.Of(r).Lay(m))
}

// laidIn writes a map with a start and some more entities to a folder, and loads it.
func laidIn(t *testing.T, folder, entities, more string) (*maps.Map, error) {
	name := filepath.Join(folder, "my map.toml")
	if err := os.WriteFile(name, []byte("entity = [{class = 'player', at = [3, 0, 4]},\n"+entities+"]\n"+more), 0o666); err != nil {
		t.Fatal(err)
	}
	return laid(name)
}

func runCommand(ctx context.Context, args ...string) (printed string, err error) {
	var out bytes.Buffer
	c, flags := command(), flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(&out)
	c.Flags(flags)
	if flags.Parse(args) != nil {
		return "", plugins.ErrUsage
	}
	err = c.Run(ctx, plugins.Call{Out: &out, JSON: true})
	return out.String(), err
}

func TestAMapIsStoodOnItsTerrain(t *testing.T) {
	const boxes = "box = [{at = [0, -1, 0], size = [99, 1, 99]}, {at = [9, 2, 9], size = [1, 1, 1]}]"
	m, err := laidIn(t, t.TempDir(), "{class = 'terrain', at = [0, 50, 0], size = 33}", boxes)
	if err != nil {
		t.Fatal(err)
	}
	l := landOf(m)
	if above := m.Entities[0].At.Y - l.Height(m.Entities[0].At); above < 0 || above > 0.3 {
		t.Errorf("the start is %g m above the ground", above)
	}
	if len(m.Brushes) != 1 || geom.Abs(m.Brushes[0].Shape.Bounds().Min.Y-2-l.Height(geom.V(9, 0, 9))) > 0.001 {
		t.Errorf("of %d brushes, the first is at %v", len(m.Brushes), m.Brushes[0].Shape.Bounds())
	}
	m, _ = laidIn(t, t.TempDir(), "{class = 'terrain', at = [0, 50, 0], size = 33, settle = false}", boxes)
	if len(m.Brushes) != 2 || m.Entities[0].At.Y != 0 {
		t.Error("it was settled all the same")
	}
}

func TestStampsAreSettledToo(t *testing.T) {
	m, err := maps.Parse("m.toml", []byte("entity = [{class = 'terrain', at = [0, 50, 0], size = 9}, {class = 'player', at = [0, 0, 0]}]"))
	if err != nil {
		t.Fatal(err)
	}
	m.Stamps = []maps.Stamp{{Poses: []geom.Pose{geom.At(3, 1, 4)}}}
	if err := generate(sim.NewRules(), m, m.Entities[0]); err != nil || m.Stamps[0].Poses[0].At.Y != 1+landOf(m).Height(geom.V(3, 0, 4)) {
		t.Errorf("it is at %v, or: %v", m.Stamps[0].Poses[0].At, err)
	}
}

func TestTheFarEndOfARoadIsSettledToo(t *testing.T) {
	m, err := laidIn(t, t.TempDir(), `{class = 'road', at = [0, 0, 0], to_x = 9, to_z = 20}, {class = 'trail', at = [0, 0, 0], to_x = 9},
		{class = 'terrain', at = [0, 50, 0], size = 33}`, "")
	if err != nil {
		t.Fatal(err)
	}
	if to, _ := m.Entities[1].Vector("to", geom.Vec3{}); geom.Abs(to.Y-landOf(m).Height(to)) > 0.3 || m.Entities[2].Keys["to_y"] != "" {
		t.Errorf("the road ends at %v, and the trail has %v", to, m.Entities[2].Keys)
	}
}

func TestAHeightmapMayBeNamedFromAboveOrInFull(t *testing.T) {
	above := t.TempDir()
	folder := filepath.Join(above, "maps")
	err := os.Mkdir(folder, 0o777)
	_, errAbove := runCommand(t.Context(), "--size", "5", "--out", filepath.Join(above, "h.png"))
	_, errBeside := runCommand(t.Context(), "--size", "9", "--out", filepath.Join(folder, "h.png"))
	if err := errors.Join(err, errAbove, errBeside); err != nil {
		t.Fatal(err)
	}
	for name, size := range map[string]int{"h.png": 9, `..\h.png`: 5, filepath.Join(folder, "h.png"): 9, filepath.Join(above, "h.png"): 5} {
		if m, err := laidIn(t, folder, "{class = 'terrain', at = [0, 0, 0], heightmap = '"+name+"'}", ""); err != nil || landOf(m).Columns != size {
			t.Errorf("%s is not the one of %d points, or: %v", name, size, err)
		}
	}
}

func TestAWrittenHeightmapIsTheTerrainOfItsSeed(t *testing.T) {
	folder := t.TempDir()
	printed, err := runCommand(t.Context(), "--seed", "9", "--size", "50", "--out", filepath.Join(folder, "High Hills.png"))
	if _, missing := os.Stat(filepath.Join(folder, "High Hills-preview.png")); err != nil || missing != nil || !strings.Contains(printed, `"size":50`) {
		t.Fatal(printed, err, missing)
	}
	read, errRead := laidIn(t, folder, "{class = 'terrain', at = [0, 0, 0], heightmap = 'high hills.PNG', grass = 'High Hills.png'}", "")
	seeded, errSeeded := laidIn(t, folder, "{class = 'terrain', at = [0, 0, 0], seed = 9, size = 50}", "")
	if errRead != nil || errSeeded != nil {
		t.Fatal(errRead, errSeeded)
	}
	l := landOf(read)
	if !slices.EqualFunc(l.Heights, landOf(seeded).Heights, func(a, b float32) bool { return geom.Abs(a-b) < 0.001 }) {
		t.Error("the two differ")
	}
	if top, bottom := slices.Index(l.Heights, slices.Max(l.Heights)), slices.Index(l.Heights, 0); l.Grass[top] != 255 || l.Grass[bottom] != 0 {
		t.Errorf("the grass does not follow its picture: %d, %d", l.Grass[top], l.Grass[bottom])
	}
}

func TestTheCommandLeavesFilesAloneWhenItFails(t *testing.T) {
	folder := t.TempDir()
	const precious = "\x89PNG\r\n\x1a\nprecious" // It is of the kind that the command may replace.
	out := filepath.Join(folder, "old.png")
	if err := os.WriteFile(out, []byte(precious), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{}, {"--out", "a.jpg"}, {"--out", out, "--size", "1"}, {"--out", out, "--size", "99999"}, {"--out", out, "--seed", "x"}} {
		if _, err := runCommand(t.Context(), args...); !errors.Is(err, plugins.ErrUsage) {
			t.Errorf("%q gives %v", args, err)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, interrupted := runCommand(stopped, "--out", out, "--size", "9")
	errFolder := os.Mkdir(filepath.Join(folder, "old-preview.png"), 0o777)
	_, blocked := runCommand(t.Context(), "--out", out, "--size", "9")
	kept, _ := os.ReadFile(out)
	if left, _ := os.ReadDir(folder); interrupted == nil || errFolder != nil || blocked == nil || string(kept) != precious || len(left) != 2 {
		t.Errorf("%v and %v left %q among %v", interrupted, blocked, kept, left)
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	const terrain = "{class = 'terrain', at = [0, 0, 0], "
	for entities, cause := range map[string]string{
		terrain + "heightmap = 'lost.png'}":                                  `no file "lost.png"`,
		terrain + "heightmap = 'my map.toml'}":                               "my map.toml: it is not a PNG",
		terrain + "size = 100000}":                                           "from 2 to 4097",
		terrain + "heightmap = '/h.png'}":                                    "out of a map's reach",
		terrain + "width = 2}":                                               "at least 32 m",
		terrain + "seed = 1.5}":                                              "whole number",
		terrain + "trees = 7}":                                               `"trees" must be a number from 0 to 1`,
		terrain + "yaw = 90}":                                                "cannot be turned",
		terrain + "size = 2}, " + terrain + "x=1}":                           "only one terrain",
		terrain + "size = 2}, {class = 'lake', at = [0, 0, 0], radius = -1}": `"radius" must be`,
		"{class = 'terrain', at = [3900, 0, 0]}":                             "the limit is 4000",
		"{class = 'trail', at = [0, 0, 0]}":                                  "no ground to shape",
	} {
		if _, err := laidIn(t, t.TempDir(), entities, ""); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "my map.toml:2") {
			t.Errorf("%s gives %v", entities, err)
		}
	}
}

func TestRaylibsHeightmapLoads(t *testing.T) {
	picture, err := os.ReadFile("../../../shared/data/terrain/raylib_heightmap.png")
	if err != nil {
		t.Skip("the public data is absent:", err)
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "h.png"), picture, 0o666); err != nil {
		t.Fatal(err)
	}
	if m, err := laidIn(t, folder, "{class = 'terrain', at = [0, 0, 0], heightmap = 'h.png', height = 30}", ""); err != nil || slices.Max(landOf(m).Heights) < 15 {
		t.Error("it is flat, or:", err)
	}
}

func BenchmarkValley(b *testing.B) {
	for b.Loop() {
		if _, err := laid("valley"); err != nil {
			b.Fatal(err)
		}
	}
}
