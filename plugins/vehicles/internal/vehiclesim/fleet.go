// Package vehiclesim simulates the vehicles themselves: their kinds, their rigid-body physics and collision, and getting in
// and out.
package vehiclesim

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// Fleet holds the kinds, components and systems of all vehicles.
type Fleet struct {
	Kinds    []Kind
	Revision int // grows when the kinds have been read again
	Vehicles sim.Component[Vehicle]
	// Gunner updates the guns of a vehicle that has just been driven.
	Gunner func(w *sim.World, vehicle sim.Entity, in sim.Input)

	content   fs.FS
	respawns  sim.Component[respawn]
	colliders sim.Cache[map[sim.Entity]*collider]
	waterline sim.MapData[float32] // the height below which the map is flooded
}

func (f *Fleet) names() (names []string) {
	for _, k := range f.Kinds {
		names = append(names, k.Name)
	}
	return names
}

// Simulate reads the kinds, and adds the vehicles to the rules.
func (f *Fleet) Simulate(r *sim.Rules) (err error) {
	f.content = r.Content
	f.Vehicles = sim.Register[Vehicle](r, "vehicles.vehicle")
	f.Vehicles.Enumerate(r, f.names, "Kind")
	f.respawns = sim.Register[respawn](r, "vehicles.replacement")
	f.colliders = sim.NewCache(r, func(*sim.World) *map[sim.Entity]*collider { return &map[sim.Entity]*collider{} })
	f.addWater(r)
	f.Kinds, err = ReadKinds(f.content)
	if err != nil {
		return err
	}
	for i, k := range f.Kinds {
		if _, taken := r.Class(k.Name); taken {
			file := assets.Find(f.content, Folder+"/"+k.Name+".toml")
			return fmt.Errorf("%s: maps already have a class %q: give the file another name", assets.Where(f.content, file), k.Name)
		}
		r.AddClass(sim.Class{
			Name: k.Name, About: "A vehicle: " + k.Title, Keys: []string{"crew"},
			Spawn: func(w *sim.World, from maps.Entity) error { return f.spawnPlaced(w, i, from) },
		})
	}
	sim.Declare[Board](r)
	sim.Declare[Crash](r)
	sim.Declare[Wreck](r)
	sim.Declare[Roll](r)
	r.AddController(f.board)
	r.AddRideController(f.ride)
	r.AddSystem(f.stepUnattended)
	r.AddSystem(f.respawnDue)
	r.OnRestore(f.restore)
	sim.On(r, f.wreck)
	sim.On(r, f.scheduleRespawn)
	return nil
}

// Get returns an entity's vehicle and its kind, or nil for both.
func (f *Fleet) Get(s sim.State, e sim.Entity) (*Vehicle, *Kind) {
	if v := f.Vehicles.Get(s, e); v != nil {
		return v, &f.Kinds[v.Kind]
	}
	return nil, nil
}

// Named returns the number of a kind, or -1.
func (f *Fleet) Named(name string) int {
	return slices.IndexFunc(f.Kinds, func(k Kind) bool { return k.Name == name })
}

var crewByName = map[string]Crew{"nobody": Nobody, "civilian": Civilian, "hostile": Hostile}

func (f *Fleet) spawnPlaced(w *sim.World, kind int, from maps.Entity) error {
	crew, known := crewByName[cmp.Or(strings.ToLower(strings.TrimSpace(from.Keys["crew"])), "nobody")]
	if !known {
		return fmt.Errorf(`"crew" must be "nobody", "civilian" or "hostile", not %q`, from.Keys["crew"])
	}
	f.Spawn(w, kind, sim.Place{At: from.At, Yaw: from.Yaw}, crew)
	return nil
}

// Spawn adds a vehicle whose wheels stand at a place. A fighter that has a crew and is in the air starts flying.
func (f *Fleet) Spawn(w *sim.World, kind int, p sim.Place, crew Crew) sim.Entity {
	e, k := w.Spawn(), &f.Kinds[kind]
	v := f.Vehicles.Set(w, e, Vehicle{Kind: kind, Crew: crew, origin: origin{kind, p, crew}, Pose: geom.Pose{At: p.At.Raised(k.RideHeight())}.Turned(p.Yaw, 0, 0)})
	for i := range v.Wheels {
		v.Wheels[i].Drop = k.RideHeight() - k.WheelRadius
	}
	sim.Healths.Set(w, e, sim.Health{Now: k.Health, Max: k.Health})
	if crew == Hostile {
		sim.Enemies.Set(w, e, sim.Enemy{})
	}
	m := f.rigidBody(w, e)
	if k.Chassis == Wings && crew != Nobody && m.height() > takeOffHeight {
		v.Flying, v.Velocity = true, v.Nose().Scale(k.cruise(0))
	} else {
		m.placeOnGround()
	}
	m.syncComponents()
	return e
}

// stepUnattended frees the vehicles whose riders are gone, and simulates those that nobody drives.
func (f *Fleet) stepUnattended(w *sim.World) {
	for e, v := range f.Vehicles.All(w) {
		if v.Crew == Player && (sim.VehicleOf(w, v.Rider) != e || !sim.Living(w, v.Rider)) {
			f.rigidBody(w, e).vacate()
		}
		if v.Crew == Nobody && (!v.Asleep() || wakeCheckDue(w.Tick(), e)) {
			f.Drive(w, e, sim.Input{})
		}
	}
	f.removeStaleColliders(w)
}
