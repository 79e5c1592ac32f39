package landscape

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/noise"
)

type vec [3]float64

func wide(v geom.Vec3) vec      { return vec{float64(v.X), float64(v.Y), float64(v.Z)} }
func (a vec) sub(b vec) vec     { return vec{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a vec) dot(b vec) float64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a vec) cross(b vec) vec {
	return vec{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// firstTouch tries every triangle, raised by a lift, on all thirteen axes that can part it from a box. It returns 2 for none.
func firstTouch(g *Ground, s geom.Sweep, lift float64) float64 {
	first := 2.0
	from := wide(s.From)
	half := wide(s.Half)
	motion := wide(s.To).sub(from)
	corner := func(x, z int) vec {
		return vec{float64(g.Origin.X) + float64(x)*float64(g.Cell), float64(g.Heights[z*g.Columns+x]) + lift, float64(g.Origin.Z) + float64(z)*float64(g.Cell)}.sub(from)
	}
	for i := range 2 * (g.Columns - 1) * (g.Rows - 1) {
		x, z := i/2%(g.Columns-1), i/2/(g.Columns-1)
		a, b, c := corner(x, z), corner(x+1, z+1), corner(x+i%2, z+1-i%2)
		axes := append(make([]vec, 0, 13), b.sub(a).cross(c.sub(a)))
		for _, side := range [...]vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			axes = append(axes, side, side.cross(b.sub(a)), side.cross(c.sub(b)), side.cross(a.sub(c)))
		}
		enter, leave := 0.0, 1.0
		for _, n := range axes {
			reach := math.Abs(n[0])*half[0] + math.Abs(n[1])*half[1] + math.Abs(n[2])*half[2] + 1e-9*math.Sqrt(n.dot(n))
			low, high := min(n.dot(a), n.dot(b), n.dot(c))-reach, max(n.dot(a), n.dot(b), n.dot(c))+reach
			if speed := n.dot(motion); speed != 0 {
				enter, leave = max(enter, min(low/speed, high/speed)), min(leave, max(low/speed, high/speed))
			} else if low > 0 || high < 0 {
				leave = -1
			}
		}
		if enter <= leave {
			first = min(first, enter)
		}
	}
	return first
}

func anyGround(t *rapid.T) *Ground {
	r := Heightmap{Columns: rapid.IntRange(2, 21).Draw(t, "columns"), Rows: rapid.IntRange(2, 21).Draw(t, "rows")}
	r.Values = Generate(rapid.Uint32().Draw(t, "seed"), 21, rapid.Float32Range(0.3, 1).Draw(t, "roughness")).Values[:r.Columns*r.Rows]
	cell := rapid.SampledFrom([]float32{0.25, 1, 1.7, 8}).Draw(t, "cell")
	at := geom.V(1, 0.05, -0.7).Scale(rapid.SampledFrom([]float32{0, 37, -1900}).Draw(t, "at"))
	return new(r.ToGround(at, cell*float32(r.Columns-1), cell*rapid.SampledFrom([]float32{0, 1, 4, 15}).Draw(t, "height")))
}

func TestSweepsAgreeWithABruteForceSearch(t *testing.T) {
	hits, misses := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		g, seed := anyGround(t), rapid.Uint32().Draw(t, "sweeps")
		b := NewHeightfield(g)
		for n := range 30 {
			roll := func(i int) float32 { return noise.Hash(seed, n, i) }
			within := func(i int) geom.Vec3 {
				return b.bounds.Min.Add(b.bounds.Size().Mul(geom.V(roll(i), 1.3*roll(i+1), roll(i+2))))
			}
			s := geom.Sweep{From: within(0), To: within(3), Half: geom.V(roll(6), roll(7), roll(8)).Scale(float32(n%3) * g.Cell)}
			switch n % 5 {
			case 0: // along the grid's lines and through its points, where a ray could slip between triangles
				s.From, s.To = g.Point(int(21*roll(0)), int(21*roll(2))), g.Point(int(21*roll(3)), int(21*roll(2))).Raised(-roll(4))
			case 1:
				s.To = s.From.Raised(-50)
			case 2:
				s.To = s.From.Lerp(s.To, 0.1)
			}
			drop := geom.Sweep{From: s.From.Flat().Raised(b.bounds.Max.Y + 20), To: s.From.Flat().Raised(b.bounds.Min.Y), Half: s.Half}
			rest := firstTouch(g, drop, 0)
			if rest > 1 {
				continue // rounding has put it beyond the edge
			}
			s.From.Y = drop.At(float32(rest)).Y + 0.01 + 3*roll(9)*roll(9)*g.Cell
			hit, met := b.Sweep(s)
			touches, nears := firstTouch(g, s, 0), firstTouch(g, s, 1.5*skin)
			switch {
			case !met && touches <= 1:
				t.Fatalf("%+v passes through the ground at %g", s, touches)
			case !met:
				misses++
			case float64(hit.Fraction) > touches || float64(hit.Fraction) < nears-1e-6 && !nearsFlatly(s, hit, nears):
				t.Fatalf("%+v is stopped at %g, and not from %g to %g", s, hit.Fraction, nears, touches)
			case hit.Normal.Y <= 0 || hit.Normal.Dot(s.To.Sub(s.From)) > 1e-5:
				t.Fatalf("%+v meets a surface that faces %v", s, hit.Normal)
			default:
				hits++
			}
		}
	})
	if hits < 500 || misses < 200 {
		t.Errorf("%d hits and %d misses show too little", hits, misses)
	}
}

// nearsFlatly reports whether a sweep was stopped early only by being drawn back from the plane that it met.
func nearsFlatly(s geom.Sweep, hit geom.Hit, nears float64) bool {
	return nears <= 1 && (nears-float64(hit.Fraction))*float64(-hit.Normal.Dot(s.To.Sub(s.From))) < skin
}

func TestWhatStartsUnderTheGroundMayRiseButNotSink(t *testing.T) {
	g := Generate(1, 9, 0.5).ToGround(geom.Vec3{}, 16, 3)
	b, under := NewHeightfield(&g), geom.V(1, g.Height(geom.V(1, 0, 2))-5, 2)
	for rise, stopped := range map[float32]bool{-1: true, 0: true, 1: false, 10: false} {
		if hit, met := b.Sweep(geom.Sweep{From: under, To: under.Raised(rise), Half: geom.V(0.4, 0.9, 0.4)}); met != stopped || hit.Fraction != 0 {
			t.Errorf("rising by %g gives %v, %v", rise, hit, met)
		}
	}
}

func TestSweepsBeyondTheEdgeOrOfNoNumberMeetNothing(t *testing.T) {
	g, nan := Generate(1, 9, 0.5).ToGround(geom.Vec3{}, 16, 3), float32(math.NaN())
	for _, from := range []geom.Vec3{{X: 9, Y: 9}, {Z: -1e30, Y: 9}, {X: nan, Y: nan, Z: nan}} {
		if hit, met := NewHeightfield(&g).Sweep(geom.Sweep{From: from, To: from.Raised(-20)}); met {
			t.Errorf("from %v it meets %v", from, hit)
		}
	}
}

func TestSweepsAllocateNothing(t *testing.T) {
	l := NewSite(Generate(1, 65, 0.5).ToGround(geom.Vec3{}, 256, 10), -1, 200).Populate(Vegetation{Trees: 1, Rocks: 1})
	ground, obstacles := NewHeightfield(&l.Ground), NewObstacles(l)
	s := geom.Sweep{From: geom.V(0, 30, 0), To: l.Rocks[0].At, Half: geom.V(0.4, 0.9, 0.4)}
	if n := testing.AllocsPerRun(5, func() { ground.Sweep(s); obstacles.Sweep(s) }); n > 0 {
		t.Errorf("%g allocations", n)
	}
}

func BenchmarkSweep(b *testing.B) {
	g := Generate(1, 1025, 0.5).ToGround(geom.Vec3{}, 2048, 60)
	bedrock := NewHeightfield(&g)
	for name, s := range map[string]geom.Sweep{
		"stride": {From: geom.V(0, 1, 0), To: geom.V(0.1, 0.4, 0), Half: geom.V(0.4, 0.87, 0.4)},
		"wheel":  {From: geom.V(0, 0.5, 0), To: geom.V(0, -0.5, 0)},
		"500m":   {From: geom.V(0, 1.6, 0), To: geom.V(300, 1.6, 400)},
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				at := g.Point(100+i%613, 100+i%509).Add(geom.V(0.7, 0, 0.3))
				bedrock.Sweep(geom.Sweep{From: at.Add(s.From), To: at.Add(s.To), Half: s.Half})
			}
		})
	}
}
