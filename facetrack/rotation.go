package facetrack

import (
	"image"
	"slices"

	"github.com/flinch-game/flinch/facetrack/internal/pixels"
)

// A rotation is a number of quarter turns clockwise, from 0 to 3.
type rotation int

// orientations gives each rotation as the flips and transposition that perform it.
var orientations = [...]pixels.Orientation{
	{},
	{FlipY: true, Transpose: true},
	{FlipX: true, FlipY: true},
	{FlipX: true, Transpose: true},
}

// rotationOf returns the rotation that is nearest to an angle.
func rotationOf(degrees int) rotation {
	return rotation(round(float64(degrees%360+360)/90) % len(orientations))
}

func (r rotation) degrees() int { return 90 * int(r) }

// A rotator rotates frames, and holds the buffer for that.
type rotator struct{ rotated *image.RGBA }

// rotate returns an image that lasts until the next call.
func (r *rotator) rotate(img *image.RGBA, by rotation) *image.RGBA {
	if by == 0 {
		return img
	}
	r.rotated = orientations[by].Apply(r.rotated, img)
	return r.rotated
}

// Rotated returns a source whose frames are those of another, turned clockwise by 0, 90, 180 or 270 degrees.
func Rotated(source Source, degrees int) Source {
	if rotationOf(degrees) == 0 {
		return source
	}
	return &rotatedSource{Source: source, by: rotationOf(degrees)}
}

type rotatedSource struct {
	Source
	by     rotation
	stored Frame
}

func (s *rotatedSource) Read(frame *Frame) error {
	if err := s.Source.Read(&s.stored); err != nil {
		return err
	}
	frame.Image = orientations[s.by].Apply(frame.Image, s.stored.Image)
	frame.Time = s.stored.Time
	return nil
}

// Each rotation is tried in so many frames, and scores the votes of its best face in each.
const (
	rotationRounds = 3
	rotationScore  = 16   // that another rotation needs: nearly every vote, which a face upside down does not get
	rotationMargin = 3    // and by which it must beat the one in use
	rotationFace   = 0.16 // of the picture's shorter side; smaller faces are not looked for
)

// A rotationFinder tries the four rotations of a camera's frames, one in each frame, for the one that shows a face upright.
type rotationFinder struct {
	rotator
	scanner *scanner
	frames  int
	scores  [len(orientations)]int
}

func newRotationFinder(detector Detector) *rotationFinder {
	return &rotationFinder{scanner: newScanner(detector, new(pyramid))}
}

// examine takes a frame as the camera gave it, and says whether another rotation is clearly better than the one in use.
func (f *rotationFinder) examine(img *image.RGBA, inUse rotation) (better rotation, found bool) {
	tried := rotation(f.frames % len(orientations))
	f.scores[tried] += f.votes(f.rotate(img, tried))
	f.frames++
	if f.frames < rotationRounds*len(orientations) {
		return 0, false
	}
	scores := f.scores
	f.frames = 0
	clear(f.scores[:])
	best := slices.Max(scores[:])
	return rotation(slices.Index(scores[:], best)), best >= max(rotationScore, scores[inUse]+rotationMargin)
}

// votes returns the most votes that any upright face in a picture gets.
func (f *rotationFinder) votes(img *image.RGBA) (best int) {
	if !fitsPyramid(img) {
		return 0
	}
	f.scanner.picture.load(img)
	for _, t := range newSearch(img.Rect.Size()).tiles {
		if t.tilt != 0 || t.narrowest < rotationFace || t.faceSize == dense && t.narrowest < deskWidth {
			continue
		}
		for _, candidate := range f.scanner.scanTile(&t, nil) {
			_, votes := f.scanner.verify(candidate)
			best = max(best, votes)
		}
		if best == len(frontalProbes) {
			break
		}
	}
	return best
}
