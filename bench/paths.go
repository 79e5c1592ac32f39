//go:build unix

package main

import (
	"errors"
	"flag"
	"math"
	"time"

	gonum "gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/flinch-game/flinch/ai/path"
)

const (
	pathTolerance = 0.005
	peerProblems  = 10 // it takes seconds for each
)

type pathFigures struct {
	Problems int     `json:"problems"`
	Wrong    int     `json:"wrong"`
	MS       float64 `json:"ms_per_problem"`
	Peer     struct {
		Problems    int     `json:"problems"`
		OursMS      float64 `json:"our_ms_per_problem"`
		GonumMS     float64 `json:"gonum_ms_per_problem"`
		TimesFaster float64 `json:"times_faster"`
	} `json:"against_gonum"`
}

func benchPaths(args []string) (f pathFigures, err error) {
	flags := flag.NewFlagSet("paths", flag.ExitOnError)
	every := flags.Int("every", 1, "solve every `N`th problem")
	var files []string
	for _ = flags.Parse(args); flags.NArg() > 0; _ = flags.Parse(flags.Args()[1:]) { // which exits on an error
		files = append(files, flags.Arg(0))
	}
	if len(files) != 2 || *every < 1 {
		return f, errors.New("usage: paths GRID.map GRID.scen [--every N]")
	}
	g, err := readGrid(files[0])
	if err != nil {
		return f, err
	}
	all, err := g.readProblems(files[1])
	if err != nil {
		return f, err
	}
	problems := everyNth(all, *every)
	var field path.Field
	ours := func(p problem) float64 {
		field.Begin(g, p.to, g.Len())
		return field.Distance(p.from)
	}
	f.Problems = len(problems)
	f.Wrong, f.MS = solveAll(problems, ours)

	few := everyNth(problems, (len(problems)+peerProblems-1)/peerProblems)
	_, f.Peer.OursMS = solveAll(few, ours)
	wrong, ms := solveAll(few, gonumSolver(g))
	if wrong > f.Wrong {
		return f, errors.New("gonum was given a different graph")
	}
	f.Peer.Problems = len(few)
	f.Peer.GonumMS = ms
	f.Peer.TimesFaster = rounded(ms / max(f.Peer.OursMS, 0.001))
	return f, nil
}

func everyNth(all []problem, n int) (some []problem) {
	for i := 0; i < len(all); i += n {
		some = append(some, all[i])
	}
	return some
}

func solveAll(problems []problem, solve func(problem) float64) (wrong int, ms float64) {
	took := cpuTime(func() {
		for _, p := range problems {
			if !(math.Abs(solve(p)-p.length) <= pathTolerance) {
				wrong++
			}
		}
	})
	return wrong, rounded(float64(took) / float64(time.Millisecond) / float64(max(len(problems), 1)))
}

// gonumSolver uses the Dijkstra that, like ours, stops when it has the answer.
func gonumSolver(g *grid) func(problem) float64 {
	graph := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
	for n := range g.Len() {
		for _, link := range g.Into(path.Node(n)) {
			graph.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(link.From), T: simple.Node(n), W: link.Cost})
		}
	}
	return func(p problem) float64 {
		_, length := gonum.DijkstraFromTo(simple.Node(p.from), simple.Node(p.to), graph)
		return length
	}
}
