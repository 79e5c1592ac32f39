package opencv

import (
	"errors"

	"github.com/flinch-game/flinch/facetrack/capture"
)

// ErrUnavailable is what every function that can fail returns in a build without OpenCV.
var ErrUnavailable = errors.New("this build lacks OpenCV: install it, and build with cgo and without -tags nocv")

// These say what is wrong with a camera, and are the errors of package capture.
var (
	ErrCameraMissing   = capture.ErrCameraMissing
	ErrCameraBusy      = capture.ErrCameraBusy
	ErrCameraForbidden = capture.ErrCameraForbidden
	ErrCameraUnplugged = capture.ErrCameraUnplugged
)
