//go:build unix

package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/gfx/bake"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/stock"
)

// cityMap has the player at the middle crossing, looking down a street.
const cityMap = `hour = 10
entity = [{class = "city", at = [0, 0, 0], seed = %d, across = %d, along = %d}, {class = "player", at = [2, 0, 2], yaw = %d}]`

// cityCost is the cost of one size of city, averaged over several seeds. Loading is in seconds of CPU time, on all cores together.
type cityCost struct {
	Blocks    int     `json:"blocks"`
	Frame     float64 `json:"frame_ms"`
	DrawCalls int     `json:"draw_calls_max"`
	Megabytes int64   `json:"peak_mb"`
	Lay       float64 `json:"lay_s"`
	Bake      float64 `json:"bake_s"`
	Start     float64 `json:"start_match_s"`
}

type cityFigures struct {
	Small cityCost `json:"small"`
	Large cityCost `json:"large"`
	Ratio float64  `json:"frame_ratio"`
}

// benchCity times frames and loading in a city, and in one of ten times the blocks. It needs a display.
func benchCity(args []string) (f cityFigures, err error) {
	flags := flag.NewFlagSet("city", flag.ContinueOnError)
	seeds := flags.Int("seeds", 4, "cities of each size")
	frames := flags.String("frames", "200", "in each")
	quality := flags.String("quality", "low", "of the picture")
	size := flags.String("size", "640x360", "of the picture")
	if err := flags.Parse(args); err != nil {
		return f, err
	}
	folder, err := os.MkdirTemp("", "flinch-bench-")
	if err != nil {
		return f, err
	}
	defer os.RemoveAll(folder)
	flinch := filepath.Join(folder, "flinch")
	file := filepath.Join(folder, "streets.toml")
	if out, err := exec.Command("go", "build", "-tags", "nocv", "-o", flinch, "./cmd/flinch").CombinedOutput(); err != nil {
		return f, fmt.Errorf("building the game: %w: %s", err, out)
	}
	share := 1 / float64(*seeds)
	for seed := range *seeds {
		for i, cost := range [...]*cityCost{&f.Small, &f.Large} { // They alternate, as a shared machine's speed drifts.
			across, along := [...]int{4, 10}[i], [...]int{4, 16}[i]
			if err := os.WriteFile(file, fmt.Appendf(nil, cityMap, seed, across, along, seed%4*90), 0o600); err != nil {
				return f, err
			}
			if err := cost.addLoading(file, share); err != nil {
				return f, err
			}
			game := exec.Command(flinch, "timedemo", file, "--json", "--quality", *quality, "--size", *size, "--frames", *frames)
			if err := cost.addDrawing(game, share); err != nil {
				return f, err
			}
			cost.Blocks = across * along
		}
	}
	f.Ratio = rounded(f.Large.Frame / f.Small.Frame)
	return f, nil
}

func (c *cityCost) addLoading(file string, share float64) error {
	h, err := host.Load(stock.Plugins(), nil)
	if err != nil {
		return err
	}
	m, err := maps.LoadFrom(h.Content, file)
	if err != nil {
		return err
	}
	add := func(sum *float64, step func()) { *sum = rounded(*sum + share*cpuTime(step).Seconds()) }
	add(&c.Lay, func() { err = privileged.Of(h.Rules).Lay(m) })
	if err != nil {
		return err
	}
	add(&c.Bake, func() { bake.Map(m) })
	add(&c.Start, func() {
		var w *sim.World
		w, err = sim.NewWorld(h.Rules, m, 1)
		if err == nil {
			w.Join()
			w.Step()
		}
	})
	return err
}

func (c *cityCost) addDrawing(game *exec.Cmd, share float64) error {
	t, err := timed(game)
	if err != nil {
		return err
	}
	c.Frame = rounded(c.Frame + share*1000/t.FPS)
	c.DrawCalls = max(c.DrawCalls, t.DrawCalls)
	c.Megabytes = max(c.Megabytes, t.Megabytes)
	return nil
}
