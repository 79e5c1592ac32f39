package weapons

import (
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

func TestAFlashIsBriefDiffersWithEachShotAndPointsDownTheBarrel(t *testing.T) {
	g := newGallery(t, "", pistol)
	f := g.frame(t)
	f.Comfort.Flashes = true
	var previous []scene.Particle
	for range 5 {
		f.Events = []sim.Event{sim.Fire{Player: g.Player}}
		muzzle := g.draw(f)[gun].Apply(newRig(&pistol).muzzle)
		flash := slices.Clone(f.Scene.Particles[:len(f.Scene.Particles)-1]) // The last is the reticle.
		if len(flash) == 0 || slices.Equal(flash, previous) {
			t.Fatalf("the flash is %v, after %v", flash, previous)
		}
		previous = flash
		offCentre := func(at geom.Vec3) float32 { return geom.V(at.X, at.Y, 0).Len() / -at.Z }
		for _, p := range flash {
			if off := offCentre(p.At); off >= offCentre(muzzle) || off < 1.5*p.Radius/-p.At.Z {
				t.Errorf("%+v is not between the muzzle at %v and the crosshair", p, muzzle)
			}
		}
		f.Events = nil
		for range 4 {
			g.draw(f)
		}
		if len(f.Scene.Lights) > 0 || len(f.Scene.Particles) != 1 {
			t.Errorf("four frames later there are %d lights and %d particles", len(f.Scene.Lights), len(f.Scene.Particles))
		}
	}
}

func TestEachKindOfShotHasAFlashOfItsOwn(t *testing.T) {
	styles := map[flashStyle]bool{}
	for _, w := range []plugins.Weapon{{Pellets: 1}, {Pellets: 8}, {BoltSpeed: 20}, {Grenade: &plugins.Grenade{}}} {
		styles[*flashOf(&w)] = true
	}
	if len(styles) != 4 {
		t.Errorf("there are %d styles", len(styles))
	}
}
