//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/gfx/gpu"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/shaders"
)

// These values of a vertex's glow mark its kind, as in particle.vert.
const (
	isStreak = -1
	isDecal  = -2
)

type particles struct {
	atlas  spriteAtlas
	sorted []sortKey
}

// sortKey orders particles and glows from back to front. Indices beyond the particles refer to glows.
type sortKey struct {
	index    int
	distance float32
}

// drawParticles draws the particles and glows of either the view model or the world, from back to front.
func (r *Renderer) drawParticles(v *scene.View, viewModel, toneMap bool) {
	s := r.scene
	eye := v.Eye.At
	sorted := r.particles.sorted[:0]
	for i := range s.Particles {
		if p := &s.Particles[i]; p.Held == viewModel && p.Normal == (geom.Vec3{}) {
			sorted = append(sorted, sortKey{i, p.At.Dist(eye)})
		}
	}
	for i := range s.Glows {
		if g := &s.Glows[i]; g.Held == viewModel {
			sorted = append(sorted, sortKey{len(s.Particles) + i, g.To.Dist(eye)})
		}
	}
	slices.SortFunc(sorted, func(a, b sortKey) int { return cmp.Or(cmp.Compare(b.distance, a.distance), a.index-b.index) })
	r.particles.sorted = sorted
	right, up := v.Eye.Turn.Rotate(geom.V(1, 0, 0)), v.Eye.Turn.Rotate(geom.V(0, 1, 0))
	for _, d := range sorted {
		if d.index >= len(s.Particles) {
			r.quads.addGlow(&s.Glows[d.index-len(s.Particles)], eye)
			continue
		}
		p := s.Particles[d.index]
		nearer := depthBias(p.Radius, d.distance)
		p.At = eye.Lerp(p.At, nearer)
		p.Radius *= nearer
		p.Glow = max(p.Glow, 0)
		r.quads.addSprite(&p, right, up)
	}
	gpu.SetBlendMode(gpu.BlendPremultiplied)
	r.drawSprites(shaders.Variant{ToneMap: toneMap, Soft: r.preset.hdr && !r.offScreen && !viewModel})
}

// hasBillboards reports whether the world has any particles or glows, other than decals.
func (r *Renderer) hasBillboards() bool {
	return len(r.scene.Glows) > 0 || slices.ContainsFunc(r.scene.Particles, func(p scene.Particle) bool { return p.Normal == geom.Vec3{} })
}

// drawDecals draws the particles that lie on surfaces, with multiplicative blending.
func (r *Renderer) drawDecals(toneMap bool) {
	const lift = 0.001 // A decal moves this share of the way to the eye, against z-fighting.
	eye := r.frame.block[0].eye
	for _, p := range r.scene.Particles {
		if p.Normal.Dot(eye.Sub(p.At)) > 0 {
			p.At, p.Glow = p.At.Along(p.Normal, 0.002).Lerp(eye, lift), isDecal
			right, up := p.Normal.Tangents()
			r.quads.addSprite(&p, right, up)
		}
	}
	gpu.SetBlendMode(gpu.BlendMultiply)
	r.drawSprites(shaders.Variant{ToneMap: toneMap})
}

func (r *Renderer) drawSprites(variant shaders.Variant) {
	if len(r.quads.vertices) > 0 {
		r.use(programKey{name: "particle", Variant: variant})
		r.particles.atlas.bind(&r.scene.Sprites)
		r.drawQuads()
	}
}

// depthBias returns the fraction of its distance at which to draw a billboard. Drawn nearer and smaller, it looks the same
// but does not intersect the wall behind it.
func depthBias(radius, distance float32) float32 { return max(0.5, 1-radius/max(distance, 1e-3)) }

func (q *quads) addSprite(p *scene.Particle, right, up geom.Vec3) {
	cos, sin := p.Radius*geom.Cos(p.Spin), p.Radius*geom.Sin(p.Spin)
	right, up = right.Scale(cos).Along(up, sin), up.Scale(cos).Along(right, -sin)
	u, v, half := cellOf(p.Sprite)
	at := func(x, y float32) quadVertex {
		return quadVertex{p.At.Along(right, x).Along(up, y), u + x*half, v - y*half, p.Colour, p.Glow, p.Radius}
	}
	q.add(at(-1, -1), at(1, -1), at(1, 1), at(-1, 1))
}

// addGlow adds a ribbon that faces the eye, with a cap on each end.
func (q *quads) addGlow(g *scene.Glow, eye geom.Vec3) {
	side := g.From.Sub(eye).Cross(g.To.Sub(g.From)).Unit()
	if side == (geom.Vec3{}) {
		side, _ = g.From.Sub(eye).Unit().Tangents()
	}
	// edge returns the two vertices across the ribbon, at some radii beyond one of its ends.
	edge := func(end geom.Vec3, beyond float32) (left, right quadVertex) {
		ray := end.Sub(eye)
		nearer := depthBias(g.Radius, ray.Len())
		radius := g.Radius * nearer
		middle := eye.Along(ray, nearer).Along(side.Cross(ray).Unit(), beyond*radius)
		return quadVertex{middle.Along(side, -radius), beyond, -1, g.Colour, isStreak, radius}, quadVertex{middle.Along(side, radius), beyond, 1, g.Colour, isStreak, radius}
	}
	a, b := edge(g.From, -1)
	c, d := edge(g.From, 0)
	e, f := edge(g.To, 0)
	h, i := edge(g.To, 1)
	q.add(a, b, d, c)
	q.add(c, d, f, e)
	q.add(e, f, i, h)
}
