// Package camera lists the cameras, chooses a mode for one, and says what is wrong with one that fails. That is the
// same whichever [Driver] then captures: OpenCV's, or [Native], which uses V4L2 on Linux, DirectShow on Windows and
// AVFoundation on macOS.
//
// The build tag nocamera leaves all of that out. It is for macOS 13 and older, where mediadevices aborts the program
// from its init function.
package camera
