package facetrack

import "time"

// When the player has been gone for a while, someone else may take over. But that
// may be a passer-by or a poster, so the follower goes on looking for the player.
const (
	longLoyalty = 30 * time.Second // lost, before a face in the background will do
	background  = 0.7              // of the player's width; a smaller face is further back
	lookoutPace = 4                // times slower than a search
)

// A memory is a face that has been replaced. Its width is 0 if there is none.
type memory struct {
	width float64
	looks likeness
}

// mayTakeOver says whether a face that is not the lost one will do instead.
func (f *follower) mayTakeOver(face placement) bool {
	return !f.loyal() && (face.width() >= background*f.face.width() || f.lost >= longLoyalty)
}

// handOver prepares for accepting another person's face.
func (f *follower) handOver() {
	f.changed = true
	if f.face.width() >= background*f.former.width { // Never forget the player for a poster.
		f.former.width = f.face.width()
		f.former.looks, f.detected = f.detected, f.former.looks
	}
}

// lookOut goes on with a slow search for the face that was replaced.
func (f *follower) lookOut(dt time.Duration) {
	f.sweep.likely.run(dt/lookoutPace, func(tile view) bool {
		for _, candidate := range f.spotter.survey(tile) {
			if f.face.distance(candidate) < nearby {
				continue
			}
			if face, ok := f.spotter.vet(candidate); ok && f.isFormer(face) {
				f.former.width, f.changed = 0, true
				f.accept(face)
				return true
			}
		}
		return false
	})
}

func (f *follower) isFormer(face placement) bool {
	_, alike := f.former.looks.align(f.picture, face)
	least := background * f.former.width
	return alike >= samePerson || f.face.width() < least && face.width() >= least
}
