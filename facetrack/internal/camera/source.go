package camera

import (
	"errors"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

const (
	// maxBadFrames in a row are passed over, since webcams garble some as they start.
	maxBadFrames = 30
	// frameTimeout is how long a camera may go without a good frame. Some take three seconds to start.
	frameTimeout = 5 * time.Second
	// unpluggedWithin is less than maxBadFrames take to arrive from the fastest mode.
	unpluggedWithin = 400 * time.Millisecond
)

// A Driver switches a camera on, in a mode or the nearest that the camera has.
type Driver func(index int, mode Mode) (Stream, error)

// A Stream is a camera that is switched on.
type Stream interface {
	// Read fills in the Image of the next frame. It gives up on a silent camera after some seconds.
	Read(frame *facetrack.Frame) error
	// FrameRate is what the camera claims, or 0.
	FrameRate() float64
	Close() error
}

// A Source is a camera that has shown that it delivers frames.
type Source struct {
	Stream
	index int
	start time.Time // when the first frame was read
}

// Open switches a camera on, and returns once it has delivered a frame.
func Open(index int, driver Driver) (*Source, error) {
	modes, err := prepare(index)
	if err != nil {
		return nil, wrap(index, err)
	}
	var stream Stream
	for _, mode := range modesToTry(modes) {
		stream, err = start(index, driver, mode)
		if err == nil {
			return &Source{Stream: stream, index: index}, nil
		}
		// Drivers say little about why, so the system is asked.
		if cause := probe(index); cause != nil {
			return nil, wrap(index, cause)
		}
	}
	return nil, wrap(index, err)
}

// start returns a stream that has delivered a frame.
func start(index int, driver Driver, mode Mode) (Stream, error) {
	stream, err := driver(index, mode)
	if err != nil {
		return nil, startError(err)
	}
	if readGoodFrame(stream, new(facetrack.Frame)) != nil {
		_ = stream.Close() // The lack of a picture says more.
		return nil, errNoPicture
	}
	return stream, nil
}

// A formatError names a pixel format that the native driver cannot convert.
type formatError string

func (fourCC formatError) Error() string {
	return "sends only " + string(fourCC) + " pictures: choose another camera, or use a build with OpenCV"
}

// startError keeps a driver's error only if it is worded for the player.
func startError(err error) error {
	if _, ok := errors.AsType[formatError](err); ok {
		return err
	}
	return errNoPicture
}

// Read waits for the next frame, whose time counts from the first.
func (s *Source) Read(frame *facetrack.Frame) error {
	asked := time.Now()
	err := readGoodFrame(s.Stream, frame)
	now := time.Now()
	if err != nil {
		// An unplugged camera fails at once, and may already be back.
		if now.Sub(asked) < unpluggedWithin || errors.Is(probe(s.index), ErrMissing) {
			return wrap(s.index, ErrUnplugged)
		}
		return wrap(s.index, errNoPicture)
	}
	if s.start.IsZero() {
		s.start = now
	}
	frame.Time = now.Sub(s.start)
	return nil
}

func readGoodFrame(stream Stream, frame *facetrack.Frame) error {
	deadline := time.Now().Add(frameTimeout)
	for bad := 0; ; bad++ {
		err := stream.Read(frame)
		if !errors.Is(err, ErrBadFrame) || bad == maxBadFrames || time.Until(deadline) <= 0 {
			return err
		}
	}
}
