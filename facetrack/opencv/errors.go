package opencv

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// ErrUnavailable is what every function returns in a build without OpenCV.
var ErrUnavailable = errors.New("this build lacks OpenCV: install it, and build with cgo and without -tags nocv")

// What can be wrong with a camera. These come wrapped in the device's name.
// Only on Linux can a busy or forbidden camera be told from a missing one.
var (
	ErrCameraMissing   = errors.New("not found: plug it in, or choose another camera")
	ErrCameraBusy      = errors.New("in use by another program: close that program")
	ErrCameraForbidden = errors.New("permission denied: join the video group (sudo usermod -aG video $USER) and log in again")
	ErrCameraUnplugged = errors.New("unplugged: plug it in again")
)

// openRegular opens a file for reading, with errors fit to show. It refuses
// pipes and devices, which might never end or even open.
func openRegular(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not an ordinary file: check the path", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, pathError(path, err)
	}
	return file, nil
}

// pathError words a failure of the file system like our other errors.
func pathError(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("%s: %w: check the path", path, err)
}
