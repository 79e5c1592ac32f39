package physics

import "github.com/flinch-game/flinch/geom"

const minStep, maxStep = 0.001, 0.1 // seconds

// World holds bodies, and the statics among which they move.
type World struct {
	gravity geom.Vec3
	bodies  []body  // and statics
	free    []int32 // indices in bodies
	removed []int32 // indices that become free once their pairs are gone
	awake   []int32
	impacts []Impact

	accumulator float32 // seconds accumulated from steps too short to take
	unsettled   bool    // whether a static was added beside a body, which may be asleep

	statics   tree
	grounds   []ground
	sweep     sweep
	pairs     []pair
	arena     arena
	lastArena arena
	collider  collider
	islands   islands
	solver    solver
	found     []int32 // scratch
}

// Impact is a new contact that closed at more than 1 m/s.
type Impact struct {
	Body  Handle
	At    geom.Vec3
	Speed float32 // in m/s, at which the two approached
}

// NewWorld returns an empty world. Gravity is in m/s².
func NewWorld(gravity geom.Vec3) *World {
	w := &World{gravity: gravity, statics: tree{root: none}, collider: collider{up: gravity.Unit().Scale(-1)}}
	w.reserve()
	return w
}

// reserve preallocates for the shards of one pane. Growing to that size would take each slice about eight allocations.
func (w *World) reserve() {
	const n = 256
	w.awake = make([]int32, 0, n)
	w.removed = make([]int32, 0, n)
	w.free = make([]int32, 0, n)
	w.impacts = make([]Impact, 0, n)
	w.sweep.entries = make([]entry, 0, n)
	w.sweep.moved = make([]entry, 0, n)
	w.pairs = make([]pair, 0, n)
	w.islands.ends = make([]islandEnd, 0, n)
	w.islands.touching = make([]pair, 0, n)
	for _, r := range [...]*arena{&w.arena, &w.lastArena} {
		r.manifolds = make([]manifold, 0, n)
		r.points = make([]point, 0, n)
	}
}

// AddStatic adds a solid that never moves, in world coordinates.
func (w *World) AddStatic(solid *geom.Convex) Handle {
	if solid == nil {
		return Handle{}
	}
	h, b := w.allocBody()
	b.state = fixed
	b.shape = &Shape{hull: hullOf(solid)}
	b.bounds = solid.Bounds()
	b.axes.setRotation(geom.Quat{W: 1})
	b.link = w.statics.insert(b.bounds, h.index)
	for i := range w.sweep.entries {
		if e := &w.sweep.entries[i]; overlap(&e.box, &b.bounds) {
			w.pairs = append(w.pairs, pair{a: h.index, b: e.body, fresh: true})
			w.unsettled = true
		}
	}
	return h
}

// Add adds a body, awake. If it has no shape, or a pose or a speed that is not finite, Add returns the zero handle.
func (w *World) Add(b Body) Handle {
	if b.Shape == nil || !isFiniteState(b.Pose, b.Velocity, b.Spin) || !finite(geom.V(b.Density, b.Friction, b.Restitution)) {
		return Handle{}
	}
	if b.Density <= 0 {
		b.Density = defaultDensity
	}
	h, added := w.allocBody()
	added.state = moving
	added.shape = b.Shape
	added.bounds = emptyBox()
	added.density = b.Density
	added.friction = max(b.Friction, 0)
	added.restitution = geom.Clamp(b.Restitution, 0, 1)
	added.mass = b.Density * b.Shape.volume
	added.inverseMass = 1 / added.mass
	added.set(b.Pose, b.Velocity, b.Spin)
	w.awake = append(w.awake, h.index)
	w.sweep.entries = append(w.sweep.entries, entry{box: emptyBox(), body: h.index})
	return h
}

func (w *World) allocBody() (Handle, *body) {
	index := int32(len(w.bodies))
	if last := len(w.free) - 1; last >= 0 {
		index, w.free = w.free[last], w.free[:last]
	} else {
		w.bodies = append(w.bodies, body{})
	}
	b := &w.bodies[index]
	*b = body{generation: b.generation + 1}
	return Handle{index, b.generation}, b
}

// find returns the body that a handle refers to, or nil.
func (w *World) find(h Handle) *body {
	if int(h.index) < len(w.bodies) {
		if b := &w.bodies[h.index]; b.generation == h.generation && b.state != gone {
			return b
		}
	}
	return nil
}

// Remove removes a body or a static. Whatever rested on it falls in the next step.
func (w *World) Remove(h Handle) {
	b := w.find(h)
	if b == nil {
		return
	}
	if b.state == fixed {
		w.statics.remove(b.link)
	}
	w.wake(h.index)
	b.state = gone
	b.shape = nil
	w.removed = append(w.removed, h.index)
}

// Get returns a body's current state. If the handle does not refer to a body, the result has no Shape.
func (w *World) Get(h Handle) (b Body, asleep bool) {
	got := w.find(h)
	if got == nil || got.state == fixed {
		return Body{}, false
	}
	pose := geom.Pose{At: got.at.Sub(got.axes.apply(got.shape.centre)), Turn: got.turn}
	return Body{got.shape, pose, got.velocity, got.spin, got.density, got.friction, got.restitution}, got.state == sleeping
}

// Set places a body, sets it moving and wakes it. It ignores values that are not finite.
func (w *World) Set(h Handle, pose geom.Pose, velocity, spin geom.Vec3) {
	if b := w.find(h); b != nil && b.state != fixed && isFiniteState(pose, velocity, spin) {
		w.wake(h.index)
		b.set(pose, velocity, spin)
		b.rested = 0
	}
}

// Push applies an impulse, in N·s, to a body at a point in the world, and wakes it.
// It ignores values that are not finite.
func (w *World) Push(h Handle, impulse, at geom.Vec3) {
	if b := w.find(h); b != nil && b.state != fixed && finite(impulse) && finite(at) {
		w.wake(h.index)
		b.velocity = b.velocity.Along(impulse, b.inverseMass)
		b.spin = b.spin.Add(b.inverseInertia.apply(at.Sub(b.at).Cross(impulse)))
		b.limit()
		b.rested = 0
	}
}

// Step advances the world, usually by 1/60 s. A step longer than 0.1 s is clamped to that, and steps shorter than a
// millisecond are added to the next. It returns the hardest impact of each body that had one, in a slice that the next
// step reuses.
func (w *World) Step(seconds float32) []Impact {
	w.impacts = w.impacts[:0]
	w.dropPieces()
	w.purgeRemoved()
	if !(seconds > 0) || len(w.awake) == 0 && !w.unsettled {
		return w.impacts
	}
	w.accumulator += seconds
	if w.accumulator < minStep {
		return w.impacts
	}
	seconds = min(w.accumulator, maxStep)
	w.accumulator = 0
	w.findPairs(seconds)
	w.findContacts(seconds)
	w.findIslands()
	w.awake = w.awake[:0]
	for i := range w.islands.count() {
		members, manifolds := w.islands.get(i)
		w.solve(members, manifolds, seconds)
		w.preventTunnelling(members)
		w.sleepIfStill(members, seconds)
	}
	for _, impact := range w.impacts {
		w.bodies[impact.Body.index].impact = 0
	}
	return w.impacts
}

func (w *World) noteImpact(index int32, at geom.Vec3, speed float32) {
	b := &w.bodies[index]
	switch impact := (Impact{Handle{index, b.generation}, at, speed}); {
	case b.state == fixed:
	case b.impact == 0:
		w.impacts = append(w.impacts, impact)
		b.impact = int32(len(w.impacts))
	case speed > w.impacts[b.impact-1].Speed:
		w.impacts[b.impact-1] = impact
	}
}
