package headtrack

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/opencv"
	"github.com/flinch-game/flinch/plugins"
)

// dimRate is the frames a second below which a camera is most likely waiting for light.
const dimRate = 20

// webcam is the feed of a camera or a file.
type webcam struct {
	*facetrack.Runner
	release func() // frees the detector
	status  facetrack.Status
	told    error // the last problem that the player heard of
	advised bool  // to add light
}

// loadDetector returns another plugin's detector, unless the player has named a cascade.
func (t *tracking) loadDetector(cascadeFile string) (detector facetrack.Detector, release func(), err error) {
	if t.detector != nil && cascadeFile == "" {
		return t.detector, func() {}, nil
	}
	cascade, err := opencv.LoadCascade(cascadeFile)
	if err != nil {
		return nil, nil, err
	}
	return cascade, cascade.Close, nil
}

func (t *tracking) startWebcam(c choice) (feed, error) {
	detector, release, err := t.loadDetector(c.cascade)
	if err != nil {
		return nil, err
	}
	open := func() (facetrack.Source, error) {
		if c.file != "" {
			return opencv.Open(c.file)
		}
		camera, err := findCamera(c.camera)
		if err != nil {
			return nil, err
		}
		source, err := opencv.Open(strconv.Itoa(camera.Index))
		if err == nil {
			c.camera = camera.Name // If it is unplugged, no other is switched on in its place.
		}
		return source, err
	}
	return &webcam{Runner: facetrack.Start(open, detector), release: release}, nil
}

// findCamera is called for each try, as a camera's number can change when it is plugged in again.
func findCamera(name string) (opencv.Camera, error) {
	cameras, err := opencv.Cameras()
	if err != nil {
		return opencv.Camera{}, err
	}
	var fault error
	for _, camera := range cameras {
		if name == "" && camera.Err == nil || strings.EqualFold(camera.Name, name) {
			return camera, nil
		}
		if name == "" || errors.Is(camera.Err, opencv.ErrCameraForbidden) { // which cannot tell its name, so may be the one
			fault = cmp.Or(fault, camera.Err)
		}
	}
	switch {
	case name == "":
		err = cmp.Or(fault, fmt.Errorf("camera %w", opencv.ErrCameraMissing))
	case fault != nil:
		err = fmt.Errorf("camera %q: %w (if it is plugged in, it may be %s)", name, opencv.ErrCameraMissing, fault.Error())
	default:
		err = fmt.Errorf("camera %q: %w", name, opencv.ErrCameraMissing)
	}
	return opencv.Camera{}, err
}

func cameraNames() []string {
	cameras, _ := opencv.Cameras()
	var names []string
	for _, camera := range cameras {
		if !errors.Is(camera.Err, opencv.ErrCameraForbidden) {
			names = append(names, camera.Name)
		}
	}
	return append(names, "")
}

func (w *webcam) watch(shell plugins.Shell) {
	status := w.Status()
	if status.Connected != w.status.Connected {
		shell.Report(plugins.Device{Kind: "camera", Connected: status.Connected})
	}
	w.status = status
	stillGone := errors.Is(w.told, opencv.ErrCameraUnplugged) && errors.Is(status.Err, opencv.ErrCameraMissing)
	if status.Err != nil && !stillGone && (w.told == nil || w.told.Error() != status.Err.Error()) {
		shell.Warn(status.Err)
	}
	if !stillGone {
		w.told = status.Err
	}
	if w.dim() && !w.advised {
		w.advised = true
		shell.Notify(fmt.Sprintf("The camera gives only %.0f frames a second. More light on your face makes it faster.", status.FrameRate))
	}
}

func (w *webcam) dim() bool { return w.status.FrameRate > 0 && w.status.FrameRate < dimRate-0.5 }

func (w *webcam) close(shell plugins.Shell) {
	w.Close()
	w.release()
	w.watch(shell)
}
