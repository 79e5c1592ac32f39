package attacks

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// section is where a convex solid meets a plane: the sides of a polygon, in that plane's frame.
type section []geom.Capsule

// sections cuts all that a scene draws by a plane.
func sections(s *scene.Scene, plane geom.Pose) (all []section) {
	for _, o := range s.Objects {
		mesh := s.Meshes.Get(o.Mesh)
		vertices := mesh.Deform(nil, o.Joints)
		var cut section
		for triangle := range slices.Chunk(mesh.Indices, 3) {
			var crossings []geom.Vec3
			for i := range 3 {
				a := plane.Inverse().Apply(o.Pose.Apply(vertices[triangle[i]].At))
				b := plane.Inverse().Apply(o.Pose.Apply(vertices[triangle[(i+1)%3]].At))
				if a.Z > 0 != (b.Z > 0) {
					crossings = append(crossings, a.Lerp(b, a.Z/(a.Z-b.Z)))
				}
			}
			if len(crossings) == 2 {
				cut = append(cut, geom.Capsule{A: crossings[0], B: crossings[1]})
			}
		}
		all = append(all, cut)
	}
	return all
}

// distance returns how far a point is from the polygon, which is 0 inside it.
func (s section) distance(point geom.Vec3) float32 {
	nearest, inside := float32(99), false
	for _, side := range s {
		nearest = min(nearest, side.Nearest(point).Dist(point))
		if side.A.Y > point.Y != (side.B.Y > point.Y) && geom.Lerp(side.A.X, side.B.X, (point.Y-side.A.Y)/(side.B.Y-side.A.Y)) > point.X {
			inside = !inside
		}
	}
	if inside {
		return 0
	}
	return nearest
}

// worstError returns the most metres by which the room that is drawn round any head differs from an outline's.
func worstError(drawn []section, o sim.Outline) (worst float32) {
	for lean := float32(-1); lean <= 1; lean += 0.0625 {
		for duck := float32(0.003); duck <= 1; duck += 0.11 {
			head := sim.Stance{Lean: lean, Duck: duck}.Offset()
			room := float32(99)
			for _, s := range drawn {
				room = min(room, s.distance(pointOf(head)))
			}
			worst = max(worst, geom.Abs(room-max(0, o.Clearance(head)+sim.HeadRadius)))
		}
	}
	return worst
}

func TestWhatIsDrawnAsAStrikePassesAgreesWithItsClearanceToTheCentimetre(t *testing.T) {
	var worst float32
	for _, name := range []string{"wall", "wall_low", "wall_narrow", "blade", "blade_high", "blade_slant", "beam", "beam_down", "laser"} {
		for _, from := range []geom.Vec3{geom.V(0, 1.3, -25), geom.V(5, 4, -4)} {
			s := newStage(t, "")
			screen := s.Show()
			order := s.order(name)
			order.From = from
			s.StartAttack(s.World, order)
			s.LookAt(from)
			s.Input.Right = sim.AxisOf(0.1)
			s.Run(0.6)
			strike := *next(s.Match)
			for s.Tick() < strike.Ends {
				playDodging(s.Match, sim.TickSeconds)
				if s.Tick() < strike.Arrives || (s.Tick()-strike.Arrives)%6 != 0 {
					continue
				}
				outline := strike.Outline
				if strike.Form == sim.Beam {
					outline.A = strike.A.Lerp(strike.B, float32(s.Tick()-strike.Arrives)/float32(strike.Ends-strike.Arrives))
					outline.B = outline.A
				}
				off := worstError(sections(screen.Scene, strike.Plane(sim.Places.Get(s, s.Player).At)), outline)
				if off > 0.01 {
					t.Errorf("%s from %v is drawn %.1f cm off, %d ticks after it arrives", name, from, 100*off, s.Tick()-strike.Arrives)
				}
				worst = max(worst, off)
			}
		}
	}
	t.Logf("the worst is %.1f mm", 1000*worst)
}

// span returns the width and height, in pixels of a picture of 640 by 360 at the default field of view, of what a scene
// draws in a colour.
func span(s *scene.Scene, ink colour.RGBA) geom.Vec3 {
	const focalLength = 293 // pixels
	var points []geom.Vec3
	for _, o := range s.Objects {
		for _, v := range s.Meshes.Get(o.Mesh).Deform(nil, o.Joints) {
			if local := s.Camera.Pose.Inverse().Apply(v.At); o.Flash == ink {
				points = append(points, local.Scale(focalLength/-local.Z))
			}
		}
	}
	if len(points) == 0 {
		return geom.Vec3{}
	}
	return geom.BoxAround(points[0], points...).Size()
}

func TestFrom25MetresAStrikeIsLargeEnoughToReadAsItIsLaunched(t *testing.T) {
	for _, name := range []string{"wall_narrow", "blade", "beam", "laser"} {
		s := newStage(t, "")
		screen := s.Show()
		s.StartAttack(s.World, plugins.AttackOrder{Name: name, Target: s.Player, From: geom.V(0, 1.3, -25)})
		s.Run(0)
		if size := span(screen.Scene, colour.White); min(size.X, size.Y) < 30 {
			t.Errorf("the white lines of %s span %.0f by %.0f pixels", name, size.X, size.Y)
		}
	}
}

// ears is an audio facade that notes what is played.
type ears struct {
	plugins.Audio
	heard []plugins.Voice // the first of each sound
}

func (e *ears) AddSounds([]plugins.Sound) error { return nil }
func (e *ears) Loop(v plugins.Voice)            { e.Play(v) }

func (e *ears) Play(v plugins.Voice) {
	if !slices.ContainsFunc(e.heard, func(old plugins.Voice) bool { return old.Sound == v.Sound }) {
		e.heard = append(e.heard, v)
	}
}

func (e *ears) plugin() plugins.Plugin {
	return plugins.Plugin{Name: "ears", Provides: []plugins.Offer{plugins.Provide[plugins.Audio](e)}}
}

func (e *ears) String() string {
	var names []string
	for _, v := range e.heard {
		names = append(names, v.Sound)
	}
	return strings.Join(names, " ")
}

func TestEachFormAndOutcomeHasItsOwnSounds(t *testing.T) {
	const cover = "[[box]]\nat = [0, 0, -3]\nsize = [4, 3, 0.3]"
	for _, c := range []struct{ attack, mapTOML, want string }{
		{"wall", "", "wall_launch wall_flight wall_pass strike_hit"},
		{"blade", "", "blade_launch blade_flight blade_pass strike_hit"},
		{"beam", "", "beam_launch beam_charge beam_sweep strike_hit"},
		{"laser", "", "laser_track laser_lock laser_charge laser_shot strike_hit"},
		{"wall", cover, "wall_launch wall_flight strike_block"},
	} {
		audio := &ears{}
		s := newStage(t, c.mapTOML, audio.plugin())
		screen := s.Show()
		s.start(c.attack)
		s.Run(1.8)
		if audio.String() != c.want || len(screen.Scene.Objects) < burstPieces {
			t.Errorf("%s plays %s, and ends in %d pieces", c.attack, audio, len(screen.Scene.Objects))
		}
		if slices.Contains(screen.Texts(), "BLOCKED") != (c.mapTOML == cover) {
			t.Errorf("after %s it reads %q", c.attack, screen.Texts())
		}
		for _, v := range audio.heard {
			if !slices.ContainsFunc(sounds, func(s plugins.Sound) bool { return s.Name == v.Sound }) {
				t.Errorf("there is no sound %s", v.Sound)
			}
		}
		s.Run(1)
		if left := len(screen.Scene.Objects) + len(screen.Scene.Glows) + len(screen.Scene.Lights); left > 0 {
			t.Errorf("%s leaves %d things behind", c.attack, left)
		}
	}
}

func TestAStrikeIsHeardFromTheSideThatTheHeadMustLeave(t *testing.T) {
	for _, side := range []float32{-1, 1} {
		for _, outline := range []sim.Outline{blade(90*side, 0.05), wall(sim.Offset{Right: -0.5 * side}, 0.76, 2)} {
			audio := &ears{}
			s := newStage(t, "", audio.plugin())
			s.Show()
			s.Strike(sim.Strike{Outline: outline, Target: s.Player, Origin: geom.V(0, 1.5, -20)}, 60)
			s.Run(0.1)
			for _, v := range audio.heard[:2] {
				if degrees := geom.Atan2(side*v.At.X, -v.At.Z) / geom.Degree; degrees < 30 {
					t.Errorf("%s is heard %.0f degrees to the side %g", v.Sound, degrees, side)
				}
			}
		}
	}
}

// aimPoint returns the middle of a laser's reticle, by its bright lines.
func aimPoint(s *scene.Scene) geom.Vec3 {
	var points []geom.Vec3
	for _, o := range s.Objects {
		if o.Flash == colour.White || o.Flash == colour.Cyan {
			points = append(points, o.Joints[0].Apply(geom.V(0.5, 0.5, 0.5)))
		}
	}
	return geom.BoxAround(points[0], points...).Centre()
}

func TestALaserFollowsTheHeadUntilItLocks(t *testing.T) {
	s := newStage(t, "")
	screen := s.Show()
	order := s.order("laser")
	order.WindUp = 60
	s.StartAttack(s.World, order)
	var path string
	for _, lean := range []float32{1, -1, 1} { // It locks during the second.
		s.Input.Lean = sim.AxisOf(lean)
		s.Run(0.55)
		path += fmt.Sprintf("%.1f ", aimPoint(screen.Scene).X)
	}
	if path != "0.4 -0.4 -0.4 " {
		t.Errorf("its reticle was at %s", path)
	}
}

func TestShowingStrikesAllocatesNothingOnceWarm(t *testing.T) {
	s := newStage(t, "")
	for _, name := range []string{"wall", "blade", "beam", "laser"} {
		s.start(name)
	}
	s.Run(1)
	p := presenter{audio: &ears{}}
	f := &plugins.Frame{Client: &plugins.Client{Scene: &scene.Scene{}}, Before: &s.Snapshot, Now: &s.Snapshot, Collision: s.Collision()}
	if err := p.present(f.Client); err != nil {
		t.Fatal(err)
	}
	allocations := testing.AllocsPerRun(5, func() {
		f.Scene.Begin(640, 360)
		p.draw(f)
	})
	if allocations > 0 || len(f.Scene.Objects) == 0 {
		t.Errorf("a frame of %d objects allocates %g times", len(f.Scene.Objects), allocations)
	}
}
