package facetrack

import (
	"math"
	"slices"
	"time"
)

// When the player has been gone for a while, someone else may take over. But that
// may be a passer-by or a poster, so the follower goes on looking for the player.
const (
	loyalty     = 3 * time.Second  // lost, before anyone else will do
	longLoyalty = 30 * time.Second // lost, before a face in the background will do
	background  = 0.7              // of the player's width; a smaller face is further back
	posterWidth = 0.24             // of the picture's shorter side; less than anyone at a desk
	lookoutPace = 4                // times slower than a search
)

// A head that tilts or blurs looks less like itself, so less is asked of a face the
// nearer it is to where the player was. This far away, it must be samePerson.
const (
	elsewhere = 1.0  // face widths
	otherSize = 0.25 // the logarithm of the ratio of widths
)

// knows says whether a face is, by its looks alone, that of someone remembered.
func (f *follower) knows(someone *memory, face placement) bool {
	least := samePerson * f.clarity
	return someone.match(f.picture, face, least) >= least
}

// recognises says whether a face is the one being followed, by its looks and its place.
func (f *follower) recognises(face placement) bool {
	if f.face.width() == 0 {
		return false
	}
	far := min(f.face.distance(face)/elsewhere+math.Abs(math.Log(face.width()/f.face.width()))/otherSize, 1)
	least := (samePlace + far*(samePerson-samePlace)) * f.clarity
	_, alike := f.detected.align(f.picture, face)
	return alike >= least || f.player.match(f.picture, face, least) >= least
}

// loyal says whether only the face that was lost will do.
func (f *follower) loyal() bool {
	return f.face.width() > 0 && f.lost < loyalty
}

// mayTakeOver says whether a face that is not the lost one will do instead.
func (f *follower) mayTakeOver(face placement) bool {
	return !f.loyal() && (face.width() >= background*f.player.last.width() || f.lost >= longLoyalty)
}

// onPoster says whether the face being followed is small, and has never moved.
func (f *follower) onPoster() bool {
	return !f.player.moved && f.player.last.width() < posterWidth*float64(min(f.picture.size.X, f.picture.size.Y))
}

// handOver follows another person from now on.
func (f *follower) handOver(face placement) {
	if !f.onPoster() && f.player.last.width() >= background*f.former.last.width() { // Never forget the player for a poster.
		f.former = f.player
	}
	f.player, f.changed = remember(f.picture, face), true
	f.accept(face)
}

// claims takes up a face that has a better right than the one being followed, and says whether it has.
func (f *follower) claims(face placement) bool {
	width, seat := f.player.last.width(), background*f.former.last.width()
	switch {
	case f.doubt && f.knows(&f.player, face):
		f.accept(face)
	case f.knows(&f.former, face):
		f.player, f.former, f.changed = f.former, memory{}, true
		f.accept(face)
	case width < seat && face.width() >= seat, f.onPoster() && width > 0 && width < background*face.width():
		f.handOver(face)
	default:
		return false
	}
	return true
}

// lookOut goes on with a slow search for a face with a better right, if there may be one.
func (f *follower) lookOut(dt time.Duration) {
	if !f.doubt && f.former.looks == nil && !f.onPoster() {
		f.sweep.rewind()
		return
	}
	try := func(candidate placement) bool {
		if f.face.distance(candidate) < slipped {
			return false
		}
		face, ok := f.spotter.vet(candidate)
		return ok && f.face.distance(face) >= slipped && f.claims(face)
	}
	if f.doubt && f.unchecked == 0 && try(f.player.last) {
		return
	}
	f.sweep.likely.run(dt/lookoutPace, func(tile view) bool { return slices.ContainsFunc(f.spotter.survey(tile), try) })
}

// reconsider is for when the player says that they are in their seat: a face that is
// missing is waited for no longer, and a small one must show again that it is no poster.
func (f *follower) reconsider() {
	f.player.first, f.player.moved = f.player.last, false
	if !f.inView {
		f.lost = longLoyalty
	}
}
