package city

import (
	"fmt"
	"io/fs"
	stdmaps "maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/tomldoc"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// town is a city's map, and a match on it.
type town struct {
	*maps.Map
	solid *sim.Collision
}

// found lays out a city with some keys, more entities, and tiles over the built-in ones. The classes do nothing.
func found(keys, entities string, tiles map[string]string, classes ...string) (*town, error) {
	content, r := fstest.MapFS{}, sim.NewRules()
	names, _ := fs.Glob(files, "tiles/*")
	for _, name := range names {
		data, _ := files.ReadFile(name)
		content[name] = &fstest.MapFile{Data: data}
	}
	for name, text := range tiles {
		content["tiles/"+name+".toml"] = &fstest.MapFile{Data: []byte(text)}
	}
	r.Content = content
	for _, class := range classes {
		keys := []string{"to_x", "to_y", "to_z", "width", "height", "count", "crew"}
		r.AddClass(sim.Class{Name: class, Keys: keys, Spawn: func(*sim.World, maps.Entity) error { return nil }})
	}
	_ = simulate(r)
	if !strings.Contains(keys, "at =") {
		keys += ", at = [0, 0, 0]"
	}
	m, err := maps.Parse("m.toml", fmt.Appendf(nil, "entity = [{class = 'city', %s},\n{class = 'player', at = [0, 0, 0]}, %s]", keys, entities))
	if err != nil {
		return nil, err
	}
	if err := privileged.Of(r).Lay(m); err != nil {
		return nil, err
	}
	w, err := sim.NewWorld(r, m, 1)
	if err != nil {
		return nil, err
	}
	return &town{m, w.Collision()}, nil
}

func mustFound(t *testing.T, keys, entities string, tiles map[string]string, classes ...string) *town {
	t.Helper()
	c, err := found(keys, entities, tiles, classes...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *town) all(class string) []maps.Entity {
	return slices.DeleteFunc(slices.Clone(c.Entities), func(e maps.Entity) bool { return e.Class != class })
}

// height returns that of the highest solid at a place.
func (c *town) height(at geom.Vec3) float32 {
	return c.solid.Sweep(geom.Sweep{From: at.Raised(200), To: at.Raised(-50)}, sim.Shots).At.Y
}

func TestStreetsJoinUpWithoutDeadEndsAndDifferWithTheSeed(t *testing.T) {
	plans := map[string]bool{}
	for seed := range 10 {
		c := mustFound(t, fmt.Sprintf("seed = %d, across = %d, along = 4", seed, 4+seed%2), "", nil, "road")
		next := map[geom.Vec3][]geom.Vec3{}
		for _, road := range c.all("road") {
			to, _ := road.Vector("to", geom.Vec3{})
			next[road.At], next[to] = append(next[road.At], to), append(next[to], road.At)
		}
		reached, ways := map[geom.Vec3]bool{{}: true}, map[int]int{}
		for queue := []geom.Vec3{{}}; len(queue) > 0; queue = queue[1:] {
			ways[len(next[queue[0]])]++
			for _, to := range next[queue[0]] {
				if !reached[to] {
					reached[to], queue = true, append(queue, to)
				}
			}
		}
		if len(reached) != len(next) || ways[1] > 0 || ways[2] <= 4 || ways[3] == 0 || ways[4] == 0 {
			t.Errorf("seed %d: %d of %d junctions are reached, and by their number of roads they are %v", seed, len(reached), len(next), ways)
		}
		plans[fmt.Sprint(next)] = true
	}
	if len(plans) < 10 {
		t.Errorf("ten seeds gave %d plans", len(plans))
	}
}

func TestRoadsAreClearFromKerbToKerbHoweverTheCityIsPlaced(t *testing.T) {
	for _, keys := range []string{"seed = 3", "across = 1, along = 1", "along = 2, at = [300, 5, -70], yaw = 30"} {
		c := mustFound(t, keys, "", nil, "road")
		for _, road := range c.all("road") {
			to, _ := road.Vector("to", geom.Vec3{})
			aside := to.Sub(road.At).Unit().Cross(geom.V(0, 1, 0))
			for _, side := range [...]float32{-1, 1} {
				lane := aside.Scale(side * 4).Raised(1.05)
				if hit := c.solid.Sweep(geom.Sweep{From: road.At.Add(lane), To: to.Add(lane), Half: geom.V(1.2, 1, 1.2)}, sim.Movement); hit.Hit {
					t.Fatalf("%s: a lane is blocked at %v", keys, hit.At)
				}
				middle := road.At.Lerp(to, 0.3)
				gutter, kerb := c.height(middle.Along(aside, side*5.9)), c.height(middle.Along(aside, side*6.1))
				if geom.Abs(gutter-to.Y) > 0.01 || geom.Abs(kerb-gutter-0.14) > 0.01 {
					t.Fatalf("%s: near %v the road is at %g and its kerb at %g", keys, middle, gutter, kerb)
				}
			}
		}
	}
}

func TestNothingDrivesOrJumpsIntoTheSea(t *testing.T) {
	c := mustFound(t, "across = 2, along = 1", "", nil)
	for degrees := range 360 {
		for _, height := range [...]float32{0.6, 12} {
			from := geom.V(0, height, 0)
			hit := c.solid.Sweep(geom.Sweep{From: from.Along(geom.Heading(float32(degrees)*geom.Degree, 0), 30), To: from.Along(geom.Heading(float32(degrees)*geom.Degree, 0), 500)}, sim.Movement)
			if !hit.Hit {
				t.Fatalf("a way out at %d°, %g m up", degrees, height)
			}
		}
	}
}

func TestAMapsEntitiesAreLeftStandingInTheOpen(t *testing.T) {
	var entities string
	for i := range 60 {
		entities += fmt.Sprintf("{class = 'guest', at = [%d, 0, %d]},", i*37%200-100, i*53%190-95)
	}
	c := mustFound(t, "seed = 2", entities+"{class = 'tile', name = 'Church', at = [24, 0, 24]}, {class = 'guest', at = [24, 0, 25]}", nil, "guest")
	for _, e := range c.all("guest") {
		from := e.At.Raised(1.1)
		if hit := c.solid.Sweep(geom.Sweep{From: from, To: e.At, Half: geom.V(0.4, 0.5, 0.4)}, sim.Movement); !hit.Hit || hit.Fraction < 0.5 {
			t.Errorf("the guest at %v has %+v under it", e.At, hit)
		}
	}
}

const monolith = "\ufeffWeight = 0\r\nwaist = 5\r\nvariant = [{rise = 7, concrete = 'gold'}]\r\nbox = [{at = [0, 0, -8], size = [2, 10, 2]}, {at = [0, 10, -8], size = [1, 1, 1]}]\r\n" +
	"entity = [{class = 'flag', at = [0, 0, -5], chance = 0}]"

func TestAPinnedTileIsTurnedAndVariedWithItsEntities(t *testing.T) {
	c := mustFound(t, "seed = 1", "{class = 'tile', name = 'monolith', at = [30, 0, 46], yaw = 90, variant = 1}", map[string]string{"Monolith": monolith}, "flag")
	flags := c.all("flag")
	if len(flags) != 1 || flags[0].At.Dist(geom.V(19, 0, 48)) > 0.01 || geom.Abs(flags[0].Yaw-90*geom.Degree) > 0.01 {
		t.Fatalf("got %v", flags)
	}
	if got := c.height(geom.V(16, 0, 48)); geom.Abs(got-18) > 0.01 {
		t.Errorf("it is %g m high", got)
	}
}

func TestAModsTileIsUsedByItsWeightUpToItsMost(t *testing.T) {
	count := func(keys string) int {
		return len(mustFound(t, "seed = 1", "", map[string]string{"mast": keys + "\nentity = [{class = 'flag', at = [0, 0, 0]}]"}, "flag").all("flag"))
	}
	if none, few, many, capped := count("weight = 0"), count("weight = 1"), count("weight = 30"), count("weight = 30\nmost = 2"); none != 0 || few == 0 || many < 3*few || capped != 2 {
		t.Errorf("got %d, %d, %d and %d", none, few, many, capped)
	}
}

func TestTrafficStartsInLaneAndHostilesAtADistance(t *testing.T) {
	c := mustFound(t, "traffic = 5, hostile = 3", "", nil, "coupe", "saloon", "truck", "pane")
	crews := map[string]int{}
	for _, e := range slices.DeleteFunc(slices.Clone(c.Entities), func(e maps.Entity) bool { return e.Keys["crew"] == "" }) {
		crews[e.Keys["crew"]]++
		right := geom.Heading(e.Yaw-90*geom.Degree, 0)
		if c.height(e.At.Along(right, 3.1)) < 0.1 || c.height(e.At.Along(right, -3.1)) > 0.01 || e.Keys["crew"] == "hostile" && e.At.Len() < hostileDistance {
			t.Errorf("got %+v", e)
		}
	}
	if !stdmaps.Equal(crews, map[string]int{"civilian": 5, "hostile": 3}) || len(c.all("pane")) == 0 {
		t.Errorf("got %v, and %d panes", crews, len(c.all("pane")))
	}
}

func TestMistakesAreNamedWithTheirPlace(t *testing.T) {
	for _, test := range []struct{ keys, entities, name, tile, want string }{
		{keys: "across = 21", want: `m.toml:1: "across" must be a whole number from 1 to 20`},
		{keys: "seed = 1.5", want: `"seed" must be a whole number`},
		{keys: "seeed = 1", want: `did you mean "seed"`},
		{keys: "at = [3900, 0, 0]", want: "more than 4000 m"},
		{entities: "{class = 'tile', name = 'castle', at = [24, 0, 24]}", want: `m.toml:2: no tile has the name "castle"`},
		{entities: "{class = 'tile', name = 'park', at = [0, 0, 0]}", want: `needs one with roads = ["north", "west", "south", "east"]`},
		{entities: "{class = 'tile', name = 'park', at = [900, 0, 0]}", want: "is outside the city"},
		{name: "bend", tile: "weight = 0", want: "the city needs a tile with roads = ["},
		{name: "x", tile: "\nroads = ['north']", want: `x.toml:2: "roads" must have two sides`},
		{name: "x", tile: "shore = ['up']", want: `x.toml:1: "up" is no side`},
		{name: "x", tile: "box = [{at = [20, 0, 0], size = [1, 1, 1]}]", want: "x.toml: the concrete solid around [20, 0.5, 0] is out of the tile"},
		{name: "x", tile: "variant = [{teal = 'blew'}]", want: `did you mean "blue"`},
		{name: "x", tile: "weight = 99\nentity = [{class = 'dragon', at = [0, 0, 0]}]", want: `x.toml:2: unknown entity class "dragon"`},
		{name: "x", tile: "entity = [{class = 'city', at = [0, 0, 0]}]", want: "x.toml:1: a city belongs in a map"},
		{name: "x", tile: "entity = [{class = 'crate', at = [90, 0, 0]}]", want: "x.toml:1: the crate around [90, 0, 0] is out of the tile"},
		{name: "x", tile: "version = 2", want: "needs a newer Flinch"},
	} {
		if test.keys == "" {
			test.keys = "across = 2, along = 2"
		}
		if _, err := found(test.keys, test.entities, map[string]string{test.name: test.tile}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestACityPlaysTheSameEachTimeWithNoOtherPlugin(t *testing.T) {
	const toml = "[[entity]]\nclass = 'city'\nat = [0, 0, 0]\nacross = 2\nalong = 2\ntraffic = 2"
	plugintest.Check(t, toml, func() []plugins.Plugin { return []plugins.Plugin{Plugin()} }, func(m *plugintest.Match) {
		m.Input.Right = sim.AxisOf(0.6)
		m.Input.Forward = sim.AxisOf(1)
		m.Run(4)
	})
}

func FuzzReadTile(f *testing.F) {
	f.Add(monolith)
	f.Add("roads = ['north', 'east']\nground = 'lawn'\nvariant = [{lawn = 'slate', rise = 3}]\ncylinder = [{at = [0, 0, 0], radius = 2, height = 20, top_radius = 0, arc = 90}]")
	materials := assets.Materials()
	f.Fuzz(func(_ *testing.T, text string) {
		if file, err := tomldoc.Parse("x.toml", []byte(text)); err == nil {
			_, _ = readTile("x", file, materials)
		}
	})
}
