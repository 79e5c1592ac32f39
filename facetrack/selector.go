package facetrack

import (
	"cmp"
	"math"
	"time"
)

// These are how long a lost player is waited for, before another face may take over.
const (
	formerTimeout     = time.Second      // if that was the player before them
	lostTimeout       = 3 * time.Second  // if it is a bystander's
	backgroundTimeout = 30 * time.Second // if it is in the background
)

const (
	muchLarger       = 1.4  // the ratio of widths between someone at the camera and someone behind them
	largerThanPoster = 1.25 // the same, if the one behind has never moved

	// Clutter seldom looks like a face this large and upright.
	deskWidth = 0.35 // of the picture's shorter side
	deskTilt  = 15 * degree
	// Such a face is followed at once, but must become credible within this time.
	credibleTimeout = 6 * time.Second

	backgroundWidth = 0.24 // of the picture's shorter side; less than anyone at a desk
)

// A role is what the selector knows of a track.
type role struct {
	likeness  float64 // its similarity, when first seen, to the player who was awaited
	bystander bool    // whether it has been in view beside the player
	wasPlayer bool    // at any time
	centre    centre  // its centre from when it was the player's
}

// A selector decides which of several tracks is the player's.
type selector struct {
	side   float64 // the picture's shorter side, in pixels
	player *track  // nil until there has been a face
	former *track  // whom the player replaced, if they may come back
	same   bool    // whether the last change of track is taken to have stayed with one person
}

func (s *selector) inView() bool { return s.player != nil && s.player.visible }

// remembers reports whether a track must be kept, however long it is lost.
func (s *selector) remembers(t *track) bool { return t == s.player || t == s.former }

// awaited returns the track with which new faces are compared.
func (s *selector) awaited() *track { return cmp.Or(s.former, s.player) }

// atDesk reports whether a face is as large and upright as that of someone who sits at the camera.
func (s *selector) atDesk(face placement) bool {
	return face.width() >= deskWidth*s.side && math.Abs(face.tilt()) <= deskTilt
}

// choose makes the largest face that has a claim the player's.
func (s *selector) choose(tracks []*track) {
	if s.same && s.former != nil && s.former.lost >= backgroundTimeout {
		s.former = nil
	}
	if p := s.player; p != nil && !p.credible() && p.age >= credibleTimeout {
		s.player = nil
	}
	var best *track
	for _, t := range tracks {
		if t == s.player || !t.visible {
			continue
		}
		if s.player != nil && s.player.confirmed() && !t.face.overlaps(s.player.face) {
			t.bystander = true
		}
		if s.hasClaim(t) && (best == nil || t.face.width() > best.face.width()) {
			best = t
		}
	}
	if best != nil {
		s.handOver(best)
	}
}

// hasClaim reports whether a visible face should become the player's.
func (s *selector) hasClaim(t *track) bool {
	p := s.player
	switch {
	case p == nil:
		return t.credible() || s.atDesk(t.face) && !t.wasPlayer
	case s.isFormer(t):
		// The ratio is less than that at which a face takes over, so that control does not go to and fro.
		return p.face.width() < largerThanPoster*t.face.width() || p.lost >= formerTimeout
	case !t.settled:
		return false
	case s.isPlayerAgain(t):
		return true
	case !t.credible() || !p.credible():
		return t.credible()
	case p.visible:
		return t.outranks(p)
	case t.behind(p) && (!t.moved || t.bystander):
		return p.lost >= backgroundTimeout
	default:
		return !t.bystander || p.lost >= lostTimeout
	}
}

// isFormer reports whether a face is the former player's: on their track, or more like them than the player is.
func (s *selector) isFormer(t *track) bool {
	if s.former == nil || !t.credible() {
		return false
	}
	return t == s.former || t.settled && t.likeness > max(s.player.likeness, sameFace)
}

// isPlayerAgain reports whether a face is that of a player whose track has slipped, or whose looks have changed.
// It is either where they were last confirmed, or more like them than what their track is on.
func (s *selector) isPlayerAgain(t *track) bool {
	p := s.player
	if p.confirmed() || p.lost >= lostTimeout || t.bystander || t.behind(p) {
		return false
	}
	return t.face.distance(p.anchor) < jumpDistance || t.credible() && t.likeness > max(p.identity, learnConfidence)
}

// behind reports whether a face is much smaller than another.
func (t *track) behind(other *track) bool { return muchLarger*t.face.width() < other.face.width() }

// outranks reports whether a face takes over from the player's while that is in view.
func (t *track) outranks(player *track) bool {
	if player.moved {
		return t.proven && player.behind(t)
	}
	// A face that has already given way needs more than to move, or it could take over by crossing in front.
	ratio := t.face.width() / player.face.width()
	return ratio >= largerThanPoster || ratio >= 1 && t.proven && t.moved && !t.wasPlayer
}

// handOver makes a track the player's, and remembers whoever may come back.
func (s *selector) handOver(t *track) {
	p := s.player
	s.same = false
	switch {
	case p == nil:
	case s.isFormer(t):
		t.centre = s.former.centre
		s.former = nil
	case !p.visible:
		expected := p.lost < lostTimeout || s.former == nil && t.likeness >= sameFace
		s.same = expected && !t.bystander && !t.behind(p) && !p.behind(t) && p.credible()
		s.former = cmp.Or(s.former, p)
	case s.isPlayerAgain(t):
		s.same = true
		if t.face.overlaps(p.face) {
			t.proven = t.proven || p.proven
			t.moved = t.moved || p.moved
		}
		p.lose(lostTimeout)
	default:
		t.centre = centre{} // Any that it has is from when it was further away.
		if p.moved && p.face.width() >= backgroundWidth*s.side {
			s.former = p
		}
	}
	s.appoint(t)
}

// merge retires a track that has turned out to be on the face of another.
func (s *selector) merge(duplicate, into *track) {
	duplicate.lose(lostTimeout)
	if duplicate == s.player {
		s.same = true
		s.appoint(into)
	}
}

func (s *selector) appoint(t *track) {
	if t == s.former {
		s.former = nil
	}
	s.player = t
	t.wasPlayer = true
	t.bystander = false
}

// reconsider is for when the player says that they are in their seat: nobody who is missing is waited for any longer.
func (s *selector) reconsider(tracks []*track) {
	s.former = nil
	if !s.inView() {
		s.player = nil
	}
	for _, t := range tracks {
		t.role = role{}
	}
}
