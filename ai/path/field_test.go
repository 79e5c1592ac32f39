package path_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/ai/path"
)

// table is a graph written out: the links into each node.
type table [][]path.Link

func (t table) Len() int                     { return len(t) }
func (t table) Into(n path.Node) []path.Link { return t[n] }

func randomGraph(rng *rand.Rand) table {
	g := make(table, 1+rng.IntN(60))
	for range rng.IntN(4 * len(g)) {
		to := rng.IntN(len(g))
		g[to] = append(g[to], path.Link{From: path.Node(rng.IntN(len(g))), Cost: float64(rng.IntN(8)) / 2})
	}
	return g
}

func bellmanFord(g table, target path.Node) []float64 {
	distances := slices.Repeat([]float64{math.Inf(1)}, len(g))
	distances[target] = 0
	for range g {
		for to, links := range g {
			for _, l := range links {
				distances[l.From] = min(distances[l.From], distances[to]+l.Cost)
			}
		}
	}
	return distances
}

func TestAFieldAgreesWithBellmanAndFordInWhateverOrderItIsAsked(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var f, eager path.Field
	for range 500 {
		g := randomGraph(rng)
		target := path.Node(rng.IntN(len(g)))
		want := bellmanFord(g, target)
		f.Begin(g, target, len(g))
		eager.Begin(g, target, len(g))
		if order := slices.Collect(eager.Nodes()); order[0] != target || !slices.IsSortedFunc(order, func(a, b path.Node) int { return int(2 * (want[a] - want[b])) }) {
			t.Fatalf("%v is not nearest first", order)
		}
		for _, i := range rng.Perm(len(g)) {
			n := path.Node(i)
			next := f.Next(n)
			onShortest := next == path.Nowhere && (n == target || math.IsInf(want[n], 1)) ||
				next != path.Nowhere && slices.Contains(g[next], path.Link{From: n, Cost: want[n] - want[next]})
			if f.Distance(n) != want[n] || next != eager.Next(n) || !onShortest {
				t.Fatalf("from %d to %d in %v: got %v by %d, want %v", n, target, g, f.Distance(n), next, want[n])
			}
		}
	}
}

func TestAFieldHoldsNoMoreThanItIsAllowedAndThenAllocatesNothing(t *testing.T) {
	chain := make(table, 100)
	for i := range 99 {
		chain[i] = []path.Link{{From: path.Node(i + 1), Cost: 1}}
	}
	var f path.Field
	var g path.Graph = chain
	allocations := testing.AllocsPerRun(5, func() {
		f.Begin(g, 0, 50)
		if f.Distance(49) != 49 || !math.IsInf(f.Distance(50), 1) {
			t.Errorf("got %v and %v", f.Distance(49), f.Distance(50))
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func ExampleField() {
	const cellar, hall, attic = 0, 1, 2
	house := table{
		cellar: {{From: hall, Cost: 4}, {From: attic, Cost: 9}}, // stairs, and a long chute
		hall:   {{From: cellar, Cost: 4}, {From: attic, Cost: 3}},
		attic:  {{From: hall, Cost: 3}},
	}
	var toCellar path.Field
	toCellar.Begin(house, cellar, house.Len())
	fmt.Println(toCellar.Distance(attic), toCellar.Next(attic) == hall)
	// Output: 7 true
}

func TestAGuessFindsTheWayAndLooksAtFewerNodes(t *testing.T) {
	const nodes, middle = 101, 50
	line := make(table, nodes)
	for n := range path.Node(nodes - 1) {
		line[n], line[n+1] = append(line[n], path.Link{From: n + 1, Cost: 1}), append(line[n+1], path.Link{From: n, Cost: 1})
	}
	var plain, guessing path.Field
	guessing.Guess = func(n path.Node) float64 { return float64(n) }
	plain.Begin(line, middle, middle+1)
	guessing.Begin(line, middle, middle+1)
	if got := guessing.Distance(0); got != middle || !math.IsInf(plain.Distance(0), 1) {
		t.Errorf("within one limit, got %v with a guess and %v without", got, plain.Distance(0))
	}
}
