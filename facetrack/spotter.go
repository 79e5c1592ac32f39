package facetrack

import "image"

// The patch in which an expected face is shown to the detector.
const (
	patchSize      = 52 // pixels
	patchFace      = 31 // pixels across the face
	patchNarrowest = 24
	patchWidest    = 39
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

// detect returns the faces in what has been cut from a view and exposed, that are
// between narrowest and widest of its pixels wide.
func (s *spotter) detect(v view, narrowest, widest int) (faces []placement) {
	for _, box := range s.detector.Detect(&s.shown, narrowest, widest) {
		if face := v.place(box); !box.Empty() && s.picture.contains(face.middle) {
			faces = append(faces, face)
		}
	}
	return faces
}

// survey returns what may be faces in a tile of the sweep.
func (s *spotter) survey(tile view) []placement {
	s.picture.cut(&s.cut, tile)
	exposeForShadows(&s.shown, &s.cut)
	return s.detect(tile, tileNarrowest, tileWidest)
}

// spot returns the face nearest to where one is expected.
func (s *spotter) spot(expected placement) (nearest placement, ok bool) {
	if tilt := expected.tilt(); tilt < -mostTilt || tilt > mostTilt {
		return placement{}, false
	}
	patch := expected.view(patchSize, patchFace)
	s.picture.cut(&s.cut, patch)
	exposeForPart(&s.shown, &s.cut, image.Rectangle{Max: patch.size}.Inset((patchSize-patchFace)/2))
	for _, face := range s.detect(patch, patchNarrowest, patchWidest) {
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
