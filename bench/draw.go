//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
)

// drawPart is a group of measurements that can be run alone.
type drawPart struct {
	name string
	run  func(*drawBench) error
}

var drawParts = []drawPart{
	{"low", (*drawBench).againstOpenArena},
	{"release", (*drawBench).againstRelease},
	{"hitches", (*drawBench).hitches},
	{"budgets", (*drawBench).budgets},
	{"memory", (*drawBench).memory},
}

// drawBench is one run of the renderer's benchmarks.
type drawBench struct {
	flinch, release string // programs
	frames          int
	folder          string // temporary

	part    string // the one that is running
	figures drawFigures
}

type drawFigures struct {
	Checks []check `json:"checks"`
	AllMet bool    `json:"all_met"`
}

// check is a measured figure beside its target, which is either a minimum or a maximum.
type check struct {
	Part    string  `json:"part"`
	Name    string  `json:"name"`
	Value   float64 `json:"value"`
	AtLeast float64 `json:"at_least,omitempty"`
	AtMost  float64 `json:"at_most,omitempty"`
	Met     bool    `json:"met"`
	Note    string  `json:"note,omitempty"`
	Timing  *timing `json:"timedemo,omitempty"`
}

// benchDraw measures the renderer's speed and memory against their targets. It needs a display. A table goes to
// standard error.
func benchDraw(args []string) (drawFigures, error) {
	var b drawBench
	var names []string
	for _, part := range drawParts {
		names = append(names, part.name)
	}
	flags := flag.NewFlagSet("draw", flag.ContinueOnError)
	only := flags.String("only", strings.Join(names, ","), "the parts to run")
	flags.StringVar(&b.release, "release", "", "the release's program; without it, that part is left out")
	flags.StringVar(&b.flinch, "flinch", "", "the program to measure, in place of a new build")
	flags.IntVar(&b.frames, "frames", 1200, "in each timedemo at low; medium and high take a quarter")
	if err := flags.Parse(args); err != nil {
		return b.figures, err
	}
	chosen := strings.Split(*only, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) {
			return b.figures, fmt.Errorf("there is no part %q: choose from %s", name, strings.Join(names, ", "))
		}
	}
	if b.release == "" && len(chosen) < len(names) && slices.Contains(chosen, "release") {
		return b.figures, errors.New("give the release's program with --release: bench/README.md says how to build it")
	}
	err := b.run(chosen)
	b.figures.writeTable(os.Stderr) // After an error, it still has what was measured.
	return b.figures, err
}

func (b *drawBench) run(parts []string) (err error) {
	b.folder, err = os.MkdirTemp("", "flinch-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.folder)
	if b.flinch == "" {
		b.flinch = filepath.Join(b.folder, "flinch")
		if out, err := exec.Command("go", "build", "-o", b.flinch, "./cmd/flinch").CombinedOutput(); err != nil {
			return fmt.Errorf("building the game: %w: %s", err, out)
		}
	}
	for _, part := range drawParts {
		if !slices.Contains(parts, part.name) {
			continue
		}
		b.part = part.name
		if err := part.run(b); err != nil {
			return fmt.Errorf("%s: %w", part.name, err)
		}
	}
	b.figures.AllMet = !slices.ContainsFunc(b.figures.Checks, func(c check) bool { return !c.Met })
	return nil
}

func (b *drawBench) add(c check) {
	c.Part = b.part
	c.Met = c.Value >= c.AtLeast && (c.AtMost == 0 || c.Value <= c.AtMost)
	c.Value = rounded(c.Value)
	b.figures.Checks = append(b.figures.Checks, c)
}

func (f *drawFigures) writeTable(to io.Writer) {
	table := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "part\tfigure\tmeasured\ttarget\tresult\tnote")
	for _, c := range f.Checks {
		target := fmt.Sprintf("at least %g", c.AtLeast)
		if c.AtMost != 0 {
			target = fmt.Sprintf("at most %g", c.AtMost)
		}
		result := "met"
		if !c.Met {
			result = "MISSED"
		}
		fmt.Fprintf(table, "%s\t%s\t%.4g\t%s\t%s\t%s\n", c.Part, c.Name, c.Value, target, result, c.Note)
	}
	_ = table.Flush() // The JSON has the same figures.
}

// builtInMap is an entry of "flinch maps".
type builtInMap struct{ Name, Kind string }

func (b *drawBench) builtInMaps() (list []builtInMap, err error) {
	out, err := exec.Command(b.flinch, "maps", "--json").Output()
	if err != nil {
		return nil, fmt.Errorf("listing the maps: %w", err)
	}
	return list, json.Unmarshal(out, &list)
}
