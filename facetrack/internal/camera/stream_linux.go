//go:build cgo && !nocamera

package camera

/*
#include <linux/videodev2.h>
#include <poll.h>
#include <sys/mman.h>

static void *map_buffer(int fd, const struct v4l2_buffer *buffer) {
    void *start = mmap(0, buffer->length, PROT_READ | PROT_WRITE, MAP_SHARED, fd, buffer->m.offset);
    return start == MAP_FAILED ? 0 : start;
}
*/
import "C"

import (
	"errors"
	"os"
	"syscall"
	"time"
	"unsafe"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/internal/pixels"
)

// NativeName names the interface through which [Native] captures.
const NativeName = "V4L2"

// A v4l2Stream captures by V4L2's streaming I/O, into buffers that are mapped from the driver.
type v4l2Stream struct {
	node
	layout
	rate    float64
	buffers [][]byte
}

// Native is the [Driver] that needs no library.
func Native(index int, mode Mode) (Stream, error) {
	n, err := openNode(index)
	if err != nil {
		return nil, err
	}
	s := &v4l2Stream{node: n}
	if err := s.start(mode); err != nil {
		_ = s.Close() // It cannot fail.
		return nil, err
	}
	return s, nil
}

func (s *v4l2Stream) start(mode Mode) (err error) {
	s.layout, err = s.negotiate(C.VIDIOC_S_FMT, mode.FourCC, mode.Size)
	if err != nil {
		return err
	}
	if !decodable(s.fourCC) {
		return formatError(s.fourCC)
	}
	s.requestRate()
	if err := s.mapBuffers(); err != nil {
		return err
	}
	kind := C.int(C.V4L2_BUF_TYPE_VIDEO_CAPTURE)
	return ioctl(s.node, C.VIDIOC_STREAMON, &kind)
}

// requestRate passes over a refusal, since a camera with one rate streams all the same.
func (s *v4l2Stream) requestRate() {
	parameters := C.struct_v4l2_streamparm{_type: C.V4L2_BUF_TYPE_VIDEO_CAPTURE}
	capture := (*C.struct_v4l2_captureparm)(unsafe.Pointer(&parameters.parm))
	capture.timeperframe = C.struct_v4l2_fract{numerator: 1, denominator: Rate}
	if ioctl(s.node, C.VIDIOC_S_PARM, &parameters) == nil {
		s.rate = rateOf(capture.timeperframe)
	}
}

func newBuffer(index int) C.struct_v4l2_buffer {
	return C.struct_v4l2_buffer{index: C.__u32(index), _type: C.V4L2_BUF_TYPE_VIDEO_CAPTURE, memory: C.V4L2_MEMORY_MMAP}
}

func (s *v4l2Stream) mapBuffers() error {
	count, err := s.requestBuffers(Buffers)
	if err != nil {
		return err
	}
	for index := range count {
		buffer := newBuffer(index)
		if err := ioctl(s.node, C.VIDIOC_QUERYBUF, &buffer); err != nil {
			return err
		}
		start, err := C.map_buffer(s.fd, &buffer)
		if start == nil {
			return err
		}
		s.buffers = append(s.buffers, unsafe.Slice((*byte)(start), buffer.length))
		if err := ioctl(s.node, C.VIDIOC_QBUF, &buffer); err != nil {
			return err
		}
	}
	return nil
}

func (s *v4l2Stream) Read(frame *facetrack.Frame) error {
	buffer, err := s.dequeue()
	if err != nil {
		return err
	}
	data := s.buffers[buffer.index]
	data = data[:min(int(buffer.bytesused), len(data))]
	good := buffer.flags&C.V4L2_BUF_FLAG_ERROR == 0 && s.decode(frame, data)
	if err := ioctl(s.node, C.VIDIOC_QBUF, &buffer); err != nil {
		return err
	}
	if !good {
		return ErrBadFrame
	}
	return nil
}

func (s *v4l2Stream) dequeue() (C.struct_v4l2_buffer, error) {
	deadline := time.Now().Add(frameTimeout)
	for {
		buffer := newBuffer(0)
		if err := ioctl(s.node, C.VIDIOC_DQBUF, &buffer); !errors.Is(err, syscall.EAGAIN) {
			return buffer, err
		}
		left := time.Until(deadline)
		if left <= 0 {
			return buffer, os.ErrDeadlineExceeded
		}
		// Whatever ends the wait, the next request tells what has happened.
		C.poll(&C.struct_pollfd{fd: s.fd, events: C.POLLIN}, 1, C.int(left.Milliseconds()+1))
	}
}

func (s *v4l2Stream) decode(frame *facetrack.Frame, data []byte) (ok bool) {
	if s.fourCC == mjpeg {
		frame.Image, ok = pixels.DecodeMJPEG(frame.Image, data, s.size)
	} else {
		frame.Image, ok = pixels.Unpack(s.fourCC, data, s.size, s.stride).ToRGBA(frame.Image)
	}
	return ok
}

func (s *v4l2Stream) FrameRate() float64 { return s.rate }

// Close switches the camera off, which the driver does once nothing refers to the device.
func (s *v4l2Stream) Close() error {
	for _, buffer := range s.buffers {
		C.munmap(unsafe.Pointer(&buffer[0]), C.size_t(len(buffer)))
	}
	s.close()
	return nil
}
