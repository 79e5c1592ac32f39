package camera

import (
	"errors"
	"fmt"
	"runtime"
)

// These are the faults that callers tell apart.
var (
	ErrMissing   = errors.New("not found: plug it in, or choose another camera")
	ErrBusy      = errors.New("in use by another program: close that program")
	ErrForbidden = errors.New("permission denied: " + howToAllow(runtime.GOOS))
	ErrUnplugged = errors.New("unplugged: plug it in again")
)

// ErrBadFrame is what a [Stream] returns for a frame that is garbled, when the next may be good.
var ErrBadFrame = errors.New("a garbled frame")

var errNoPicture = errors.New("gives no picture: close other programs that use it, plug it in again, or choose another camera")

func howToAllow(system string) string {
	switch system {
	case "darwin":
		return "allow this program, or the terminal that runs it, under System Settings, Privacy & Security, Camera"
	case "windows":
		return "let desktop apps use the camera under Settings, Privacy & security, Camera"
	}
	return "join the video group (sudo usermod -aG video $USER) and log in again"
}

func wrap(index int, err error) error {
	return fmt.Errorf("camera %s: %w", deviceName(index), err)
}
