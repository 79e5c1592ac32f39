package weapons

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/assets/model"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

func (g *gallery) frame(t *testing.T) *plugins.Frame {
	t.Helper()
	client := &plugins.Client{Scene: &scene.Scene{Camera: scene.Camera{FOV: 1}}, Shell: &shell{}}
	if err := g.plugin.Present(client); err != nil {
		t.Fatal(err)
	}
	return &plugins.Frame{Client: client, Before: &g.Snapshot, Now: &g.Snapshot, Player: g.Player, Seconds: sim.TickSeconds}
}

// draw draws a frame with its HUD, and returns the gun's joints.
func (g *gallery) draw(f *plugins.Frame) []geom.Mat4 {
	f.Scene.Begin(960, 600)
	g.plugin.Draw(f)
	for _, widget := range g.plugin.Widgets {
		widget.Draw(f, scene.Rect{W: widget.W, H: widget.H})
	}
	return f.Scene.Objects[0].Joints
}

func TestAReloadTakesTheMagazineOutOfSightInTheLeftHandAndEndsAsItBegan(t *testing.T) {
	g, r := newGallery(t, "", pistol), newRig(&pistol)
	f := g.frame(t)
	g.tap("fire", 1)
	before, hidden := slices.Clone(g.draw(f)), false
	g.tap("reload", 0)
	for range sim.Ticks(pistol.Reload) + 1 {
		joints := g.draw(f)
		seat := geom.V(0, -0.08, -0.12)
		at := joints[magazine].Apply(seat)
		if hand := joints[r.left.hand].Apply(geom.Vec3{}); at.Dist(joints[gun].Apply(seat)) > 0.01 && at.Dist(hand) > 0.06 {
			t.Fatalf("the magazine is at %v, and the hand at %v", at, hand)
		}
		hidden = hidden || geom.Atan2(-at.Y, -at.Z) > scene.HeldFOV/2+0.15
		g.Run(0)
	}
	if !hidden || !slices.Equal(g.draw(f), before) {
		t.Errorf("the magazine left the view: %v; the joints went from %v to %v", hidden, before, g.draw(f))
	}
}

func TestBothHandsTouchAGunThatBringsOnlyItsShape(t *testing.T) {
	for _, length := range []float32{0.18, 0.4, 1} {
		shape, body := &model.Mesh{}, geom.Box{Min: geom.V(-0.02, 0.03, -length), Max: geom.V(0.02, 0.09, 0)}
		shape.Add(model.Block(0.04, 0.06, length, 0), geom.Pose{At: body.Centre()}, model.Paint{})
		r := newRig(&plugins.Weapon{Model: shape})
		p := r.Skeleton.Rest(nil)
		left, right := p[r.left.hand].At, p[r.right.hand].At
		under := body.Grown(geom.V(0, 0.005, 0)).Contains(left) && left.Z < -0.15
		if right.Len() > 0.05 || length > 0.3 && !under || length < 0.3 && left.Dist(right) > 0.07 {
			t.Errorf("on a gun of %g m, the palms are at %v and %v", length, left, right)
		}
		if len(shape.Vertices) != 24 || shape.Skin != nil || len(r.Mesh.Skin) != len(r.Mesh.Vertices) {
			t.Errorf("the plugin's mesh has %d vertices, and ours %d bindings for %d", len(shape.Vertices), len(r.Mesh.Skin), len(r.Mesh.Vertices))
		}
	}
}

func TestZoomingBringsTheSightBeforeTheEye(t *testing.T) {
	g := newGallery(t, "", pistol)
	f := g.frame(t)
	f.Zoom = 1
	if sight := g.draw(f)[gun].Apply(newRig(&pistol).sight); geom.Abs(sight.X)+geom.Abs(sight.Y) > 0.001 || sight.Z > -0.2 {
		t.Errorf("the sight is at %v", sight)
	}
}

func TestTheGunBobsAndFlashesOnlyForThoseWhoWantIt(t *testing.T) {
	for _, wanted := range []bool{true, false} {
		g := newGallery(t, "", pistol)
		f := g.frame(t)
		f.Comfort = plugins.Comfort{Bob: wanted, Flashes: wanted}
		body, before := sim.Bodies.Get(g, g.Player), g.draw(f)[gun]
		body.Velocity, body.Grounded = geom.V(0, 0, -6), true
		bobs := g.draw(f)[gun] != before
		f.Events = []sim.Event{sim.Fire{Player: g.Player}}
		g.draw(f)
		if bobs != wanted || len(f.Scene.Lights) > 0 != wanted || len(f.Scene.Particles) > 1 != wanted { // One is the reticle.
			t.Errorf("wanted %v: bobs %v, with %d lights and %d particles", wanted, bobs, len(f.Scene.Lights), len(f.Scene.Particles))
		}
	}
}

func TestTheGunAndItsHUDFitTheBudgetAndAllocateNothing(t *testing.T) {
	rifle := pistol
	rifle.Magazine = 1
	rifle.Reserve = 500
	rifle.Interval = 9
	g := newGallery(t, "", rifle)
	g.tap("fire", 0)
	f := g.frame(t)
	f.Comfort, f.Events = plugins.Comfort{Bob: true, Flashes: true}, []sim.Event{sim.Fire{Player: g.Player}, pellet{Player: g.Player}}
	r := newRig(&rifle)
	if n, vertices := testing.AllocsPerRun(100, func() { g.draw(f) }), len(r.Mesh.Vertices)+len(r.gloves.Vertices); n > 0 || vertices > 4000 {
		t.Errorf("%g allocations a frame, and %d vertices", n, vertices)
	}
}

func TestALeanToTheLeftLowersTheGunUnlessItIsZoomed(t *testing.T) {
	g := newGallery(t, "", pistol)
	f := g.frame(t)
	below := func(lean, zoom float32) float32 {
		f.Look.Lean, f.Zoom = lean, zoom
		sight := g.draw(f)[gun].Apply(newRig(&pistol).sight)
		return geom.Atan2(-sight.Y, -sight.Z) / geom.Degree
	}
	if lowered := below(-1, 0) - below(0, 0); lowered < 8 || geom.Abs(below(-1, 1)) > 0.1 {
		t.Errorf("the sight is lowered by %g degrees, and when zoomed by %g", lowered, below(-1, 1))
	}
}

func TestAReloadKeepsTheGunBelowTheMiddleOfTheView(t *testing.T) {
	const minDegrees = 6
	g, r := newGallery(t, "", pistol), newRig(&pistol)
	f := g.frame(t)
	g.tap("fire", 1)
	g.tap("reload", 0)
	for tick := range sim.Ticks(pistol.Reload) {
		for _, point := range []geom.Vec3{r.muzzle, r.sight} {
			at := g.draw(f)[gun].Apply(point)
			if below := geom.Atan2(-at.Y, -at.Z) / geom.Degree; below < minDegrees {
				t.Fatalf("after %d ticks, the gun's point %v is %g degrees below the crosshair", tick, point, below)
			}
		}
		g.Run(0)
	}
}
