package headtrack

import (
	"image"
	"slices"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/sim"
)

// This file runs other plugins' detectors and pose sources under their panic guards.

// enabled reports whether a guard's plugin is switched on.
func enabled(guard sim.Guard) bool { return guard.RunConcurrently(func() {}) }

// available returns a choice without what switched-off plugins supplied. The built-in detector replaces theirs. Nothing
// replaces a pose source, as only the player may switch on the webcam.
func (t *tracking) available(c choice) choice {
	c.supplied = c.source == viaWebcam && c.cascade == "" && t.detector.usable()
	if slices.ContainsFunc(t.sources, func(s poseSource) bool { return s.name == c.source && !enabled(s.guard) }) {
		c.source = off
	}
	return c
}

// suppliedDetector is another plugin's detector. The zero value is none.
type suppliedDetector struct {
	facetrack.Detector
	guard sim.Guard
}

func (d suppliedDetector) usable() bool { return d.Detector != nil && enabled(d.guard) }

// guarded returns a detector of the same kind, for the tracker's goroutine. After a panic it finds nothing.
func (d suppliedDetector) guarded() facetrack.Detector {
	if locate, ok := d.Detector.(facetrack.Locator); ok {
		return facetrack.Locator(func(img *image.RGBA) (box image.Rectangle) {
			d.guard.RunConcurrently(func() { box = locate(img) })
			return box
		})
	}
	if profile, ok := d.Detector.(facetrack.ProfileDetector); ok {
		return guardedProfileDetector{guardedDetector(d), profile}
	}
	return guardedDetector(d)
}

type guardedDetector suppliedDetector

func (d guardedDetector) Detect(img *image.Gray, minWidth, maxWidth int) (faces []image.Rectangle) {
	d.guard.RunConcurrently(func() { faces = d.Detector.Detect(img, minWidth, maxWidth) })
	return faces
}

type guardedProfileDetector struct {
	guardedDetector
	profile facetrack.ProfileDetector
}

func (d guardedProfileDetector) DetectProfile(img *image.Gray, minWidth, maxWidth int) (faces []image.Rectangle) {
	d.guard.RunConcurrently(func() { faces = d.profile.DetectProfile(img, minWidth, maxWidth) })
	return faces
}

// openGuarded opens the pose source. If that panics, it returns neither a source nor an error.
func (s poseSource) openGuarded() (facetrack.PoseSource, error) {
	var source facetrack.PoseSource
	var err error
	s.guard.Run(func() { source, err = s.open() })
	if source == nil || err != nil {
		return nil, err
	}
	return guardedSource{source, s.guard}, nil
}

type guardedSource struct {
	source facetrack.PoseSource
	guard  sim.Guard
}

func (s guardedSource) Sight() (sighting facetrack.Sighting, err error) {
	s.guard.Run(func() { sighting, err = s.source.Sight() })
	return sighting, err
}

// Close releases the device even if its plugin is switched off.
func (s guardedSource) Close() (err error) {
	if enabled(s.guard) {
		s.guard.Run(func() { err = s.source.Close() })
		return err
	}
	defer func() { _ = recover() }() // The plugin's first panic has been reported.
	return s.source.Close()
}
