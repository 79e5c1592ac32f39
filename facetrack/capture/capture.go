// Package capture gives package facetrack its frames, from cameras, videos and pictures, and writes annotated video.
//
// It needs no OpenCV. Cameras are read through V4L2 on Linux, DirectShow on Windows and AVFoundation on macOS, which
// needs cgo. Pictures are decoded in Go, and videos by running ffmpeg. Package opencv offers another [Backend].
//
// Errors are one line that names the file or device and says what to do.
package capture

import (
	"fmt"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/haar"
	"github.com/flinch-game/flinch/facetrack/internal/camera"
	"github.com/flinch-game/flinch/facetrack/internal/ffmpeg"
	"github.com/flinch-game/flinch/facetrack/internal/media"
)

// These say what is wrong with a camera, and come wrapped in the device's name.
// Only on Linux can a busy camera be told from one that gives no picture.
var (
	ErrCameraMissing   = camera.ErrMissing
	ErrCameraBusy      = camera.ErrBusy
	ErrCameraForbidden = camera.ErrForbidden
	ErrCameraUnplugged = camera.ErrUnplugged
)

// A Backend is one way to get frames and to find faces in them.
type Backend struct {
	// DetectorName and CaptureName tell people what does the work.
	DetectorName, CaptureName string

	// LoadCascade loads a cascade file, or with an empty path those that [haar.Find] leads to.
	// Call release when the detector is no longer needed.
	LoadCascade func(path string) (detector facetrack.Detector, release func(), err error)

	// Open opens a camera, given its index, as in "0" or "/dev/video0", or else the video or picture at a path.
	// It returns once a camera has delivered a frame. The camera's mode is 16:9 and 640 pixels wide at 60 frames a
	// second, or the nearest that it has. Videos and photographs are turned upright as their tags say.
	Open func(name string) (Source, error)

	// NewWriter starts a video of so many frames a second, replacing any file at the path, which ends in .mp4,
	// .mov, .mkv or .avi. The video has the size of its first frame, rounded down to even numbers.
	NewWriter func(path string, frameRate float64) (Writer, error)
}

// A Source is an open camera, video or picture. Its times start at 0. A file that is cut off ends with an error
// other than io.EOF.
type Source interface {
	facetrack.Source
	// FrameRate is the frames a second that the source claims, or else 30.
	FrameRate() float64
}

// A Writer makes a video that shows what the tracker saw: each frame with the face's box and gauges of lean and duck.
type Writer interface {
	// Write adds a frame with its reading drawn on it, leaving the frame as it is.
	Write(frame facetrack.Frame, reading facetrack.Reading) error
	// Close finishes the video.
	Close() error
}

var native = media.Backend{Camera: camera.Native, NewDecoder: ffmpeg.NewDecoder, NewEncoder: ffmpeg.NewEncoder}

// Native returns the backend that needs no OpenCV. Its detector is that of package haar.
func Native() Backend {
	video := "video by ffmpeg"
	if ffmpeg.Check() != nil {
		video = "no video files, as ffmpeg and ffprobe are not on the PATH"
	}
	return Backend{
		DetectorName: "Haar cascades in Go",
		CaptureName:  "cameras by " + camera.NativeName + ", " + video,
		LoadCascade:  loadCascade,
		Open:         open,
		NewWriter:    newWriter,
	}
}

func loadCascade(path string) (facetrack.Detector, func(), error) {
	cascade, err := haar.Load(path)
	if err != nil {
		return nil, nil, err
	}
	return cascade, func() {}, nil
}

func open(name string) (Source, error) {
	source, err := native.Open(name)
	if err != nil {
		return nil, err
	}
	return source, nil
}

func newWriter(path string, frameRate float64) (Writer, error) {
	// This comes first, so that no file is replaced in vain.
	if err := ffmpeg.Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	writer, err := native.NewWriter(path, frameRate)
	if err != nil {
		return nil, err
	}
	return writer, nil
}

// A Camera is one that is plugged in.
type Camera struct {
	// Index is the number by which to open it, with any backend.
	Index int
	// Name is what it calls itself, or "Camera N" if that is not to be had. The second of two alike has " (2)" added.
	Name string
	// Err says why it cannot be opened just now, if that is known.
	Err error
}

// Cameras lists the cameras that are plugged in now, in order of index. It switches none on, and asks for no
// permission. On Linux it leaves out infrared sensors, metadata nodes and the raw nodes of a MIPI camera.
func Cameras() ([]Camera, error) {
	found, err := camera.List()
	var cameras []Camera
	for _, info := range found {
		cameras = append(cameras, Camera(info))
	}
	return cameras, err
}
