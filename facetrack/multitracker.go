package facetrack

import (
	"image"
	"math/cmplx"
	"slices"
	"time"
)

const (
	maxTracks   = 5
	forgetAfter = time.Second // lost, after which a face that is not the player's is dropped
)

// A multiTracker keeps a track on each face in a series of pictures of one size, and knows which is the player's.
type multiTracker struct {
	workspace
	selector
	search   search
	hint     hint
	activity activityMeter
	age      time.Duration // since the first frame
	tracks   []*track      // the oldest first
	hidden   []placement   // a buffer for searchTile
}

func newMultiTracker(detector Detector) *multiTracker {
	picture := new(pyramid)
	return &multiTracker{workspace: workspace{picture: picture, scanner: newScanner(detector, picture)}}
}

// restart forgets every face, and prepares for pictures of a size.
func (f *multiTracker) restart(size image.Point) {
	f.search = newSearch(size)
	f.age = 0
	f.tracks = nil
	f.hint = hint{}
	f.activity = activityMeter{}
	f.selector = selector{side: float64(min(size.X, size.Y))}
}

// skip lets time pass with no picture.
func (f *multiTracker) skip(dt time.Duration) {
	for _, t := range f.tracks {
		t.lose(dt)
	}
}

// follow takes a picture that comes dt after the last.
func (f *multiTracker) follow(img *image.RGBA, dt time.Duration) {
	f.picture.load(img)
	first := f.age == 0
	f.age += dt
	wasInView := f.inView()
	for _, t := range f.tracks {
		if t.lost < lostTimeout {
			t.update(&f.workspace, dt, f.obstructed(t))
		} else {
			t.lose(dt)
		}
	}
	f.resolveOverlaps()
	if wasInView && !f.inView() {
		f.hint = hint{place: f.player.face, left: lostTimeout}
		f.searchAtSize(f.player.face.width())
	}
	if first {
		f.searchFirstFrame()
	} else {
		f.searchHint(dt)
		f.searchDueTiles(dt)
	}
	f.choose(f.tracks)
	f.tracks = slices.DeleteFunc(f.tracks, func(t *track) bool { return t.lost >= forgetAfter && !f.remembers(t) })
}

// obstructed reports whether someone who is crossing the picture is near enough to be covering a face.
func (f *multiTracker) obstructed(t *track) bool {
	return slices.ContainsFunc(f.tracks, func(other *track) bool {
		reach := t.face.width() + other.face.width()
		return other != t && other.visible && other.bystander && !other.settled && cmplx.Abs(other.face.middle-t.face.middle) < reach
	})
}

// resolveOverlaps deals with two tracks on one face. If one is a bystander's, two people have crossed.
// Otherwise they were never two people: the older track stays if it knows the face, and gives way to the player's if not.
func (f *multiTracker) resolveOverlaps() {
	for i, older := range f.tracks {
		for _, newer := range f.tracks[i+1:] {
			switch {
			case !older.visible || !newer.visible || !older.face.overlaps(newer.face):
			case (older.bystander || newer.bystander) && newer.inFrontOf(older):
				older.occlude()
			case older.bystander || newer.bystander:
				newer.occlude()
			case older.identity >= min(sameFace, newer.identity):
				if newer.unconfirmed < older.unconfirmed {
					older.unconfirmed = newer.unconfirmed
					older.anchor = newer.anchor
				}
				f.merge(newer, older)
			case newer == f.player:
				older.lose(lostTimeout)
			}
		}
	}
}

// inFrontOf reports whether a track is on the nearer of two faces that overlap. That is the one that is not covered,
// or else the one that is better known.
func (t *track) inFrontOf(other *track) bool {
	if t.covered != other.covered {
		return other.covered
	}
	return t.identity > other.identity
}

// consider verifies a detection, and keeps a near miss as a hint.
func (f *multiTracker) consider(candidate placement) {
	if f.tracked(candidate) {
		return
	}
	face, votes := f.scanner.verify(candidate)
	switch {
	case f.hasEnoughVotes(votes, face) && !f.tracked(face):
		f.associate(f.scanner.measure(face), votes)
	case votes > 0 && !f.hint.place.overlaps(face) && (f.hint.left <= nearMissTime || f.atDesk(face)):
		f.hint = hint{place: face, left: nearMissTime}
	}
}

// hasEnoughVotes reports whether a face has enough votes to be tracked.
func (f *multiTracker) hasEnoughVotes(votes int, face placement) bool {
	return votes > minVotes || votes == minVotes && f.atDesk(face)
}

// associate is data association: it gives a verified face to the track that surely recognises it, or else to a new track.
func (f *multiTracker) associate(face placement, votes int) {
	var likeness float64
	for _, t := range f.tracks {
		if t.confirmed() {
			continue
		}
		found := t.recognise(&f.workspace, face)
		if !found.face.overlaps(face) {
			continue
		}
		if found.identity >= surelySameFace && t.face.width() < muchLarger*face.width() {
			t.resume(found)
			return
		}
		if t == f.awaited() {
			likeness = found.identity
		}
	}
	if f.makeRoom(face) {
		t := newTrack(&f.workspace, face, votes)
		t.likeness = likeness
		f.tracks = append(f.tracks, t)
	}
}

// makeRoom reports whether there can be a track for a face. If need be it drops that of the smallest face that is smaller.
func (f *multiTracker) makeRoom(face placement) bool {
	if len(f.tracks) < maxTracks {
		return true
	}
	smallest, width := -1, face.width()
	for i, t := range f.tracks {
		if !f.remembers(t) && t.face.width() < width {
			smallest, width = i, t.face.width()
		}
	}
	if smallest >= 0 {
		f.tracks = slices.Delete(f.tracks, smallest, smallest+1)
	}
	return smallest >= 0
}

// tracked reports whether a confirmed track is already on a face.
func (f *multiTracker) tracked(face placement) bool {
	return slices.ContainsFunc(f.tracks, func(t *track) bool { return t.confirmed() && t.face.overlaps(face) })
}
