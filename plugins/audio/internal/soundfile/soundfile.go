// Package soundfile reads WAV, Ogg Vorbis, MP3 and FLAC.
package soundfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/flac"
	"github.com/gopxl/beep/v2/vorbis"
)

const (
	// MaxBytes is the size of the largest file.
	MaxBytes = 256 << 20

	maxSamples       = 10 * 60 * 48000 // of each channel
	minRate, maxRate = 1000, 768_000
	maxKeptRate      = 64_000
)

var (
	errTooLong  = errors.New("longer than the limit of 10 minutes at 48 kHz")
	errSurround = errors.New("it has more than two channels: save it as mono or stereo")
)

// Recording is a decoded sound, at about its file's sample rate or a fraction of that. Right is nil for mono.
type Recording struct {
	Left, Right []float32
	Rate        float32
}

// Decode reads a file of any of the formats, whatever it is called.
func Decode(data []byte) (r Recording, err error) {
	defer func() {
		if cause := recover(); cause != nil { // The decoders panic on some bad input.
			err = fmt.Errorf("the file is damaged (%v)", cause)
		}
	}()
	if len(data) > MaxBytes {
		return r, fmt.Errorf("larger than the limit of %d MB", MaxBytes>>20)
	}
	r, err = decode(data)
	if err != nil {
		return r, err
	}
	switch {
	case len(r.Left) == 0:
		return r, errors.New("there is no sound in it")
	case r.Rate < minRate || r.Rate > maxRate:
		return r, fmt.Errorf("its rate of %g Hz is not from %d to %d", r.Rate, minRate, maxRate)
	case slices.Equal(r.Left, r.Right):
		r.Right = nil
	}
	for r.Rate > maxKeptRate {
		r = Recording{downsample(r.Left), downsample(r.Right), r.Rate / 2}
	}
	return r, nil
}

func decode(data []byte) (Recording, error) {
	body := skipID3(data)
	begins := func(mark string) bool { return bytes.HasPrefix(body, []byte(mark)) }
	stream := io.NopCloser(bytes.NewReader(body))
	_, header, isVorbis := bytes.Cut(body[:min(len(body), 64)], []byte("\x01vorbis"))
	switch {
	case begins("RIFF"):
		return decodeWAV(body)
	case begins("RF64"):
		return Recording{}, errors.New("this is RF64: save it as plain WAV")
	case begins("fLaC"):
		return readAll(flac.Decode(stream))
	case begins("OggS") && isVorbis && len(header) > 4 && header[4] > 2:
		return Recording{}, errSurround
	case begins("OggS") && isVorbis:
		return readAll(vorbis.Decode(stream))
	case begins("OggS"):
		return Recording{}, errors.New("this Ogg file does not hold Vorbis, but perhaps Opus: save it as Ogg Vorbis")
	case begins("\xff") || len(body) < len(data):
		return decodeMP3(body)
	}
	return Recording{}, errors.New("not a WAV, Ogg Vorbis, MP3 or FLAC file")
}

// skipID3 skips an ID3 tag, which music players put before any format.
func skipID3(data []byte) []byte {
	const header = 10
	if len(data) < header || !bytes.HasPrefix(data, []byte("ID3")) {
		return data
	}
	size := 0
	for _, seven := range data[6:header] {
		size = size<<7 | int(seven&0x7f)
	}
	return data[min(len(data), header+size):]
}

func readAll(s beep.StreamSeekCloser, format beep.Format, err error) (Recording, error) {
	r := Recording{Rate: float32(format.SampleRate)}
	if format.NumChannels > 2 {
		return r, errSurround
	}
	var some [1024][2]float64
	for more := err == nil; more; {
		var n int
		n, more = s.Stream(some[:])
		for _, sample := range some[:n] {
			r.Left = append(r.Left, clampSample(sample[0]))
			r.Right = append(r.Right, clampSample(sample[1]))
		}
		if len(r.Left) > maxSamples {
			return r, errTooLong
		}
		err = s.Err()
	}
	if err != nil {
		return r, fmt.Errorf("the file is damaged or cut short (%w)", err)
	}
	return r, nil
}

// clampSample keeps NaNs and absurdly loud samples out of the mix.
func clampSample(sample float64) float32 {
	if math.IsNaN(sample) {
		return 0
	}
	return float32(max(-4, min(sample, 4)))
}

// downsample halves the sample rate, with a windowed sinc as the anti-aliasing filter.
func downsample(samples []float32) (half []float32) {
	var taps [12]float32 // at odd distances; at even ones the sinc is zero
	for k := range taps {
		x := float64(2*k + 1)
		window := math.Cos(math.Pi / 2 * x / float64(2*len(taps)))
		taps[k] = float32(math.Sin(math.Pi/2*x) / (math.Pi * x) * window * window)
	}
	at := func(i int) float32 { return samples[max(0, min(i, len(samples)-1))] }
	for i := 0; i < len(samples); i += 2 {
		sum := samples[i] / 2
		for k, tap := range taps {
			sum += tap * (at(i-2*k-1) + at(i+2*k+1))
		}
		half = append(half, sum)
	}
	return half
}
