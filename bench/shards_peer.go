//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// runBullet builds the peer and runs it. The peer reads the wall's clock, so on a busy
// machine its times are scaled down to the processor time that it really had.
func runBullet(panes int) (run shardRun, err error) {
	source := filepath.Join("..", "shared", "peers", "bullet_shards.cpp")
	if _, err := os.Stat(source); err != nil {
		return run, fmt.Errorf("finding the peer: %w", err)
	}
	flags, err := exec.Command("pkg-config", "--cflags", "--libs", "bullet").Output()
	if err != nil {
		return run, fmt.Errorf("pkg-config bullet: %w (install libbullet-dev)", err)
	}
	folder, err := os.MkdirTemp("", "flinch-bench-")
	if err != nil {
		return run, err
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "peer")
	if out, err := exec.Command("c++", append([]string{"-O2", source, "-o", program}, strings.Fields(string(flags))...)...).CombinedOutput(); err != nil {
		return run, fmt.Errorf("building the peer: %w: %s", err, out)
	}
	peer := exec.Command(program, strconv.Itoa(panes))
	out, err := peer.Output()
	if err != nil {
		return run, fmt.Errorf("running the peer: %w", err)
	}
	if err := json.Unmarshal(out, &run); err != nil {
		return run, fmt.Errorf("reading the peer's figures: %w", err)
	}
	had := min(1, (peer.ProcessState.UserTime()+peer.ProcessState.SystemTime()).Seconds()*1000/run.Total)
	run.Total, run.P99 = rounded(run.Total*had), rounded(run.P99*had)
	return run, nil
}
