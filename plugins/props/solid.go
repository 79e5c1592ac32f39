package props

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/sim"
)

// solid is a prop's body in the physics world, and its shape in the collision world.
type solid struct {
	body   physics.Handle
	copied prop // as it was last read
	box    geom.Box
	hull   geom.Hull
}

// solid returns a prop's solid, and adds it to both worlds if it is new.
func (y *yard) solid(w *sim.World, e sim.Entity) *solid {
	solids := *y.solids.Of(w)
	if solids[e] == nil {
		p := y.props.Get(w, e)
		k := &kinds[p.Kind]
		s := &solid{body: w.Physics().Add(physics.Body{
			Shape: k.shape, Pose: p.Pose, Velocity: p.Velocity, Spin: p.Spin, Density: k.mass / k.volume, Friction: friction, Restitution: 0.15,
		})}
		s.read(w.Physics(), p)
		solids[e] = s
		w.AddCollider(sim.Collider{Shape: s, Stops: sim.Movement | sim.Shots | sim.Sight, Owner: e, Moves: true})
	}
	return solids[e]
}

func (s *solid) read(world *physics.World, into *prop) {
	body, _ := world.Get(s.body)
	into.Pose, into.Velocity, into.Spin = body.Pose, body.Velocity, body.Spin
	moved := into.Pose != s.copied.Pose || s.hull == nil
	if s.copied = *into; !moved {
		return
	}
	s.hull, s.box = s.hull[:0], geom.BoxAround(into.Pose.At)
	for _, face := range kinds[into.Kind].solid.Faces {
		normal := into.Pose.Turn.Rotate(face.Plane.Normal)
		s.hull = append(s.hull, geom.Plane{Normal: normal, Dist: face.Plane.Dist + normal.Dot(into.Pose.At)})
		for _, corner := range face.Corners {
			s.box = s.box.Union(geom.BoxAround(into.Pose.Apply(corner)))
		}
	}
	s.hull = s.hull.Within(s.box)
}

func (s *solid) Bounds() geom.Box                        { return s.box }
func (s *solid) Sweep(sweep geom.Sweep) (geom.Hit, bool) { return s.hull.Sweep(sweep) }
