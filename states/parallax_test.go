package states

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const wallAhead = "[[box]]\nat = [0, 0, -6.5]\nsize = [20, 5, 1]\nmaterial = 'chrome'\n"

// shift returns where the camera is from the eye that the match judges.
func (r *rig) shift() geom.Vec3 {
	return r.Scene.Camera.Pose.At.Sub(sim.Figures.Get(r.Match.Now, r.Match.Player).Eye())
}

func TestSmallMovementsShiftOnlyTheCameraAndTheCrosshairStaysTrue(t *testing.T) {
	withHead(t, wallAhead, func(s *headRig) {
		for _, to := range []geom.Vec3{{X: 0.05}, {X: -0.05}, {Y: 0.05}, {Y: -0.05}} {
			s.glide(float64(to.X), float64(-to.Y), 0.3)
			s.run(0.3)
			c := sim.Players.Get(s.Match.Now, s.Match.Player).Command
			if s.shift().Dot(to.Unit()) < 0.02 || c.Yaw != 0 || c.Pitch != 0 || c.Lean != 0 || c.Duck != 0 {
				t.Errorf("with the head at %v, the camera is at %v and the command is %+v", to, s.shift(), c)
			}
			if off := s.offCrosshair(geom.V(0, sim.EyeHeight, -6)); off > 0.002 {
				t.Errorf("shots land %v m from the crosshair", off)
			}
		}
		s.Settings.HeadParallax = false
		s.run(0)
		if s.shift().Len() > 1e-4 {
			t.Errorf("with the option off, the camera is at %v", s.shift())
		}
	})
}

func TestTheShiftBlendsIntoALeanOrADuckWithNoJumpOrReversal(t *testing.T) {
	for _, way := range []geom.Vec3{{X: 1}, {X: -1}, {Y: -1}} {
		withHead(t, "", func(s *headRig) {
			const steps = 140
			for step := range steps {
				before := s.Scene.Camera.Pose.At
				s.glide(float64(way.X)*0.7*float64(step)/steps, float64(-way.Y)*0.7*float64(step)/steps, frameSeconds)
				if moved := s.Scene.Camera.Pose.At.Sub(before).Dot(way); moved < -1e-4 || moved > 0.02 {
					t.Fatalf("in step %d toward %v the camera moved by %v m", step, way, moved)
				}
			}
			s.run(0.2)
			if s.shift().Len() > 0.002 {
				t.Errorf("in a full stance the camera is %v from the eye", s.shift())
			}
		})
	}
}

func TestAStrikePassesTheCameraWhereItPassesTheHead(t *testing.T) {
	var strike sim.Entity
	striker := plugins.Plugin{Name: "striker", Simulate: func(r *sim.Rules) error {
		r.AddSystem(func(w *sim.World) {
			for player := range sim.Players.All(w) {
				if w.Tick() == sim.Ticks(2) {
					strike = w.Strike(sim.Strike{Target: player, Origin: geom.V(0, 1, -9)}, 0)
				}
			}
		})
		return nil
	}}
	withHead(t, "", func(s *headRig) {
		s.glide(0.09, 0, 0.2)
		s.runUntil("a strike", func() bool { return strike != 0 })
		before := s.shift().Len()
		s.runUntil("its arrival", func() bool { return s.Match.Now.Tick() >= sim.Strikes.Get(s.Match.Now, strike).Arrives-1 })
		if before < 0.03 || s.shift().Len() > 1e-4 {
			t.Errorf("the shift went from %v m to %v m", before, s.shift().Len())
		}
	}, striker)
}

func TestTheTitleSceneFollowsTheHeadAsFarAsAWall(t *testing.T) {
	withHead(t, "[[box]]\nat = [1.5, 0, 0]\nsize = [1, 9, 20]\nmaterial = 'chrome'\n", func(s *headRig) {
		s.game.start()
		s.run(0)
		before := s.Scene.Camera.Pose.At
		s.glide(0, -0.08, 0.2)
		s.run(0.2)
		if rise := s.Scene.Camera.Pose.At.Y - before.Y; rise < 0.1 {
			t.Errorf("the camera rose by %v m", rise)
		}
		s.glide(1, 0, 0.3)
		s.run(0.3)
		if x := s.Scene.Camera.Pose.At.X; x < 0.7 || x > 0.9 {
			t.Errorf("with a wall 1 m to the right, the camera went %v m", x)
		}
	})
}
