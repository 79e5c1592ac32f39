package glass

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/props"
	"github.com/flinch-game/flinch/plugins/weapons"
	"github.com/flinch-game/flinch/sim"
)

// paneAt is 3 m square, in a long wall, so many metres ahead of the player.
func paneAt(ahead float32, material string) string {
	return fmt.Sprintf(`
[[entity]]
class = "pane"
at = [0, 0, %[1]g]
width = 3
height = 3
material = %q
[[box]]
at = [-21.5, 0, %[1]g]
size = [40, 3, 0.2]
copies = 2
step = [43, 0, 0]
`, -ahead, material)
}

func start(t *testing.T, toml string) *plugintest.Match {
	t.Helper()
	return plugintest.New(t, toml, Plugin(), weapons.Plugin(), enemies.Plugin())
}

// stops reports whether something on a line straight ahead stops what is in a mask.
func stops(m *plugintest.Match, x, y float32, mask sim.Mask) bool {
	return m.Collision().Sweep(geom.Sweep{From: geom.V(x, y, 0), To: geom.V(x, y, -12)}, mask).Hit
}

// open returns the share of the pane that shots go through.
func open(m *plugintest.Match) (share float32) {
	for i := range 900 {
		if !stops(m, float32(i%30)/10-1.45, float32(i/30)/10+0.05, sim.Shots) {
			share += 1.0 / 900
		}
	}
	return share
}

func feet(m *plugintest.Match, e sim.Entity) geom.Vec3 { return sim.Places.Get(m, e).At }

func TestABulletHolesAWindowAndWhatRemainsStopsShotsAndBodiesUntilItIsBrokenToo(t *testing.T) {
	m := start(t, paneAt(5, "window"))
	target := m.Dummy(geom.V(0, 0, -9), 1000)
	m.Hold("fire", 0)
	holed := open(m)
	if sim.Healths.Get(m, target).Now < 1000 || holed == 0 || holed > 0.4 || len(plugintest.Events[plugins.Shatter](m)) != 1 {
		t.Fatalf("%v of it is open, after %v", holed, plugintest.Events[plugins.Shatter](m))
	}
	m.Run(0.3)
	m.Hold("fire", 0)
	m.Input.Forward = 127
	m.Run(2)
	if sim.Healths.Get(m, target).Now == 1000 || feet(m, m.Player).Z < -5 {
		t.Fatalf("the target has %v, and the player is at %v", sim.Healths.Get(m, target), feet(m, m.Player))
	}
	for i := range 35 {
		m.LookAt(geom.V(float32(i%5)*0.25-0.5, 0.4+float32(i/5)*0.3, -5))
		m.Input.Forward = 0
		m.Hold("fire", 0.2)
		m.Run(0.3)
	}
	m.Input = sim.Command{Forward: 127}
	m.Run(0.6)
	if open(m) < holed+0.1 || feet(m, m.Player).Z > -5.5 {
		t.Errorf("%v is open, and the player is at %v", open(m), feet(m, m.Player))
	}
}

func TestOnlyGlassCanBeSeenThroughAndTemperedGlassAllFalls(t *testing.T) {
	for material, seeThrough := range map[string]bool{"window": true, "Tempered": true, "mirror": false, "tile": false} {
		m := start(t, paneAt(5, material))
		hides := stops(m, 0, 1, sim.Sight)
		m.Hold("fire", 0)
		if hides == seeThrough || (open(m) > 0.999) != (material == "Tempered") || stops(m, 0, sim.EyeHeight, sim.Shots|sim.Sight) {
			t.Errorf("%s hides: %v; then %v is open", material, hides, open(m))
		}
	}
}

func TestASprintGoesThroughAPaneAndARunDoesNot(t *testing.T) {
	for _, s := range paneMaterials {
		for buttons, through := range map[sim.Buttons]bool{0: false, sim.Sprint: true} {
			m := start(t, paneAt(5, s.Name))
			m.Input = sim.Command{Forward: 127, Buttons: buttons}
			m.Run(1.2)
			if (feet(m, m.Player).Z < -8) != through || (open(m) > 0) != through {
				t.Errorf("%s: at %v, with %v open", s.Name, feet(m, m.Player), open(m))
			}
		}
	}
}

func TestABlastBreaksMoreTheNearerItIsUnlessAWallIsInTheWay(t *testing.T) {
	opened := func(gap float32) float32 {
		m := start(t, paneAt(5, "window"))
		m.Emit(plugins.Blast{At: geom.V(0, 1.5, -5-gap), Radius: 4, Damage: 80})
		return open(m)
	}
	sheltered := start(t, paneAt(5, "window")+"[[box]]\nat = [0, 0, -6]\nsize = [5, 4, 0.3]\n")
	sheltered.Emit(plugins.Blast{At: geom.V(0, 1.5, -7), Radius: 4, Damage: 80})
	sheltered.Run(0)
	if near, far, beyond := opened(0.5), opened(3.6), opened(4.1); near <= far || far == 0 || beyond > 0 || len(plugintest.Events[plugins.Shatter](sheltered)) > 0 {
		t.Errorf("%v, %v and %v", near, far, beyond)
	}
}

func robot(class string, z float32, yaw int) string {
	return fmt.Sprintf("[[entity]]\nclass = %q\nat = [0, 0, %g]\nyaw = %d\npatrol = 0\n", class, z, yaw)
}

func TestARobotSeesThroughGlassAndItsBoltBreaksIt(t *testing.T) {
	m := start(t, paneAt(5, "window")+robot("rifleman", -12, 180)+"hold = true\n")
	m.Run(3.5)
	if len(plugintest.Events[plugins.Shatter](m)) != 1 || len(plugintest.Events[sim.Hit](m)) > 0 {
		t.Errorf("got %v and %v", plugintest.Events[plugins.Shatter](m), plugintest.Events[sim.Hit](m))
	}
}

func TestARobotHearsGlassBreakAndComesThroughTheOpening(t *testing.T) {
	m := start(t, paneAt(30, "tempered")+robot("rusher", -45, 0)) // out of earshot of the gun
	m.Hold("fire", 0)
	m.Run(8)
	for e := range sim.Enemies.All(m) {
		if feet(m, e).Len() > 8 {
			t.Errorf("it is at %v", feet(m, e))
		}
	}
}

func TestRestoringASnapshotMendsThePaneAndItBreaksTheSameAgain(t *testing.T) {
	m := start(t, paneAt(5, "window"))
	var saved sim.Snapshot
	m.Run(0.5)
	m.Save(&saved)
	m.Hold("fire", 0.5)
	hash, holed := m.Hash(), open(m)
	m.Restore(&saved)
	if open(m) > 0 {
		t.Errorf("%v is still open", open(m))
	}
	m.Hold("fire", 0.5)
	if m.Hash() != hash || open(m) != holed {
		t.Errorf("%v is open, and the first time %v", open(m), holed)
	}
}

func TestAGlassFloorBearsAJumpAndACrateButNotALongFall(t *testing.T) {
	m := plugintest.New(t, `
[[entity]]
class = "pane"
at = [0, 3, 3]
width = 6
height = 6
pitch = -90
material = "mirror"
[[entity]]
class = "crate"
at = [2, 3.02, 2]
`, Plugin(), props.Plugin(), weapons.Plugin())
	sim.Places.Get(m, m.Player).At.Y = 3.1
	m.Run(0.5)
	m.Hold("jump", 1)
	m.LookAt(geom.V(-2, 3, -2))
	m.Hold("fire", 0)
	m.Run(2)
	crate := m.Collision().Sweep(geom.Sweep{From: geom.V(2, 9, 2), To: geom.V(2, 0, 2)}, sim.Shots).At
	if feet(m, m.Player).Y < 3 || crate.Y < 3.8 || len(plugintest.Events[plugins.Shatter](m)) != 1 {
		t.Fatalf("the player is at %v, and the crate's top at %v", feet(m, m.Player), crate)
	}
	sim.Places.Get(m, m.Player).At.Y = 7
	m.Run(2)
	if feet(m, m.Player).Y > 1 {
		t.Errorf("the player is at %v", feet(m, m.Player))
	}
}

func TestAnotherPluginCanSpawnAPaneAndTakeItAway(t *testing.T) {
	var facade plugins.Destructibles
	m := plugintest.New(t, "", Plugin(), plugins.Plugin{Name: "shop", Uses: []plugins.Need{plugins.Use(&facade)}})
	_, refusal := facade.SpawnPane(m.World, plugins.Pane{Height: 2, Material: "window"})
	e, err := facade.SpawnPane(m.World, plugins.Pane{Pose: geom.At(0, 0, -5), Width: 3, Height: 3, Material: "tile"})
	whole := open(m)
	m.Despawn(e)
	m.Run(0)
	if refusal == nil || err != nil || whole > 0 || open(m) < 0.999 {
		t.Errorf("got %v and %v, with %v open and then %v", refusal, err, whole, open(m))
	}
}

func runFracture(args ...string) (p pattern, err error) {
	command, flags := fractureCommand(), flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	command.Flags(flags)
	var out strings.Builder
	err = flags.Parse(args)
	if err == nil {
		err = command.Run(context.Background(), plugins.Call{JSON: true, Out: &out})
	}
	if err == nil {
		err = json.Unmarshal([]byte(out.String()), &p)
	}
	return p, err
}

func TestTheCommandPrintsAndDrawsCellsThatFillThePane(t *testing.T) {
	for _, s := range paneMaterials {
		for _, hit := range []string{"0,0", "2,0.3", "0.7,0.4"} {
			path := filepath.Join(t.TempDir(), "a pane.svg")
			p, err := runFracture("--material", s.Name, "--size", "2x1", "--hit", hit, "--svg", path)
			var area float64
			for _, corners := range p.Cells {
				var cell fracture.Polygon
				for _, c := range corners {
					cell = append(cell, fracture.Point{X: c[0], Y: c[1]})
				}
				area += cell.Area()
			}
			var svg struct {
				Polygons []struct{} `xml:"polygon"`
			}
			text, _ := os.ReadFile(path)
			if err != nil || math.Abs(area-2) > 1e-6 || len(p.Cells) < 2 || xml.Unmarshal(text, &svg) != nil || len(svg.Polygons) != len(p.Cells) {
				t.Errorf("%s at %s: %d cells of %v m², and %v", s.Name, hit, len(p.Cells), area, err)
			}
		}
	}
}

func TestTheCommandSaysWhatIsWrong(t *testing.T) {
	for args, want := range map[string]string{
		"--size 0x2": "area", "--size nanx1": "area", "--hit 9,9": "misses", "--hit 1": "two numbers", "--material wood": "window, tempered", "--energy 0": "from 0.01",
	} {
		if _, err := runFracture(strings.Fields(args)...); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", args, err)
		}
	}
}

func Example() {
	m := plugintest.New(&testing.T{}, paneAt(5, "mirror"), Plugin(), weapons.Plugin())
	m.Hold("fire", 0)
	fmt.Println(plugintest.Events[plugins.Shatter](m)[0].Material)
	// Output: mirror
}
