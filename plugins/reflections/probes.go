package reflections

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const (
	maxProbes   = 4 // as in probes.glsl
	fadeSeconds = 0.5
	hysteresis  = 1.5  // metres by which a site must be nearer, to take another's probe
	staleAfter  = 0.02 // of change in the light
	staleClouds = 12   // of the clouds' drift
)

// probes keeps reflection probes captured at the sites nearest to the eye. Captures are time-sliced: a frame does one
// step of one capture.
type probes struct {
	sites  []site
	slots  []probe
	all    [maxProbes]probe
	values [10][maxProbes]float32 // as probes.glsl reads them

	atlas     atlas
	merged    mergedProbe
	capturing *probe
	passes    []scene.Pass // of that capture
	step      int          // the next of those
	captures  int          // how many have been completed
	eye       geom.Vec3    // in the last frame
	wanted    []int        // sites, the nearest first
}

type probe struct {
	site     int // or none
	captured bool
	light    scene.Sky // the sky at the time of the capture
	weight   float32   // 0 to 1, as it fades
}

const none = -1

// prepare returns the uniforms that probes.glsl needs.
func (p *probes) prepare(s *scene.Scene) []scene.Uniform {
	p.atlas.prepare(s)
	atlas := scene.Uniform{Name: "probeAtlas", Target: p.atlas.texture}
	return append(p.merged.prepare(s, atlas), atlas, scene.Uniform{Name: "probeSites", Values: p.values[:]})
}

func (p *probes) update(f *plugins.Frame) {
	s := f.Scene
	budget := &budgets[s.Quality]
	afresh := f.Fresh || f.Cut || budget != p.atlas.budget
	if afresh {
		p.reset(s, budget)
	}
	if afresh || !p.movingFast(f) {
		p.sites = addSiteNear(p.sites, f.Collision, s.Camera.Pose.At)
	}
	p.eye = s.Camera.Pose.At
	p.assignSites(s.Camera.Pose.At, budget.showing)
	p.fade(f.Seconds)
	if afresh {
		p.captureAll(s)
	} else {
		p.captureStep(s)
	}
	p.setUniforms()
	if s.Quality == scene.Low {
		p.merged.update(s, p, afresh)
	}
}

// movingFast reports whether the eye is too fast, as in a vehicle, for a new site to be worth capturing.
func (p *probes) movingFast(f *plugins.Frame) bool {
	const fastSpeed, lasting = 12, 3 // metres a second; and the seconds for which a site then serves
	eye := f.Scene.Camera.Pose.At
	speed := eye.Dist(p.eye) / max(f.Seconds, 1e-3)
	return speed > fastSpeed && slices.ContainsFunc(p.sites, func(s site) bool { return s.at.Dist(eye) < lasting*speed })
}

// captureAll captures all probes within one frame, so that nobody sees them pop in.
func (p *probes) captureAll(s *scene.Scene) {
	for range p.atlas.rounds {
		for i, slot := range p.slots {
			if slot.site != none {
				s.Passes = p.atlas.appendCapture(s.Passes, p.sites[slot.site].at, i, false)
			}
		}
	}
	for i, slot := range p.slots {
		if slot.site != none {
			p.slots[i] = probe{site: slot.site, captured: true, light: s.Sky, weight: 1}
		}
	}
}

func (p *probes) setUniforms() {
	clear(p.values[:])
	for i, slot := range p.slots {
		if !slot.captured {
			continue
		}
		for j, v := range p.sites[slot.site].points() {
			p.values[3*j][i] = v.X
			p.values[3*j+1][i] = v.Y
			p.values[3*j+2][i] = v.Z
		}
		p.values[9][i] = slot.weight * slot.weight * slot.weight
	}
}

func (p *probes) reset(s *scene.Scene, b *budget) {
	p.slots = p.all[:b.probes]
	p.capturing = nil
	for i := range p.all {
		p.all[i] = probe{site: none}
	}
	if b != p.atlas.budget {
		p.atlas.resize(s, b)
	}
}

func (p *probes) holds(site int) bool {
	return slices.ContainsFunc(p.slots, func(slot probe) bool { return slot.site == site })
}

// assignSites ranks the sites, and gives each free probe the best that has none.
func (p *probes) assignSites(eye geom.Vec3, count int) {
	cost := func(i int) float32 {
		away := p.sites[i].at.Dist(eye)
		if !p.sites[i].box.Contains(eye) { // it is in another room
			away *= 1.5
		}
		if p.holds(i) {
			away -= hysteresis
		}
		return away
	}
	p.wanted = p.wanted[:0]
	for i := range p.sites {
		place, _ := slices.BinarySearchFunc(p.wanted, cost(i), func(other int, own float32) int { return cmp.Compare(cost(other), own) })
		p.wanted = slices.Insert(p.wanted, place, i)
		p.wanted = p.wanted[:min(len(p.wanted), count)]
	}
	for _, site := range p.wanted {
		if free := slices.IndexFunc(p.slots, func(slot probe) bool { return slot.site == none }); free >= 0 && !p.holds(site) {
			p.slots[free].site = site
		}
	}
}

// fade fades in the probes that are wanted, and fades out one that is not. At least one probe is always active.
func (p *probes) fade(seconds float32) {
	step, showing := seconds/fadeSeconds, 0
	for _, slot := range p.slots {
		if slot.weight == 1 {
			showing++
		}
	}
	for i := range p.slots {
		switch slot := &p.slots[i]; {
		case !slot.captured || slot == p.capturing:
		case slices.Contains(p.wanted, slot.site):
			slot.weight = min(1, slot.weight+step)
		case slot.weight < 1 || showing > 1:
			if slot.weight == 1 {
				showing--
			}
			slot.weight -= step
			if slot.weight <= 0 {
				*slot = probe{site: none}
			}
		}
	}
}

// next returns the slot that most needs capturing, or none.
func (p *probes) next(sky *scene.Sky) int {
	stalest := none
	most := float32(1)
	for i := range p.slots {
		slot, then := &p.slots[i], &p.slots[i].light
		if slot.site != none && !slot.captured {
			return i
		}
		change := sky.Sun.Dist(then.Sun) + sky.Sunlight.Dist(then.Sunlight)/3 + sky.Horizon.Dist(then.Horizon)/(sky.Horizon.Len()+1e-3)
		if need := change/staleAfter + geom.Abs(sky.Drift-then.Drift)/staleClouds; slot.captured && need > most {
			stalest, most = i, need
		}
	}
	return stalest
}

// captureStep submits one pass of a capture, and begins one if it is needed.
func (p *probes) captureStep(s *scene.Scene) {
	if p.capturing == nil {
		slot := p.next(&s.Sky)
		if slot == none {
			return
		}
		p.capturing = &p.slots[slot]
		p.capturing.light = s.Sky
		p.passes = p.atlas.appendCapture(p.passes[:0], p.sites[p.capturing.site].at, slot, true)
		p.step = 0
	}
	s.Pass(p.passes[p.step])
	p.step++
	if p.step == len(p.passes) {
		p.capturing.captured = true
		p.capturing = nil
		p.captures++
	}
}
