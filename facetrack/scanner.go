package facetrack

import (
	"image"
	"math"
	"math/cmplx"
	"slices"
)

// A patch is the square in which an expected face is shown to the detector.
type patch struct {
	size, face        int // pixels across it, and across the expected face
	narrowest, widest int // pixels across the faces that are looked for
}

// From twice the size of its window upward, a cascade tries every position instead of every second one,
// and so finds faces that it would miss. So patches show a face at more than 40 pixels.
var (
	defaultPatch = patch{size: 74, face: 52, narrowest: 42, widest: 66}
	narrowPatch  = patch{size: 66, face: 52, narrowest: 46, widest: 58}  // for a face whose place is in no doubt
	widePatch    = patch{size: 108, face: 58, narrowest: 40, widest: 92} // for measuring a new face
)

const (
	maxTilt    = 65 * degree // beyond any neck
	verifyTilt = 7 * degree  // well within what a frontal detector forgives
	minVotes   = 3           // of the frontal probes, that must find a new face, if it is a likely one
)

// A probe is one way of showing a place to the detector.
type probe struct {
	tilt     float64 // radians
	mirrored bool
	profile  bool // whether to look for a head that is turned aside
}

// A face is still a face when it is mirrored or tilted a little, where a chance pattern seldom is.
var frontalProbes = [...]probe{
	{mirrored: true},
	{tilt: -verifyTilt},
	{tilt: verifyTilt, mirrored: true},
	{},
	{tilt: -verifyTilt, mirrored: true},
	{tilt: verifyTilt},
}

// Each pass over a tile shows it in another way, so that a face that is missed once is not missed every time.
var tileProbes = [...]probe{{}, {tilt: -verifyTilt, mirrored: true}, {tilt: verifyTilt}, {mirrored: true}}

// A scanner shows parts of the picture to the detector: upright, at a size that suits it, and evenly lit.
type scanner struct {
	detector Detector
	profile  ProfileDetector // nil if the detector knows only frontal faces
	picture  *pyramid

	sampled         plane
	lightNormaliser lightNormaliser
	shown           image.Gray
}

func newScanner(detector Detector, picture *pyramid) *scanner {
	profile, _ := detector.(ProfileDetector)
	return &scanner{detector: detector, profile: profile, picture: picture}
}

// scanTile returns what may be faces in a tile of the search. Some faces are blanked out first.
func (s *scanner) scanTile(t *tile, hidden []placement) []placement {
	narrowest, widest := t.limits()
	p := tileProbes[t.passes%len(tileProbes)]
	t.passes++
	v := t.view
	v.step *= cmplx.Rect(1, p.tilt)
	s.show(v, float64(narrowest+widest)/2, p.mirrored)
	for _, face := range hidden {
		box := v.project(face).box()
		if p.mirrored {
			box = v.mirror(box)
		}
		s.blank(box.Inset(box.Dx() / 8).Intersect(s.shown.Rect))
	}
	faces := s.place(s.detector.Detect(&s.shown, narrowest, widest), v, p.mirrored)
	for i := range faces {
		faces[i] = faces[i].turned(-p.tilt)
	}
	return faces
}

// scanPatch returns the faces in a patch around a placement.
func (s *scanner) scanPatch(at placement, in patch, p probe) []placement {
	at = at.turned(p.tilt)
	if math.Abs(at.tilt()) > maxTilt || p.profile && s.profile == nil {
		return nil
	}
	detect := s.detector.Detect
	if p.profile {
		detect = s.profile.DetectProfile
	}
	v := at.view(image.Pt(in.size, in.size), float64(in.face))
	s.show(v, float64(in.face), p.mirrored)
	return s.place(detect(&s.shown, in.narrowest, in.widest), v, p.mirrored)
}

// detectNear returns the face nearest to where one is expected.
func (s *scanner) detectNear(expected placement, in patch, p probe) (nearest placement, ok bool) {
	for _, face := range s.scanPatch(expected, in, p) {
		if !ok || expected.distance(face) < expected.distance(nearest) {
			nearest, ok = face, true
		}
	}
	return nearest, ok
}

// verify has the frontal probes vote on something that a search has turned up, and returns the mean of
// their detections. It stops once minVotes is out of reach.
func (s *scanner) verify(candidate placement) (face placement, votes int) {
	for i, p := range frontalProbes {
		if votes+len(frontalProbes)-i < minVotes {
			break
		}
		if seen, ok := s.detectNear(candidate, defaultPatch, p); ok {
			votes++
			face = face.towards(seen, 1/float64(votes))
		}
	}
	return face, votes
}

// measure moves a face to the middle of the range of sizes at which the detector finds it, by mean shift.
// That range can be two to one, and the search may have come upon either end of it.
func (s *scanner) measure(face placement) placement {
	const maxSteps, closeEnough = 6, 0.015
	for step := range maxSteps {
		mean, count := face, 0.0
		for _, seen := range s.scanPatch(face, widePatch, probe{mirrored: step%2 == 1}) {
			if seen.overlaps(face) {
				count++
				mean = mean.towards(seen, 1/count)
			}
		}
		growth := mean.width()/face.width() - 1
		face = mean
		if step > 0 && math.Abs(growth) < closeEnough {
			break
		}
	}
	return face
}

// show prepares the image for the detector, from a view in which faces are about faceWidth pixels wide.
func (s *scanner) show(v view, faceWidth float64, mirrored bool) {
	s.picture.sample(&s.sampled, v)
	if mirrored {
		for y := range s.sampled.h {
			slices.Reverse(s.sampled.row(y))
		}
	}
	s.lightNormaliser.normalise(&s.shown, &s.sampled, faceWidth)
}

func (s *scanner) blank(r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := s.shown.Pix[y*s.shown.Stride:]
		for x := r.Min.X; x < r.Max.X; x++ {
			row[x] = midGrey
		}
	}
}

// place turns the detector's boxes into placements, and drops those that are outside the picture.
func (s *scanner) place(boxes []image.Rectangle, v view, mirrored bool) (faces []placement) {
	for _, box := range boxes {
		if mirrored {
			box = v.mirror(box)
		}
		if face := v.place(box); !box.Empty() && s.picture.contains(face.middle) {
			faces = append(faces, face)
		}
	}
	return faces
}
