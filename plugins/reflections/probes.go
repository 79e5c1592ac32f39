package reflections

import (
	"cmp"
	"math/bits"
	"slices"
	"strconv"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/scene"
)

const (
	maxProbes   = 4 // as in probes.glsl
	faces       = 6
	fadeSeconds = 0.5
	hysteresis  = 1.5  // metres by which a site must be nearer, to take another's probe
	staleAfter  = 0.02 // of change in the light
	staleClouds = 12   // of the clouds' drift
)

// budgets give, for each quality, the number of probes, how many are active outside a fade, their size in pixels, and
// the rounds of captures. Metal is black in the first round, as it has nothing to reflect yet; at low quality, nothing
// reflects in a capture.
var budgets = [...]struct{ probes, showing, size, rounds int }{
	scene.Low: {2, 1, 64, 1}, scene.Medium: {maxProbes, maxProbes, 128, 2}, scene.High: {maxProbes, maxProbes, 256, 2},
}

// probes keeps reflection probes captured at the sites nearest to the eye. Captures are time-sliced: a frame does one
// step of one capture.
type probes struct {
	sites  []site
	slots  []probe
	all    [maxProbes]probe
	values [3 * maxProbes][4]float32 // as probes.glsl reads them

	size, levels int
	raw          scene.Target // what a capture sees, before it is blurred
	blur, merger scene.Shader
	capturing    *probe
	step         int
	eye          geom.Vec3 // in the last frame
	wanted       []int     // sites, the nearest first
}

type probe struct {
	cube     scene.Target
	site     int // or none
	captured bool
	light    scene.Sky // the sky at the time of the capture
	weight   float32   // 0 to 1, as it fades
}

const none = -1

// prepare returns the uniforms that probes.glsl needs.
func (p *probes) prepare(s *scene.Scene) []scene.Uniform {
	p.raw = s.Targets.Add(scene.TargetFormat{Cube: true})
	p.blur = s.Shaders.Add(program([]scene.Uniform{{Name: "capture", Target: p.raw}}, "prefilter.glsl"))
	uniforms := []scene.Uniform{{Name: "probes", Values: p.values[:]}}
	for i := range p.all {
		p.all[i].cube = s.Targets.Add(scene.TargetFormat{Cube: true})
		uniforms = append(uniforms, scene.Uniform{Name: "probe" + strconv.Itoa(i), Target: p.all[i].cube})
	}
	p.merger = s.Shaders.Add(program(uniforms, "probes.glsl", "merge.glsl"))
	return uniforms
}

func (p *probes) update(f *plugins.Frame) {
	s := f.Scene
	budget := budgets[s.Quality]
	afresh := f.Fresh || f.Cut || budget.size != p.size
	if afresh {
		p.reset(s, budget.probes, budget.size)
	}
	if afresh || !p.movingFast(f) {
		p.sites = addSiteNear(p.sites, f.Collision, s.Camera.Pose.At)
	}
	p.eye = s.Camera.Pose.At
	p.assignSites(s.Camera.Pose.At, budget.showing)
	p.fade(f.Seconds)
	changed := p.captureStep(s)
	if afresh {
		p.captureAll(s)
		changed = true
	}
	before := p.values
	for i, slot := range p.slots {
		p.values[3*i][3] = 0
		if slot.captured {
			p.setUniforms(i, p.sites[slot.site], slot.weight)
		}
	}
	if s.Quality == scene.Low && (changed || p.values != before) {
		p.merge(s)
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
	for range budgets[s.Quality].rounds {
		for i := range p.slots {
			p.slots[i].captured = false
		}
		for p.capturing != nil || p.next(&s.Sky) != nil {
			p.captureStep(s)
		}
	}
	for i := range p.slots {
		if p.slots[i].captured {
			p.slots[i].weight = 1
		}
	}
}

func (p *probes) setUniforms(slot int, s site, weight float32) {
	p.values[3*slot] = [4]float32{s.at.X, s.at.Y, s.at.Z, weight * weight * weight}
	p.values[3*slot+1] = [4]float32{s.box.Min.X, s.box.Min.Y, s.box.Min.Z, float32(p.levels - 1)}
	p.values[3*slot+2] = [4]float32{s.box.Max.X, s.box.Max.Y, s.box.Max.Z}
}

// merge blends the first two probes into the third, so that a pixel need read only that.
func (p *probes) merge(s *scene.Scene) {
	const merged = 2
	share := p.all[1].weight / (p.all[0].weight + p.all[1].weight)
	for row := range 3 {
		for i := range 4 {
			p.values[3*merged+row][i] = geom.Lerp(p.values[row][i], p.values[3+row][i], share)
		}
	}
	for level := range p.levels {
		p.paint(s, scene.Pass{Into: p.all[merged].cube, Level: level, Shader: p.merger}, share)
	}
}

// paint runs a pass over each face. Its shader gets the level's roughness, and a value of its own.
func (p *probes) paint(s *scene.Scene, pass scene.Pass, value float32) {
	pass.Values = [4]float32{float32(pass.Level) / float32(p.levels-1), value}
	for pass.Face = range faces {
		s.Pass(pass)
	}
}

func (p *probes) reset(s *scene.Scene, count, size int) {
	p.slots, p.capturing = p.all[:count], nil
	for i := range p.all {
		p.all[i] = probe{cube: p.all[i].cube, site: none}
	}
	if size == p.size {
		return
	}
	p.size, p.levels = size, bits.Len(uint(size))-2 // down to 4 pixels a side
	s.Targets.Set(p.raw, scene.TargetFormat{Size: size, Levels: p.levels + 1, Cube: true, HDR: true})
	for _, slot := range p.all {
		s.Targets.Set(slot.cube, scene.TargetFormat{Size: size, Levels: p.levels, Cube: true})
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
				*slot = probe{cube: slot.cube, site: none}
			}
		}
	}
}

// next returns the probe that most needs capturing, if any does.
func (p *probes) next(sky *scene.Sky) (stalest *probe) {
	most := float32(1)
	for i := range p.slots {
		slot, then := &p.slots[i], &p.slots[i].light
		if slot.site != none && !slot.captured {
			return slot
		}
		change := sky.Sun.Dist(then.Sun) + sky.Sunlight.Dist(then.Sunlight)/3 + sky.Horizon.Dist(then.Horizon)/(sky.Horizon.Len()+1e-3)
		if need := change/staleAfter + geom.Abs(sky.Drift-then.Drift)/staleClouds; slot.captured && need > most {
			stalest, most = slot, need
		}
	}
	return stalest
}

// captureStep does one step of a capture: it draws a cube face, or prefilters all six into a mip level. It reports
// whether that was the last step.
func (p *probes) captureStep(s *scene.Scene) (done bool) {
	if p.capturing == nil {
		p.capturing, p.step = p.next(&s.Sky), 0
		if p.capturing == nil {
			return false
		}
		p.capturing.light = s.Sky
	}
	if level := p.step - faces; level < 0 {
		s.Pass(scene.Pass{Into: p.raw, Face: p.step, View: scene.CubeView(p.sites[p.capturing.site].at, p.step)})
	} else {
		p.paint(s, scene.Pass{Into: p.capturing.cube, Level: level, Shader: p.blur}, float32(p.size))
	}
	p.step++
	if p.step == faces+p.levels {
		p.capturing.captured, p.capturing = true, nil
	}
	return p.capturing == nil
}
