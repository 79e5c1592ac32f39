package capture_test

import (
	"errors"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
)

func hasChildren() bool {
	err := unix.Waitid(unix.P_ALL, 0, new(unix.Siginfo), unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil)
	return !errors.Is(err, unix.ECHILD)
}

func TestClosingAVideoEarlyLeavesNoProcess(t *testing.T) {
	needFFmpeg(t)
	path := filepath.Join(t.TempDir(), "long.avi")
	synthesise(t, path, "testsrc=s=320x180:d=4", "-c:v", "mjpeg")
	source, err := capture.Native().Open(path)
	check(t, err)
	check(t, source.Read(new(facetrack.Frame)))
	if !hasChildren() {
		t.Error("ffmpeg is not running")
	}
	check(t, source.Close())
	if hasChildren() {
		t.Error("ffmpeg is left")
	}
}
