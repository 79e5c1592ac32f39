// Package facetrack turns pictures of someone in front of a camera into a lean
// and a duck.
//
// A [Tracker] takes one [Frame] and gives one [Reading], on the frames' own
// clock, so the same footage always gives the same readings. A [Runner] does
// that in the background for a program that cannot wait, and keeps trying when
// the camera goes away.
//
// Running a [Detector] over every whole frame is slow, and loses a head as soon
// as it turns or is partly covered. The tracker instead follows each face with a
// correlation filter that learns its appearance, and a few times a second has the
// detector confirm it in a small upright patch. The rest of the picture is searched
// a part in each frame. Of several faces, the player's is the one that was there
// first, unless a much larger one comes and stays.
//
// A [Gauge] is the tracker's second half, and serves any [PoseSource] as well. An
// [Analyser] finds a gesture in the readings, and a [Calibration] fits the
// [Tuning] to a person.
//
// The package is pure Go. Below it, package haar supplies a detector, and package
// capture a [Source] for cameras, videos and pictures. Package opencv supplies both
// through OpenCV, and package opentrack a pose source.
package facetrack
