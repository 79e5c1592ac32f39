package props

import (
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/sim"
)

// collider is a prop's body in the physics world, and its shape in the collision world.
type collider struct {
	body           physics.Handle
	copied         prop // as it was last read
	box            geom.Box
	hull           geom.Hull
	corners, edges []geom.Vec3 // scratch
}

// collider returns a prop's collider, and adds it to both worlds if it is new.
func (sys *system) collider(w *sim.World, e sim.Entity) *collider {
	solids := *sys.colliders.Of(w)
	if solids[e] == nil {
		p := sys.props.Get(w, e)
		k := &kinds[p.Kind]
		s := &collider{body: w.Physics().Add(physics.Body{
			Shape: k.shape, Pose: p.Pose, Velocity: p.Velocity, Spin: p.Spin, Density: k.mass / k.volume, Friction: friction, Restitution: 0.15,
		})}
		s.read(w.Physics(), p)
		solids[e] = s
		w.AddCollider(sim.Collider{Shape: s, Stops: sim.Movement | sim.Shots | sim.Sight, Owner: e, Moves: true})
	}
	return solids[e]
}

func (s *collider) read(world *physics.World, into *prop) {
	body, _ := world.Get(s.body)
	into.Pose = body.Pose
	into.Velocity = body.Velocity
	into.Spin = body.Spin
	moved := into.Pose != s.copied.Pose || s.hull == nil
	s.copied = *into
	if !moved {
		return
	}
	faces, pose := kinds[into.Kind].solid.Faces, into.Pose
	s.hull = s.hull[:0]
	s.corners = s.corners[:0]
	s.edges = append(s.edges[:0], pose.Turn.Rotate(geom.V(0, 1, 0)))
	for _, face := range faces {
		normal := pose.Turn.Rotate(face.Plane.Normal)
		s.hull = append(s.hull, geom.Plane{Normal: normal, Dist: face.Plane.Dist + normal.Dot(pose.At)})
	}
	for _, end := range faces[:2] { // a prism's two ends have all its corners
		for _, corner := range end.Corners {
			s.corners = append(s.corners, pose.Apply(corner))
		}
	}
	for i := range len(faces[0].Corners) / 2 { // opposite edges run the same way
		s.edges = append(s.edges, s.corners[i+1].Sub(s.corners[i]))
	}
	s.hull = s.hull.Bevelled(s.corners, s.edges)
	s.box = geom.BoxAround(s.corners[0], s.corners...)
}

func (s *collider) Bounds() geom.Box                        { return s.box }
func (s *collider) Sweep(sweep geom.Sweep) (geom.Hit, bool) { return s.hull.Sweep(sweep) }
