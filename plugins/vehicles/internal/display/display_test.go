package display

import (
	"cmp"
	"os"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/meshgen"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/display/sounds"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/vehiclesim"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/weapons"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

var builds = []string{"coupe", "saloon", "truck", "tank", "fighter"}

// stage is a match that is seen and heard.
type stage struct {
	*plugintest.Match
	*plugintest.Screen
	display   *Display
	frame     *plugins.Frame
	handbrake sim.Buttons
	calm      bool            // whether flashes are off
	loops     []plugins.Voice // of the latest frame
	heard     []string
}

func (*stage) AddSound(plugins.Sound) error { return nil }
func (s *stage) Play(v plugins.Voice)       { s.heard = append(s.heard, v.Sound) }
func (s *stage) Loop(v plugins.Voice)       { s.loops = append(s.loops, v) }

type audible struct{ plugins.Shell }

func (audible) Audible() bool { return true }

func begin(t *testing.T) *stage {
	t.Helper()
	s := &stage{}
	s.display = &Display{Weapons: &weapons.Weapons{Fleet: &vehiclesim.Fleet{}}, Audio: s}
	s.Match = plugintest.New(t, "", plugins.Plugin{
		Name: "vehicles", Files: os.DirFS("../.."), Present: s.display.Present, Widgets: s.display.Widgets(),
		Simulate: func(r *sim.Rules) error {
			s.handbrake = r.Button("jump")
			return cmp.Or(s.display.Fleet.Simulate(r), s.display.Simulate(r))
		},
		Draw: func(f *plugins.Frame) {
			s.frame = f
			s.loops = s.loops[:0]
			f.Comfort.Flashes = !s.calm
			s.display.Draw(f)
		},
	})
	s.Screen = s.Show()
	s.Run(0)
	s.frame.Shell = audible{s.frame.Shell}
	return s
}

// add puts a vehicle so far ahead of the player.
func (s *stage) add(kind string, ahead float32, crew vehiclesim.Crew) sim.Entity {
	e := s.display.Spawn(s.World, s.display.Named(kind), sim.Place{At: geom.V(0, 0, -ahead)}, crew)
	s.Run(0)
	return e
}

func (s *stage) drive(kind string) sim.Entity {
	e := s.add(kind, 4, vehiclesim.Nobody)
	s.Hold("use", 0)
	return e
}

// drawn returns the objects of one part of a vehicle.
func (s *stage) drawn(e sim.Entity, part meshgen.Part) []scene.Object {
	return slices.DeleteFunc(slices.Clone(s.Scene.Objects), func(o scene.Object) bool { return o.Mesh != s.display.views[e].kindMeshes.parts[part] })
}

func (s *stage) triangles() (count int) {
	for _, o := range s.Scene.Objects {
		mesh := s.Scene.Meshes.Get(o.Mesh)
		count += len(mesh.Indices) / 3
	}
	return count
}

func (s *stage) showsDanger() bool {
	return slices.ContainsFunc(s.Scene.Objects, func(o scene.Object) bool {
		mesh := s.Scene.Meshes.Get(o.Mesh)
		return o.Material == s.display.meshCache.burning || slices.ContainsFunc(mesh.Vertices, func(v model.Vertex) bool { return v.Colour == colour.Danger })
	})
}

func TestOnlyHostileVehiclesWearTheColourOfDanger(t *testing.T) {
	for _, kind := range builds {
		s := begin(t)
		s.add(kind, 12, vehiclesim.Civilian)
		if s.showsDanger() {
			t.Errorf("a civilian %s looks hostile", kind)
		}
		s.add(kind, 190, vehiclesim.Hostile)
		if !s.showsDanger() {
			t.Errorf("a distant hostile %s looks harmless", kind)
		}
	}
}

func TestADistantCarIsCheapAndAFurtherOneIsLeftOut(t *testing.T) {
	var counts [3]int
	for i, ahead := range [...]float32{8, 60, 195} {
		s := begin(t)
		s.add("coupe", ahead, vehiclesim.Nobody)
		counts[i] = s.triangles()
	}
	t.Log(counts)
	if counts[1] == 0 || counts[1] > counts[0]/5 || counts[2] != 0 {
		t.Errorf("near, far and further, a car has %v triangles", counts)
	}
}

func TestParkedCarsComeInSeveralColours(t *testing.T) {
	s, paints := begin(t), map[scene.Material]bool{}
	for i := range 12 {
		paints[s.display.meshCache.paintOf(s.display.views[s.add("saloon", 8*float32(i+1), vehiclesim.Nobody)])] = true
	}
	if len(paints) < 4 {
		t.Errorf("twelve cars have %d colours", len(paints))
	}
}

func TestWheelsStandOnTheGroundAndTheFrontOnesSteer(t *testing.T) {
	s := begin(t)
	e := s.drive("coupe")
	s.Input.Right = sim.AxisOf(1)
	s.Run(0.6)
	wheels := s.drawn(e, meshgen.Wheel)
	if len(wheels) != 4 {
		t.Fatalf("it has %d wheels", len(wheels))
	}
	for i, wheel := range wheels {
		outward := wheel.Pose.Turn.Rotate(geom.V(side(i), 0, 0))
		if steered := outward.Z > 0.3; steered != (i < 2) || geom.Abs(wheel.Pose.At.Y-s.display.views[e].kind.WheelRadius) > 0.01 {
			t.Errorf("wheel %d is at %v, with its axle along %v", i, wheel.Pose.At, outward)
		}
	}
}

func TestTheHUDInvitesTeachesAndThenOnlyInforms(t *testing.T) {
	s := begin(t)
	says := func(text string, want bool) {
		t.Helper()
		if slices.Contains(s.Texts(), text) != want {
			t.Errorf("%q is there: %v; the HUD says %q", text, !want, s.Texts())
		}
	}
	s.add("tank", 4.5, vehiclesim.Nobody)
	says("Drive the tank", true)
	s.Hold("use", 0)
	says("Drive the tank", false)
	says("Cannon", true)
	s.Run(controlsSeconds)
	says("Cannon", true) // they have yet to try anything
	s.Hold("fire", controlsSeconds+0.1)
	says("Cannon", false)
	says("TANK", true)
	s.Hold("use", 0)
	says("TANK", false)
}

func TestAnEmptyVehicleIsPointedOutUntilItsLikeHasBeenTried(t *testing.T) {
	s := begin(t)
	s.add("tank", 25, vehiclesim.Nobody)
	if !slices.Contains(s.Texts(), "Your tank") {
		t.Errorf("the HUD says %q", s.Texts())
	}
	s.drive("tank")
	s.Hold("use", 0)
	if slices.Contains(s.Texts(), "Your tank") {
		t.Errorf("after a drive the HUD says %q", s.Texts())
	}
}

func TestAPilotIsWarnedOfTheGroundAhead(t *testing.T) {
	s := begin(t)
	v, _ := s.display.Get(s, s.drive("fighter"))
	for pitch, want := range map[float32]bool{0: false, -1.3: true} {
		v.Pose, v.Flying = geom.At(0, 100, 0).Turned(0, pitch, 0), true
		v.Velocity = v.Nose().Scale(70)
		s.Run(0)
		if slices.Contains(s.Texts(), "PULL UP") != want {
			t.Errorf("at a pitch of %g the HUD says %q", pitch, s.Texts())
		}
	}
}

func TestASlideLeavesRubberSmokeAndASqueal(t *testing.T) {
	s := begin(t)
	s.drive("coupe")
	s.Input.Forward = sim.AxisOf(1)
	s.Run(2)
	if s.display.skids.laid > 0 {
		t.Error("it marks the road as it drives straight")
	}
	s.Input.Right = sim.AxisOf(1)
	s.Input.Buttons = s.handbrake
	s.Run(0.5)
	squeals := slices.ContainsFunc(s.loops, func(v plugins.Voice) bool { return v.Sound == sounds.Squeal })
	if s.display.skids.laid == 0 || len(s.display.particles.live) == 0 || !squeals {
		t.Errorf("it left %d marks and %d puffs; it squeals: %v", s.display.skids.laid, len(s.display.particles.live), squeals)
	}
}

func TestAnEngineClimbsThroughItsGears(t *testing.T) {
	s := begin(t)
	s.drive("saloon")
	s.Input.Forward = sim.AxisOf(1)
	var shifts int
	last, rising := s.loops[0].Pitch, true
	for range sim.Ticks(6) {
		s.Run(0)
		pitch := s.loops[0].Pitch
		if rising && pitch < last-0.01 {
			shifts++
		}
		last, rising = pitch, pitch >= last-0.01
	}
	if shifts < 2 || last < 2*idlePitch || !slices.Contains(s.heard, sounds.Door) {
		t.Errorf("it changed gear %d times and ended at a pitch of %v; heard %v", shifts, last, s.heard)
	}
}

func TestOnlyTheNearestRunningEnginesAreHeard(t *testing.T) {
	s := begin(t)
	s.add("coupe", 5, vehiclesim.Nobody)
	var nearest []sim.Entity
	for i := range 2 * maxAudible {
		nearest = slices.Insert(nearest, 0, s.add("coupe", 100-8*float32(i), vehiclesim.Civilian))
	}
	if !slices.EqualFunc(s.loops, nearest[:maxAudible], func(v plugins.Voice, e sim.Entity) bool { return v.On == e }) {
		t.Errorf("heard %v, and not %v", s.loops, nearest[:maxAudible])
	}
}

func TestAVehicleSmokesBurnsAndLeavesAHulkForAWhile(t *testing.T) {
	s := begin(t)
	e := s.add("truck", 20, vehiclesim.Nobody)
	glowing := func(p scene.Particle) bool { return p.Glow > 0 }
	hurt := func(share float32) {
		s.Hurt(sim.Hit{Target: e, Damage: share * sim.Healths.Get(s.World, e).Max})
		s.Run(0.5)
	}
	hurt(0.5)
	if len(s.display.particles.live) == 0 || slices.ContainsFunc(s.Scene.Particles, glowing) {
		t.Error("at half health it should smoke, and not burn")
	}
	hurt(0.4)
	if !slices.ContainsFunc(s.Scene.Particles, glowing) {
		t.Error("nearly dead, it does not burn")
	}
	hurt(1)
	s.Run(scrapSeconds)
	if len(s.Scene.Objects) != 1 || geom.Abs(s.Scene.Objects[0].Pose.At.Y-0.8) > 0.05 {
		t.Fatalf("no hulk lies alone on the ground: %v", s.Scene.Objects)
	}
	s.Run(wreckSeconds)
	if len(s.Scene.Objects)+len(s.Scene.Particles)+len(s.Scene.Lights) > 0 {
		t.Error("something of it stays for ever")
	}
}

func TestAHitFlashesUnlessFlashesAreOff(t *testing.T) {
	for _, calm := range [...]bool{false, true} {
		s := begin(t)
		e := s.add("coupe", 10, vehiclesim.Nobody)
		s.calm = calm
		s.Hurt(sim.Hit{Target: e, Damage: 1})
		s.Run(0)
		if (s.drawn(e, meshgen.Shell)[0].Flash&0xff == 0) != calm {
			t.Errorf("it is wrong when calm is %v", calm)
		}
	}
}

func TestAModelOfAKindsOwnIsFittedToItsSize(t *testing.T) {
	s := begin(t)
	k, mesh := &s.display.Kinds[s.display.Named("saloon")], &model.Mesh{}
	mesh.Add(model.Block(100, 100, 400, 1), geom.At(70, 900, -30), model.Paint{})
	k.Model = &model.Model{Mesh: mesh}
	s.add("saloon", 10, vehiclesim.Nobody)
	o := s.Scene.Objects[0]
	drawn := s.Scene.Meshes.Get(o.Mesh)
	box := drawn.Bounds()
	if len(s.Scene.Objects) != 1 || geom.Abs(box.Size().Z-k.Size.Z) > 0.01 || o.Pose.Apply(box.Centre().Raised(-box.Size().Y/2)).Dist(geom.V(0, 0, -10)) > 0.02 {
		t.Errorf("%d objects are drawn, the first in %v at %v", len(s.Scene.Objects), box, o.Pose.At)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	s := begin(t)
	s.drive("coupe")
	for i, kind := range builds {
		sim.Healths.Get(s.World, s.add(kind, 15*float32(i+1), vehiclesim.Hostile)).Now = 10
	}
	s.Run(1)
	widgets := s.display.Widgets()
	allocations := testing.AllocsPerRun(100, func() {
		s.Scene.Begin(960, 600)
		s.loops = s.loops[:0]
		s.display.Draw(s.frame)
		s.display.hud.driven = 0
		for _, w := range widgets {
			w.Draw(s.frame, scene.Rect{W: w.W, H: w.H})
		}
	})
	if allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}
