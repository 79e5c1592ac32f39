//go:build cgo && !nocamera

package camera

/*
#include <fcntl.h>
#include <linux/videodev2.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#ifndef V4L2_CAP_IO_MC
#define V4L2_CAP_IO_MC 0x20000000 // Headers before Linux 5.8 lack it.
#endif

// Cgo cannot call variadic functions.
static int open_node(const char *path) { return open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC); }
static int control(int fd, unsigned long request, void *argument) { return ioctl(fd, request, argument); }
*/
import "C"

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"github.com/flinch-game/flinch/facetrack/internal/pixels"
)

// nodeCount is the most video nodes that Linux makes. A laptop's MIPI camera can take the first 64.
const nodeCount = 256

// These nodes are not listed.
var (
	// A webcam has a second node, for metadata, and codecs have nodes too.
	errNotCamera = errors.New("not a device that takes pictures: choose another camera")
	// A MIPI camera has dozens of nodes, which stream only once libcamera has set up their pipeline.
	errRawNode = errors.New("a raw node of a built-in camera, which cannot stream by itself: choose another camera")
)

// colourless are the formats of infrared and depth sensors.
var colourless = []string{"GREY", "Y10 ", "Y12 ", "Y16 ", "Y8I ", "Y12I", "Z16 ", "INZI"}

// trialSizes are tried on a camera that has no list of sizes.
var trialSizes = []image.Point{{640, 360}, {1280, 720}, {640, 480}}

// A node is an open V4L2 device. It is used through libc, and not by Go's own system calls, because that is where
// libv4l's wrappers and stand-in devices come in.
type node struct{ fd C.int }

func deviceName(index int) string {
	return "/dev/video" + strconv.Itoa(index)
}

func openNode(index int) (node, error) {
	path := C.CString(deviceName(index))
	defer C.free(unsafe.Pointer(path))
	fd, err := C.open_node(path)
	if fd < 0 {
		return node{}, explain(err)
	}
	return node{fd}, nil
}

func (n node) close() { C.close(n.fd) }

// ioctl makes a request, again if a signal interrupts it.
func ioctl[T any](n node, request C.ulong, argument *T) error {
	for {
		result, err := C.control(n.fd, request, unsafe.Pointer(argument))
		if result >= 0 {
			return nil
		}
		if !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
}

func explain(err error) error {
	errno, _ := errors.AsType[syscall.Errno](err)
	switch errno {
	case syscall.ENOENT, syscall.ENODEV, syscall.ENXIO:
		return ErrMissing
	case syscall.EBUSY:
		return ErrBusy
	case syscall.EACCES, syscall.EPERM:
		return ErrForbidden
	case syscall.ENOTTY:
		return errNotCamera
	default:
		return fmt.Errorf("%w: plug it in again", err)
	}
}

func enumerate() ([]Info, error) {
	var cameras []Info
	for index := range nodeCount {
		name, infrared, err := describe(index)
		if infrared || errors.Is(err, ErrMissing) || errors.Is(err, errNotCamera) || errors.Is(err, errRawNode) {
			continue
		}
		cameras = append(cameras, Info{index, name, err})
	}
	return cameras, nil
}

// probe says why a camera is not free to use, if it is not.
func probe(index int) error {
	_, _, err := describe(index)
	return err
}

func describe(index int) (name string, infrared bool, err error) {
	n, err := openNode(index)
	if err != nil {
		return "", false, err
	}
	defer n.close()
	var about C.struct_v4l2_capability
	if err := ioctl(n, C.VIDIOC_QUERYCAP, &about); err != nil {
		return "", false, explain(err)
	}
	capabilities := about.capabilities
	if capabilities&C.V4L2_CAP_DEVICE_CAPS != 0 {
		capabilities = about.device_caps
	}
	if capabilities&C.V4L2_CAP_VIDEO_CAPTURE == 0 {
		return "", false, errNotCamera
	}
	if capabilities&C.V4L2_CAP_IO_MC != 0 {
		return "", false, errRawNode
	}

	name, _, _ = strings.Cut(unsafe.String((*byte)(&about.card[0]), len(about.card)), "\x00")
	name = strings.ToValidUTF8(strings.TrimSpace(name), "")
	formats := n.formats()
	hasColour := slices.ContainsFunc(formats, func(format string) bool { return !slices.Contains(colourless, format) })
	infrared = len(formats) > 0 && !hasColour

	// A busy camera opens, but refuses even a request for no buffers.
	if _, err := n.requestBuffers(0); errors.Is(err, syscall.EBUSY) {
		return name, infrared, ErrBusy
	}
	return name, infrared, nil
}

// prepare returns the modes of a camera that is free to use.
func prepare(index int) ([]Mode, error) {
	if err := probe(index); err != nil {
		return nil, err
	}
	n, err := openNode(index)
	if err != nil {
		return nil, err
	}
	defer n.close()
	var modes []Mode
	for _, format := range n.formats() {
		if !decodable(format) {
			continue
		}
		for _, size := range n.sizes(format) {
			modes = append(modes, Mode{format, size, n.maxRate(format, size)})
		}
	}
	return modes, nil
}

func decodable(format string) bool { return format == mjpeg || pixels.CanUnpack(format) }

func fourCCName(code C.__u32) string {
	return string(binary.LittleEndian.AppendUint32(nil, uint32(code)))
}

func fourCCCode(name string) C.__u32 {
	return C.__u32(binary.LittleEndian.Uint32([]byte(name)))
}

func (n node) formats() []string {
	var formats []string
	entry := C.struct_v4l2_fmtdesc{_type: C.V4L2_BUF_TYPE_VIDEO_CAPTURE}
	for ; ioctl(n, C.VIDIOC_ENUM_FMT, &entry) == nil; entry.index++ {
		formats = append(formats, fourCCName(entry.pixelformat))
	}
	return formats
}

func (n node) sizes(format string) []image.Point {
	var sizes []image.Point
	entry := C.struct_v4l2_frmsizeenum{pixel_format: fourCCCode(format)}
	for ; ioctl(n, C.VIDIOC_ENUM_FRAMESIZES, &entry) == nil && entry._type == C.V4L2_FRMSIZE_TYPE_DISCRETE; entry.index++ {
		size := (*C.struct_v4l2_frmsize_discrete)(unsafe.Pointer(&entry.anon0))
		sizes = append(sizes, image.Pt(int(size.width), int(size.height)))
	}
	if len(sizes) > 0 {
		return sizes
	}
	for _, size := range trialSizes {
		if nearest, err := n.negotiate(C.VIDIOC_TRY_FMT, format, size); err == nil && nearest.fourCC == format {
			sizes = append(sizes, nearest.size)
		}
	}
	return sizes
}

func (n node) maxRate(format string, size image.Point) float64 {
	rate := 0.0
	entry := C.struct_v4l2_frmivalenum{pixel_format: fourCCCode(format), width: C.__u32(size.X), height: C.__u32(size.Y)}
	for ; ioctl(n, C.VIDIOC_ENUM_FRAMEINTERVALS, &entry) == nil; entry.index++ {
		// A range of intervals starts with its shortest, in the place of a discrete one.
		rate = max(rate, rateOf(*(*C.struct_v4l2_fract)(unsafe.Pointer(&entry.anon0))))
	}
	return rate
}

func rateOf(interval C.struct_v4l2_fract) float64 {
	if interval.numerator == 0 {
		return 0
	}
	return float64(interval.denominator) / float64(interval.numerator)
}

// A layout says how a frame lies in its buffer.
type layout struct {
	fourCC string
	size   image.Point
	stride int
}

// negotiate tries or sets a format, as the request says, and returns the nearest that the camera has.
func (n node) negotiate(request C.ulong, fourCC string, size image.Point) (layout, error) {
	format := C.struct_v4l2_format{_type: C.V4L2_BUF_TYPE_VIDEO_CAPTURE}
	pix := (*C.struct_v4l2_pix_format)(unsafe.Pointer(&format.fmt))
	pix.pixelformat = fourCCCode(fourCC)
	pix.width, pix.height = C.__u32(size.X), C.__u32(size.Y)
	err := ioctl(n, request, &format)
	return layout{fourCCName(pix.pixelformat), image.Pt(int(pix.width), int(pix.height)), int(pix.bytesperline)}, err
}

// requestBuffers returns how many the driver has granted.
func (n node) requestBuffers(count int) (int, error) {
	request := C.struct_v4l2_requestbuffers{count: C.__u32(count), _type: C.V4L2_BUF_TYPE_VIDEO_CAPTURE, memory: C.V4L2_MEMORY_MMAP}
	err := ioctl(n, C.VIDIOC_REQBUFS, &request)
	return int(request.count), err
}
