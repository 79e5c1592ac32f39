package facetrack

import (
	"math"
	"time"
)

// A track's confidence is the similarity between what it is on and its templates. Two people
// have a similarity of about 0.35, and one pair in twenty reaches sameFace.
const (
	minConfidence   = 0.2  // below which the face is lost at once
	learnConfidence = 0.28 // below which nothing is learnt, and the face is lost after maxWeakTime
	sameFace        = 0.65 // from which a face is known where it was last seen
	surelySameFace  = 0.85 // from which it is known anywhere
	frozen          = 0.97 // from which it has not changed at all, as a wall does not

	maxWeakTime   = 300 * time.Millisecond
	maxDrop       = 0.55 // of the last frame's confidence; a face that turns or blurs keeps more, and one that vanishes less
	jumpDistance  = 0.5  // face widths from where it was expected, at which a face must be known to be followed
	velocityShare = 0.7  // of the last frame's motion, that is expected to go on
)

// The detector checks a track more often the more doubt there is.
const (
	relaxedInterval = 500 * time.Millisecond
	checkInterval   = 330 * time.Millisecond
	recheckInterval = 100 * time.Millisecond
	doubtAfter      = 800 * time.Millisecond // unconfirmed, after which it may have slipped off the face
)

// A new track is checked in every frame, until it is proven or has had eagerChecks.
const (
	provenRate  = 0.85
	eagerChecks = 14
)

// A track may coast, which is to go on unconfirmed, for a time that grows with each confirmation.
const (
	initialCoast = 2 * time.Second
	maxCoast     = 15 * time.Second
	coastGain    = 3 // times the time that a confirmation covers
	frozenDrain  = 3 // times as fast as usual is that time spent on something that does not change
)

// After a miss, these take turns with the frontal probes.
var fallbackProbes = [...]probe{
	{profile: true}, {profile: true, mirrored: true}, {tilt: -20 * degree}, {tilt: 20 * degree, mirrored: true},
}

// A track follows one face from frame to frame.
type track struct {
	appearance
	motion
	role
	match   // where the face is, or was last seen
	visible bool
	age     time.Duration // for which it has been visible in all
	lost    time.Duration // since it was last visible
	weak    time.Duration // since its confidence was last enough to learn

	anchor      placement     // where it was last confirmed
	unconfirmed time.Duration // since then
	unchecked   time.Duration // since the detector last looked
	coast       time.Duration // for which it may go on unconfirmed
	misses      int           // in a row
	fallback    int           // counts the fallback probes that have missed; one that hits is kept
	checks      int           // with a frontal probe, so far
	hits        int           // among those
	proven      bool          // whether nearly all of them have been hits at some time, which clutter does not get
}

// newTrack starts on a face that so many probes have verified.
func newTrack(w *workspace, face placement, votes int) *track {
	t := &track{checks: len(frontalProbes), hits: votes}
	t.proven = t.hitRate() >= provenRate
	t.origin = face
	t.reset(w, face)
	t.resume(match{face: face, confidence: 1, identity: 1})
	return t
}

// resume puts the track on a face that the detector has verified.
func (t *track) resume(found match) {
	t.match = found
	t.anchor = found.face
	t.visible = true
	t.stop()
	t.lost = 0
	t.weak = 0
	t.unconfirmed = 0
	t.unchecked = 0
	t.coast = max(t.coast, initialCoast)
}

func (t *track) hitRate() float64 { return float64(t.hits) / float64(t.checks) }

// tentative reports whether the track is new, and may yet be proven soon.
func (t *track) tentative() bool { return !t.proven && t.checks < eagerChecks }

// credible reports whether the track is surely on a face, or at least a picture of one.
func (t *track) credible() bool { return t.proven || t.moved }

// confirmed reports whether the face is in view, and the detector has lately agreed.
func (t *track) confirmed() bool { return t.visible && t.unconfirmed < doubtAfter }

// update moves the track on to a picture that comes dt after the last. Nothing is learnt of a face that may be obstructed.
func (t *track) update(w *workspace, dt time.Duration, obstructed bool) {
	expected := t.face
	expected.middle += scaled(t.velocity, velocityShare*dt.Seconds())
	found := t.find(w, expected, t.covered)
	if !t.accepts(found, expected) || !w.picture.contains(found.face.middle) {
		t.lose(dt)
		return
	}
	if t.visible {
		t.observe(t.face, found.face, dt)
	}
	t.match = found
	t.visible = true
	t.lost = 0
	t.weak += dt
	if found.confidence >= learnConfidence {
		t.weak = 0
		if !obstructed {
			t.adapt(w, found, dt)
		}
	}

	t.age += dt
	t.unchecked += dt
	t.unconfirmed += dt
	spent := dt
	if found.confidence < frozen {
		spent /= frozenDrain
	}
	t.coast -= spent
	if t.unchecked >= t.checkPeriod() && (!obstructed || found.identity >= surelySameFace) {
		t.check(w)
	}
}

// checkPeriod is the time to leave between checks, which is longer the less doubt there is.
func (t *track) checkPeriod() time.Duration {
	switch {
	case t.tentative():
		return 0
	case t.misses > 0 && t.unconfirmed < doubtAfter:
		return recheckInterval
	case t.misses > 0 || !t.proven || t.identity < surelySameFace:
		return checkInterval
	}
	return relaxedInterval
}

// accepts reports whether a match continues the track. A face that is partly covered may be followed,
// but one that has jumped or reappeared must be known by its appearance, as it may be someone else's.
func (t *track) accepts(found match, expected placement) bool {
	jump := 1.0
	if t.visible && t.weak < maxWeakTime {
		distance := min(expected.distance(found.face), t.face.distance(found.face))
		if found.covered {
			distance *= 2 // What covers the face may be drawing the track away.
		}
		jump = min(distance*distance/(jumpDistance*jumpDistance), 1)
	}
	vanished := t.visible && found.confidence < maxDrop*t.confidence
	return t.coast > 0 && !vanished && found.confidence >= minConfidence+jump*(sameFace-minConfidence)
}

// lose lets time pass without the face.
func (t *track) lose(dt time.Duration) {
	t.visible = false
	t.lost += dt
	t.stop()
}

// occlude is for a track that has strayed onto someone in front. Its own face is looked for where it was last confirmed.
func (t *track) occlude() {
	t.face = t.anchor
	t.lose(0)
}

// check asks the detector whether the face is still there.
func (t *track) check(w *workspace) {
	t.unchecked = 0
	p, counts := t.nextProbe()
	in := defaultPatch
	if t.proven && t.misses == 0 && t.identity >= sameFace {
		in = narrowPatch
	}
	seen, ok := w.scanner.detectNear(t.face, in, p)
	if !ok {
		if !counts {
			t.fallback++
		}
		t.misses++
		return
	}
	t.coast = min(t.coast+coastGain*min(t.unconfirmed, relaxedInterval), maxCoast)
	t.weak = 0
	if p.profile {
		// A profile's box is not centred on the face, and the cascade is less strict, so it corrects nothing.
		t.misses++
		return
	}
	t.misses = 0
	if counts {
		t.hits++
	}
	t.proven = t.proven || t.hitRate() >= provenRate
	t.anchor = t.face
	t.unconfirmed = 0
	t.moved = t.moved || !t.covered && t.origin.distance(t.face) > liveDistance
	t.correct(w, t.match, seen)
}

// nextProbe goes round the frontal probes. Their tilts cancel while all succeed, and otherwise draw
// the track's tilt towards the middle of the range in which the detector finds the face. Only they count as checks.
func (t *track) nextProbe() (p probe, counts bool) {
	if t.misses%2 == 1 {
		return fallbackProbes[t.fallback%len(fallbackProbes)], false
	}
	t.checks++
	return frontalProbes[t.checks%len(frontalProbes)], true
}

// decay returns the share of a change that an exponential average with a time constant takes in during dt.
func decay(dt, constant time.Duration) float64 { return 1 - math.Exp(-dt.Seconds()/constant.Seconds()) }
