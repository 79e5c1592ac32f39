package facetrack

import (
	"image"
	"math"
	"math/cmplx"
	"slices"
	"time"
)

// How well a face must correlate with how it looked before.
const (
	weakMatch   = 0.65 // with the previous frame, to be carried on at all
	strongMatch = 0.88 // with the previous frame, to go unchecked
	stillAlike  = 0.6  // with its last detection, to be the face and not the wall
	samePerson  = 0.85 // with its last detection, to be known anywhere
)

const (
	checkInterval = 130 * time.Millisecond // between detections, when all is well
	shortTrust    = 400 * time.Millisecond // undetected, on the flow's word alone
	longTrust     = 4 * time.Second        // undetected, but still looking the same
	loyalty       = 3 * time.Second        // lost, before anyone else will do

	// The flow is smooth but drifts, and detections are true but jitter, so each
	// corrects only a share of what is beyond its own error.
	detectionPull = 0.3
	placeError    = 0.03 // face widths
	widthError    = 0.06 // face widths
	uprightPull   = 0.03 // for tilt, which a detection does not measure
	slipped       = 0.25 // face widths from a detection, at which the flow is wrong

	nearby     = 0.8 // face widths from where it was lost, to be taken for the same face
	nearbySize = 1.5 // and the factor by which its width may differ
)

// A follower keeps hold of one face in a series of pictures of the same size.
type follower struct {
	picture *pyramid
	spotter spotter
	sweep   sweep

	face     placement // where it is, or was last; zero if there has been none
	inView   bool
	previous likeness // in the previous frame
	detected likeness // when it was last detected
	changed  bool     // whether it became another person's in this frame
	former   memory

	unchecked, undetected, lost time.Duration
}

func newFollower(detector Detector) follower {
	picture := new(pyramid)
	return follower{picture: picture, spotter: spotter{detector: detector, picture: picture}}
}

// restart forgets the face, and prepares for pictures of a size.
func (f *follower) restart(size image.Point) {
	f.face, f.inView, f.former, f.sweep = placement{}, false, memory{}, newSweep(size)
}

// blind lets time pass with no picture.
func (f *follower) blind(dt time.Duration) {
	f.inView = false
	f.lost += dt
}

// follow finds the face in a picture that comes dt after the last.
func (f *follower) follow(img *image.RGBA, dt time.Duration) (placement, bool) {
	f.picture.load(img)
	f.changed = false
	f.unchecked += dt
	f.undetected += dt
	if f.inView {
		f.inView = f.carry() || f.catch()
	} else {
		f.inView = f.search(dt)
	}
	if !f.inView {
		f.lost += dt
		return placement{}, false
	}
	if f.lost = 0; f.former.width > 0 {
		f.lookOut(dt)
	} else {
		f.sweep.rewind()
	}
	f.previous.take(f.picture, f.face)
	return f.face, true
}

// carry moves the face on by the flow, and has the detector check it when that
// is due or in doubt.
func (f *follower) carry() bool {
	moved, match := f.previous.find(f.picture, f.face)
	if match < weakMatch || !f.picture.contains(moved.middle) {
		return false
	}
	if match >= strongMatch && f.unchecked < checkInterval {
		f.face = moved
		return true
	}
	f.unchecked = 0
	if seen, ok := f.spotter.spotAtAnyTilt(moved); ok {
		f.accept(correct(moved, seen))
		return true
	}
	_, alike := f.detected.align(f.picture, moved)
	if match >= strongMatch && f.undetected < shortTrust || alike >= stillAlike && f.undetected < longTrust {
		f.face = moved
		return true
	}
	return false
}

// correct draws the flow's estimate towards the detector's.
func correct(moved, seen placement) placement {
	off, growth := moved.distance(seen), seen.width()/moved.width()-1
	if off > slipped {
		return seen
	}
	width := moved.width() * (1 + pull(math.Abs(growth), widthError)*growth)
	tilt := (moved.tilt() + seen.tilt()) / 2 * (1 - uprightPull)
	return placement{moved.towards(seen, pull(off, placeError)).middle, cmplx.Rect(width, tilt)}
}

// pull is the share of a difference to correct, when so much of it may be error.
func pull(difference, slack float64) float64 {
	return detectionPull * (1 - slack/max(difference, slack))
}

// catch looks for a face that the flow has just dropped: where it was, and then
// everywhere at that size, so that a sudden move costs no frame.
func (f *follower) catch() bool {
	if seen, ok := f.spotter.spotAtAnyTilt(f.face); ok {
		f.accept(seen)
		return true
	}
	return slices.ContainsFunc(tiles(f.picture.size, f.face.width()/math.Sqrt(bandRatio), 0), f.searchTile)
}

// search goes on with the sweep.
func (f *follower) search(dt time.Duration) bool {
	if f.loyal() && f.unchecked >= checkInterval {
		f.unchecked = 0
		if face, ok := f.spotter.vet(f.face); ok {
			f.accept(face)
			return true
		}
	}
	return f.sweep.run(dt, f.searchTile)
}

// searchTile takes up the lost face if it is in a tile, or else the largest that may take over.
func (f *follower) searchTile(tile view) bool {
	var best placement
	for _, candidate := range f.spotter.survey(tile) {
		face, ok := f.spotter.vet(candidate)
		if ok && f.recognises(face) {
			f.accept(face)
			return true
		}
		if ok && face.width() > best.width() && f.mayTakeOver(face) {
			best = face
		}
	}
	if best.width() == 0 {
		return false
	}
	f.handOver()
	f.accept(best)
	return true
}

// loyal says whether only the face that was lost will do.
func (f *follower) loyal() bool {
	return f.face.width() > 0 && f.lost < loyalty
}

// recognises says whether a face is the lost one, by its place or its looks.
func (f *follower) recognises(face placement) bool {
	if f.face.width() == 0 {
		return false
	}
	growth := face.width() / f.face.width()
	if f.face.distance(face) < nearby && growth < nearbySize && growth > 1/nearbySize {
		return true
	}
	_, alike := f.detected.align(f.picture, face)
	return alike >= samePerson
}

// accept takes a placement that the detector has vouched for.
func (f *follower) accept(face placement) {
	f.face, f.unchecked, f.undetected = face, 0, 0
	f.detected.take(f.picture, face)
}
