package facetrack

import (
	"image"
	"math"
	"math/cmplx"
	"time"
)

// These set how quickly the templates learn.
const (
	recentMemory  = 250 * time.Millisecond // the time constant of the recent template
	coveredMemory = 2 * time.Second        // the same while something covers a part of the face
	recentRate    = 0.15                   // the learning rate of the recent template at a detection
	referenceRate = 0.25                   // the same for the reference template
	detectionPull = 0.6                    // the fraction of the way to a detection at which the face is learnt
)

// These are a detection's own error, in face widths. The templates are more precise, so only a larger difference is corrected.
const (
	placeError = 0.02
	widthError = 0.08
)

const (
	// These detect occlusion. A head that turns changes all over. One that is being covered still matches this well on one
	// side, and this much worse on another.
	uncoveredSide, coveredSpread = 0.72, 0.3
	// It stays covered while it matches less than this as a whole.
	fullyCovered = 0.36
	// At this similarity or more, the keyframe locates a face more precisely than the detector does.
	keyframeMatch = 0.6
	// Size and tilt are measured in full from the upper similarity to the reference, and not at all below the lower.
	alignFrom, alignFully = 0.4, 0.85
)

// reuseShift is how near, in cells, a face must be to its expected place for the features from there to be reused.
const reuseShift = 0.25

// A workspace is what all tracks share: the current picture, the scanner and the feature buffers.
type workspace struct {
	picture   *pyramid
	scanner   *scanner
	extractor extractor
	sample    featureMap // the features that were last extracted
	spectra   featureMap // a copy for the filter to transform
}

// extract fills some cells of the workspace's sample with the features at a placement.
func (w *workspace) extract(at placement, cells image.Rectangle) *featureMap {
	w.extractor.extract(&w.sample, w.picture, at, cells)
	return &w.sample
}

// An appearance is the learnt appearance model of a face.
type appearance struct {
	recent    template // follows turns and changes of light, and may drift
	reference template // learns only faces that the detector has confirmed
	keyframe  template // the first view, which never changes
	filter    correlationFilter
	stale     bool // whether the templates have changed since the filter was trained
}

// A match is a place where a face may be.
type match struct {
	face       placement
	confidence float64 // the similarity to the better template
	identity   float64 // the similarity to the reference
	covered    bool
}

// reset learns a face afresh.
func (a *appearance) reset(w *workspace, face placement) {
	a.recent.features = *w.extract(face, headCells)
	a.reference = a.recent
	a.keyframe = a.recent
	a.stale = true
}

// find returns the best match for the face near a placement, and leaves its features in the workspace.
func (a *appearance) find(w *workspace, near placement, wasCovered bool) match {
	if a.stale {
		a.filter.train(&a.recent, &a.reference)
		a.stale = false
	}
	sample := w.extract(near, wholeGrid)
	w.spectra = *sample
	shift := a.filter.locate(&w.spectra)
	face := near.shifted(shift / cellsPerFace)
	sampled := near
	if cmplx.Abs(shift) > reuseShift {
		sampled = face
		w.extract(face, headCells)
	}
	recent, best, worst := a.recent.compare(sample)
	reference, _, _ := a.reference.compare(sample)
	uneven := best-worst > coveredSpread
	covered := uneven && best >= uncoveredSide || wasCovered && (uneven || recent < fullyCovered)
	if !covered {
		// The recent template would let errors in size add up.
		gain := min(max((reference-alignFrom)/(alignFully-alignFrom), 0), 1)
		face = face.towards(a.reference.align(sample, sampled), gain)
	}
	return match{face: face, confidence: max(recent, reference), identity: reference, covered: covered}
}

// recognise runs find twice, for a face whose size and tilt are only roughly known.
func (a *appearance) recognise(w *workspace, face placement) match {
	return a.find(w, a.find(w, face, false).face, false)
}

// adapt learns the features that find has left in the workspace.
func (a *appearance) adapt(w *workspace, found match, dt time.Duration) {
	memory := recentMemory
	if found.covered {
		memory = coveredMemory
	}
	a.recent.learn(&w.sample, decay(dt, memory))
	a.stale = true
}

// correct removes drift by learning the face nearer to where it truly is: where the keyframe puts it, if it looks
// like that, and otherwise where the detector has. The track then follows the templates there smoothly.
func (a *appearance) correct(w *workspace, found match, detected placement) {
	face := towardsDetection(found.face, detected)
	current := w.extract(found.face, headCells)
	if similarity, _, _ := a.keyframe.compare(current); similarity >= keyframeMatch && !found.covered {
		face = a.keyframe.align(current, found.face)
	}
	sample := w.extract(face, headCells)
	a.recent.learn(sample, recentRate)
	if !found.covered {
		a.reference.learn(sample, referenceRate)
	}
	a.stale = true
}

// towardsDetection moves a face a part of the way to a detection, whose jitter it leaves out.
func towardsDetection(face, detected placement) placement {
	face.middle = face.towards(detected, correctionGain(face.distance(detected), placeError)).middle
	growth := detected.width()/face.width() - 1
	face.across = scaled(face.across, 1+growth*correctionGain(math.Abs(growth), widthError))
	return face.turned(detectionPull * (detected.tilt() - face.tilt()))
}

// correctionGain returns the fraction of a difference from a detection to correct, given that slack of it may be the
// detection's error.
func correctionGain(difference, slack float64) float64 {
	return detectionPull * (1 - slack/max(difference, slack))
}
