//go:build cgo && !nocv

package opencv

/*
#cgo !windows pkg-config: opencv4
#cgo windows CPPFLAGS: -IC:/opencv/build/install/include
#include <stdlib.h>
#include "shim.h"
*/
import "C"

import (
	"os"
	"reflect"
	"sync"
	"unsafe"

	"gocv.io/x/gocv"
)

// prepare must come before any other call into OpenCV.
var prepare = sync.OnceValue(func() error {
	C.facetrack_configure(os.Getenv("OPENCV_LOG_LEVEL") == "")
	const ffmpegLevel, ffmpegQuiet = "OPENCV_FFMPEG_LOGLEVEL", "-8"
	if os.Getenv(ffmpegLevel) != "" {
		return nil
	}
	return os.Setenv(ffmpegLevel, ffmpegQuiet)
})

// loadSafely is CascadeClassifier.Load, which throws on a file it cannot parse.
func loadSafely(classifier *gocv.CascadeClassifier, path string) bool {
	name := C.CString(path)
	defer C.free(unsafe.Pointer(name))
	return bool(C.facetrack_load(object(classifier), name))
}

// readSafely is VideoCapture.Read, which throws on a webcam's empty JPEG.
func readSafely(capture *gocv.VideoCapture, mat *gocv.Mat) bool {
	return bool(C.facetrack_read(object(capture), unsafe.Pointer(mat.Ptr())))
}

// object returns the C++ object inside a gocv value, which has no accessor.
func object[T gocv.CascadeClassifier | gocv.VideoCapture](wrapper *T) unsafe.Pointer {
	return reflect.ValueOf(wrapper).Elem().FieldByName("p").UnsafePointer()
}
