//go:build unix

package main

import (
	"fmt"
	"image"
	"iter"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/image/draw"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/internal/tools/footage"
)

// A clip is footage that can be played any number of times. Each frame is valid until the next.
type clip iter.Seq[facetrack.Frame]

func openClip(backend capture.Backend, path string) (clip, error) {
	source, err := backend.Open(path)
	if err != nil {
		return nil, err
	}
	return func(yield func(facetrack.Frame) bool) {
		source, err := backend.Open(path)
		if err != nil {
			panic(err) // it opened a moment ago
		}
		defer source.Close()
		var frame facetrack.Frame
		for source.Read(&frame) == nil {
			if !yield(frame) {
				return
			}
		}
	}, source.Close()
}

// facelessClip opens a video of a toy, which gocv's module ships.
func facelessClip(backend capture.Backend) (clip, error) {
	folder, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "gocv.io/x/gocv").Output()
	if err != nil {
		return nil, fmt.Errorf("finding gocv's module: %w", err)
	}
	return openClip(backend, filepath.Join(strings.TrimSpace(string(folder)), "images", "small.mp4"))
}

func (c clip) first() *image.RGBA {
	for frame := range c {
		return frame.Image
	}
	return nil
}

func (c clip) edited(edit func(n int, img *image.RGBA) *image.RGBA) clip {
	return func(yield func(facetrack.Frame) bool) {
		n := 0
		for frame := range c {
			if !yield(facetrack.Frame{Image: edit(n, frame.Image), Time: frame.Time}) {
				return
			}
			n++
		}
	}
}

// darkened returns the clip at a quarter of its brightness, with noise whose standard deviation is four grey levels.
func (c clip) darkened() clip {
	noise := rand.New(rand.NewPCG(1, 2))
	return c.edited(func(_ int, img *image.RGBA) *image.RGBA {
		for i, v := range img.Pix {
			img.Pix[i] = uint8(max(float64(v)/4+4*noise.NormFloat64(), 0))
		}
		return img
	})
}

// withBystander has a portrait appear at some frame, behind the labelled face.
func (c clip) withBystander(portrait *image.RGBA, corner image.Point, from int, labels []image.Rectangle) clip {
	const width = 100
	place := image.Rect(0, 0, width, width*portrait.Rect.Dy()/portrait.Rect.Dx()).Add(corner)
	return c.edited(func(n int, img *image.RGBA) *image.RGBA {
		if n >= from {
			player := footage.Clone(img)
			draw.BiLinear.Scale(img, place, portrait, portrait.Rect, draw.Src, nil)
			draw.Draw(img, labels[n], player, labels[n].Min, draw.Src)
		}
		return img
	})
}

// withPasserBy has a portrait, with a face as large as the labelled one, cross the picture
// in front of it or behind it in so many frames, and again after each pause as long.
func (c clip) withPasserBy(portrait *image.RGBA, frames int, inFront bool, labels []image.Rectangle) clip {
	return c.edited(func(n int, img *image.RGBA) *image.RGBA {
		player := footage.Clone(img)
		draw.ApproxBiLinear.Scale(img, passing(n, frames, img.Rect), portrait, portrait.Rect, draw.Src, nil)
		if !inFront {
			draw.Draw(img, labels[n], player, labels[n].Min, draw.Src)
		}
		return img
	})
}

// passing returns the passer-by's rectangle in frame n.
func passing(n, frames int, picture image.Rectangle) image.Rectangle {
	const width, height, top = 150, 183, 50
	left := (n%(2*frames)-frames)*(picture.Dx()+width)/frames - width
	return image.Rect(left, top, left+width, top+height)
}

// withoutFace returns the clip with the labelled face painted over.
func (c clip) withoutFace(labels []image.Rectangle) clip {
	return c.edited(func(n int, img *image.RGBA) *image.RGBA {
		draw.Draw(img, labels[n].Inset(-10), image.NewUniform(img.At(0, 0)), image.Point{}, draw.Src)
		return img
	})
}

func (c clip) widened(width int) clip {
	var wide *image.RGBA
	return c.edited(func(_ int, img *image.RGBA) *image.RGBA {
		if wide == nil {
			wide = image.NewRGBA(image.Rect(0, 0, width, width*img.Rect.Dy()/img.Rect.Dx()))
		}
		draw.ApproxBiLinear.Scale(wide, wide.Rect, img, img.Rect, draw.Src, nil)
		return wide
	})
}

const cameraRate = 30

// shifted returns synthetic footage: the first frame of the leaning clip with sensor noise, shifted to the picture's
// right by offset(t) face widths at each time t.
func (s *trackRig) shifted(seconds float64, offset func(t float64) float64) clip {
	const faceWidth = 92 // pixels, as the tracker measures it
	still := s.leaning.first()
	noise := rand.New(rand.NewPCG(3, 4))
	img := image.NewRGBA(still.Rect)
	return func(yield func(facetrack.Frame) bool) {
		for n := range int(seconds * cameraRate) {
			shift := int(faceWidth * offset(float64(n)/cameraRate))
			for i := range img.Pix {
				x := min(max(i%img.Stride/4-shift, 0), img.Rect.Dx()-1)
				img.Pix[i] = uint8(min(max(int(still.Pix[i-i%img.Stride+4*x+i%4])+noise.IntN(9)-4, 0), 255))
			}
			if !yield(facetrack.Frame{Image: img, Time: time.Duration(n) * time.Second / cameraRate}) {
				return
			}
		}
	}
}
