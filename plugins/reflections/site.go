package reflections

import (
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

// In metres.
const (
	probeHeight    = 1.5
	maxBoxReach    = 60 // the furthest that a box reaches
	siteRange      = 14 // from a site that the eye can see; any further, and it gets a new one
	minSiteSpacing = 5  // from any site; no new one is added nearer
)

// site is a position at which a probe can be captured, with the box that approximates its surroundings for parallax
// correction.
type site struct {
	at  geom.Vec3
	box geom.Box
}

// points returns the site's position, and then its box's minimum and maximum.
func (s site) points() [3]geom.Vec3 { return [3]geom.Vec3{s.at, s.box.Min, s.box.Max} }

// measureSite finds the walls around a point. Each distance is the median of a fan of rays, so that no post or crate is
// taken for a wall.
func measureSite(solid *sim.Collision, at geom.Vec3) site {
	reach := func(dir geom.Vec3) float32 {
		var found [15]float32
		across, up := dir.Tangents()
		for i := range found {
			aside := across.Scale(0.2*float32(i%5-2)).Along(up, 0.12*float32(i/5))
			found[i] = solid.Sweep(geom.Sweep{From: at, To: at.Along(dir.Add(aside), maxBoxReach)}, sim.Sight).At.Sub(at).Dot(dir)
		}
		slices.Sort(found[:])
		return max(found[len(found)/2], 0.3)
	}
	x := geom.V(1, 0, 0)
	y := geom.V(0, 1, 0)
	z := geom.V(0, 0, 1)
	return site{at, geom.Box{
		Min: at.Sub(geom.V(reach(x.Scale(-1)), reach(y.Scale(-1)), reach(z.Scale(-1)))),
		Max: at.Add(geom.V(reach(x), reach(y), reach(z))),
	}}
}

// addSiteNear adds a site near the eye if none serves it, so that a map needs no probes of its own.
func addSiteNear(sites []site, solid *sim.Collision, eye geom.Vec3) []site {
	if slices.ContainsFunc(sites, func(s site) bool {
		away := s.at.Dist(eye)
		return away < minSiteSpacing || away < siteRange && (s.box.Contains(eye) || solid.Sees(eye, s.at))
	}) {
		return sites
	}
	// The site moves toward the middle of the space, since a wall right beside it would fill half its view.
	inward := measureSite(solid, eye).box.Centre().Sub(eye).Flat()
	step := geom.Sweep{From: eye, To: eye.Along(inward.Unit(), min(inward.Len(), 2)), Half: geom.V(0.1, 0.1, 0.1)}
	return append(sites, measureSite(solid, step.From.Lerp(solid.Sweep(step, sim.Sight).At, 0.5)))
}
