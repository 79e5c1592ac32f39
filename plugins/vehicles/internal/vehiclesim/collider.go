package vehiclesim

import (
	"maps"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// collider is a vehicle's shape in the collision world.
type collider struct {
	pose       geom.Pose
	parts      []geom.Box
	bounds     geom.Box
	hulls      [2]geom.Hull // one for each part, built when a sweep first comes near
	hullsValid bool         // whether they have been built for this pose
}

// collider returns the vehicle's collider, and adds it to the collision world if it is new.
func (m rigidBody) collider() *collider {
	solids := *m.fleet.colliders.Of(m.world)
	s := solids[m.self]
	if s == nil {
		s = &collider{}
		solids[m.self] = s
		m.world.AddCollider(sim.Collider{Shape: s, Stops: sim.Movement | sim.Shots, Owner: m.self, Moves: true, Within: &s.bounds})
	}
	return s
}

// restore brings the colliders in line with the components.
func (f *Fleet) restore(w *sim.World) {
	for e, v := range f.Vehicles.All(w) {
		v.Kind = max(0, min(v.Kind, len(f.Kinds)-1)) // a replay may hold any number
		m := f.rigidBody(w, e)
		m.collider().follow(m.Pose, m.kind)
	}
	f.removeStaleColliders(w)
}

func (f *Fleet) removeStaleColliders(w *sim.World) {
	if solids := *f.colliders.Of(w); len(solids) > f.Vehicles.Count(w) {
		for _, e := range slices.Sorted(maps.Keys(solids)) {
			if f.Vehicles.Get(w, e) == nil {
				f.removeCollider(w, e)
			}
		}
	}
}

func (f *Fleet) removeCollider(w *sim.World, e sim.Entity) {
	w.RemoveColliders(e)
	delete(*f.colliders.Of(w), e)
}

func (s *collider) follow(pose geom.Pose, k *Kind) {
	if pose == s.pose && s.matchesKind(k) {
		return
	}
	s.pose = pose
	s.parts = k.parts
	s.hullsValid = false
	s.bounds = geom.BoxAround(pose.At)
	for _, part := range s.parts {
		corners := cornersOf(part, pose)
		s.bounds = s.bounds.Union(geom.BoxAround(corners[0], corners[1:]...))
	}
}

// matchesKind reports whether the collider was built from the kind as it is now, and not before a reload.
func (s *collider) matchesKind(k *Kind) bool { return len(s.parts) > 0 && &s.parts[0] == &k.parts[0] }

func (s *collider) Bounds() geom.Box { return s.bounds }

func (s *collider) Sweep(sweep geom.Sweep) (first geom.Hit, found bool) {
	if !s.hullsValid {
		s.makeHulls()
	}
	for _, hull := range s.hulls[:len(s.parts)] {
		if hit, ok := hull.Sweep(sweep); ok && (!found || hit.Fraction < first.Fraction) {
			first, found = hit, true
		}
	}
	return first, found
}

func (s *collider) makeHulls() {
	turn := s.pose.Turn
	axes := [...]geom.Vec3{turn.Rotate(geom.V(1, 0, 0)), turn.Rotate(upward), turn.Rotate(geom.V(0, 0, 1))}
	for i, part := range s.parts {
		corners, hull := cornersOf(part, s.pose), s.hulls[i][:0]
		for _, axis := range axes {
			hull = append(hull, geom.Plane{Normal: axis, Dist: axis.Dot(corners[7])}, geom.Plane{Normal: axis.Scale(-1), Dist: -axis.Dot(corners[0])})
		}
		s.hulls[i] = hull.Bevelled(corners[:], axes[:])
	}
	s.hullsValid = true
}

// cornersOf returns the corners of a box in a pose, from its Min to its Max.
func cornersOf(b geom.Box, pose geom.Pose) (corners [8]geom.Vec3) {
	for i := range corners {
		corners[i] = pose.Apply(b.Min.Add(b.Size().Mul(geom.V(float32(i&1), float32(i>>1&1), float32(i>>2)))))
	}
	return corners
}
