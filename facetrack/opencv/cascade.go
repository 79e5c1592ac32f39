package opencv

import (
	"errors"
	"image"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
)

var errRefused = errors.New("OpenCV refuses it")

// A Cascade is a facetrack.ProfileDetector that uses OpenCV's Haar or LBP
// cascades. It is not safe for concurrent use.
type Cascade struct {
	frontal classifier // nil once closed
	profile classifier // nil once closed, or if there is none
}

// A classifier is the part of a Cascade that needs OpenCV.
type classifier interface {
	detect(img *image.Gray, minWidth, maxWidth int) []image.Rectangle
	close()
}

// LoadCascade loads a cascade file. With an empty path it loads the one that
// [FindCascade] finds, and haarcascade_profileface.xml if a usable one lies
// beside that. A file that is truncated or no cascade is an error.
func LoadCascade(path string) (*Cascade, error) {
	if err := prepare(); err != nil {
		return nil, err
	}
	frontal, profile, err := cascade.Load(path, readClassifier)
	if err != nil {
		return nil, err
	}
	return &Cascade{frontal: frontal, profile: profile}, nil
}

// readClassifier hands a file to OpenCV once it is known to be safe.
func readClassifier(path string) (classifier, error) {
	model, err := cascade.Read(path)
	if err != nil {
		return nil, err
	}
	loaded, ok := loadClassifier(path, model.Window.X)
	if !ok {
		return nil, cascade.Unusable(path, errRefused)
	}
	return loaded, nil
}

// Detect returns a box around each upright face that is between minWidth and
// maxWidth pixels wide.
func (c *Cascade) Detect(img *image.Gray, minWidth, maxWidth int) []image.Rectangle {
	return detectWith(c.frontal, img, minWidth, maxWidth)
}

// DetectProfile is like Detect, for faces whose nose points to the image's left.
// It finds nothing if no profile cascade was loaded.
func (c *Cascade) DetectProfile(img *image.Gray, minWidth, maxWidth int) []image.Rectangle {
	return detectWith(c.profile, img, minWidth, maxWidth)
}

func detectWith(c classifier, img *image.Gray, minWidth, maxWidth int) []image.Rectangle {
	if c == nil || img.Rect.Empty() || maxWidth < max(minWidth, 1) {
		return nil
	}
	return c.detect(img, minWidth, maxWidth)
}

// Close frees the cascade, which then detects nothing.
func (c *Cascade) Close() {
	for _, loaded := range []classifier{c.frontal, c.profile} {
		if loaded != nil {
			loaded.close()
		}
	}
	*c = Cascade{}
}

// FindCascade returns the path of OpenCV's haarcascade_frontalface_alt2.xml, or
// else of haarcascade_frontalface_default.xml. It looks beside the program,
// around $OPENCV_DIR, in $CONDA_PREFIX and $HOMEBREW_PREFIX, where Linux
// distributions, Homebrew, MacPorts and OpenCV's own build install it, and last
// in the Go module cache.
func FindCascade() (string, error) {
	if err := prepare(); err != nil {
		return "", err
	}
	return cascade.Find()
}
