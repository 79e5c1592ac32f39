//go:build cgo && !nocv && !linux

package opencv

import (
	"strconv"

	"gocv.io/x/gocv"
)

// Away from Linux, all that can be learnt of a camera is whether it opens.

const cameraBackEnd = gocv.VideoCaptureAny

func deviceName(index int) string { return strconv.Itoa(index) }

func probe(int) error { return nil }

func whyUnopened(int) error { return ErrCameraMissing }

func listCameras() []Camera {
	var cameras []Camera
	for index := 0; ; index++ {
		s, err := newStream(gocv.VideoCaptureDeviceWithAPI(index, cameraBackEnd))
		if err != nil {
			return cameras
		}
		_ = s.Close()
		cameras = append(cameras, Camera{Index: index, Name: unnamed(index)})
	}
}
