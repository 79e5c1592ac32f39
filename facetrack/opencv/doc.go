// Package opencv supplies package facetrack, through gocv, with a Haar detector,
// frames from cameras, videos and pictures, and a writer of annotated video.
// [Backend] offers them together. Packages haar and capture do the same without
// OpenCV.
//
// Built with the nocv tag or without cgo, the package has the same API, and
// every function that can fail returns [ErrUnavailable].
//
// Errors are one line that names the file or device and says what to do. So
// that they are the only line, the first use silences OpenCV and FFmpeg for the
// whole process; set OPENCV_LOG_LEVEL or OPENCV_FFMPEG_LOGLEVEL to hear them.
// It also keeps OpenCV to the calling thread, to leave the cores to a game.
package opencv
