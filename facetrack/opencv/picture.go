package opencv

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"io"

	// Pictures are decoded in Go, because the C libraries print their complaints.
	_ "image/jpeg"
	_ "image/png"

	// Two more that cameras and browsers save.
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/flinch-game/flinch/facetrack"
)

const (
	mostPixels = 1 << 27  // more than any camera takes
	exifReach  = 64 << 10 // bytes into a JPEG file within which Exif data starts
)

// A picture is a source of one frame.
type picture struct {
	image *image.RGBA // nil once read
}

// openPicture returns image.ErrFormat for a file that may still be a video.
func openPicture(path string) (facetrack.Source, error) {
	file, err := openRegular(path)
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
	if err == nil && int64(config.Width)*int64(config.Height) > mostPixels {
		return nil, fmt.Errorf("%s: %d by %d pixels is too large: scale it down", path, config.Width, config.Height)
	}
	decoded, _, err := image.Decode(part(whole))
	if err != nil || decoded.Bounds().Empty() {
		return nil, fmt.Errorf("%s: a damaged or unusual %s picture: save it again", path, format)
	}
	img := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(img, img.Rect, decoded, decoded.Bounds().Min, draw.Src)
	if format == "jpeg" {
		head, _ := io.ReadAll(part(exifReach)) // It has just been read in full.
		img = orient(img, exifOrientation(head))
	}
	return &picture{img}, nil
}

func (p *picture) Read(frame *facetrack.Frame) error {
	if p.image == nil {
		return io.EOF
	}
	*frame, p.image = facetrack.Frame{Image: p.image}, nil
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

// orient stands a picture upright, given its Exif orientation.
func orient(src *image.RGBA, orientation int) *image.RGBA {
	turn, ok := map[int]struct{ flipX, flipY, transpose bool }{
		2: {true, false, false}, 3: {true, true, false}, 4: {false, true, false},
		5: {false, false, true}, 6: {false, true, true}, 7: {true, true, true}, 8: {true, false, true},
	}[orientation]
	if !ok {
		return src
	}
	w, h := src.Rect.Dx(), src.Rect.Dy()
	bounds := src.Rect
	if turn.transpose {
		bounds = image.Rect(0, 0, h, w)
	}
	dst := image.NewRGBA(bounds)
	for y := range h {
		for x := range w {
			to := image.Pt(x, y)
			if turn.flipX {
				to.X = w - 1 - x
			}
			if turn.flipY {
				to.Y = h - 1 - y
			}
			if turn.transpose {
				to.X, to.Y = to.Y, to.X
			}
			dst.SetRGBA(to.X, to.Y, src.RGBAAt(x, y))
		}
	}
	return dst
}
