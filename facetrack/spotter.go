package facetrack

import (
	"image"
	"slices"
)

// The patch in which an expected face is shown to the detector.
const (
	patchSize      = 52 // pixels
	patchFace      = 31 // pixels across the face
	patchNarrowest = 24
	patchWidest    = 39
)

// Exposure: detectors pass over what has little contrast.
const (
	wantedMean      = 128 // grey levels
	wantedDeviation = 56
	mostGain        = 10 // more would make faces out of noise
)

const (
	retryTilt  = 22 * degree // a little more than a frontal detector forgives
	mostTilt   = 65 * degree // beyond any neck
	vettedTilt = 7 * degree  // well within what it forgives
)

// A spotter shows parts of the picture to the detector: upright, at a size that
// is cheap to search, and well exposed.
type spotter struct {
	detector Detector
	picture  *pyramid

	cut   plane
	shown image.Gray
}

// look returns the faces in a view that are between narrowest and widest of its
// pixels wide, exposing for the metered part.
func (s *spotter) look(v view, metered image.Rectangle, narrowest, widest int) []placement {
	s.picture.cut(&s.cut, v)
	s.expose(metered)
	var faces []placement
	for _, box := range s.detector.Detect(&s.shown, narrowest, widest) {
		if face := v.place(box); !box.Empty() && s.picture.contains(face.middle) {
			faces = append(faces, face)
		}
	}
	return faces
}

func (s *spotter) expose(metered image.Rectangle) {
	mean, deviation := s.cut.moments(metered)
	gain := wantedDeviation / max(deviation, float32(wantedDeviation)/mostGain)
	n := len(s.cut.pix)
	s.shown = image.Gray{
		Pix:    slices.Grow(s.shown.Pix[:0], n)[:n],
		Stride: s.cut.w,
		Rect:   image.Rect(0, 0, s.cut.w, s.cut.h),
	}
	for i, v := range s.cut.pix {
		s.shown.Pix[i] = uint8(min(max(int(wantedMean+gain*(v-mean)), 0), 255))
	}
}

// survey returns what may be faces in a tile of the sweep.
func (s *spotter) survey(tile view) []placement {
	return s.look(tile, image.Rectangle{Max: tile.size}, tileNarrowest, tileWidest)
}

// spot returns the face nearest to where one is expected.
func (s *spotter) spot(expected placement) (nearest placement, ok bool) {
	if tilt := expected.tilt(); tilt < -mostTilt || tilt > mostTilt {
		return placement{}, false
	}
	metered := image.Rect(0, 0, patchSize, patchSize).Inset((patchSize - patchFace) / 2)
	for _, face := range s.look(expected.view(patchSize, patchFace), metered, patchNarrowest, patchWidest) {
		if !ok || expected.distance(face) < expected.distance(nearest) {
			nearest, ok = face, true
		}
	}
	return nearest, ok
}

// spotAtAnyTilt is spot, with retries in case the head has tilted unnoticed.
func (s *spotter) spotAtAnyTilt(expected placement) (placement, bool) {
	upright := retryTilt
	if expected.tilt() > 0 {
		upright = -retryTilt
	}
	for _, turn := range [...]float64{0, upright, -upright} {
		if face, ok := s.spot(expected.turned(turn)); ok {
			return face, true
		}
	}
	return placement{}, false
}

// vet takes a closer look at something that a search has turned up. A face is
// still a face when turned a little, where a chance pattern seldom is. Averaging
// the sightings also places it better.
func (s *spotter) vet(candidate placement) (face placement, ok bool) {
	const needed = 3
	sightings := 0
	turns := [...]float64{0, -1, 1, -2, 2}
	for i, turn := range turns {
		if sightings+len(turns)-i < needed {
			break
		}
		if seen, ok := s.spot(candidate.turned(turn * vettedTilt)); ok {
			sightings++
			face = face.towards(seen, 1/float64(sightings))
		}
	}
	return face, sightings >= needed
}
