package haar

import (
	"image"

	"github.com/flinch-game/flinch/facetrack/internal/cascade"
)

// A Cascade is a facetrack.ProfileDetector that uses OpenCV's Haar or LBP
// cascades. It is not safe for concurrent use.
type Cascade struct {
	frontal *classifier
	profile *classifier // nil if there is none

	// The rest is working memory, which is kept between calls.
	resizer  resizer
	enlarged image.Gray
	level    image.Gray
	scales   []float32
	scanner  scanner
	grouper  grouper
}

// Find returns the path of OpenCV's haarcascade_frontalface_alt2.xml, or else of
// haarcascade_frontalface_default.xml. It looks in three kinds of place, in turn:
//
//   - beside the program, in cascades and ../share/flinch/cascades;
//   - around $OPENCV_DIR, in $CONDA_PREFIX and $HOMEBREW_PREFIX, and where Linux
//     distributions, Homebrew, MacPorts and OpenCV's own build install it;
//   - in the Go module cache, where gocv's module has one.
func Find() (string, error) {
	return cascade.Find()
}

// Load loads a cascade file. With an empty path it loads the one that [Find]
// finds, and haarcascade_profileface.xml if a usable one lies beside that. A
// file that is truncated or no cascade is an error.
func Load(path string) (*Cascade, error) {
	frontal, profile, err := cascade.Load(path, readClassifier)
	if err != nil {
		return nil, err
	}
	return &Cascade{frontal: frontal, profile: profile}, nil
}

func readClassifier(path string) (*classifier, error) {
	model, err := cascade.Read(path)
	if err != nil {
		return nil, err
	}
	return compile(model), nil
}

// Detect returns a box around each upright face that is between minWidth and
// maxWidth pixels wide.
func (c *Cascade) Detect(img *image.Gray, minWidth, maxWidth int) []image.Rectangle {
	return c.detect(c.frontal, img, minWidth, maxWidth)
}

// DetectProfile is like Detect, for faces whose nose points to the image's left.
// It finds nothing if no profile cascade was loaded.
func (c *Cascade) DetectProfile(img *image.Gray, minWidth, maxWidth int) []image.Rectangle {
	return c.detect(c.profile, img, minWidth, maxWidth)
}

func (c *Cascade) detect(cl *classifier, img *image.Gray, minWidth, maxWidth int) []image.Rectangle {
	if cl == nil || img.Rect.Empty() || maxWidth < max(minWidth, 1) {
		return nil
	}
	shown := img
	zoom := cascade.Zoom(cl.window.X, minWidth)
	if zoom > 1 {
		c.resizer.enlarge(&c.enlarged, img, zoom)
		shown = &c.enlarged
	}
	size := shown.Rect.Size()
	smallest, largest := cascade.SizeRange(img.Rect.Size(), minWidth, maxWidth, zoom)
	c.scales = appendScales(c.scales[:0], cl.window, size, smallest, largest)

	c.scanner.begin(cl)
	for _, scale := range c.scales {
		c.resizer.resize(&c.level, shown, levelSize(size, scale))
		c.scanner.scan(&c.level, scale, scannedRows(cl.window, size, c.scales[0], scale))
	}
	faces := c.grouper.group(c.scanner.finish())
	for i, face := range faces {
		clipped := face.Intersect(image.Rectangle{Max: size})
		faces[i] = cascade.Unzoom(clipped, zoom).Add(img.Rect.Min)
	}
	return faces
}
