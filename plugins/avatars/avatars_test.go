package avatars

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// wall stands between the player and whoever is at behindWall.
const wall = "[[box]]\nat = [0, 0, -5]\nsize = [4, 3, 0.5]"

var behindWall = geom.V(0, 0, -8)

// party is a match with a second player, Ada.
type party struct {
	*plugintest.Match
	screen *plugintest.Screen
	ada    sim.Entity
	adjust func(*plugins.Frame) // before each frame is drawn
	frame  plugins.Frame        // the last
	draw   func(*plugins.Frame)
}

func newParty(t testing.TB, mapTOML string, mode sim.Mode, at geom.Vec3) *party {
	plugin := Plugin()
	p, names := &party{adjust: func(*plugins.Frame) {}, draw: plugin.Draw}, map[sim.Entity]string{}
	plugin.Draw = func(f *plugins.Frame) {
		p.frame = *f
		p.frame.Names = names
		p.adjust(&p.frame)
		p.draw(&p.frame)
	}
	p.Match = plugintest.New(t, mapTOML, plugin)
	p.SetMode(mode, 0)
	p.ada = p.join(at)
	names[p.ada], p.screen = "Ada", p.Show()
	p.Run(1)
	return p
}

func (p *party) join(at geom.Vec3) sim.Entity {
	e := p.Join()
	sim.Places.Set(p.World, e, sim.Place{At: at})
	p.Command(e, sim.Command{}) // and not facing a foe, as they entered
	return e
}

// part returns the box around what follows one joint of the first figure, in the world.
func (p *party) part(joint int) geom.Box {
	o := p.screen.Scene.Objects[0]
	mesh := p.screen.Scene.Meshes.Get(o.Mesh)
	part := model.Mesh{Vertices: mesh.Deform(nil, o.Joints)}
	for i := range part.Vertices {
		part.Vertices[i].At = o.Pose.Apply(part.Vertices[i].At)
		if int(mesh.Skin[i].Joints[0]) == joint {
			part.Indices = append(part.Indices, uint32(i))
		}
	}
	return part.Bounds()
}

func TestEveryPlayerIsDrawnButTheOneWhoLooks(t *testing.T) {
	p := newParty(t, "", sim.Deathmatch, geom.V(0, 0, -4))
	expect := func(want int, when string) {
		t.Helper()
		p.Run(0)
		if len(p.screen.Scene.Objects) != want {
			t.Errorf("%s there are %d figures, not %d", when, len(p.screen.Scene.Objects), want)
		}
	}
	expect(1, "in play")
	p.adjust = func(f *plugins.Frame) { f.Player = 0 }
	expect(1, "from within a head")
	p.adjust = func(f *plugins.Frame) { f.Player, f.Scene.Camera.Pose = 0, geom.At(0, 2, 5) }
	expect(2, "under a free camera")
	sim.Rides.Set(p.World, p.ada, sim.Ride{Vehicle: p.Spawn()})
	expect(1, "with Ada in a vehicle")
	p.Despawn(p.Player)
	p.Player = p.ada
	expect(0, "once the other has left")
}

func TestTheHeadAndChestAreWhereShotsMeetThem(t *testing.T) {
	p := newParty(t, "[[box]]\nat = [0.95, 0, -4]\nsize = [1, 3, 4]", sim.Deathmatch, geom.V(0, 0, -4))
	for _, yaw := range []float32{0, 2} {
		for _, lean := range []float32{-1, 0, 0.5, 1} {
			for _, duck := range []float32{0, 0.5, 1} {
				p.Command(p.ada, sim.Command{Yaw: yaw, Pitch: lean - duck, Lean: sim.AxisOf(lean), Duck: sim.AxisOf(duck)})
				p.Run(0.25)
				figure := sim.Figures.Get(p, p.ada)
				skull := p.part(head)
				trunk := p.part(chest)
				if skull.Centre().Dist(figure.Eye()) > 0.03 || geom.Abs(skull.Size().Y/2-figure.Head.Radius) > 0.03 {
					t.Errorf("lean %v, duck %v: the head fills %v, and is hit at %v", lean, duck, skull, figure.Head)
				}
				if middle := figure.Chest.A.Lerp(figure.Chest.B, 0.25); trunk.Centre().Dist(middle) > figure.Chest.Radius {
					t.Errorf("lean %v, duck %v: the chest is around %v, and is hit around %v", lean, duck, trunk.Centre(), middle)
				}
			}
		}
	}
}

func TestALeanIsDrawnBetweenTwoTicks(t *testing.T) {
	p := newParty(t, "", sim.Deathmatch, geom.V(0, 0, -4))
	p.adjust = func(f *plugins.Frame) { f.Blend = 0.5 }
	p.Command(p.ada, sim.Command{Lean: sim.AxisOf(1)})
	p.Run(0)
	o := p.screen.Scene.Objects[0]
	if drawn, now := o.Pose.Apply(o.Joints[head].Apply(geom.Vec3{})).X, sim.Figures.Get(p, p.ada).Eye().X; now == 0 || geom.Abs(drawn-now/2) > 1e-3 {
		t.Errorf("halfway from 0 to %v, the head is at %v", now, drawn)
	}
}

func TestAPlantedFootStaysPutWhicheverWayTheyRun(t *testing.T) {
	for _, dir := range [][2]float32{{1, 0}, {-1, 0}, {0, 1}, {-0.4, -0.4}} {
		p := newParty(t, "", sim.Deathmatch, geom.V(0, 0, -30))
		p.Command(p.ada, sim.Command{Forward: sim.AxisOf(dir[0]), Right: sim.AxisOf(dir[1])})
		p.Run(0.7)
		var last geom.Vec3
		still, highest := 0, float32(0)
		for range 60 {
			p.Run(0)
			o := p.screen.Scene.Objects[0]
			ankle := o.Pose.Apply(o.Joints[foot].Apply(geom.Vec3{}))
			if ankle.Dist(last) < 0.02 {
				still++
			}
			last, highest = ankle, max(highest, ankle.Y)
		}
		if still < 8 || highest < 0.25 {
			t.Errorf("running %v, a foot rests for %d ticks in 60 and rises to %.2f m", dir, still, highest)
		}
	}
}

func TestTheDeadLieOnTheGroundUntilTheyReturn(t *testing.T) {
	p := newParty(t, "", sim.Deathmatch, geom.V(0, 0, -4))
	p.Hurt(sim.Hit{Target: p.ada, Damage: 1000})
	p.Run(fallSeconds + 0.1)
	if skull := p.part(head); skull.Max.Y > 0.35 || skull.Min.Y < -0.05 {
		t.Errorf("the head of the dead fills %v", skull)
	}
	p.Respawn(p.ada)
	sim.Places.Get(p, p.ada).At = geom.V(0, 0, -9)
	p.Run(0)
	if skull := p.part(head); skull.Centre().Dist(geom.V(0, sim.EyeHeight, -9)) > 0.1 || p.screen.Scene.Objects[0].Flash&0xff == 0 {
		t.Errorf("on returning, the head fills %v, with a flash of %x", skull, p.screen.Scene.Objects[0].Flash)
	}
}

func TestShotsAndHitsFlashOnlyForThoseWhoAllowIt(t *testing.T) {
	for _, allowed := range []bool{true, false} {
		p := newParty(t, "", sim.Deathmatch, geom.V(0, 0, -4))
		p.adjust = func(f *plugins.Frame) {
			f.Comfort.Flashes, f.Events = allowed, []sim.Event{sim.Fire{Player: p.ada}, sim.Hit{Target: p.ada}}
		}
		p.Run(0)
		if s := p.screen.Scene; len(s.Glows)+len(s.Lights) > 0 != allowed || s.Objects[0].Flash&0xff > 0 != allowed {
			t.Errorf("with flashes %v: %d glows, %d lights and a flash of %x", allowed, len(s.Glows), len(s.Lights), s.Objects[0].Flash)
		}
	}
}

func TestANameShowsInSightWhenNearOrAimedAtAndOnlyFriendsShowThroughWalls(t *testing.T) {
	for _, c := range []struct {
		what, mapTOML string
		mode          sim.Mode
		at            geom.Vec3
		name, marks   bool
	}{
		{"near", "", sim.Deathmatch, geom.V(4, 0, -10), true, true},
		{"far", "", sim.Deathmatch, geom.V(20, 0, -60), false, false},
		{"far, under the crosshair", "", sim.Deathmatch, geom.V(0, 0, -60), true, true},
		{"behind the player", "", sim.Coop, geom.V(0, 0, 3), false, false},
		{"a foe behind a wall", wall, sim.Deathmatch, behindWall, false, false},
		{"a friend behind a wall", wall, sim.Coop, behindWall, false, true},
	} {
		s := newParty(t, c.mapTOML, c.mode, c.at).screen
		if slices.Contains(s.Texts(), "Ada") != c.name || len(s.Scene.Canvas.Marks) > 0 != c.marks {
			t.Errorf("%s: %d marks, with the words %q", c.what, len(s.Scene.Canvas.Marks), s.Texts())
		}
	}
}

// newCrowd returns a match of 256, who stand in rows around the player.
func newCrowd(t testing.TB) *party {
	p := newParty(t, "", sim.Coop, geom.V(0, 0, -2))
	for i := range 254 {
		p.join(geom.V(float32(i%16*3)-22.5, 0, 24-float32(i/16*4)))
	}
	p.Run(0.05)
	return p
}

func (p *party) redraw() {
	p.screen.Scene.Begin(960, 600)
	p.draw(&p.frame)
}

func TestACrowdTakesFewMeshesAndTrianglesAndAllocatesNothing(t *testing.T) {
	p := newCrowd(t)
	meshes, triangles := map[scene.Mesh]bool{}, 0
	for _, o := range p.screen.Scene.Objects {
		mesh := p.screen.Scene.Meshes.Get(o.Mesh)
		meshes[o.Mesh], triangles = true, triangles+len(mesh.Indices)/3
	}
	if drawn := len(p.screen.Scene.Objects); drawn > 220 || len(meshes) > 2*len(outfits) || triangles > 200_000 {
		t.Errorf("%d figures take %d meshes and %d triangles", drawn, len(meshes), triangles)
	}
	if allocations := testing.AllocsPerRun(5, p.redraw); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func BenchmarkAFrameOf256Players(b *testing.B) {
	p := newCrowd(b)
	for b.Loop() {
		p.redraw()
	}
	b.ReportMetric(float64(len(outfits[0].mesh(true).Indices)/3), "triangles/fine")
	b.ReportMetric(float64(len(outfits[0].mesh(false).Indices)/3), "triangles/coarse")
}
