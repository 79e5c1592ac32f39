package movers

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// In metres and seconds.
const (
	swimSpeed        = 3.5
	sinkSpeed        = 1.5
	leapSpeed        = 10 // out of a liquid, on to its bank
	chest            = 1.1
	hurtEvery        = 0.5
	teleportCooldown = 1.5 // before the next teleport, as one may end within another
)

// volume is a trigger volume: a space that acts on the players in it. It never changes.
type volume struct {
	solid
	liquid, teleports bool
	to                geom.Vec3
	damage            float32 // a second
}

// arrival is when a player was last teleported.
type arrival struct {
	Tick sim.Tick `net:"-"`
}

// teleport is the event of a player being moved.
type teleport struct {
	Player sim.Entity `json:"player"`
	To     geom.Vec3  `json:"to"`
}

func (teleport) EventName() string { return "teleport" }

func (sys *system) spawnVolume(w *sim.World, from maps.Entity) error {
	if len(from.Brushes) == 0 {
		return noBrushes(from)
	}
	var usual float32
	if from.Class == "hazard" {
		usual = 20
	}
	to, errTo := from.Vector("to", from.At)
	damage, errDamage := from.Number("damage", usual, 0, 10_000)
	l := sys.layout.Of(w)
	l.volumes = append(l.volumes, volume{
		solid:  solid{brushes: from.Brushes, restBounds: from.Bounds()},
		liquid: from.Class == "liquid", teleports: from.Class == "teleporter", to: to, damage: damage,
	})
	return cmp.Or(errTo, errDamage)
}

// affects reports whether the volume would hurt or teleport someone who stands at a place.
func (v *volume) affects(feet geom.Vec3) bool {
	return (v.teleports || v.damage > 0) && v.touches(feet, geom.Vec3{})
}

func (sys *system) isHazardous(w *sim.World, feet geom.Vec3) bool {
	return slices.ContainsFunc(sys.layout.Of(w).volumes, func(v volume) bool { return v.affects(feet) })
}

func (sys *system) touchVolumes(w *sim.World) {
	volumes := sys.layout.Of(w).volumes
	for e := range sim.Players.All(w) {
		place := sim.Places.Get(w, e)
		var gate *volume
		var damage float32
		for i := range volumes {
			if v := &volumes[i]; v.affects(place.At) {
				damage = max(damage, v.damage)
				if v.teleports {
					gate = v
				}
			}
		}
		if damage > 0 && w.Tick()%sim.Ticks(hurtEvery) == 0 {
			w.Hurt(sim.Hit{Target: e, Damage: damage * hurtEvery, At: place.At, From: place.At})
		}
		if last := sys.arrivals.Get(w, e); gate != nil && (last == nil || w.Tick() >= last.Tick+sim.Ticks(teleportCooldown)) {
			place.At = gate.to
			sim.Bodies.Get(w, e).Velocity = geom.Vec3{}
			sys.arrivals.Set(w, e, arrival{w.Tick()})
			w.Emit(teleport{e, gate.to})
		}
	}
}

// swim lets a player sink slowly, rise while they hold jump, and leap as they break the surface.
func (sys *system) swim(w *sim.World, e sim.Entity, in sim.Input) {
	l := sys.layout.Of(w)
	feet := sim.Places.Get(w, e).At
	body := sim.Bodies.Get(w, e)
	if body == nil || !l.isWet(feet.Raised(chest-0.3)) {
		return
	}
	body.Velocity.Y = max(body.Velocity.Y, -sinkSpeed)
	if in.Buttons.Has(sim.Jump) {
		body.Velocity.Y, body.Grounded = leapSpeed, false
		if l.isWet(feet.Raised(chest)) {
			body.Velocity.Y = swimSpeed
		}
	}
}

func (l *layout) isWet(p geom.Vec3) bool {
	for i := range l.volumes {
		if v := &l.volumes[i]; v.liquid && v.restBounds.Contains(p) {
			if _, within := v.Sweep(geom.Sweep{From: p, To: p}); within {
				return true
			}
		}
	}
	return false
}
