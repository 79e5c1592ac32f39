package terrain

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/grenades"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
	"github.com/flinch-game/flinch/sim"
)

// country returns a map of hills 128 m wide, with more keys for its terrain and more entities.
func country(keys, entities string) string {
	return fmt.Sprintf("entity = [{class = 'terrain', size = 65, %s}, %s]", keys, entities)
}

const bareHills = "at = [0, -200, 0], height = 12, trees = 0, rocks = 0"

// play starts a match, and returns its landscape too.
func play(t *testing.T, toml string, more ...plugins.Plugin) (*plugintest.Match, *landscape.Land) {
	var l *landscape.Land
	spy := plugins.Plugin{Name: "spy", Simulate: func(r *sim.Rules) error {
		r.AddClass(sim.Class{Name: "spy", Lay: func(m *maps.Map, _ maps.Entity) error { l = landOf(m); return nil }})
		return nil
	}}
	return plugintest.New(t, toml[:len(toml)-1]+"{class = 'spy', at = [0, 0, 0]}]", append(more, Plugin(), spy)...), l
}

func TestAWalkerKeepsToTheGroundAndToTheirSpeed(t *testing.T) {
	for _, middle := range []float32{0, 3000} { // far out, rounding is coarse
		m, l := play(t, country(fmt.Sprintf("at = [%g, -200, 0], height = 12, trees = 0, rocks = 0", middle), ""))
		place := sim.Places.Get(m, m.Player)
		place.At = geom.V(middle, -300, 0) // under the ground, which puts them out
		m.Input.Forward = sim.AxisOf(1)
		m.Run(0.1)
		m.Run(1)
		for tick := range 1500 {
			before := place.At
			m.Input.Yaw += 0.01 + 0.008*geom.Sin(float32(tick)/50)
			m.Run(0)
			above, speed := place.At.Y-l.Height(place.At), place.At.Sub(before).Flat().Len()/sim.TickSeconds
			if above < -0.003 || above > 0.45 || speed < 5.5 || !sim.Bodies.Get(m, m.Player).Grounded {
				t.Fatalf("in tick %d they are %g m above the ground at %v, at %g m/s", tick, above, place.At, speed)
			}
		}
	}
}

func TestNobodyGetsOffTheEdgeOrIntoACliff(t *testing.T) {
	for way := range 8 {
		m, l := play(t, country(fmt.Sprintf("at = [0, 0, 0], width = 40, height = %d, roughness = 0.6", 2+way%2*25), ""))
		m.Input.Forward, m.Input.Yaw = sim.AxisOf(1), float32(way)*math.Pi/4
		for range 40 {
			m.Hold("jump", 0.15)
			if at := sim.Places.Get(m, m.Player).At; max(geom.Abs(at.X), geom.Abs(at.Z)) > 20 || at.Y < l.Height(at)-0.003 {
				t.Fatalf("heading %d, they are at %v", way, at)
			}
		}
	}
}

func TestGroundTrunksAndRocksStopShots(t *testing.T) {
	m, l := play(t, country("at = [0, 0, 0], height = 2, trees = 1, rocks = 1", ""))
	shoot := func(from, to geom.Vec3) sim.Contact { return m.Collision().Shot(m, m.Player, from, to, 0) }
	if c := shoot(geom.V(-300, 400, 0), geom.V(1, -1, 1)); !c.Hit || geom.Abs(c.At.Y-l.Height(c.At)) > 0.01 {
		t.Errorf("a long shot ends %+v", c)
	}
	for _, thing := range []landscape.Prop{l.Trees[0], l.Rocks[0]} {
		middle := thing.At.Raised(0.2 * thing.Size)
		if c := shoot(middle.Add(geom.V(2.5, 0.3, 0)), middle); !c.Hit || c.At.Dist(middle) > thing.Size/2 {
			t.Errorf("a shot at %+v ends %+v", thing, c)
		}
	}
}

func TestLooseThingsRestOnTheGroundWhereverTheyGo(t *testing.T) {
	m, l := play(t, country(bareHills, ""))
	var planes []geom.Plane
	for _, side := range []geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		planes = append(planes, geom.Plane{Normal: side, Dist: 0.3})
	}
	cube, _ := geom.NewConvex(planes)
	var crates []physics.Handle
	for i := range 12 {
		at := l.Point(10+4*i, 50-3*i).Raised(2)
		crates = append(crates, m.Physics().Add(physics.Body{Shape: physics.NewShape(cube), Pose: geom.Pose{At: at}, Velocity: geom.V(3, -10*float32(i), 1), Friction: 0.8}))
	}
	m.Run(5)
	for _, crate := range crates {
		if b, asleep := m.Physics().Get(crate); !asleep || geom.Abs(b.Pose.At.Y-l.Height(b.Pose.At)-0.35) > 0.1 {
			t.Errorf("a crate is %g m above the ground; asleep: %v", b.Pose.At.Y-l.Height(b.Pose.At), asleep)
		}
	}
}

func TestPathsCrossTheHillsAndCanBeWalked(t *testing.T) {
	m, l := play(t, country("at = [0, 0, 0], height = 16, trees = 1, rocks = 1", "{class = 'player', at = [30, 0, -24]},"))
	place, goal := sim.Places.Get(m, m.Player), geom.V(30, l.Height(geom.V(30, 0, -24)), -24)
	place.At = geom.V(0, l.Height(geom.Vec3{})+0.4, 0)
	m.Run(0.3)
	ways, field := sim.NewWalkways(m.Collision()), &path.Field{}
	field.Begin(ways, ways.Nearest(goal), 20_000)
	m.Input.Forward = sim.AxisOf(1)
	for _, corner := range ways.Route(nil, field, place.At) {
		for tick := 0; tick < 300 && place.At.Sub(corner).Flat().Len() > 0.4; tick++ {
			m.Input.Yaw, _ = corner.Sub(place.At).Angles()
			m.Run(0)
		}
	}
	if place.At.Dist(goal) > 1.5 || m.Tick() > sim.Ticks(9) {
		t.Errorf("after %d ticks they are at %v", m.Tick(), place.At)
	}
}

func TestAGrenadeBouncesAndBurstsOnTheGround(t *testing.T) {
	var facade plugins.Grenades
	m, l := play(t, country(bareHills, ""), grenades.Plugin(), plugins.Plugin{Name: "user", Uses: []plugins.Need{plugins.Use(&facade)}})
	for _, speed := range []float32{8, 25, 60} {
		facade.Launcher(plugins.Grenade{Radius: 1, Speed: speed, Fuse: 6, Bounce: 0.3})(m.World, m.Player, l.Point(34, 34).Raised(3), geom.V(0.3, -1, 0.2).Unit())
	}
	m.Run(6.1)
	blasts := plugintest.Events[plugins.Blast](m)
	if len(blasts) != 3 || slices.ContainsFunc(blasts, func(b plugins.Blast) bool { return geom.Abs(b.At.Y-l.Height(b.At)-0.1) > 0.1 }) {
		t.Errorf("the blasts are %+v", blasts)
	}
}

func TestARobotComesRoundAWallOverTheHills(t *testing.T) {
	const wall = "box = [{at = [0, -3, -9], size = [12, 8, 0.5]}]\n"
	m, _ := play(t, wall+country("at = [0, 0, 0], height = 14, trees = 1, rocks = 1", "{class = 'rusher', at = [0, 0, -16], yaw = 180},"), enemies.Plugin())
	for robot := range sim.Enemies.All(m) {
		m.Hurt(sim.Hit{Target: robot, By: m.Player, Damage: 1, From: sim.Places.Get(m, m.Player).At})
	}
	m.Run(10)
	if sim.Players.Get(m, m.Player).Score.HitsTaken == 0 {
		t.Error("it never got a shot at the player")
	}
}

func TestEarthworksShapeTheGround(t *testing.T) {
	_, l := play(t, country("at = [0, 0, 0], height = 14, trees = 1, rocks = 1, water = 0", `{class = 'clearing', at = [30, 0, 30], radius = 12, to_z = 0},
		{class = 'trail', at = [30, 0, 0], to_x = -50, to_z = 50}, {class = 'lake', at = [-30, 0, -30], radius = 22},`))
	for _, at := range []geom.Vec3{{X: 19, Z: 15}, {X: 30, Z: 41}, {X: 30, Z: -11}} {
		if l.Height(at) != l.Height(geom.V(30, 0, 15)) {
			t.Errorf("the clearing is not level at %v", at)
		}
	}
	if slices.ContainsFunc(slices.Concat(l.Trees, l.Rocks), func(th landscape.Prop) bool { return th.At.Flat().Dist(geom.V(30, 0, 15)) < 12 }) {
		t.Error("something stands in the clearing")
	}
	if onTrail := (32+13)*l.Columns + 32 - 6; l.Trail[onTrail] < 200 || l.Grass[onTrail] > 50 {
		t.Errorf("the trail is trodden to %d, with grass of %d", l.Trail[onTrail], l.Grass[onTrail])
	}
	if bed := l.Height(geom.V(-30, 0, -30)); bed > -0.5 || bed < -1 {
		t.Errorf("the lake's bed is at %g", bed)
	}
}

func TestAMatchOnTerrainSurvivesSnapshots(t *testing.T) {
	plugintest.Check(t, country(bareHills, ""), func() []plugins.Plugin { return []plugins.Plugin{Plugin()} }, func(m *plugintest.Match) {
		m.Input.Forward = sim.AxisOf(1)
		m.Hold("jump", 2)
	})
}
