package glass

import (
	"math/rand/v2"
	"slices"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/physics"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// In metres, seconds and kilograms.
const (
	fullBudget      = 600 // shards, beyond which the oldest fade
	lowBudget       = 250 // likewise at low quality: a software renderer is slow at small triangles
	maxFading       = 400 // beyond which they are gone at once
	fadeTime        = 0.6
	density         = 2500
	friction        = 0.55
	shrinkage       = 0.97 // of a shard as it falls, so that it starts clear of its neighbours
	shardTilt       = 0.12 // as a slope
	maxFall         = 60
	maxImpactSounds = 3 // in a frame
)

// debris is the shards. They are cosmetic, and have a physics world of their own.
type debris struct {
	world       *physics.World
	prisms      physics.Prisms
	rng         *rand.Rand
	budget      int
	shards      []shard // the oldest first
	batches     []batch // by material
	spawned     int     // shards in this frame; any beyond the budget would only fade at once
	accumulator float32 // seconds that have not been simulated yet
}

type shard struct {
	body        physics.Handle
	material    int
	outline     []geom.Vec3 // around its middle
	radius      float32
	colour      colour.RGBA
	tilt        geom.Vec3 // of its shaded normal, since no floor is so flat that all shards on it reflect alike
	phase       float32   // of its edges
	before, now geom.Pose // in the last two steps
	startHeight float32
	size        float32 // 1 until it fades
}

func budgetAt(quality scene.Quality) int {
	if quality == scene.Low {
		return lowBudget
	}
	return fullBudget
}

func (db *debris) reset(solid *sim.Collision) {
	db.world = sim.NewPhysics(solid, sim.Shots)
	db.shards = make([]shard, 0, fullBudget+maxFading)
	db.accumulator = 0
	db.rng = rand.New(rand.NewPCG(1, 1)) // so that a fight looks the same each time that it is shown
}

func (db *debris) jitter() geom.Vec3 {
	return geom.V(db.rng.Float32()-0.5, db.rng.Float32()-0.5, db.rng.Float32()-0.5)
}

// add makes a shard of each cell that has fallen. Those at the hit fly with it, and the rest topple after them.
func (db *debris) add(p *pane, cells *fracture.Pane, e shardFall) {
	s := &paneMaterials[p.Stuff]
	facing := p.Pose.Turn.Rotate(geom.V(0, 0, 1))
	if facing.Dot(e.Push) < 0 {
		facing = facing.Scale(-1)
	}
	room := make([]geom.Vec3, 0, cornersOf(cells, e.Cells.Has)) // that the shards' outlines share
	for i, cell := range cells.Cells {
		if !e.Cells.Has(i) || db.spawned >= db.budget {
			continue
		}
		outline := outlineOf(room, cell)
		room = outline[len(outline):]
		middle := middleOf(outline)
		var radius float32
		for j := range outline {
			outline[j] = outline[j].Sub(middle).Scale(shrinkage)
			radius = max(radius, outline[j].Len())
		}
		shape, err := db.prisms.New(outline, s.thickness)
		if err != nil {
			continue // a splinter too fine to see
		}
		out := p.Pose.Apply(middle).Sub(e.At)
		share := 0.1 + 0.9/(1+out.Dot(out)/(e.Reach*e.Reach))
		spill := min(0.4/geom.Sqrt(float32(cell.Area())), 3.5) // small ones spread out, rather than heap up
		speed := e.Push.Len() * share
		pose := p.Pose.Mul(geom.Pose{At: middle})
		random := randomAt(middle)
		piece := shard{
			material: p.Stuff, outline: outline, radius: radius, before: pose, now: pose, startHeight: pose.At.Y, size: 1,
			colour: s.face.Mix(s.shard, geom.Abs(random.Z)), tilt: random.Scale(shardTilt), phase: maxPhase * geom.Abs(random.Y),
		}
		piece.body = db.world.Add(physics.Body{
			Shape: shape, Pose: pose, Density: density, Friction: friction, Restitution: s.bounce,
			Velocity: e.Push.Scale(share*(0.5+db.rng.Float32())).Along(out.Unit(), 0.25*speed).Along(db.jitter(), 0.4*speed).
				Along(facing, (db.rng.Float32()-0.3)*spill),
			Spin: db.jitter().Scale(min(2+2*speed, 1.5/geom.Sqrt(float32(cell.Area())))),
		})
		db.shards = append(db.shards, piece)
		db.spawned++
	}
}

// scatter throws the shards within reach of a point away from it, with a bias in one direction.
func (db *debris) scatter(from, dir geom.Vec3, reach, speed float32) {
	for _, s := range db.shards {
		out := s.now.At.Sub(from)
		if share := 1 - out.Len()/reach; share > 0 {
			body, _ := db.world.Get(s.body)
			db.world.Set(s.body, body.Pose, body.Velocity.Along(out.Unit().Add(dir).Unit(), speed*share), body.Spin.Along(db.jitter(), 20*share))
		}
	}
}

func (db *debris) step(seconds float32, audio plugins.Audio) {
	const maxSteps = 6 // in a frame; on a slow machine, shards fall slowly rather than slow it further
	db.spawned = 0
	db.fade(seconds)
	tinkles := 0
	for db.accumulator = min(db.accumulator+seconds, maxSteps*sim.TickSeconds); db.accumulator >= sim.TickSeconds; db.accumulator -= sim.TickSeconds {
		for _, impact := range db.world.Step(sim.TickSeconds) {
			tinkles++
			if tinkles <= maxImpactSounds {
				audio.Play(plugins.Voice{Sound: "shard", At: impact.At})
			}
		}
		for i := range db.shards {
			s := &db.shards[i]
			body, _ := db.world.Get(s.body)
			s.before, s.now = s.now, body.Pose
		}
	}
}

func (db *debris) fade(seconds float32) {
	for i := range db.shards {
		s := &db.shards[i]
		if len(db.shards)-i > db.budget+maxFading || s.now.At.Y < s.startHeight-maxFall {
			s.size = 0
		} else if len(db.shards)-i > db.budget || s.size < 1 {
			s.size -= seconds / fadeTime
		}
		if s.size <= 0 {
			db.world.Remove(s.body)
		}
	}
	db.shards = slices.DeleteFunc(db.shards, func(s shard) bool { return s.size <= 0 })
}
