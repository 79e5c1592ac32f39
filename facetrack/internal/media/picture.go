package media

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"io"

	// Pictures are decoded in Go, because the C libraries print their complaints.
	_ "image/jpeg"
	_ "image/png"

	// Two more that cameras and browsers save.
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/internal/files"
	"github.com/flinch-game/flinch/facetrack/internal/pixels"
)

const (
	maxPixels = 1 << 27  // more than any camera takes
	exifReach = 64 << 10 // bytes into a JPEG file within which Exif data starts
)

// A picture is a source of one frame.
type picture struct {
	image *image.RGBA // nil once read
}

// openPicture returns image.ErrFormat for a file that may still be a video.
func openPicture(path string) (facetrack.Source, error) {
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	part := func(length int64) io.Reader { return io.NewSectionReader(file, 0, length) }
	const whole = 1 << 62

	config, format, err := image.DecodeConfig(part(whole))
	if format == "" || format == "gif" { // A GIF may move.
		return nil, image.ErrFormat
	}
	if err == nil && int64(config.Width)*int64(config.Height) > maxPixels {
		return nil, fmt.Errorf("%s: %d by %d pixels is too large: scale it down", path, config.Width, config.Height)
	}
	decoded, _, err := image.Decode(part(whole))
	if err != nil || decoded.Bounds().Empty() {
		return nil, fmt.Errorf("%s: a damaged or unusual %s picture: save it again", path, format)
	}
	img := pixels.Copy(nil, decoded)
	if format == "jpeg" {
		head, _ := io.ReadAll(part(exifReach)) // It has just been read in full.
		if orientation, turned := exifOrientations[exifOrientation(head)]; turned {
			img = orientation.Apply(nil, img)
		}
	}
	return &picture{img}, nil
}

func (p *picture) Read(frame *facetrack.Frame) error {
	if p.image == nil {
		return io.EOF
	}
	*frame = facetrack.Frame{Image: p.image}
	p.image = nil
	return nil
}

func (p *picture) Close() error { return nil }

// exifOrientation reads how the camera was held from the start of a JPEG file,
// as Exif numbers it: 2 to 8, or anything else for upright.
func exifOrientation(jpeg []byte) int {
	const headerSize, entrySize, orientationTag = 8, 12, 0x0112
	_, tiff, _ := bytes.Cut(jpeg, []byte("Exif\x00\x00"))
	if len(tiff) < headerSize {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(tiff[4:]))
	if start+2 > int64(len(tiff)) {
		return 0
	}
	entries := tiff[start+2:]
	for i := range min(int(order.Uint16(tiff[start:])), len(entries)/entrySize) {
		if entry := entries[i*entrySize:]; order.Uint16(entry) == orientationTag {
			return int(order.Uint16(entry[8:]))
		}
	}
	return 0
}

// exifOrientations are by the numbers that Exif gives them.
var exifOrientations = map[int]pixels.Orientation{
	2: {FlipX: true},
	3: {FlipX: true, FlipY: true},
	4: {FlipY: true},
	5: {Transpose: true},
	6: {FlipY: true, Transpose: true},
	7: {FlipX: true, FlipY: true, Transpose: true},
	8: {FlipX: true, Transpose: true},
}
