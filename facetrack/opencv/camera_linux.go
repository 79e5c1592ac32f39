//go:build cgo && !nocv

package opencv

/*
#include <errno.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

// An infrared or depth sensor offers only formats without colour.
static int colourless(int fd) {
    struct v4l2_fmtdesc f = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE};
    for (; !ioctl(fd, VIDIOC_ENUM_FMT, &f); f.index++) {
        switch (f.pixelformat) {
        case V4L2_PIX_FMT_GREY: case V4L2_PIX_FMT_Y10: case V4L2_PIX_FMT_Y12: case V4L2_PIX_FMT_Y16:
        case V4L2_PIX_FMT_Y8I: case V4L2_PIX_FMT_Y12I: case V4L2_PIX_FMT_Z16: case V4L2_PIX_FMT_INZI:
            continue;
        }
        return 0;
    }
    return f.index > 0;
}

// Returns 0 if path is a camera that is free to use, or else an errno. It is C
// because stand-in devices, like libv4l's wrappers, are seen only through libc.
static int probe(const char *path, struct v4l2_capability *about, int *grey) {
    int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0) return errno;
    // A busy camera opens, but refuses even a request for no buffers.
    struct v4l2_requestbuffers none = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};
    int result = 0;
    if (ioctl(fd, VIDIOC_QUERYCAP, about)) {
        result = errno;
    } else if (!((about->capabilities & V4L2_CAP_DEVICE_CAPS ? about->device_caps : about->capabilities) &
                 V4L2_CAP_VIDEO_CAPTURE)) {
        result = ENOTTY;
    } else if (ioctl(fd, VIDIOC_REQBUFS, &none) && errno == EBUSY) {
        result = EBUSY;
    }
    *grey = colourless(fd);
    close(fd);
    return result;
}
*/
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"gocv.io/x/gocv"
)

// Left to choose, OpenCV tries GStreamer first, which hides the buffer count.
const cameraBackEnd = gocv.VideoCaptureV4L2

const deviceCount = 64 // the nodes that V4L2 sets aside for video

// A webcam has a second node, for metadata, and codecs have nodes too.
var errNotCamera = errors.New("not a device that takes pictures: choose another camera")

func deviceName(index int) string {
	return "/dev/video" + strconv.Itoa(index)
}

// probe asks V4L2 about a camera, since OpenCV has one error for every fault.
func probe(index int) error {
	_, _, err := describe(index)
	return err
}

func describe(index int) (name string, infrared bool, err error) {
	path := C.CString(deviceName(index))
	defer C.free(unsafe.Pointer(path))
	var about C.struct_v4l2_capability
	var grey C.int
	errno := syscall.Errno(C.probe(path, &about, &grey))
	name, _, _ = strings.Cut(unsafe.String((*byte)(&about.card[0]), len(about.card)), "\x00")
	return strings.ToValidUTF8(strings.TrimSpace(name), ""), grey != 0, explain(errno)
}

func explain(errno syscall.Errno) error {
	switch errno {
	case 0:
		return nil
	case syscall.ENOENT, syscall.ENODEV, syscall.ENXIO:
		return ErrCameraMissing
	case syscall.EBUSY:
		return ErrCameraBusy
	case syscall.EACCES, syscall.EPERM:
		return ErrCameraForbidden
	case syscall.ENOTTY:
		return errNotCamera
	default:
		return fmt.Errorf("%w: plug it in again", errno)
	}
}

func whyUnopened(index int) error {
	return cmp.Or(probe(index), errNoPicture)
}

func listCameras() []Camera {
	var cameras []Camera
	for index := range deviceCount {
		name, infrared, err := describe(index)
		if infrared || errors.Is(err, ErrCameraMissing) || errors.Is(err, errNotCamera) {
			continue
		}
		if err != nil {
			err = cameraError(index, err)
		}
		cameras = append(cameras, Camera{index, cmp.Or(name, unnamed(index)), err})
	}
	return cameras
}
