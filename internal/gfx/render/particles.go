//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/shaders"
)

// What a corner has in place of a glow, as in particle.vert.
const (
	isStreak = -1
	isMark   = -2
)

type particles struct {
	atlas  atlas
	sorted []distant
}

// distant is a particle's index, or after those a glow's, and how far away it is.
type distant struct {
	index int
	away  float32
}

// drawParticles draws the particles and the glows that are held, or those that are not.
func (r *Renderer) drawParticles(v *scene.View, held, develop bool) {
	s := r.scene
	eye := v.Eye.At
	sorted := r.particles.sorted[:0]
	for i := range s.Particles {
		if p := &s.Particles[i]; p.Held == held && p.Normal == (geom.Vec3{}) {
			sorted = append(sorted, distant{i, p.At.Dist(eye)})
		}
	}
	for i := range s.Glows {
		if g := &s.Glows[i]; g.Held == held {
			sorted = append(sorted, distant{len(s.Particles) + i, g.To.Dist(eye)})
		}
	}
	slices.SortFunc(sorted, func(a, b distant) int { return cmp.Or(cmp.Compare(b.away, a.away), a.index-b.index) })
	r.particles.sorted = sorted
	right, up := v.Eye.Turn.Rotate(geom.V(1, 0, 0)), v.Eye.Turn.Rotate(geom.V(0, 1, 0))
	for _, d := range sorted {
		if d.index >= len(s.Particles) {
			r.quads.addGlow(&s.Glows[d.index-len(s.Particles)], eye)
			continue
		}
		p := s.Particles[d.index]
		nearer := nearerBy(p.Radius, d.away)
		p.At = eye.Lerp(p.At, nearer)
		p.Radius = p.Radius * nearer
		p.Glow = max(p.Glow, 0)
		r.quads.addSprite(&p, right, up)
	}
	blend(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	r.drawSprites(develop)
}

// drawMarks multiplies the picture by the particles that lie on surfaces.
func (r *Renderer) drawMarks(develop bool) {
	const lift = 0.001 // for each metre from the eye, toward it
	eye := r.frame.block[0].eye
	for _, p := range r.scene.Particles {
		if p.Normal.Dot(eye.Sub(p.At)) > 0 {
			p.At, p.Glow = p.At.Along(p.Normal, 0.002).Lerp(eye, lift), isMark
			right, up := p.Normal.Tangents()
			r.quads.addSprite(&p, right, up)
		}
	}
	blend(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA)
	r.drawSprites(develop)
}

func (r *Renderer) drawSprites(develop bool) {
	if len(r.quads.corners) > 0 {
		r.use(recipe{name: "particle", Variant: shaders.Variant{Develop: develop}})
		r.particles.atlas.bind(&r.scene.Sprites)
		r.drawQuads()
	}
}

// nearerBy returns the share of its distance at which to draw a soft thing. Nearer and
// smaller, it looks the same but does not cut into the wall that it lies against.
func nearerBy(radius, away float32) float32 { return max(0.5, 1-radius/max(away, 1e-3)) }

func (q *quads) addSprite(p *scene.Particle, right, up geom.Vec3) {
	cos, sin := p.Radius*geom.Cos(p.Spin), p.Radius*geom.Sin(p.Spin)
	right, up = right.Scale(cos).Along(up, sin), up.Scale(cos).Along(right, -sin)
	u, v, half := cellOf(p.Sprite)
	at := func(x, y float32) corner {
		return corner{p.At.Along(right, x).Along(up, y), u + x*half, v - y*half, p.Colour, p.Glow}
	}
	q.add(at(-1, -1), at(1, -1), at(1, 1), at(-1, 1))
}

// addGlow adds a ribbon that faces the eye, with a cap on each end.
func (q *quads) addGlow(g *scene.Glow, eye geom.Vec3) {
	side := g.From.Sub(eye).Cross(g.To.Sub(g.From)).Unit()
	if side == (geom.Vec3{}) {
		side, _ = g.From.Sub(eye).Unit().Tangents()
	}
	// rung returns the two corners across the ribbon, some radii beyond one of its ends.
	rung := func(end geom.Vec3, beyond float32) (left, right corner) {
		ray := end.Sub(eye)
		nearer := nearerBy(g.Radius, ray.Len())
		radius := g.Radius * nearer
		middle := eye.Along(ray, nearer).Along(side.Cross(ray).Unit(), beyond*radius)
		return corner{middle.Along(side, -radius), beyond, -1, g.Colour, isStreak}, corner{middle.Along(side, radius), beyond, 1, g.Colour, isStreak}
	}
	a, b := rung(g.From, -1)
	c, d := rung(g.From, 0)
	e, f := rung(g.To, 0)
	h, i := rung(g.To, 1)
	q.add(a, b, d, c)
	q.add(c, d, f, e)
	q.add(e, f, i, h)
}
