package vehiclesim

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// waterDrag is the share of its speed that a vehicle loses in a second, when it is under to its roof.
const waterDrag = 1.8

func (f *Fleet) addWater(r *sim.Rules) {
	f.waterline = sim.NewMapData[float32](r, -unlimited)
	r.AddClass(sim.Class{
		Name: "waterline", Scenery: true, About: "the height below which vehicles wade",
		Spawn: func(w *sim.World, e maps.Entity) error {
			f.waterline.Set(w, e.At.Y)
			return nil
		},
	})
}

// applyWaterDrag slows a vehicle by how deep it is in the water. Nothing drowns, so it can always drive out.
func (m rigidBody) applyWaterDrag() {
	k := m.kind
	m.Wading = geom.Clamp(m.fleet.waterline.Of(m.world)-m.Pose.At.Y+k.RideHeight(), 0, k.Clearance+k.Size.Y)
	m.Velocity = m.Velocity.Scale(1 - waterDrag*dt*m.Wading/(k.Clearance+k.Size.Y))
}
