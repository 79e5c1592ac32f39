//go:build linux && cgo

package e2e

import (
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const (
	frameWidth, frameHeight = 640, 480 // fakedev's mode, unless it is given others
	frameInterval           = time.Second / 30

	portraitScale = 0.6 // leaves room to lean
	faceWidth     = 145 // pixels in the frame, at that scale
	faceStep      = 12  // pixels a frame: a brisk lean of 2.5 face widths a second
)

// portraitFace is the middle of the face in the portrait.
var portraitFace = image.Pt(355, 260)

// portraitFile is a picture that gocv's module ships.
var portraitFile = sync.OnceValues(func() (string, error) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "gocv.io/x/gocv").Output()
	return filepath.Join(strings.TrimSpace(string(dir)), "images", "face.jpg"), err
})

var loadPortrait = sync.OnceValues(func() (*image.YCbCr, error) {
	path, err := portraitFile()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded, err := jpeg.Decode(file)
	if err != nil {
		return nil, err
	}
	portrait, ok := decoded.(*image.YCbCr)
	if !ok {
		return nil, fmt.Errorf("%s is not a colour JPEG", file.Name())
	}
	return portrait, nil
})

// webcam is a fake camera. fakedev plays its one frame over and over, so rewriting that frame moves the face.
type webcam struct {
	t     *testing.T
	frame *os.File
	opens int // an inotify descriptor
	faceX int // pixels right of the picture's centre
	faceY int // pixels below it

	upsideDown bool
}

// plugWebcam plugs in a camera with a face in the middle of its picture.
func (m *machine) plugWebcam() *webcam { return m.plugWebcamAt("video0") }

func (m *machine) plugWebcamAt(node string) *webcam {
	m.t.Helper()
	c := &webcam{t: m.t, frame: m.createTemp("frame")}
	c.draw()

	var err error
	c.opens, err = unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	must(m.t, err)
	m.t.Cleanup(func() { _ = unix.Close(c.opens) })
	_, err = unix.InotifyAddWatch(c.opens, c.frame.Name(), unix.IN_OPEN)
	must(m.t, err)

	must(m.t, os.Link(c.frame.Name(), m.path("dev/"+node)))
	return c
}

func (m *machine) unplugWebcam() { must(m.t, os.Remove(m.path("dev/video0"))) }

// wasOpened reports whether any program has opened the camera since it was plugged in.
func (c *webcam) wasOpened() bool {
	pending, err := unix.IoctlGetInt(c.opens, unix.TIOCINQ)
	must(c.t, err)
	return pending > 0
}

// moveFace slides the face to a place right of the picture's centre, at the speed of a real head.
func (c *webcam) moveFace(x int) {
	frames := time.NewTicker(frameInterval)
	defer frames.Stop()
	for c.faceX != x {
		c.faceX += min(max(x-c.faceX, -faceStep), faceStep)
		c.draw()
		<-frames.C
	}
}

// draw writes the frame as YUYV, in shades of grey.
func (c *webcam) draw() {
	portrait, err := loadPortrait()
	must(c.t, err)
	const neutral = 128
	pixels := make([]byte, 0, frameWidth*frameHeight*2)
	for y := range frameHeight {
		for x := range frameWidth {
			at := image.Pt(x-frameWidth/2, y-frameHeight/2)
			if c.upsideDown {
				at = at.Mul(-1)
			}
			from := portraitFace.Add(image.Pt(int(float64(at.X-c.faceX)/portraitScale), int(float64(at.Y-c.faceY)/portraitScale)))
			luma := byte(neutral)
			if from.In(portrait.Bounds()) {
				luma = portrait.YCbCrAt(from.X, from.Y).Y
			}
			pixels = append(pixels, luma, neutral)
		}
	}
	_, err = c.frame.WriteAt(pixels, 0)
	must(c.t, err)
}
