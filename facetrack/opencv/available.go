//go:build cgo && !nocv

package opencv

import (
	"gocv.io/x/gocv"

	"github.com/flinch-game/flinch/facetrack/internal/camera"
	"github.com/flinch-game/flinch/facetrack/internal/media"
)

var backend = media.Backend{Camera: openCamera, NewDecoder: newDecoder, NewEncoder: newEncoder}

func describe() (detectorName, captureName string, available bool) {
	library := "OpenCV " + gocv.OpenCVVersion()
	cameras := library
	if _, ok := cameraAPI(); !ok {
		cameras = camera.NativeName
	}
	return "Haar cascades in " + library, "cameras by " + cameras + ", video by " + library, true
}
