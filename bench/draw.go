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

// timing is a timedemo's result, and its peak memory.
type timing struct {
	FPS       float64 `json:"fps"`
	P99       float64 `json:"frame_ms_p99"`
	DrawCalls int     `json:"draw_calls_max"`
	Allocs    float64 `json:"allocs_per_frame"`
	Megabytes int64   `json:"peak_mb"`
}

type drawFigures struct {
	Low   [2]timing `json:"low"` // before the peer and after it, as a shared machine's speed drifts
	Peer  float64   `json:"openarena_fps"`
	Ratio float64   `json:"times_openarena"`
	High  timing    `json:"high"`
	Start float64   `json:"first_frame_s"` // at low
}

// benchDraw times the game's timedemo and OpenArena's. It needs a display.
func benchDraw([]string) (f drawFigures, err error) {
	folder, err := os.MkdirTemp("", "flinch-bench-")
	if err != nil {
		return f, err
	}
	defer os.RemoveAll(folder)
	flinch := filepath.Join(folder, "flinch")
	if out, err := exec.Command("go", "build", "-o", flinch, "./cmd/flinch").CombinedOutput(); err != nil {
		return f, fmt.Errorf("building the game: %w: %s", err, out)
	}
	f.High, err = timedemo(flinch, "high", "64x36", "--frames", "600")
	if err != nil {
		return f, err
	}
	f.Low[0], err = timedemo(flinch, "low", "640x360")
	if err != nil {
		return f, err
	}
	f.Peer, err = openArena()
	if err != nil {
		return f, err
	}
	f.Low[1], err = timedemo(flinch, "low", "640x360")
	if err != nil {
		return f, err
	}
	f.Ratio = rounded((f.Low[0].FPS + f.Low[1].FPS) / 2 / f.Peer)
	began := time.Now()
	err = exec.Command(flinch, "shot", "plaza", "--quality", "low", "--size", "640x360", "--out", filepath.Join(folder, "first.png")).Run()
	f.Start = rounded(time.Since(began).Seconds())
	return f, err
}

func timedemo(flinch, quality, size string, more ...string) (t timing, err error) {
	game := exec.Command(flinch, append([]string{"timedemo", "plaza", "--json", "--quality", quality, "--size", size}, more...)...)
	game.Stderr = os.Stderr
	out, err := game.Output()
	if err != nil {
		return t, fmt.Errorf("the timedemo at %s: %w", quality, err)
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
