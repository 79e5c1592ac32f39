//go:build unix

package main

import (
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/ai/path"
	"github.com/flinch-game/flinch/internal/base/textfile"
)

// grid is one of Sturtevant's pathfinding maps, as a graph with a node for each cell.
type grid struct {
	width, height int
	starts        []int32 // of each node's links
	links         []path.Link
}

func (g *grid) Len() int                     { return g.width * g.height }
func (g *grid) Into(n path.Node) []path.Link { return g.links[g.starts[n]:g.starts[n+1]] }

func readLines(name string) ([]string, error) {
	data, err := os.ReadFile(name)
	return strings.Split(strings.TrimRight(textfile.Decode(data), "\n"), "\n"), err
}

// readGrid links each open cell to its eight neighbours, but never across a corner.
func readGrid(name string) (*grid, error) {
	const header = 4 // lines: type, height, width, and "map"
	lines, err := readLines(name)
	if err != nil {
		return nil, err
	}
	if len(lines) <= header || strings.TrimSpace(lines[header-1]) != "map" {
		return nil, fmt.Errorf("%s: not a grid map: its fourth line must be \"map\"", name)
	}
	rows := lines[header:]
	g := &grid{width: len(rows[0]), height: len(rows), starts: []int32{0}}
	open := func(x, y int) bool {
		return y >= 0 && y < g.height && x >= 0 && x < min(g.width, len(rows[y])) && (rows[y][x] == '.' || rows[y][x] == 'G')
	}
	for n := range g.Len() {
		x, y := n%g.width, n/g.width
		for _, d := range [...][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			if open(x, y) && open(x+d[0], y+d[1]) && open(x+d[0], y) && open(x, y+d[1]) {
				g.links = append(g.links, path.Link{From: path.Node(n + d[1]*g.width + d[0]), Cost: math.Hypot(float64(d[0]), float64(d[1]))})
			}
		}
		g.starts = append(g.starts, int32(len(g.links)))
	}
	return g, nil
}

// problem is a line of a scenario file.
type problem struct {
	from, to path.Node
	length   float64
}

func (g *grid) readProblems(name string) (problems []problem, err error) {
	lines, err := readLines(name)
	if err != nil {
		return nil, err
	}
	for i, line := range lines[1:] { // after "version 1"
		fields := strings.Fields(line)
		var n [5]float64 // the last columns: start x and y, goal x and y, and length
		for j := range n {
			if len(fields) < 9 {
				err = strconv.ErrSyntax
			} else if err == nil {
				n[j], err = strconv.ParseFloat(fields[len(fields)-len(n)+j], 64)
			}
		}
		if err != nil || !(min(n[0], n[1], n[2], n[3]) >= 0 && max(n[0], n[2]) < float64(g.width) && max(n[1], n[3]) < float64(g.height)) {
			return nil, fmt.Errorf("%s:%d: not a problem on this map", name, i+2)
		}
		problems = append(problems, problem{path.Node(int(n[1])*g.width + int(n[0])), path.Node(int(n[3])*g.width + int(n[2])), n[4]})
	}
	return problems, nil
}
