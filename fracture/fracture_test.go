package fracture

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func named(name string) Material {
	return Materials()[slices.IndexFunc(Materials(), func(m Material) bool { return m.Name == name })]
}

// randomPane is a rectangle, or some corners on an ellipse.
func randomPane(rng *rand.Rand) Polygon {
	width, height := math.Pow(10, 2.5*rng.Float64()-1.5), math.Pow(10, 2.5*rng.Float64()-1.5)
	if rng.IntN(2) == 0 {
		return Rectangle(width, height)
	}
	pane := make(Polygon, 3+rng.IntN(7))
	for i := range pane {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.8*rng.Float64()) / float64(len(pane)))
		pane[i] = Point{7 + width*cos, -3 + height*sin}
	}
	return pane
}

// randomPlace is on a corner, on an edge or within.
func randomPlace(rng *rand.Rand, pane Polygon) Point {
	at, dir := pane.edge(rng.IntN(len(pane)))
	if kind := rng.IntN(4); kind > 0 {
		at = at.along(dir, rng.Float64())
		if kind > 1 {
			at = at.along(pane[rng.IntN(len(pane))].sub(at), rng.Float64())
		}
	}
	return at
}

func overlap(a, b Polygon) float64 {
	for i := range b {
		if from, dir := b.edge(i); a.crosses(from, Point{dir.Y, -dir.X}) {
			a = clip(nil, a, from, Point{dir.Y, -dir.X})
		}
	}
	return a.Area()
}

func expectTiling(t *testing.T, pane Polygon, cells []Polygon) {
	t.Helper()
	cells = slices.DeleteFunc(slices.Clone(cells), func(c Polygon) bool { return c == nil })
	var sum float64
	for i, cell := range cells {
		sum += cell.Area()
		for j := range cell {
			_, dir := cell.edge(j)
			if _, next := cell.edge((j + 1) % len(cell)); dir.cross(next) < -1e-12 || pane.Distance(cell[j]) > 1e-8 {
				t.Fatalf("%v is not convex and within %v", cell, pane)
			}
		}
		for _, other := range cells[:i] {
			if overlap(cell, other) > 1e-7*pane.Area() {
				t.Fatalf("%v overlaps %v", cell, other)
			}
		}
	}
	if math.Abs(sum/pane.Area()-1) > 1e-6 {
		t.Fatalf("the cells of %v have %v of its area", pane, sum/pane.Area())
	}
}

func TestCellsTileAnyConvexPaneWhereverItIsHit(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(200) {
		pane := randomPane(rng)
		hit := Impact{randomPlace(rng, pane), math.Pow(10, 4*rng.Float64()-2), seed}
		found, _ := Sites(pane, Materials()[seed%4], hit, 150)
		cells, err := Voronoi(pane, found)
		expectTiling(t, pane, cells)
		if err != nil || len(found) > 150 {
			t.Fatal(len(found), err)
		}
	}
}

func TestCoincidentCollinearAndOutlyingSitesTileItToo(t *testing.T) {
	pane := Rectangle(2, 1)
	var lattice, circle []Point
	for i := range 36 {
		lattice = append(lattice, Point{float64(i%6) * 0.4, float64(i/6) * 0.2})
		circle = append(circle, Point{1 + 0.3*math.Cos(float64(i)*math.Pi/18), 0.5 + 0.3*math.Sin(float64(i)*math.Pi/18)})
	}
	for _, sites := range [][]Point{
		{{1, 1}}, {{1, 0.5}, {1, 0.5}, {1, 0.5}}, {{1, 0.5}, {1 + 1e-13, 0.5}, {0, 0}}, {{0.1, 0.1}, {0.2, 0.2}, {0.3, 0.3}, {0.2, 0.2}},
		{{1, 0}, {1, 0.3}, {1, 1}}, {{-50, 3}, {90, 2}, {1, 1}}, lattice, circle, slices.Concat(circle, circle),
	} {
		cells, _ := Voronoi(pane, sites)
		expectTiling(t, pane, cells)
	}
}

func TestAPaneThatIsNoPaneIsAClearError(t *testing.T) {
	for want, panes := range map[string][]Polygon{
		"no area": {nil, Rectangle(0, 1), Rectangle(math.NaN(), 1), {{0, 0}, {1, 1}, {2, 2}}},
		"convex":  {Rectangle(-1, 1), {{0, 0}, {2, 0}, {1, 0.2}, {1, 2}}},
	} {
		for _, pane := range panes {
			_, first := Voronoi(pane, []Point{{}})
			_, second := Sites(pane, named("tile"), Impact{}, 9)
			if _, third := NewPane(pane, &Cracks{}); strings.Count(fmt.Sprint(first, second, third), want) != 3 {
				t.Errorf("%v gave %v, %v and %v", pane, first, second, third)
			}
		}
	}
}

func struck(material string, energy float64, seed uint64) *Pane {
	p, _ := NewPane(Rectangle(2, 2), &Cracks{})
	p.Strike(named(material), Impact{Point{1, 1}, energy, seed})
	return p
}

func TestOneSeedGivesOnePatternAndNoTwoAreAlike(t *testing.T) {
	for _, m := range Materials() {
		first := struck(m.Name, 1, 5)
		again := struck(m.Name, 1, 5)
		if other := struck(m.Name, 1, 6); first.Cracks != again.Cracks || first.Sites[0] == other.Sites[0] {
			t.Errorf("%s does not follow its seed", m.Name)
		}
	}
}

func TestTheMaterialsDifferAndPatternsGrowWithEnergy(t *testing.T) {
	count := func(material string, energy float64) uint16 {
		p := struck(material, energy, 1)
		return p.Count
	}
	if tile, mirror, window, rng := count("tile", 1), count("mirror", 1), count("window", 1), count("tempered", 1); tile > 12 || mirror < 25 || window < 50 || rng < 3*window {
		t.Errorf("tile %d, mirror %d, window %d, tempered %d", tile, mirror, window, rng)
	}
	for _, name := range []string{"window", "mirror", "tile"} {
		if weak, strong := count(name, 0.3), count(name, 8); strong < weak*3/2 {
			t.Errorf("%s: %d cells, and %d with more energy", name, weak, strong)
		}
	}
	window := struck("window", 1, 1)
	daggers := 0
	for _, cell := range window.Cells[1:] {
		if length := math.Sqrt(cell.maxDistSq(Point{1, 1})) - cell.Distance(Point{1, 1}); length > 0.6 && length*length > 2*cell.Area() {
			daggers++
		}
	}
	if daggers < 10 {
		t.Errorf("a window has %d daggers", daggers)
	}
}

func (p *Pane) remaining() (cells []Polygon, area float64) {
	for i, cell := range p.Cells {
		if p.Remains(i) {
			cells, area = append(cells, cell), area+cell.Area()
		}
	}
	return cells, area
}

func TestABulletHolesAWindowButBringsDownTemperedGlass(t *testing.T) {
	window := struck("window", 1, 1)
	tempered := struck("tempered", 1, 1)
	cells, area := window.remaining()
	if _, left := tempered.remaining(); left > 0 || area < 2 || area > 3.95 || slices.ContainsFunc(cells, func(c Polygon) bool { return c.Distance(Point{1, 1}) < 0.1 }) {
		t.Errorf("%v m² of the window remain, and %v of the tempered glass", area, left)
	}
}

func TestBlowAfterBlowLosesNoGlassAndTheCracksAloneGiveTheSameCells(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for seed := range uint64(24) {
		outline := randomPane(rng)
		p, _ := NewPane(outline, &Cracks{})
		var floor []Polygon
		for blow := range uint64(30) {
			fallen := p.Strike(Materials()[seed%4], Impact{randomPlace(rng, outline), 1, blow})
			for i, cell := range p.Cells {
				if fallen.Has(i) {
					floor = append(floor, cell)
				}
			}
		}
		cells, _ := p.remaining()
		expectTiling(t, outline, append(cells, floor...))
		if copied, _ := NewPane(outline, &p.Cracks); !reflect.DeepEqual(copied, p) {
			t.Fatalf("%v comes out otherwise from its cracks", outline)
		}
	}
}

func TestAnIslandFallsOnceItIsCutOff(t *testing.T) {
	p, _ := NewPane(Rectangle(3, 3), &Cracks{})
	for i := range 9 { // into nine squares
		p.Sites[i] = p.site(Point{float64(i%3) + 0.5, float64(i/3) + 0.5}, 0)
	}
	p.Count, p.Gone[0] = 9, 1
	p.divide()
	const middle = 5
	for n, side := range []int{2, 4, 6, 8} {
		var fallen Mask
		p.Gone.add(side)
		p.dropUnsupported(&fallen)
		if fallen.Has(middle) != (n == 3) || !p.Remains(1) {
			t.Errorf("with %d sides gone, %b fell", n+1, fallen[0])
		}
	}
}

func Example() {
	pane, _ := NewPane(Rectangle(1.5, 2), &Cracks{})
	fallen := pane.Strike(Materials()[0], Impact{At: Point{0.7, 1.2}, Energy: 1, Seed: 1})
	var whole float64
	for i, cell := range pane.Cells {
		if fallen.Has(i) || pane.Remains(i) {
			whole += cell.Area()
		}
	}
	fmt.Printf("%.3f m², in the frame and on the floor\n", whole)
	// Output: 3.000 m², in the frame and on the floor
}
