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
	samePlace   = 0.74 // with a remembered look, to be known where it was
	samePerson  = 0.85 // with a remembered look, to be known anywhere

	// Noise lowers every correlation, so a match with a look is taken as a share of
	// the clarity: the usual match between frames.
	leastClarity = 0.85
	clarityPull  = 0.1
)

const (
	checkInterval = 130 * time.Millisecond // between detections, when all is well
	shortTrust    = 400 * time.Millisecond // undetected, on the flow's word alone
	longTrust     = 4 * time.Second        // undetected, but still looking the same
	squeezed      = 0.85                   // of its detected width, at which something is covering it

	// The flow is smooth but drifts, and detections are true but jitter, so each
	// corrects only a share of what is beyond its own error.
	detectionPull = 0.3
	placeError    = 0.03 // face widths
	widthError    = 0.06 // face widths
	uprightPull   = 0.03 // for tilt, which a detection does not measure
	slipped       = 0.25 // face widths from a detection, at which the flow is wrong
)

// A follower keeps hold of one face in a series of pictures of the same size.
type follower struct {
	picture *pyramid
	spotter spotter
	sweep   sweep

	face     placement // where it is, or was last; zero if there has been none
	inView   bool
	previous likeness  // in the previous frame
	detected likeness  // when it was last detected
	seen     placement // and where
	clarity  float64

	player, former memory // who is being followed, and whom they replaced
	doubt          bool   // whether the face, when last detected, was unlike the player's
	changed        bool   // whether it became another person's in this frame

	unchecked, undetected, lost time.Duration
}

func newFollower(detector Detector) follower {
	picture := new(pyramid)
	return follower{picture: picture, spotter: spotter{detector: detector, picture: picture}}
}

// restart forgets the face, and prepares for pictures of a size.
func (f *follower) restart(size image.Point) {
	*f = follower{picture: f.picture, spotter: f.spotter, sweep: newSweep(size), clarity: 1}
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
	f.lost = 0
	f.lookOut(dt)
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
	f.clarity += clarityPull * (max(match, leastClarity) - f.clarity)
	covered := moved.width() < squeezed*f.seen.width()
	if match >= strongMatch && f.unchecked < checkInterval && !covered {
		f.face = moved
		return true
	}
	f.unchecked = 0
	if seen, ok := f.spotter.spotAtAnyTilt(moved); ok {
		unbroken := match >= strongMatch && f.undetected < shortTrust && moved.distance(seen) < slipped
		face := correct(moved, seen)
		if !unbroken && !f.recognises(face) {
			return false // The flow has jumped to someone who is passing.
		}
		f.accept(face)
		return true
	}
	_, alike := f.detected.align(f.picture, moved)
	if !covered && (match >= strongMatch && f.undetected < shortTrust || alike >= stillAlike && f.undetected < longTrust) {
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
	if seen, ok := f.spotter.spotAtAnyTilt(f.face); ok && f.recognises(seen) {
		f.accept(seen)
		return true
	}
	return slices.ContainsFunc(tiles(f.picture.size, f.face.width()/math.Sqrt(bandRatio), 0), f.searchTile)
}

// search goes on with the sweep.
func (f *follower) search(dt time.Duration) bool {
	if f.loyal() && f.unchecked >= checkInterval {
		f.unchecked = 0
		for _, place := range slices.Compact([]placement{f.player.last, f.face}) {
			if face, ok := f.spotter.vet(place); ok && f.recognises(face) {
				f.accept(face)
				return true
			}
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
		if ok && f.claims(face) {
			return true
		}
		if ok && face.width() > best.width() && f.mayTakeOver(face) {
			best = face
		}
	}
	if best.width() == 0 {
		return false
	}
	f.handOver(best)
	return true
}

// accept takes a placement that the detector has vouched for.
func (f *follower) accept(face placement) {
	face = f.player.anchor(f.picture, face, f.clarity)
	f.face, f.seen, f.unchecked, f.undetected = face, face, 0, 0
	f.doubt = !f.player.meet(f.picture, face, f.clarity)
	f.detected.take(f.picture, face)
}
