package soundfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// WAV is read here, since beep's reader refuses the 32-bit and floating-point files that editors export.

const (
	formatPCM        = 1
	formatFloat      = 3
	formatExtensible = 0xfffe
)

var order = binary.LittleEndian

func decodeWAV(data []byte) (Recording, error) {
	const fileHeader, chunkHeader = 12, 8
	if len(data) < fileHeader || string(data[8:fileHeader]) != "WAVE" {
		return Recording{}, errors.New("this RIFF file is not a WAV file")
	}
	var format []byte
	for rest := data[fileHeader:]; len(rest) >= chunkHeader; {
		name := string(rest[:4])
		size := int64(order.Uint32(rest[4:]))
		body := rest[chunkHeader:]
		if name == "data" && (size == 0 || size >= math.MaxInt32-0x1000) { // it was written to a pipe
			size = int64(len(body))
		}
		if size > int64(len(body)) {
			break
		}
		switch name {
		case "data":
			return decodeSamples(format, body[:size])
		case "fmt ":
			format = body[:size]
		}
		rest = body[min(size+size%2, int64(len(body))):]
	}
	return Recording{}, errors.New("the file is cut short")
}

func decodeSamples(format, data []byte) (r Recording, err error) {
	if len(format) < 16 || order.Uint16(format[2:]) == 0 {
		return r, errors.New("the file does not say what its samples are")
	}
	kind := order.Uint16(format)
	channels := int(order.Uint16(format[2:]))
	bits := int(order.Uint16(format[14:]))
	if channels > 2 {
		return r, errSurround
	}
	if kind == formatExtensible && len(format) >= 26 {
		kind = order.Uint16(format[24:])
	}
	read, width := readerFor(kind, bits), (bits+7)/8
	if read == nil {
		return r, fmt.Errorf("its samples are compressed or unusual (format %d, %d bits): save it as PCM", kind, bits)
	}
	count := len(data) / (width * channels)
	if count > maxSamples {
		return r, errTooLong
	}
	channel := func(which int) []float32 {
		samples := make([]float32, count)
		for i := range samples {
			samples[i] = clampSample(read(data[(i*channels+which)*width:][:width]))
		}
		return samples
	}
	r = (Recording{Left: channel(0), Rate: float32(order.Uint32(format[4:]))})
	if channels > 1 {
		r.Right = channel(1)
	}
	return r, nil
}

func readerFor(kind uint16, bits int) func([]byte) float64 {
	switch {
	case kind == formatFloat && bits == 32:
		return func(b []byte) float64 { return float64(math.Float32frombits(order.Uint32(b))) }
	case kind == formatFloat && bits == 64:
		return func(b []byte) float64 { return math.Float64frombits(order.Uint64(b)) }
	case kind == formatPCM && bits == 8:
		return func(b []byte) float64 { return float64(b[0])/128 - 1 }
	case kind == formatPCM && bits > 8 && bits <= 32:
		return func(b []byte) float64 {
			var high uint32
			for _, digit := range b {
				high = high>>8 | uint32(digit)<<24
			}
			return float64(int32(high)) / (1 << 31)
		}
	}
	return nil
}
