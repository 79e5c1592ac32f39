package facetrack

import (
	"slices"
	"time"
)

// These are the search's budgets, in tile pixels a second.
const (
	startRate  = 1_100_000 // at first, when someone is most likely waiting to be found
	lostRate   = 560_000   // while the player has just been lost
	idleRate   = 380_000   // while there is nobody
	doubtRate  = 90_000    // while the player's track is unconfirmed, or may be on a poster
	steadyRate = 24_000    // while all is well
)

// startTime is for how long after the first frame even a still scene is searched at full pace.
const startTime = 1500 * time.Millisecond

// These scale how often a tile is searched.
const (
	stillPace     = 0.16 // in a scene where nothing but the player moves
	rivalPace     = 0.25 // with the player in view, for faces that could take over
	bystanderPace = 0.1  // and for the rest
)

// A hint is a place where the player is likely to be found: where they were lost, or where a face was nearly verified.
type hint struct {
	place     placement
	left      time.Duration // for which it is still tried
	unchecked time.Duration
}

// nearMissTime is for how long a face that was nearly verified is a hint.
const nearMissTime = 500 * time.Millisecond

// searchFirstFrame searches one band after another, until one has a face that can be the player's.
// It leaves out the rarest, which would double its cost.
func (f *multiTracker) searchFirstFrame() {
	const rarePeriod = 4 * time.Second
	tiles := f.search.tiles
	for i := range tiles {
		if i > 0 && tiles[i].band != tiles[i-1].band && slices.ContainsFunc(f.tracks, (*track).credible) {
			return
		}
		if tiles[i].period < rarePeriod {
			f.searchTile(&tiles[i])
		}
		// A single picture has no later frames in which a face could be proven.
		for _, t := range f.tracks {
			for t.tentative() {
				t.check(&f.workspace)
			}
		}
	}
}

// searchAtSize searches the whole picture for upright faces of one width, so that a sudden move costs no frame.
func (f *multiTracker) searchAtSize(width float64) {
	for i := range f.search.tiles {
		t := &f.search.tiles[i]
		if t.tilt == 0 && t.faceSize == sparse && t.holds(width) && !f.inView() {
			f.searchTile(t)
		}
	}
}

// searchHint tries the hint, if that is due.
func (f *multiTracker) searchHint(dt time.Duration) {
	f.hint.left -= dt
	f.hint.unchecked += dt
	if f.inView() || f.hint.left <= 0 {
		f.hint = hint{}
	}
	if f.hint.unchecked < recheckInterval {
		return
	}
	f.hint.unchecked = 0
	if seen, ok := f.scanner.detectNear(f.hint.place, defaultPatch, probe{}); ok {
		f.consider(seen)
	}
}

func (f *multiTracker) searchDueTiles(dt time.Duration) {
	var body placement
	if f.inView() && f.player.moved {
		body = f.player.face
	}
	f.activity.observe(f.picture, body, dt)
	f.search.advance(dt, f.rate(), f.pace)
	for t := f.search.next(); t != nil; t = f.search.next() {
		f.searchTile(t)
	}
}

func (f *multiTracker) starting() bool { return f.player == nil && f.age <= startTime }

// rate reports what the search may cost just now.
func (f *multiTracker) rate() float64 {
	switch p := f.player; {
	case f.starting():
		return startRate
	case p == nil || p.lost >= lostTimeout:
		return idleRate
	case !p.visible:
		return lostRate
	case !p.confirmed() || !p.moved:
		return doubtRate
	}
	return steadyRate
}

// pace returns the factor that scales how often a tile is searched.
func (f *multiTracker) pace(t *tile) float64 {
	pace := 1.0
	if !f.activity.active() && !f.starting() {
		pace = stillPace
	}
	if !f.inView() {
		if f.player != nil && t.tilt == 0 && t.faceSize == dense && t.holds(f.player.face.width()) {
			return 1 // They may be sitting there still, and be hard to detect.
		}
		return pace
	}
	rival := largerThanPoster * f.player.face.width()
	if !f.player.confirmed() {
		// The track may have slipped, so the player's own face is looked for.
		pace = 1
		rival = f.player.face.width()
	}
	switch _, widest := t.widths(); {
	case t.tilt != 0:
		return 0
	case widest > rival && t.faceSize == dense && f.player.moved && f.player.confirmed():
		return pace * bystanderPace
	case widest > rival:
		return pace * rivalPace
	case t.faceSize == sparse:
		return pace * bystanderPace
	}
	return 0
}

func (f *multiTracker) searchTile(t *tile) {
	// Faces take a cascade far longer than anything else, so those that are known are hidden from it.
	f.hidden = f.hidden[:0]
	for _, other := range f.tracks {
		if other.confirmed() {
			f.hidden = append(f.hidden, other.face)
		}
	}
	for _, candidate := range f.scanner.scanTile(t, f.hidden) {
		f.consider(candidate)
	}
}
