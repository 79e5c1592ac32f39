package opencv

import (
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
)

const (
	cascadeName    = "haarcascade_frontalface_alt2.xml"
	largestCascade = 32 << 20 // bytes; ten times the largest that OpenCV ships
)

// A Cascade is a facetrack.Detector that uses one of OpenCV's Haar or LBP
// cascades. It is not safe for concurrent use.
type Cascade struct {
	classifier classifier // nil once closed
}

// A classifier is the part of a Cascade that needs OpenCV.
type classifier interface {
	detect(img *image.Gray, minWidth, maxWidth int) []image.Rectangle
	close()
}

// LoadCascade loads a cascade file, or with an empty path the one that
// [FindCascade] finds. A file that is truncated or no cascade is an error.
func LoadCascade(path string) (*Cascade, error) {
	err := prepare()
	if err == nil && path == "" {
		path, err = FindCascade()
	}
	if err != nil {
		return nil, err
	}
	file, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(file, largestCascade))
	if err != nil {
		return nil, pathError(path, err)
	}

	const unusable = "%s: not a usable cascade (%w): use OpenCV's " + cascadeName
	window, err := checkCascade(text)
	if err != nil {
		return nil, fmt.Errorf(unusable, path, err)
	}
	classifier, ok := loadClassifier(path, window.X)
	if !ok {
		return nil, fmt.Errorf(unusable, path, errRefused)
	}
	return &Cascade{classifier}, nil
}

// Detect returns a box around each upright face that is between minWidth and
// maxWidth pixels wide.
func (c *Cascade) Detect(img *image.Gray, minWidth, maxWidth int) []image.Rectangle {
	if c.classifier == nil || img.Rect.Empty() || maxWidth < max(minWidth, 1) {
		return nil
	}
	return c.classifier.detect(img, minWidth, maxWidth)
}

// Close frees the cascade, which then detects nothing.
func (c *Cascade) Close() {
	if c.classifier != nil {
		c.classifier.close()
		c.classifier = nil
	}
}

// FindCascade returns the path of OpenCV's haarcascade_frontalface_alt2.xml. It
// looks around $OPENCV_DIR, in $CONDA_PREFIX and $HOMEBREW_PREFIX, and where
// Linux distributions, Homebrew, MacPorts and OpenCV's own build install it.
func FindCascade() (string, error) {
	if err := prepare(); err != nil {
		return "", err
	}
	return findCascade(installPrefixes())
}

func findCascade(prefixes []string) (string, error) {
	for _, prefix := range prefixes {
		for _, data := range []string{"share/opencv4", "share/OpenCV", "share/opencv", "etc", "Library/etc"} {
			path := filepath.Join(prefix, data, "haarcascades", cascadeName)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				return path, nil
			}
		}
	}
	return "", fmt.Errorf("%s: not found: install OpenCV's data (on Debian, opencv-data), or name a cascade file", cascadeName)
}

func installPrefixes() []string {
	var prefixes []string
	if dir := os.Getenv("OPENCV_DIR"); dir != "" {
		// On Windows it is usually build\x64\vc16, or the lib folder in that.
		prefixes = append(prefixes, dir, filepath.Join(dir, "../.."), filepath.Join(dir, "../../.."))
	}
	for _, variable := range []string{"CONDA_PREFIX", "HOMEBREW_PREFIX"} {
		if dir := os.Getenv(variable); dir != "" {
			prefixes = append(prefixes, dir)
		}
	}
	return append(prefixes,
		"/usr", "/usr/local", "/opt/homebrew", "/home/linuxbrew/.linuxbrew", "/opt/local", `C:\opencv\build\install`)
}
