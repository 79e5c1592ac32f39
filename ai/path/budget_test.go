package path_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/geom"
)

// countedGraph counts the nodes that are settled.
type countedGraph struct {
	table
	settled int
}

func (g *countedGraph) Into(n path.Node) []path.Link {
	g.settled++
	return g.table[n]
}

func TestASearchKeepsToItsBudgetAndFindsTheSamePathInTheEnd(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		g := &countedGraph{table: randomGraph(rng)}
		target, from := path.Node(rng.IntN(g.Len())), path.Node(rng.IntN(g.Len()))
		f := path.Field{Budget: new(path.Budget)}
		f.Begin(g, target, g.Len())
		var distance float64
		for paused := true; paused; paused = f.Paused() {
			f.Budget.Left = 3
			g.settled = 0
			distance = f.Distance(from)
			if g.settled > 3 || f.Paused() && (g.settled < 3 || !math.IsInf(distance, 1)) {
				t.Fatalf("it settled %d nodes, and answered %v", g.settled, distance)
			}
		}
		if want := bellmanFord(g.table, target)[from]; distance != want {
			t.Fatalf("from %d to %d in %v: got %v, want %v", from, target, g.table, distance, want)
		}
	}
}

// admitOnce returns a budget that charges for each node the first time, as for generating it.
func admitOnce() *path.Budget {
	b, known := new(path.Budget), map[path.Node]bool{}
	b.Admit = func(n path.Node) bool {
		if !known[n] && b.Left > 0 {
			known[n] = true
			b.Left -= 4
		}
		return known[n]
	}
	return b
}

func TestAfterAResetAKeptFieldPausesAndPaysJustAsANewOneDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		g := randomGraph(rng)
		target := path.Node(rng.IntN(len(g)))
		kept, fresh := path.Field{Budget: admitOnce()}, path.Field{Budget: admitOnce()}
		kept.Begin(g, target, 0)
		for range 20 {
			work := rng.IntN(2 * len(g))
			kept.Budget.Reset(work)
			fresh.Budget.Reset(work)
			fresh.Begin(g, target, 0)
			for range 3 {
				from := path.Node(rng.IntN(len(g)))
				kept.Limit = 1 + rng.IntN(len(g))
				fresh.Limit = kept.Limit
				if kept.Distance(from) != fresh.Distance(from) || kept.Paused() != fresh.Paused() || kept.Budget.Left != fresh.Budget.Left {
					t.Fatalf("from %d to %d in %v, they have %d and %d left", from, target, g, kept.Budget.Left, fresh.Budget.Left)
				}
			}
		}
	}
}

func TestGeneratingCostsTheSameWhateverWasKnown(t *testing.T) {
	solid := blocks{floor, box(0.2, 0, -3, 0.6, 3, 3)}
	cold := meshOf(&solid)
	warm := meshOf(&solid)
	part := box(0, 0, 0, 1, 0, 1)
	route(warm, geom.V(-5, 0, 0), geom.V(5, 0, 0))
	if first, second := cold.Generate(part), warm.Generate(part); first == 0 || first != second {
		t.Errorf("it cost %d, and %d when it was known", first, second)
	}
}

func TestAMeshsBudgetSpreadsItsGenerationOverManyTurns(t *testing.T) {
	const allowed, oneNode = 4000, 2000
	m := meshOf(&blocks{floor})
	f, from := path.Field{Budget: m.NewBudget()}, m.Nearest(geom.V(-9, 0, 0))
	f.Begin(m, m.Nearest(geom.V(9, 0, 0)), math.MaxInt)
	turns := 0
	for paused := true; paused; paused = f.Paused() {
		before := m.Work()
		f.Budget.Left = allowed
		f.Distance(from)
		if work := m.Work() - before; work > allowed+oneNode {
			t.Fatalf("a turn took %d", work)
		}
		turns++
	}
	if turns < 10 || f.Distance(from) != 18 {
		t.Errorf("it found %v m in %d turns", f.Distance(from), turns)
	}
}
