//go:build cgo && !nocamera && (windows || darwin)

package camera

import (
	"cmp"
	"image"
	"io"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/pion/mediadevices/pkg/driver"
	drivers "github.com/pion/mediadevices/pkg/driver/camera"
	"github.com/pion/mediadevices/pkg/frame"
	"github.com/pion/mediadevices/pkg/io/video"
	"github.com/pion/mediadevices/pkg/prop"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/internal/pixels"
)

// fourCCs gives V4L2's name for each format of mediadevices that we can convert.
var fourCCs = map[frame.Format]string{
	frame.FormatMJPEG: mjpeg, frame.FormatYUY2: "YUYV", frame.FormatYUYV: "YUYV",
	frame.FormatUYVY: "UYVY", frame.FormatNV12: "NV12", frame.FormatI420: "YU12",
}

// registry guards the one list of devices that mediadevices keeps for the process.
var registry sync.Mutex

// scan returns the cameras that are plugged in now; mediadevices itself looks only as the program starts. Looking
// reads the system's list of names, and opens no device. The order is that of the system's identifiers, which puts
// real cameras before virtual ones on Windows, and is how OpenCV numbers them on macOS.
func scan() []driver.Driver {
	registry.Lock()
	defer registry.Unlock()
	manager := driver.GetManager()
	isCamera := driver.FilterDeviceType(driver.Camera)
	for _, stale := range manager.Query(isCamera) {
		manager.Delete(stale.ID()) // One that is open goes on working.
	}
	drivers.Initialize()
	return slices.SortedFunc(slices.Values(manager.Query(isCamera)), func(a, b driver.Driver) int {
		return cmp.Compare(a.Info().Label, b.Info().Label)
	})
}

func deviceName(index int) string { return strconv.Itoa(index) }

func enumerate() ([]Info, error) {
	var cameras []Info
	for index, device := range scan() {
		cameras = append(cameras, Info{Index: index, Name: device.Info().Name, Err: knownRefusal()})
	}
	return cameras, nil
}

func find(index int) (driver.Driver, error) {
	devices := scan()
	if index >= len(devices) {
		return nil, ErrMissing
	}
	return devices[index], nil
}

// probe says why a camera is not free to use, as far as that can be told.
func probe(index int) error {
	if _, err := find(index); err != nil {
		return err
	}
	return knownRefusal()
}

// openDevice gets permission to use a camera, and opens it without switching it on.
func openDevice(index int) (driver.Driver, error) {
	device, err := find(index)
	if err != nil {
		return nil, err
	}
	if err := requestAccess(device.Info().Label); err != nil {
		return nil, err
	}
	if device.Open() != nil {
		return nil, errNoPicture
	}
	return device, nil
}

// prepare returns the modes of a camera that may be used. Neither system tells their rates through mediadevices.
func prepare(index int) ([]Mode, error) {
	device, err := openDevice(index)
	if err != nil {
		return nil, err
	}
	defer device.Close()
	return slices.SortedFunc(maps.Keys(offers(device)), func(a, b Mode) int {
		return cmp.Or(cmp.Compare(a.FourCC, b.FourCC), cmp.Compare(a.Size.X, b.Size.X), cmp.Compare(a.Size.Y, b.Size.Y))
	}), nil
}

func offers(device driver.Driver) map[Mode]prop.Media {
	offered := map[Mode]prop.Media{}
	for _, p := range device.Properties() {
		if fourCC, ok := fourCCs[p.FrameFormat]; ok && p.Width > 0 && p.Height > 0 {
			offered[Mode{FourCC: fourCC, Size: image.Pt(p.Width, p.Height)}] = p
		}
	}
	return offered
}

// A deviceStream captures through mediadevices, whose reader gives up after five seconds of silence.
type deviceStream struct {
	io.Closer
	reader     video.Reader
	compressed bool
}

// Native is the [Driver] that needs no library beyond the system's own.
func Native(index int, mode Mode) (Stream, error) {
	device, err := openDevice(index)
	if err != nil {
		return nil, err
	}
	properties, offered := offers(device)[mode]
	recorder, records := device.(driver.VideoRecorder)
	if !offered || !records {
		_ = device.Close() // It was never switched on.
		return nil, formatError("RGB or other unusual")
	}
	reader, err := recorder.VideoRecord(properties) // It closes the device if it fails.
	if err != nil {
		return nil, err
	}
	return &deviceStream{device, reader, mode.FourCC == mjpeg}, nil
}

func (s *deviceStream) Read(out *facetrack.Frame) error {
	img, release, err := s.reader.Read()
	if err != nil {
		return ErrBadFrame // A garbled frame cannot be told from silence, and the caller limits both.
	}
	defer release()
	planes, isYUV := img.(*image.YCbCr)
	if s.compressed || !isYUV {
		out.Image = pixels.Copy(out.Image, img)
		return nil
	}
	// Package image would take these samples for full range, as in a JPEG.
	converted, ok := pixels.YUV{
		Size: planes.Rect.Size(), Y: planes.Y, Cb: planes.Cb, Cr: planes.Cr,
		YStride: planes.YStride, YStep: 1, CStride: planes.CStride, CStep: 1,
		HalfHeight: planes.SubsampleRatio == image.YCbCrSubsampleRatio420,
	}.ToRGBA(out.Image)
	if !ok {
		return ErrBadFrame
	}
	out.Image = converted
	return nil
}

func (s *deviceStream) FrameRate() float64 { return 0 }
