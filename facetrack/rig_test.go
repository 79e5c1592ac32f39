package facetrack_test

import (
	"image"
	"image/color"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

// A fakeFace is a synthetic face: a bright disc with dark features. Lengths are in
// pixels of a picture 240 high.
type fakeFace struct {
	x, y, width float64
	tilt        float64 // degrees
	bearded     bool
}

// seated is in the middle of the picture.
var seated = fakeFace{x: 160, y: 120, width: 60}

// moved shifts the face right and down in the picture, in its own widths.
func (p fakeFace) moved(right, down float64) fakeFace {
	p.x, p.y = p.x+right*p.width, p.y+down*p.width
	return p
}

func (p fakeFace) paint(img *image.RGBA, light float64) {
	const skin, feature = 210, 20
	scale := float64(img.Rect.Dy()) / 240
	middle := complex(p.x*scale, p.y*scale)
	toFace := 1 / cmplx.Rect(p.width*scale, p.tilt*math.Pi/180)
	reach := int(p.width*scale/2) + 2
	for y := int(imag(middle)) - reach; y <= int(imag(middle))+reach; y++ {
		for x := int(real(middle)) - reach; x <= int(real(middle))+reach; x++ {
			z := (complex(float64(x)+0.5, float64(y)+0.5) - middle) * toFace
			u, v := math.Abs(real(z)), imag(z)
			if u*u+v*v > 0.5*0.5 {
				continue
			}
			shade := skin * light
			eye := (u-eyeX)*(u-eyeX)+(v-eyeY)*(v-eyeY) < 0.08*0.08
			if eye || u < 0.15 && v > 0.2 && v < 0.28 || p.bearded && u < 0.25 && v > 0.05 && v < 0.35 {
				shade = feature * light
			}
			img.SetRGBA(x, y, color.RGBA{uint8(shade), uint8(shade), uint8(shade), 0xff})
		}
	}
}

// The middle of an eye, in face widths from the face's.
const eyeX, eyeY = 0.2, -0.15

// fakeDetector finds synthetic faces that are upright to within about 15 degrees.
type fakeDetector struct {
	blind  bool
	pixels int // that it has been shown
}

func (d *fakeDetector) Detect(img *image.Gray, minWidth, maxWidth int) (faces []image.Rectangle) {
	const bright = 140
	d.pixels += len(img.Pix)
	seen := make([]bool, len(img.Pix))
	var flood func(p image.Point) image.Rectangle
	flood = func(p image.Point) image.Rectangle {
		i := img.PixOffset(p.X, p.Y)
		if !p.In(img.Rect) || seen[i] || img.Pix[i] < bright {
			return image.Rectangle{}
		}
		seen[i] = true
		box := image.Rectangle{p, p.Add(image.Pt(1, 1))}
		for _, step := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			box = box.Union(flood(p.Add(step)))
		}
		return box
	}
	for i := range img.Pix {
		box := flood(image.Pt(i%img.Stride, i/img.Stride))
		w := float64(box.Dx())
		dark := func(u, v float64) bool {
			return img.GrayAt(box.Min.X+int(w*(0.5+u)), box.Min.Y+int(w*(0.5+v))).Y < bright
		}
		if !d.blind && box.Dx() >= minWidth && box.Dx() <= maxWidth && math.Abs(float64(box.Dy())-w) < w/6 &&
			dark(-eyeX, eyeY) && dark(eyeX, eyeY) && !dark(0, eyeY) {
			faces = append(faces, box)
		}
	}
	return faces
}

// picture draws faces in front of a mottled wall. A light of 1 is full.
func picture(size image.Point, light float64, faces ...fakeFace) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	mottle := rand.NewPCG(1, 2)
	for i := 0; i < len(img.Pix); i += 4 {
		shade := uint8(float64(44+mottle.Uint64()%12) * light)
		img.Pix[i] = shade
		img.Pix[i+1] = shade
		img.Pix[i+2] = shade
		img.Pix[i+3] = 0xff
	}
	for _, p := range faces {
		p.paint(img, light)
	}
	return img
}

// A rig draws synthetic faces and feeds them to a tracker.
type rig struct {
	*facetrack.Tracker
	detector fakeDetector
	size     image.Point
	light    float64
	interval time.Duration
	now      time.Duration
}

func newRig() *rig {
	s := &rig{size: image.Pt(320, 240), light: 1, interval: time.Second / 30}
	s.Tracker = facetrack.NewTracker(&s.detector)
	return s
}

// settledRig has seen the seated face for long enough to centre on it.
func settledRig() *rig {
	s := newRig()
	s.hold(time.Second, seated)
	return s
}

// show tracks one frame.
func (s *rig) show(faces ...fakeFace) facetrack.Reading {
	return s.hold(s.interval, faces...)
}

// hold tracks a still scene, and returns the last reading.
func (s *rig) hold(length time.Duration, faces ...fakeFace) (last facetrack.Reading) {
	img := picture(s.size, s.light, faces...)
	for end := s.now + length; s.now < end; s.now += s.interval {
		last = s.Track(facetrack.Frame{Image: img, Time: s.now})
	}
	return last
}

// glide moves a face steadily for half a second, and returns every reading.
func (s *rig) glide(from, to fakeFace) (readings []facetrack.Reading) {
	frames := max(int(time.Second/2/s.interval), 1)
	for i := range frames {
		mix := func(a, b float64) float64 { return a + (b-a)*float64(i+1)/float64(frames) }
		p := fakeFace{mix(from.x, to.x), mix(from.y, to.y), mix(from.width, to.width), mix(from.tilt, to.tilt), from.bearded}
		readings = append(readings, s.show(p))
	}
	return readings
}

// reach glides from the seated position to a pose, and holds that.
func (s *rig) reach(to fakeFace) facetrack.Reading {
	s.glide(seated, to)
	return s.hold(time.Second/2, to)
}

// on reports whether a reading's box is on a face, in a picture 240 high.
func on(reading facetrack.Reading, p fakeFace) bool {
	twice := reading.Box.Min.Add(reading.Box.Max)
	return reading.Found && math.Hypot(float64(twice.X)/2-p.x, float64(twice.Y)/2-p.y) < p.width/8
}
