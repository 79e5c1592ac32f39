// Package haar is a Viola-Jones face detector in pure Go. It reads OpenCV's
// cascade files, with Haar or LBP features, and finds the same faces as OpenCV's
// detectMultiScale. It gives package facetrack a detector in builds without cgo.
//
// OpenCV runs the whole cascade on one window after another. This package runs
// one tree node at a time over all the windows that are still candidates, which
// keeps the node in registers and leaves the processor no branch to mispredict.
//
// Cascades are not part of this module: see [Find] for where they are looked for.
package haar
