// Package facetrack turns pictures of someone in front of a camera into a lean
// and a duck.
//
// A [Tracker] takes one [Frame] and gives one [Reading], on the frames' own
// clock, so the same footage always gives the same readings. A [Runner] does
// that in the background for a program that cannot wait, and keeps trying when
// the camera goes away.
//
// Running a [Detector] over every whole frame is slow, and loses a head as soon
// as it tilts. The tracker instead carries the face from frame to frame by
// optical flow, and a few times a second shows the detector a small upright
// patch around it. It searches the whole picture only when the face is lost,
// a part in each frame.
//
// A [Gauge] is the tracker's second half, and serves any [PoseSource] as well. An
// [Analyser] finds a gesture in the readings, and a [Calibration] fits the
// [Tuning] to a person.
//
// The package is pure Go. Package opencv, below it, supplies a Haar detector,
// and a [Source] for cameras, videos and pictures. Package opentrack supplies a
// pose source.
package facetrack
