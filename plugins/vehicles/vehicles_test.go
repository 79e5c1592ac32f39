package vehicles_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/plugins/terrain"
	"github.com/flinch-game/flinch/plugins/vehicles"
	"github.com/flinch-game/flinch/sim"
)

const plain = "[[box]]\nat = [0, -1, 0]\nsize = [4000, 1, 4000]\n"

func entity(class string, at geom.Vec3, more string) string {
	return fmt.Sprintf("[[entity]]\nclass = %q\nat = [%g, %g, %g]\n%s\n", class, at.X, at.Y, at.Z, more)
}

func box(at, size geom.Vec3) string {
	return fmt.Sprintf("[[box]]\nat = [%g, %g, %g]\nsize = [%g, %g, %g]\n", at.X, at.Y, at.Z, size.X, size.Y, size.Z)
}

// beside returns a map with a vehicle that the player can enter from where they start.
func beside(kind string) string {
	at := map[string]geom.Vec3{"tank": {X: 2.8}, "fighter": {X: 2.2, Z: 3}}[kind]
	if at == (geom.Vec3{}) {
		at.X = 2
	}
	return plain + entity(kind, at, "")
}

func board(t *testing.T, m *plugintest.Match) sim.Entity {
	t.Helper()
	m.Hold("use", 0)
	vehicle := sim.VehicleOf(m, m.Player)
	if vehicle == 0 {
		t.Fatal("the player could not get in")
	}
	return vehicle
}

func riding(t *testing.T, kind, toml string) (*plugintest.Match, sim.Entity) {
	t.Helper()
	m := plugintest.New(t, beside(kind)+toml, vehicles.Plugin())
	return m, board(t, m)
}

func TestATerrainsLakeSlowsACar(t *testing.T) {
	m := plugintest.New(t, entity("coupe", geom.V(2, 0, 0), "")+entity("terrain", geom.Vec3{}, "size = 65\nheight = 1\nwater = 5\ntrees = 0\nrocks = 0"), terrain.Plugin(), vehicles.Plugin())
	m.Run(0.5)
	board(t, m)
	m.Input.Forward = sim.AxisOf(1)
	m.Run(3)
	if speed := sim.Bodies.Get(m, m.Player).Velocity.Len(); speed < 2 || speed > 7 {
		t.Errorf("it goes at %g m/s", speed)
	}
}
