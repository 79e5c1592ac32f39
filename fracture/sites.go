package fracture

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Impact is a blow to a pane.
type Impact struct {
	At     Point
	Energy float64 // 1 is a rifle bullet's
	Seed   uint64  // one seed gives one pattern
}

// Sites returns the points whose [Voronoi] cells are the crack pattern of an impact: at least one, and no more than limit.
//
// Cracks leave the hit in all directions. From ring to ring each turns toward where the material is weakest, and forks
// where it has strayed far from the next. A site between each two cracks makes the cracks the edges of the cells.
func Sites(pane Polygon, m Material, hit Impact, limit int) ([]Point, error) {
	if err := pane.check(); err != nil {
		return nil, err
	}
	return sites(nil, pane, m, hit, limit), nil
}

// sites implements Sites. It appends to found, which must be empty.
func sites(found []Point, pane Polygon, m Material, hit Impact, limit int) []Point {
	const minCracks, minGrowth, maxRings = 3, 1.2, 2000
	force := math.Sqrt(hit.clampedEnergy())
	span := math.Sqrt(pane.maxDistSq(hit.At))
	f := crackFront{
		centre: hit.At, material: m, rng: rand.New(rand.NewPCG(hit.Seed, 1)), strength: strength(hit.Seed),
		radius: min(max(m.Ring, 1e-3), span/3),
		grain:  max(m.Grain/math.Sqrt(force), math.Sqrt(1.4*pane.Area()/float64(max(limit, 1))), span/200),
	}
	f.begin(max(minCracks, int(math.Round(float64(m.Cracks)*math.Sqrt(force)))))
	for ring := 0; ring < maxRings && len(found) < limit && f.radius < span && (ring == 0 || f.radius <= max(m.Reach, 3*m.Hole)*force); ring++ {
		step := min(f.radius*(max(m.Growth, minGrowth)-1), f.grain)
		for i := range f.angles {
			if site := f.between(i, step); len(found) < limit && pane.Distance(site) == 0 {
				found = append(found, site)
			}
		}
		f.advance(step)
	}
	if len(found) == 0 {
		return append(found, hit.At)
	}
	return found
}

// clampedEnergy returns the energy, clamped to the range that the patterns are made for.
func (i Impact) clampedEnergy() float64 {
	if !(i.Energy > 0.01) {
		return 0.01
	}
	return min(i.Energy, 1000)
}

// crackFront is the tips of all the cracks, as they spread together.
type crackFront struct {
	centre        Point
	material      Material
	rng           *rand.Rand
	strength      strength
	radius, grain float64
	angles        []float64 // ascending, within a turn of the first
	spare         []float64 // scratch for the next ring's angles
}

func (f *crackFront) begin(cracks int) {
	const usual = 128 // cracks in the outermost ring
	f.angles = make([]float64, 0, usual)
	f.spare = make([]float64, 0, usual)
	turn := f.rng.Float64()
	for i := range cracks {
		f.angles = append(f.angles, 2*math.Pi*(turn+(float64(i)+0.7*f.rng.Float64())/float64(cracks)))
	}
}

func (f *crackFront) at(angle, radius float64) Point {
	sin, cos := math.Sincos(angle)
	return f.centre.along(Point{cos, sin}, radius)
}

// gap returns the angle from a crack to the next.
func (f *crackFront) gap(i int) float64 {
	if i == len(f.angles)-1 {
		return f.angles[0] + 2*math.Pi - f.angles[i]
	}
	return f.angles[i+1] - f.angles[i]
}

// between returns a site between a crack and the next, given the step to the next ring.
func (f *crackFront) between(i int, step float64) Point {
	gap := f.gap(i)
	ragged := f.material.Jitter * (f.rng.Float64() - 0.5) * min(step, 1.5*gap*f.radius, f.radius)
	return f.at(f.angles[i]+gap/2, f.radius+ragged)
}

func (f *crackFront) advance(step float64) {
	f.radius += step
	next := f.spare[:0]
	for i, angle := range f.angles {
		// No crack may turn so far as to cross its neighbour.
		leeway := 0.4 * min(f.material.Wander, 1) * min(f.gap(i), f.gap((i+len(f.angles)-1)%len(f.angles)))
		weakest, minStrength := angle, math.Inf(1)
		for _, turn := range [...]float64{0, -leeway, leeway} {
			if s := f.strength.at(f.at(angle+turn, f.radius), f.radius); s < minStrength {
				weakest, minStrength = angle+turn, s
			}
		}
		next = append(next, weakest)
		if f.gap(i)*f.radius > 1.3*f.grain {
			next = append(next, angle+f.gap(i)*(0.42+0.16*f.rng.Float64()))
		}
	}
	slices.Sort(next)
	f.angles, f.spare = next, f.angles
}

// strength is a field of value noise over the plane, from 0 to 1. The integer is its seed.
type strength uint64

// at samples the field with as much detail as matters to a crack of some length.
func (s strength) at(p Point, length float64) float64 {
	const flaw = 0.12 // metres across a weak or a strong patch
	return 0.6*s.noise(p.X/flaw, p.Y/flaw) + 0.4*s.noise(p.X*4/length, p.Y*4/length)
}

func (s strength) noise(x, y float64) float64 {
	left, low := math.Floor(x), math.Floor(y)
	corner := func(dx, dy float64) float64 {
		h := uint64(s) ^ uint64(int64(left+dx))*0x9e3779b97f4a7c15 ^ uint64(int64(low+dy))*0xc2b2ae3d27d4eb4f
		h = (h ^ h>>32) * 0xd6e8feb86659fd93
		return float64((h^h>>32)&0xffff) / 0xffff
	}
	mix := func(a, b, t float64) float64 { return a + (b-a)*t }
	return mix(mix(corner(0, 0), corner(1, 0), x-left), mix(corner(0, 1), corner(1, 1), x-left), y-low)
}
