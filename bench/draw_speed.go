//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const drawSize = "640x360" // as in the peer's script

// The targets for speed.
const (
	plazaTimesOpenArena = 2
	mapsTimesOpenArena  = 1.2
	timesRelease        = 2.5
	maxP99OverMedian    = 2
	maxDrawCalls        = 150
	maxAllocsPerFrame   = 5
	maxStartSeconds     = 2
)

// timing is a timedemo's result, and its peak memory.
type timing struct {
	FPS       float64 `json:"fps"`
	Median    float64 `json:"frame_ms_median"`
	P99       float64 `json:"frame_ms_p99"`
	Worst     float64 `json:"frame_ms_max"`
	CPU       float64 `json:"cpu_ms_mean"`
	Triangles int     `json:"triangles_mean"`
	DrawCalls int     `json:"draw_calls_max"`
	Allocs    float64 `json:"allocs_per_frame"`
	Megabytes int64   `json:"peak_mb"`
}

// againstOpenArena times every built-in map at low. The peer runs before and after them, as a shared machine's speed drifts.
func (b *drawBench) againstOpenArena() error {
	list, err := b.builtInMaps()
	if err != nil {
		return err
	}
	before, err := openArena()
	if err != nil {
		return err
	}
	timings := make([]timing, len(list))
	for i, m := range list {
		timings[i], err = timed(timedemo(b.flinch, m.Name, "low", drawSize, b.frames))
		if err != nil {
			return err
		}
	}
	after, err := openArena()
	if err != nil {
		return err
	}
	for i, m := range list {
		t := &timings[i]
		c := check{Name: m.Name + ", times OpenArena", Value: t.FPS / ((before + after) / 2), AtLeast: mapsTimesOpenArena, Timing: t}
		c.Note = fmt.Sprintf("%.1f fps against %.1f and %.1f; p99 is %.2f times the median", t.FPS, before, after, t.P99/t.Median)
		if m.Name == "plaza" {
			c.AtLeast = plazaTimesOpenArena
		}
		b.add(c)
	}
	return nil
}

// againstRelease times the plaza at medium and high, in this program and in the release.
func (b *drawBench) againstRelease() error {
	if b.release == "" {
		fmt.Fprintln(os.Stderr, "bench: without --release, medium and high are not compared")
		return nil
	}
	frames := max(1, b.frames/4)
	for _, quality := range [...]string{"medium", "high"} {
		theirs, err := timed(timedemo(b.release, "plaza", quality, drawSize, frames))
		if err != nil {
			return err
		}
		ours, err := timed(timedemo(b.flinch, "plaza", quality, drawSize, frames))
		if err != nil {
			return err
		}
		b.add(check{
			Name: quality + ", times the release", Value: ours.FPS / theirs.FPS, AtLeast: timesRelease, Timing: &ours,
			Note: fmt.Sprintf("%.1f fps against %.1f", ours.FPS, theirs.FPS),
		})
	}
	return nil
}

// hitches times the plaza's fight, in which glass breaks. The first run starts with an empty shader cache, and fills it
// for the second. Only Mesa's cache can be moved like that.
func (b *drawBench) hitches() error {
	for _, cache := range [...]string{"cold", "warm"} {
		game := timedemo(b.flinch, "plaza", "low", drawSize, b.frames)
		game.Env = append(os.Environ(), "MESA_SHADER_CACHE_DIR="+filepath.Join(b.folder, "shaders"))
		t, err := timed(game)
		if err != nil {
			return err
		}
		b.add(check{
			Name: "p99 over median, " + cache + " shader cache", Value: t.P99 / t.Median, AtMost: maxP99OverMedian, Timing: &t,
			Note: fmt.Sprintf("median %.1f ms, p99 %.1f ms, worst %.1f ms", t.Median, t.P99, t.Worst),
		})
	}
	return nil
}

// budgets measures what does not depend on the picture's size, and the time to the first frame.
func (b *drawBench) budgets() error {
	t, err := timed(timedemo(b.flinch, "plaza", "high", "64x36", max(1, b.frames/2)))
	if err != nil {
		return err
	}
	b.add(check{Name: "draw calls at high", Value: float64(t.DrawCalls), AtMost: maxDrawCalls, Timing: &t})
	b.add(check{Name: "allocations a frame at high", Value: t.Allocs, AtMost: maxAllocsPerFrame})

	var took time.Duration
	for range 2 { // The first run fills the shader cache.
		began := time.Now()
		shot := exec.Command(b.flinch, "shot", "plaza", "--quality", "low", "--size", drawSize, "--out", filepath.Join(b.folder, "first.png"))
		if out, err := shot.CombinedOutput(); err != nil {
			return fmt.Errorf("the shot: %w: %s", err, out)
		}
		took = time.Since(began)
	}
	b.add(check{Name: "seconds to the first frame at low", Value: took.Seconds(), AtMost: maxStartSeconds})
	return nil
}

func timedemo(program, mapName, quality, size string, frames int) *exec.Cmd {
	return exec.Command(program, "timedemo", mapName, "--json", "--quality", quality, "--size", size, "--frames", strconv.Itoa(frames))
}

// timed runs a timedemo.
func timed(game *exec.Cmd) (t timing, err error) {
	game.Stderr = os.Stderr
	out, err := game.Output()
	if err != nil {
		return t, fmt.Errorf("%s: %w", game, err)
	}
	t.Megabytes = peakMegabytes(game)
	return t, json.Unmarshal(out, &t)
}

// peakMegabytes returns a finished command's peak resident memory.
func peakMegabytes(c *exec.Cmd) int64 {
	if usage, ok := c.ProcessState.SysUsage().(*syscall.Rusage); ok {
		return usage.Maxrss >> 10 // Linux counts kilobytes
	}
	return 0
}

func openArena() (fps float64, err error) {
	out, err := exec.Command(peerPath("openarena-timedemo")).Output()
	if err != nil {
		return 0, fmt.Errorf("running the peer: %w (install openarena)", err)
	}
	figure := strings.TrimSuffix(regexp.MustCompile(`[\d.]+ fps`).FindString(string(out)), " fps")
	return strconv.ParseFloat(figure, 64)
}
