package sim

import (
	"math"
	"slices"

	"github.com/flinch-game/flinch/geom"
)

// A berth is a place at which a player can enter a shared match. In metres:
const (
	berthGap   = 1.25 // between two of them
	berthDrop  = 300  // to the ground, from a start that is in the air
	farEnough  = 15   // from every foe
	mostBerths = 1024
)

// AddHazard keeps players from entering a shared match on harmful ground, such as lava. As the match begins, the
// function is asked of each possible place whether someone whose feet were there would be hurt.
func (r *Rules) AddHazard(threatens func(w *World, feet geom.Vec3) bool) {
	f := r.fuse
	r.hazards = append(r.hazards, func(w *World, feet geom.Vec3) (threatened bool) {
		f.Run(func() { threatened = threatens(w, feet) })
		return threatened
	})
}

func (w *World) hazardous(feet geom.Vec3) bool {
	return slices.ContainsFunc(w.rules.hazards, func(threatens func(*World, geom.Vec3) bool) bool { return threatens(w, feet) })
}

// surveyBerths returns the starts and then the ground that can be walked to from them, the nearest first.
// Only a deathmatch has more than the first start.
func (w *World) surveyBerths() (berths []Place) {
	seen := map[[3]float64]bool{}
	add := func(at geom.Vec3, yaw, depth float32) {
		feet, found := w.footing(at, depth)
		cell := [...]float64{math.Round(float64(feet.X / berthGap)), math.Round(float64(feet.Y / bodyHeight)), math.Round(float64(feet.Z / berthGap))}
		if found && !seen[cell] && !w.hazardous(feet) {
			seen[cell], berths = true, append(berths, Place{At: feet, Yaw: yaw})
		}
	}
	for e := range Starts.All(w) {
		if start := Places.Get(w, e); w.match().Mode == Deathmatch || len(berths) == 0 {
			add(w.slip(start.At, geom.V(0, stepHeight, 0)).At, start.Yaw, berthDrop)
		}
	}
	for i := 0; i < len(berths) && len(berths) < mostBerths; i++ {
		raised := w.slip(berths[i].At, geom.V(0, stepHeight, 0)).At
		for _, way := range [...]geom.Vec3{{X: berthGap}, {X: -berthGap}, {Z: berthGap}, {Z: -berthGap}} {
			if step := w.slip(raised, way); !step.Hit {
				add(step.At, berths[i].Yaw, 2*stepHeight)
			}
		}
	}
	return berths
}

// slip moves an upright body from where its feet are, through all that is solid but other bodies. The contact is at its feet.
func (w *World) slip(feet, motion geom.Vec3) Contact {
	own := hull(feet, Stance{})
	contact := w.collision.Sweep(geom.Sweep{From: own.Centre(), To: own.Centre().Add(motion), Half: own.Size().Scale(0.5)}, Movement)
	contact.At = feet.Along(motion, contact.Fraction)
	return contact
}

// footing returns where a body that is let down by up to a depth stands, and whether it can.
func (w *World) footing(from geom.Vec3, depth float32) (feet geom.Vec3, found bool) {
	ground := w.slip(from, geom.V(0, -depth, 0))
	return ground.At, ground.Hit && ground.Normal.Y >= steepest && !w.slip(ground.At, geom.Vec3{}).Hit
}

// berthFor returns where a player enters. Alone, that is the first start, and in a team the free berth
// that is nearest to it. Among foes it is any that is far enough from them all, or else the furthest.
func (w *World) berthFor(player Entity) (best Place) {
	for e := range Starts.All(w) {
		best = *Places.Get(w, e)
		break
	}
	if w.match().Mode == Solo || len(w.berths) == 0 {
		return best
	}
	others := w.standingBut(player)
	first := 0
	enough := float32(0)
	most := float32(-1)
	if w.match().Mode == Deathmatch && len(others) > 0 {
		first, enough = w.dice.IntN(len(w.berths)), farEnough
	}
	for i := range w.berths {
		berth := w.berths[(first+i)%len(w.berths)]
		nearest, gap := nearestTo(berth.At, others, max(most, berthGap-0.05))
		if gap <= most || !w.stillStands(berth.At) {
			continue
		}
		best, most = berth, gap
		if enough > 0 {
			best.Yaw, _ = nearest.Sub(berth.At).Angles()
		}
		if gap > enough {
			break
		}
	}
	return best
}

// stillStands reports whether a berth has its ground yet, and nothing parked on it.
func (w *World) stillStands(feet geom.Vec3) bool {
	_, found := w.footing(feet, stepHeight)
	return found
}

// standingBut returns where the living bodies are, but for one.
func (w *World) standingBut(self Entity) (all []geom.Vec3) {
	for e := range Bodies.All(w) {
		if p := Places.Get(w, e); p != nil && e != self && !fallen(w, e) {
			all = append(all, p.At)
		}
	}
	return all
}

// nearestTo returns the nearest of some bodies to a berth, and how far it is. If any is within a least distance, that is 0.
func nearestTo(feet geom.Vec3, bodies []geom.Vec3, least float32) (nearest geom.Vec3, gap float32) {
	square := float32(math.MaxFloat32)
	for _, body := range bodies {
		to := body.Sub(feet)
		if geom.Abs(to.Y) < bodyHeight {
			to.Y = 0
		}
		if d := to.Dot(to); d < least*least {
			return body, 0
		} else if d < square {
			nearest, square = body, d
		}
	}
	return nearest, geom.Sqrt(square)
}
