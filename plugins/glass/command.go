package glass

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/fracture"
	"github.com/flinch-game/flinch/plugins"
)

// svgKind recognises markup with an svg element near its start. A web page that holds one does not count.
var svgKind = output.Kind{Name: "an SVG drawing", Matches: func(head []byte) bool {
	before, _, found := bytes.Cut(bytes.ToLower(bytes.TrimLeft(head, "\ufeff \t\r\n")), []byte("<svg"))
	return found && (len(before) == 0 || before[0] == '<' && !bytes.Contains(before, []byte("html")))
}}

// fractureOptions holds the flags of `flinch fracture`.
type fractureOptions struct {
	material paneMaterial
	size     fracture.Point
	at       *fracture.Point
	hit      fracture.Impact
	svg      string
}

func fractureCommand() plugins.Subcommand {
	t := fractureOptions{material: paneMaterials[0], size: fracture.Point{X: 1.5, Y: 2}, hit: fracture.Impact{Energy: 1, Seed: 1}}
	return plugins.Subcommand{
		Name: "fracture", About: "work out one crack pattern", Flags: t.addFlags,
		Run: func(_ context.Context, call plugins.Call) error { return t.run(call) },
	}
}

func (t *fractureOptions) addFlags(flags *flag.FlagSet) {
	flags.Func("material", "`window|tempered|mirror|tile`: what the pane is made of (window)", func(name string) error {
		i, err := materialIndex(name)
		t.material = paneMaterials[i]
		return err
	})
	flags.Func("size", "the pane's `WxH` in metres (1.5x2)", func(text string) error {
		var ok bool
		t.size, ok = parsePair(strings.ToLower(text), "x")
		if !ok || min(t.size.X, t.size.Y) < 0.001 || max(t.size.X, t.size.Y) > 1000 {
			return errors.New("a pane needs an area: give a size such as 1.5x2, with sides from 0.001 to 1000 m")
		}
		return nil
	})
	flags.Func("hit", "where it is hit: `X,Y` in metres from its lower left corner (the middle)", func(text string) error {
		at, ok := parsePair(text, ",")
		t.at = &at
		if !ok {
			return errors.New("give two numbers, such as 0.5,1.2")
		}
		return nil
	})
	flags.Func("energy", "`N` times a rifle bullet's (1)", func(text string) (err error) {
		t.hit.Energy, err = strconv.ParseFloat(text, 64)
		if err != nil || !(t.hit.Energy >= 0.01 && t.hit.Energy <= 1000) {
			return errors.New("give a number from 0.01 to 1000")
		}
		return nil
	})
	flags.Func("seed", "the `N` that decides the pattern (1)", func(text string) (err error) {
		t.hit.Seed, err = strconv.ParseUint(text, 10, 64)
		if err != nil {
			return errors.New("give a whole number from 0 up")
		}
		return nil
	})
	flags.StringVar(&t.svg, "svg", "", "draw it to a `FILE`")
}

func parsePair(text, between string) (fracture.Point, bool) {
	first, second, _ := strings.Cut(text, between)
	x, errX := strconv.ParseFloat(strings.TrimSpace(first), 64)
	y, errY := strconv.ParseFloat(strings.TrimSpace(second), 64)
	return fracture.Point{X: x, Y: y}, errX == nil && errY == nil && math.Abs(x+y) < math.MaxFloat32
}

func (t *fractureOptions) run(call plugins.Call) error {
	outline := fracture.Rectangle(t.size.X, t.size.Y)
	t.hit.At = (fracture.Point{X: t.size.X / 2, Y: t.size.Y / 2})
	if t.at != nil {
		t.hit.At = *t.at
	}
	if outline.Distance(t.hit.At) > 0 {
		return fmt.Errorf("--hit %g,%g misses a pane of %g by %g m", t.hit.At.X, t.hit.At.Y, t.size.X, t.size.Y)
	}
	pane, err := fracture.NewPane(outline, &fracture.Cracks{})
	if err != nil {
		return err
	}
	fallen := pane.Strike(t.material.Material, t.hit)
	result := pattern{Fallen: []int{}}
	for i, cell := range pane.Cells {
		if fallen.Has(i) {
			result.Fallen = append(result.Fallen, len(result.Cells))
		} else if !pane.Remains(i) {
			continue
		}
		corners := make([][2]float64, len(cell))
		for j, c := range cell {
			corners[j] = [2]float64{c.X, c.Y}
		}
		result.Cells = append(result.Cells, corners)
	}
	if t.svg != "" {
		if err := output.Write(t.svg, svgKind, output.Bytes(result.svg(t.size))); err != nil {
			return err
		}
	}
	if call.JSON {
		return json.NewEncoder(call.Out).Encode(result)
	}
	_, err = fmt.Fprintf(call.Out, "%s, %g by %g m: %d cells, of which %d fall\n", t.material.Name, t.size.X, t.size.Y, len(result.Cells), len(result.Fallen))
	return err
}

// pattern is what `flinch fracture` prints.
type pattern struct {
	Cells  [][][2]float64 `json:"cells"`
	Fallen []int          `json:"fallen"` // indices of cells
}

func (p pattern) svg(size fracture.Point) []byte {
	const longer = 800 // pixels
	scale := longer / max(size.X, size.Y)
	text := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f">`+"\n", max(size.X*scale, 1), max(size.Y*scale, 1))
	for i, cell := range p.Cells {
		fill := "#a9dcec"
		if slices.Contains(p.Fallen, i) {
			fill = "#5a93b0"
		}
		text = fmt.Appendf(text, `<polygon fill="%s" stroke="#0e1622" stroke-linejoin="round" points="`, fill)
		for _, c := range cell {
			text = fmt.Appendf(text, "%.2f,%.2f ", c[0]*scale, (size.Y-c[1])*scale)
		}
		text = append(text, "\"/>\n"...)
	}
	return append(text, "</svg>\n"...)
}
