package vehicles_test

import (
	"math/rand/v2"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/vehicles/internal/camera"
	"github.com/flinch-game/flinch/sim"
)

func TestNoViewEntersAWallOrTheGround(t *testing.T) {
	yard := box(geom.V(0, 0, -25), geom.V(60, 30, 1)) + box(geom.V(0, 0, 12), geom.V(60, 30, 1)) + box(geom.V(-9, 0, 0), geom.V(1, 30, 60)) +
		box(geom.V(22, 0, 0), geom.V(1, 30, 60)) + box(geom.V(0, 4, -14), geom.V(60, 1, 8))
	for _, kind := range []string{"coupe", "tank"} {
		m, vehicle := riding(t, kind, yard)
		screen, dice := m.Show(), rand.New(rand.NewPCG(1, 2))
		for range 4 * len(camera.Views) {
			screen.Press(camera.Action)
			m.Input = sim.Command{Yaw: 6 * dice.Float32(), Pitch: 3*dice.Float32() - 1.5, Lean: sim.AxisOf(2*dice.Float32() - 1), Forward: sim.AxisOf(3*dice.Float32() - 1), Right: sim.AxisOf(2*dice.Float32() - 1)}
			for range 50 {
				m.Heal(vehicle, 1000)
				m.Run(0)
				at := screen.Scene.Camera.Pose.At
				if m.Collision().Sweep(geom.Sweep{From: at, To: at, Half: geom.V(0.1, 0.1, 0.1)}, sim.Sight).Hit || !(geom.Box{Min: geom.V(-9, 0, -25), Max: geom.V(22, 99, 12)}).Contains(at) && at.Y < 30 {
					t.Fatalf("with the %s, the camera is at %v", kind, at)
				}
			}
		}
	}
}

func TestTheCameraGlidesThroughFiveViewsAndBackToTheEye(t *testing.T) {
	m, _ := riding(t, "saloon", "")
	screen := m.Show()
	m.Run(1)
	glide := func() geom.Vec3 {
		for range sim.TicksPerSecond {
			before := screen.Scene.Camera.Pose.At
			m.Run(0)
			if before.Dist(screen.Scene.Camera.Pose.At) > 1.6 {
				t.Fatalf("the camera jumped from %v to %v", before, screen.Scene.Camera.Pose.At)
			}
		}
		return screen.Scene.Camera.Pose.At
	}
	var places []geom.Vec3
	for range camera.Views {
		screen.Press(camera.Action)
		at := glide()
		for _, earlier := range places {
			if at.Dist(earlier) < 3 {
				t.Errorf("two views are at %v", at)
			}
		}
		places = append(places, at)
	}
	m.Hold("use", 0)
	if at, eye := glide(), sim.Figures.Get(m, m.Player).Eye(); at.Dist(eye) > 0.01 {
		t.Errorf("on foot the camera is at %v, and the eye at %v", at, eye)
	}
}

func TestALeanMovesTheViewInAVehicle(t *testing.T) {
	m, _ := riding(t, "coupe", "")
	screen := m.Show()
	for _, view := range camera.Views[:2] {
		m.Input.Lean = 0
		m.Run(1)
		upright := screen.Scene.Camera.Pose.At
		m.Input.Lean = sim.AxisOf(1)
		m.Run(0.2)
		if screen.Scene.Camera.Pose.At.X < upright.X+0.2 {
			t.Errorf("in the %s view, a lean took the camera from %v to %v", view, upright, screen.Scene.Camera.Pose.At)
		}
		screen.Press(camera.Action)
	}
}

func TestTheViewTurnsWithACar(t *testing.T) {
	m, car := riding(t, "coupe", "")
	m.Show()
	m.Input.Forward, m.Input.Right = sim.AxisOf(0.5), sim.AxisOf(1)
	m.Run(2.5)
	m.Input.Right = 0
	m.Run(1.5)
	if heading := sim.Places.Get(m, car).Yaw; geom.Abs(heading) < 0.5 || geom.Abs(geom.WrapAngle(m.Input.Yaw-heading)) > 0.05 {
		t.Errorf("the car heads %g, and the view %g", heading, m.Input.Yaw)
	}
}

func TestTakingOffLiftsTheViewIntoAClimb(t *testing.T) {
	m, fighter := riding(t, "fighter", "")
	m.Show()
	m.Input.Forward = sim.AxisOf(1)
	m.Run(6)
	if sim.Places.Get(m, fighter).At.Y < 40 {
		t.Errorf("with only the throttle held, it is at %v", sim.Places.Get(m, fighter).At)
	}
}
