// Package ffmpeg decodes and encodes video by running the ffmpeg and ffprobe programs.
package ffmpeg

import (
	"errors"
	"os/exec"
)

var errMissing = errors.New("video needs ffmpeg in a build without OpenCV: install it, so that ffmpeg and ffprobe are on the PATH")

// Check says what to install if the programs are not there.
func Check() error {
	for _, program := range []string{"ffmpeg", "ffprobe"} {
		if _, err := exec.LookPath(program); err != nil {
			return errMissing
		}
	}
	return nil
}

// command prepares a program that prints nothing of its own. Ctrl-C in a terminal does not reach it, so that it is
// ended in good order by whoever started it. If that process dies instead, its closed pipes end the program.
func command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, append([]string{"-v", "quiet"}, args...)...)
	cmd.SysProcAttr = ownProcessGroup()
	return cmd
}

// input returns the arguments that read a local file. Not even a playlist in it can lead to the network.
func input(path string) []string {
	return []string{"-protocol_whitelist", "file", "-i", "file:" + path}
}
