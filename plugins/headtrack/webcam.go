package headtrack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/plugins"
)

// dimRate is the frames a second below which a camera is most likely waiting for light.
const dimRate = 20

// webcam is the feed of a camera or a file.
type webcam struct {
	*facetrack.Runner
	cancel   func() // ends the search for a camera
	release  func() // frees the detector
	status   facetrack.Status
	reported error // the last problem that was shown to the player
	advised  bool  // whether the player has been told to add light
}

// loadDetector returns another plugin's detector, unless the player has named a cascade.
func (t *tracking) loadDetector(cascadeFile string) (detector facetrack.Detector, release func(), err error) {
	if t.detector.usable() && cascadeFile == "" {
		return t.detector.Detector, func() {}, nil
	}
	return t.backend.LoadCascade(cascadeFile)
}

func (t *tracking) startWebcam(c choice) (feed, error) {
	detector, release, err := t.loadDetector(c.cascade)
	if err != nil {
		return nil, err
	}
	if c.supplied {
		detector = t.detector.guarded()
	}
	ctx, cancel := context.WithCancel(context.Background())
	open := func() (facetrack.Source, error) {
		if c.file != "" {
			return t.backend.Open(c.file)
		}
		// The list is made for each try, as a camera's number can change when it is plugged in again.
		cameras, err := capture.Cameras()
		if err != nil {
			return nil, err
		}
		if c.camera != "" {
			return openNamed(t.backend, cameras, c.camera)
		}
		source, name, err := openFirst(ctx, t.backend, cameras)
		c.camera = name // If it is unplugged, no other is switched on in its place.
		return source, err
	}
	return &webcam{Runner: facetrack.Start(open, detector), cancel: cancel, release: release}, nil
}

// openFirst opens the first camera that delivers a frame, and returns its name too. It tries no more once ctx ends.
func openFirst(ctx context.Context, backend capture.Backend, cameras []capture.Camera) (facetrack.Source, string, error) {
	var fault error
	for _, camera := range cameras {
		if err := cmp.Or(ctx.Err(), camera.Err); err != nil {
			fault = moreUseful(fault, err)
			continue
		}
		source, err := backend.Open(strconv.Itoa(camera.Index))
		if err == nil {
			return source, camera.Name, nil
		}
		fault = moreUseful(fault, err)
	}
	return nil, "", cmp.Or(fault, fmt.Errorf("camera %w", capture.ErrCameraMissing))
}

// moreUseful returns the earlier of two cameras' faults, unless only the later is one that the player can surely fix.
func moreUseful(earlier, later error) error {
	fixable := func(err error) bool {
		return errors.Is(err, capture.ErrCameraBusy) || errors.Is(err, capture.ErrCameraForbidden)
	}
	if earlier == nil || fixable(later) && !fixable(earlier) {
		return later
	}
	return earlier
}

func openNamed(backend capture.Backend, cameras []capture.Camera, name string) (facetrack.Source, error) {
	var forbidden error
	for _, camera := range cameras {
		if strings.EqualFold(camera.Name, name) {
			return backend.Open(strconv.Itoa(camera.Index))
		}
		if errors.Is(camera.Err, capture.ErrCameraForbidden) { // It cannot tell its name, so it may be the one.
			forbidden = cmp.Or(forbidden, camera.Err)
		}
	}
	if forbidden != nil {
		return nil, fmt.Errorf("camera %q: %w (if it is plugged in, it may be %s)", name, capture.ErrCameraMissing, forbidden.Error())
	}
	return nil, fmt.Errorf("camera %q: %w", name, capture.ErrCameraMissing)
}

func cameraNames() []string {
	cameras, _ := capture.Cameras()
	var names []string
	for _, camera := range cameras {
		if !errors.Is(camera.Err, capture.ErrCameraForbidden) {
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
	stillGone := errors.Is(w.reported, capture.ErrCameraUnplugged) && errors.Is(status.Err, capture.ErrCameraMissing)
	if status.Err != nil && !stillGone && (w.reported == nil || w.reported.Error() != status.Err.Error()) {
		shell.Warn(status.Err)
	}
	if !stillGone {
		w.reported = status.Err
	}
	if w.dim() && !w.advised {
		w.advised = true
		shell.Notify(fmt.Sprintf("The camera gives only %.0f frames a second. More light on your face makes it faster.", status.FrameRate))
	}
}

func (w *webcam) dim() bool { return w.status.FrameRate > 0 && w.status.FrameRate < dimRate-0.5 }

func (w *webcam) close(shell plugins.Shell) {
	w.cancel()
	w.Close()
	w.release()
	w.watch(shell)
}
