//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/flinch-game/flinch/facetrack/haar"
)

// csrtCost runs OpenCV's CSRT tracker on a clip, through the peer's script.
func csrtCost(clip string) (ms float64, err error) {
	out, err := exec.Command("/usr/bin/python3", peerPath("trackers.py"), clip).Output()
	if err != nil {
		return 0, fmt.Errorf("running the CSRT peer, which needs python3-opencv: %w", err)
	}
	var name, score string
	if _, err := fmt.Sscanf(string(out), "%s csrt %s %g ms", &name, &score, &ms); err != nil {
		return 0, fmt.Errorf("reading the CSRT peer's answer %q: %w", out, err)
	}
	return ms, nil
}

// haarCost builds the whole-frame Haar detector, and runs it on a clip.
func haarCost(clip string) (ms float64, err error) {
	folder, err := os.MkdirTemp("", "flinch-bench-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(folder)
	flags, err := exec.Command("pkg-config", "--cflags", "--libs", "opencv4").Output()
	if err != nil {
		return 0, fmt.Errorf("pkg-config opencv4: %w", err)
	}
	peer := filepath.Join(folder, "peer")
	source := peerPath("haar_fullframe.cpp")
	if out, err := exec.Command("c++", append([]string{"-O2", source, "-o", peer}, strings.Fields(string(flags))...)...).CombinedOutput(); err != nil {
		return 0, fmt.Errorf("building the peer: %w: %s", err, out)
	}
	cascade, _ := haar.Find() // It has been loaded already.
	out, err := exec.Command(peer, cascade, clip).Output()
	if err != nil {
		return 0, fmt.Errorf("running the peer: %w", err)
	}
	var result struct {
		MS float64 `json:"cpu_ms_per_frame"`
	}
	err = json.Unmarshal(out, &result)
	return result.MS, err
}
