package mp4

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/facetrack/internal/pixels"
)

func box(kind string, content ...[]byte) []byte {
	body := slices.Concat(content...)
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(8+len(body))), []byte(kind), body)
}

func track(version byte, a, b, c, d, width int32) []byte {
	header := make([]byte, 40+12*version)
	header[0] = version
	header, _ = binary.Append(header, binary.BigEndian, []int32{a << 16, b << 16, 0, c << 16, d << 16, 0, 0, 0, 1 << 30, width << 16, width << 16})
	return box("trak", box("tkhd", header))
}

var (
	clockwise = pixels.Orientation{FlipY: true, Transpose: true}
	sound     = track(0, 1, 0, 0, 1, 0)
	longData  = []byte("\x00\x00\x00\x01mdat\x00\x00\x00\x00\x00\x00\x00\x14data")
)

var files = map[string]struct {
	data []byte
	want pixels.Orientation
}{
	"sound first":        {box("moov", sound, track(0, 0, 1, -1, 0, 64)), clockwise},
	"a version 1 header": {box("moov", track(1, 0, 1, -1, 0, 64)), clockwise},
	"a 64-bit box first": {slices.Concat(longData, box("moov", track(0, 0, 1, -1, 0, 64))), clockwise},
	"a mirrored picture": {box("moov", track(0, -1, 0, 0, 1, 64)), pixels.Orientation{FlipX: true}},
	"a cut-off header":   {data: box("moov", track(0, 0, 1, -1, 0, 64))[:70]},
	"another container":  {data: []byte("RIFF\x00\x00\x00\x00AVI ")},
}

func TestTheFirstVideoTracksMatrixIsFound(t *testing.T) {
	for name, file := range files {
		if got := readOrientation(bytes.NewReader(file.data)); got != file.want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func FuzzOrientation(f *testing.F) {
	for _, file := range files {
		f.Add(file.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if readOrientation(bytes.NewReader(data)) != (pixels.Orientation{}) && !bytes.Contains(data, []byte("tkhd")) {
			t.Error("a file without a track header is turned")
		}
	})
}
