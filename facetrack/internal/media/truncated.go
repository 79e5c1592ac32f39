package media

import (
	"encoding/binary"
	"io"
	"math/bits"
	"os"

	"github.com/flinch-game/flinch/facetrack/internal/mp4"
)

// truncated reports whether a file is shorter than its container says. AVI, Matroska and MP4 are each a sequence of
// chunks that state their own lengths.
func truncated(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	return err == nil && overruns(file, size)
}

func overruns(file io.ReaderAt, size int64) bool {
	var head [16]byte
	_, _ = file.ReadAt(head[:], 0) // A shorter file has no container.
	var chunkLength func(head [16]byte) uint64
	switch {
	case string(head[:4]) == "RIFF":
		chunkLength = riffLength
	case string(head[:4]) == "\x1a\x45\xdf\xa3":
		chunkLength = ebmlLength
	case string(head[4:8]) == "ftyp":
		chunkLength = boxLength
	default:
		return false
	}
	for start := int64(0); ; {
		if _, err := file.ReadAt(head[:], start); err != nil {
			return false
		}
		length := chunkLength(head)
		if length > uint64(size-start) {
			return true
		}
		if length == 0 {
			return false
		}
		start += int64(length)
	}
}

// These return the length of a chunk with its header, or 0 if it runs to the end of the file.

func riffLength(head [16]byte) uint64 { return 8 + uint64(binary.LittleEndian.Uint32(head[4:])) }

func boxLength(head [16]byte) uint64 {
	length, _ := mp4.BoxLength(head)
	return length
}

// ebmlLength reads the number after a four-byte ID. Its leading zeros give its width, and all ones mean unknown.
func ebmlLength(head [16]byte) uint64 {
	width := min(bits.LeadingZeros8(head[4])+1, 8)
	mask := uint64(1)<<(7*width) - 1
	length := binary.BigEndian.Uint64(head[4:]) >> (64 - 8*width) & mask
	if length == mask {
		return 0
	}
	return uint64(4+width) + length
}
