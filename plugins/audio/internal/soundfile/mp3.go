package soundfile

import (
	"bytes"
	"errors"
	"io"

	"github.com/gopxl/beep/v2/mp3"
)

// The MP3 decoder miscounts the padding of frames at 22,050 Hz, and refuses rates below 16,000.
// So frames at low rates are packed again, without padding, at a rate that has the same bands.

// lowRates is indexed by a header's version and rate bits. Each rate is decoded as if it were one of the first three.
var lowRates = map[[2]byte]struct {
	hertz int
	as    byte
}{{2, 0}: {22050, 0}, {2, 1}: {24000, 1}, {2, 2}: {16000, 2}, {0, 0}: {11025, 2}, {0, 1}: {12000, 2}, {0, 2}: {8000, 2}}

var kilobits = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}

// lowFrame is a layer III frame at a low sample rate. Its audio data begins up to 255 bytes before its own main data
// area, in that of earlier frames (the bit reservoir).
type lowFrame struct {
	hertz              int
	as, mode           byte
	sideInfo, mainData []byte
	size               int
}

func decodeMP3(data []byte) (Recording, error) {
	first, low := parseLowFrame(data)
	if low && first.hertz == 8000 {
		return Recording{}, errors.New("an MP3 file at 8,000 Hz cannot be read: save it at another rate, or in another format")
	} else if low {
		data = repacked(data)
	}
	r, err := readAll(mp3.Decode(io.NopCloser(bytes.NewReader(data))))
	if low {
		r.Rate = float32(first.hertz)
	}
	return r, err
}

func parseLowFrame(data []byte) (f lowFrame, found bool) {
	if len(data) < 4 || data[0] != 0xff || data[1]&0xe6 != 0xe2 {
		return f, false
	}
	rate, low := lowRates[[2]byte{data[1] >> 3 & 3, data[2] >> 2 & 3}]
	if !low {
		return f, false
	}
	f = lowFrame{hertz: rate.hertz, as: rate.as, mode: data[3], size: 72000*kilobits[data[2]>>4]/rate.hertz + int(data[2]>>1&1)}
	from, to := 6-2*int(data[1]&1), 17 // after any checksum
	if f.mode>>6 == 3 {                // mono
		to = 9
	}
	to += from
	if f.size < to || f.size > len(data) {
		return f, false
	}
	f.sideInfo, f.mainData = data[from:to], data[to:f.size]
	return f, true
}

// repacked returns the same sound in frames of the highest bit rate.
func repacked(data []byte) (packed []byte) {
	const maxReservoir, header = 255, 4
	var frames []lowFrame
	var sound []byte
	var starts []int // where each frame's data begins in sound
	for len(data) > 0 && len(frames) <= maxSamples/576 {
		f, found := parseLowFrame(data)
		data = data[1:]
		if found {
			frames = append(frames, f)
			starts = append(starts, max(0, len(sound)-int(f.sideInfo[0])))
			sound = append(sound, f.mainData...)
			data = data[f.size-1:]
		}
	}
	starts = append(starts, len(sound))

	mainDataSize := func(f lowFrame) int { return 72000*160/lowRates[[2]byte{2, f.as}].hertz - header - len(f.sideInfo) }
	var laid []byte // the new frames' main data areas, end to end
	backs, room := make([]byte, len(frames)), 0
	for i, f := range frames {
		at := max(min(len(laid), room), room-maxReservoir)
		laid = append(laid, make([]byte, max(0, at-len(laid)))...)
		laid = append(laid[:at], sound[starts[i]:max(starts[i], starts[i+1])]...)
		backs[i], room = byte(room-at), room+mainDataSize(f)
	}
	laid = append(laid, make([]byte, max(0, room-len(laid)))...)
	for i, f := range frames {
		packed = append(append(packed, 0xff, 0xf3, 14<<4|f.as<<2, f.mode, backs[i]), f.sideInfo[1:]...)
		packed = append(packed, laid[:mainDataSize(f)]...)
		laid = laid[mainDataSize(f):]
	}
	return packed
}
