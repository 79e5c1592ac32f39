package enemies

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

var kindNames = []string{"rifleman", "rusher", "heavy", "fencer", "warden", "sweeper", "sniper", "guardian"}

// stage draws a fight. Its camera starts with no field of view, so that everything has full detail.
type stage struct {
	*fight
	frame *plugins.Frame
	seen  int // events
}

type quietShell struct{ plugins.Shell }

func (quietShell) Notify(string) {}

func newStage(t testing.TB, toml string, kinds ...plugins.EnemyKind) *stage {
	t.Helper()
	f := newFight(t, toml, kinds...)
	client := &plugins.Client{Scene: &scene.Scene{Camera: scene.Camera{}}, Shell: quietShell{}}
	if err := f.plugin.Present(client); err != nil {
		t.Fatal(err)
	}
	return &stage{fight: f, frame: &plugins.Frame{
		Client: client, Before: &f.Snapshot, Now: &f.Snapshot, Blend: 1, Collision: f.Collision(), Seconds: sim.TickSeconds,
	}}
}

// draw returns the first object of a frame, if it has any.
func (s *stage) draw() scene.Object {
	events := plugintest.Events[sim.Event](s.Match)
	s.frame.Events, s.seen = events[s.seen:], len(events)
	s.frame.Scene.Begin(960, 600)
	s.plugin.Draw(s.frame)
	if len(s.frame.Scene.Objects) == 0 {
		return scene.Object{}
	}
	return s.frame.Scene.Objects[0]
}

// drawn returns where the renderer would put an object's vertices, by joint.
func (s *stage) drawn(o scene.Object) (parts [jointCount][]geom.Vec3) {
	mesh := s.frame.Scene.Meshes.Get(o.Mesh)
	for i, v := range mesh.Deform(nil, o.Joints) {
		joint := mesh.Skin[i].Joints[0]
		parts[joint] = append(parts[joint], o.Pose.Apply(v.At))
	}
	return parts
}

// brawl plays a fight in which the robot walks, winds up, fires and is hit, and shows each tick.
func (s *stage) brawl(t *testing.T, look func(scene.Object)) {
	t.Helper()
	s.watch(9, func() {
		if s.Tick()%130 == 0 {
			s.wound(s.robot, 0.01)
		}
		look(s.draw())
	})
	if len(s.launches) == 0 {
		t.Error("it never fired")
	}
}

func TestShotsMeetEachLimbWhereItIsDrawn(t *testing.T) {
	for _, name := range kindNames {
		s := newStage(t, entity(name, 0, 0, -24)+facing)
		s.brawl(t, func(o scene.Object) {
			parts := s.drawn(o)
			for _, joint := range []int{head, chest, pelvis, shoulder, elbow, elbow + 1, thigh, thigh + 1, knee, knee + 1} {
				at := middleOf(parts[joint])
				if c := sim.ShotAt(s, s.robot, at, at, 0.03); !c.Hit || c.Head != (joint == head) {
					t.Fatalf("%s, tick %d: a shot in joint %d gives %+v", name, s.Tick(), joint, c)
				}
			}
			if heart := sim.Figures.Get(s, s.robot).Heart(); !sim.ShotAt(s, s.robot, heart.Add(geom.V(0, 0, 5)), heart, 0).Hit {
				t.Fatalf("%s, tick %d: a shot at its figure's heart misses", name, s.Tick())
			}
		})
	}
}

func TestARaisedGunCanBeHitAndThePlaceThatItLeftCannot(t *testing.T) {
	s := newStage(t, rifleman(0, 0, -10)+facing+holds)
	hit := func(at geom.Vec3) bool { return sim.ShotAt(s, s.robot, at, at, 0).Hit }
	hanging := middleOf(s.drawn(s.draw())[elbow])
	hitBefore := hit(hanging)
	for len(s.launches) == 0 {
		s.Run(0)
	}
	if raised := middleOf(s.drawn(s.draw())[elbow]); !hitBefore || hit(hanging) || !hit(raised) || raised.Y < hanging.Y+0.4 {
		t.Errorf("the gun went from %v, hit: %v, to %v, hit: %v", hanging, hit(hanging), raised, hit(raised))
	}
}

func TestLimbsStayWithinReachAndNeverJump(t *testing.T) {
	for _, name := range kindNames {
		s := newStage(t, entity(name, 0, 0, -24)+facing)
		var last geom.Vec3
		s.brawl(t, func(o scene.Object) {
			figure := sim.Figures.Get(s, s.robot)
			axis := geom.Capsule{A: figure.Legs.B, B: figure.Eye()}
			hitboxes, _ := s.facade.(*system).hitboxes(&s.Snapshot, s.robot)
			for i, l := range hitboxes {
				if out := max(l.A.Dist(axis.Nearest(l.A)), l.B.Dist(axis.Nearest(l.B))); l.Radius > 0 && out+l.Radius > figure.Reach {
					t.Fatalf("%s, tick %d: limb %d is %g m out", name, s.Tick(), i, out)
				}
			}
			gun := o.Pose.Inverse().Apply(hitboxes[6].B)
			if s.Tick() > 1 && gun.Dist(last) > 0.25 {
				t.Fatalf("%s, tick %d: its gun jumps %g m", name, s.Tick(), gun.Dist(last))
			}
			last = gun
		})
	}
}

func TestAPlantedFootHoldsTheGroundAtAnyPaceAndBearing(t *testing.T) {
	for name, b := range builds {
		r, worst := newRig(b, 1.2), float32(0)
		for bearing := float32(0); bearing < fullTurn; bearing += 0.2 {
			for _, pace := range []float32{0.3, 0.7, 1.1} {
				step := geom.Heading(bearing, 0).Scale(pace * b.walk.speed * r.stature * sim.TickSeconds)
				a := animation{Going: step.Scale(1 / sim.TickSeconds)}
				ankle := func() geom.Vec3 { return jointPose(r.Skeleton, r.pose(nil, &a), foot).At }
				a.turnCycle(0.03 - a.cycle())
				landed, walked := ankle(), geom.Vec3{}
				for a.walk(r, step); a.cycle() < b.walk.planted-0.03; a.walk(r, step) {
					walked = walked.Add(step)
					worst = max(worst, ankle().Add(walked).Dist(landed))
				}
			}
		}
		t.Logf("%s: %.3f m", name, worst)
		if worst == 0 || worst > 0.1 {
			t.Errorf("%s: a foot slips %g m in one step", name, worst)
		}
	}
}

func TestAHitFlashesOnlyForThoseWhoWantFlashes(t *testing.T) {
	for _, wanted := range []bool{true, false} {
		s := newStage(t, rifleman(0, 0, -10))
		s.frame.Comfort.Flashes = wanted
		s.draw()
		s.wound(s.robot, 0.1)
		s.Run(0)
		if flash := s.draw().Flash; flash&0xff > 0 != wanted {
			t.Errorf("with flashes %v, got %x", wanted, flash)
		}
	}
}

func TestDrawingAndShootingAtRobotsAllocateNothing(t *testing.T) {
	s := newStage(t, rifleman(3, 0, -10)+facing+rifleman(0, 0, -10)+facing)
	s.Run(gracePeriod + 0.3)
	s.draw()
	s.wound(s.robot, 1)
	s.Run(0)
	s.draw()
	s.frame.Events, s.frame.Seconds = nil, 0.01
	radar := &radar{quiet: quietFor}
	if n := testing.AllocsPerRun(100, func() {
		s.frame.Scene.Begin(960, 600)
		s.plugin.Draw(s.frame)
		radar.draw(s.frame, scene.Rect{})
		radar.drawCount(s.frame, scene.Rect{})
		s.Collision().Shot(s.World, s.Player, geom.V(0, 1.5, 0), geom.V(3, 1.5, -10), 0)
	}); n > 0 {
		t.Errorf("%g allocations a frame", n)
	}
}
