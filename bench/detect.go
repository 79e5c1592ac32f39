//go:build unix

package main

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/image/draw"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/haar"
	"github.com/flinch-game/flinch/facetrack/opencv"
)

// detectFigures is the result of `bench detect`, which compares the Go detector with OpenCV's.
type detectFigures struct {
	LoadGoMS     float64                     `json:"load_go_ms"`
	LoadOpenCVMS float64                     `json:"load_opencv_ms"`
	Frontal      map[string]detectComparison `json:"frontal"`
	Profile      map[string]detectComparison `json:"profile,omitempty"`
}

// A detectComparison is both detectors on one set of images. Times are the mean CPU time of a call.
type detectComparison struct {
	Images   int     `json:"images"`
	Faces    int     `json:"faces"`     // that OpenCV finds
	Agree    float64 `json:"agreement"` // the share of images with identical boxes
	GoMS     float64 `json:"go_ms"`
	OpenCVMS float64 `json:"opencv_ms"`
	CPURatio float64 `json:"cpu_ratio"` // Go's time over OpenCV's
}

// A detectLoad is a set of images, and the sizes of face to look for in them.
type detectLoad struct {
	name               string
	size               image.Point
	faceWidth          int // if not 0, the image is a patch around a face of this width
	minWidth, maxWidth int
	every              int // it takes one picture in so many
	images             []*image.Gray
}

type detectFunc func(img *image.Gray, minWidth, maxWidth int) []image.Rectangle

func benchDetect(args []string) (f detectFigures, err error) {
	flags := flag.NewFlagSet("detect", flag.ExitOnError)
	shared := flags.String("shared", "../shared", "the `FOLDER` that holds data/faces")
	path := flags.String("cascade", "", "a cascade `FILE` to use instead of the installed ones")
	if err := flags.Parse(args); err != nil {
		return f, err
	}

	var ours *haar.Cascade
	f.LoadGoMS = rounded(1000 * cpuTime(func() { ours, err = haar.Load(*path) }).Seconds())
	if err != nil {
		return f, err
	}
	var theirs *opencv.Cascade
	f.LoadOpenCVMS = rounded(1000 * cpuTime(func() { theirs, err = opencv.LoadCascade(*path) }).Seconds())
	if err != nil {
		return f, err
	}
	defer theirs.Close()

	loads, err := detectLoads(filepath.Join(*shared, "data", "faces"), theirs)
	if err != nil {
		return f, err
	}
	f.Frontal = map[string]detectComparison{}
	f.Profile = map[string]detectComparison{}
	for _, load := range loads {
		f.Frontal[load.name] = load.compare(ours.Detect, theirs.Detect)
		if *path == "" {
			f.Profile[load.name] = load.compare(ours.DetectProfile, theirs.DetectProfile)
		}
	}
	return f, nil
}

// detectLoads cuts the images from frames of the clips in a folder.
func detectLoads(folder string, detector facetrack.Detector) ([]*detectLoad, error) {
	loads := []*detectLoad{
		{name: "patch_80", size: image.Pt(80, 80), faceWidth: 48, minWidth: 36, maxWidth: 62, every: 1},
		{name: "patch_52", size: image.Pt(52, 52), faceWidth: 31, minWidth: 24, maxWidth: 39, every: 1},
		{name: "tile_128", size: image.Pt(128, 96), minWidth: 20, maxWidth: 44, every: 1},
		{name: "frame_640", size: image.Pt(640, 480), minWidth: 60, maxWidth: 480, every: 10},
	}
	pictures := 0
	for _, name := range []string{"leaning.mp4", "sitting.mp4", "two-tilted.mp4", "hard/walking.mp4", "hard/book-and-cap.mp4"} {
		err := sampleGreyFrames(filepath.Join(folder, name), func(picture *image.Gray) {
			faces := detector.Detect(picture, picture.Rect.Dx()/8, picture.Rect.Dx())
			for _, load := range loads {
				if pictures%load.every == 0 {
					load.add(picture, faces)
				}
			}
			pictures++
		})
		if err != nil {
			return nil, err
		}
	}
	for _, load := range loads {
		if len(load.images) == 0 {
			return nil, fmt.Errorf("the cascade finds no face in %s: name one for faces", folder)
		}
	}
	return loads, nil
}

// sampleGreyFrames calls use with every fifteenth frame of a video.
func sampleGreyFrames(path string, use func(*image.Gray)) error {
	const every = 15
	capture, err := opencv.Open(path)
	if err != nil {
		return err
	}
	defer capture.Close()
	var frame facetrack.Frame
	for n := 0; ; n++ {
		err := capture.Read(&frame)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if n%every == 0 {
			picture := image.NewGray(frame.Image.Rect)
			draw.Draw(picture, picture.Rect, frame.Image, image.Point{}, draw.Src)
			use(picture)
		}
	}
}

// add scales a picture, or the patch around its first face, to the load's size.
func (l *detectLoad) add(picture *image.Gray, faces []image.Rectangle) {
	part := picture.Rect
	if l.faceWidth > 0 {
		if len(faces) == 0 {
			return
		}
		margin := faces[0].Dx() * (l.size.X - l.faceWidth) / (2 * l.faceWidth)
		part = faces[0].Inset(-margin).Intersect(picture.Rect)
	}
	img := image.NewGray(image.Rectangle{Max: l.size})
	draw.BiLinear.Scale(img, img.Rect, picture, part, draw.Src, nil)
	l.images = append(l.images, img)
}

// compare runs the detectors in turn on each image, so that both meet the same
// load on the machine, and neither finds the caches as it left them.
func (l *detectLoad) compare(ours, theirs detectFunc) detectComparison {
	c := detectComparison{Images: len(l.images)}
	var ourTime, theirTime time.Duration
	agreed := 0
	for _, img := range l.images {
		var got, want []image.Rectangle
		ourTime += cpuTime(func() { got = ours(img, l.minWidth, l.maxWidth) })
		theirTime += cpuTime(func() { want = theirs(img, l.minWidth, l.maxWidth) })
		c.Faces += len(want)
		if slices.Equal(got, want) {
			agreed++
		}
	}
	c.Agree = rounded(float64(agreed) / float64(c.Images))
	c.GoMS = rounded(1000 * ourTime.Seconds() / float64(c.Images))
	c.OpenCVMS = rounded(1000 * theirTime.Seconds() / float64(c.Images))
	c.CPURatio = rounded(ourTime.Seconds() / theirTime.Seconds())
	return c
}
