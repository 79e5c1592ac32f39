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

// bullet is the peer, built in a folder of its own.
type bullet struct{ folder string }

func (b bullet) program() string { return filepath.Join(b.folder, "peer") }
func (b bullet) remove()         { _ = os.RemoveAll(b.folder) } // it is only a temporary folder

func buildBullet() (b bullet, err error) {
	source := peerPath("bullet_shards.cpp")
	if _, err := os.Stat(source); err != nil {
		return b, fmt.Errorf("finding the peer: %w", err)
	}
	flags, err := exec.Command("pkg-config", "--cflags", "--libs", "bullet").Output()
	if err != nil {
		return b, fmt.Errorf("pkg-config bullet: %w (install libbullet-dev)", err)
	}
	b.folder, err = os.MkdirTemp("", "flinch-bench-")
	if err != nil {
		return b, err
	}
	if out, err := exec.Command("c++", append([]string{"-O2", source, "-o", b.program()}, strings.Fields(string(flags))...)...).CombinedOutput(); err != nil {
		return b, fmt.Errorf("building the peer: %w: %s", err, out)
	}
	return b, nil
}

// run runs the peer. It measures wall-clock time, so on a busy machine its
// times are scaled down to the processor time that it really had.
func (b bullet) run(panes int) (run shardRun, err error) {
	peer := exec.Command(b.program(), strconv.Itoa(panes))
	out, err := peer.Output()
	if err != nil {
		return run, fmt.Errorf("running the peer: %w", err)
	}
	if err := json.Unmarshal(out, &run); err != nil {
		return run, fmt.Errorf("reading the peer's figures: %w", err)
	}
	had := min(1, (peer.ProcessState.UserTime()+peer.ProcessState.SystemTime()).Seconds()*1000/run.Total)
	run.Total = rounded(run.Total * had)
	run.P99 = rounded(run.P99 * had)
	return run, nil
}
