package soundfile

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// encoded has ffmpeg write half a second, with a formula for each channel.
func encoded(t testing.TB, formulas string, rate int, codec, suffix string) []byte {
	t.Helper()
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
	file := filepath.Join(t.TempDir(), "sound."+suffix)
	source := fmt.Sprintf("aevalsrc=%s:s=%d:d=0.5", formulas, rate)
	if out, err := exec.Command("ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, "-c:a", codec, file).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

const (
	mono     = "0.5*sin(2*PI*440*t)"
	stereo   = mono + "|0.25*sin(2*PI*1000*t)"
	surround = stereo + "|0|0|0|0"
)

// strength returns the amplitude of a tone in a tenth of a second from the middle.
func strength(samples []float32, rate float32, hertz float64) float64 {
	var re, im float64
	part := samples[len(samples)/2:][:int(rate/10)]
	for i, x := range part {
		sin, cos := math.Sincos(2 * math.Pi * hertz * float64(i) / float64(rate))
		re, im = re+float64(x)*cos, im+float64(x)*sin
	}
	return 2 * math.Hypot(re, im) / float64(len(part))
}

func TestEveryFormatKeepsItsPitchLevelAndSides(t *testing.T) {
	for _, c := range []struct {
		formulas      string
		rate          int
		codec, suffix string
	}{
		{mono, 8000, "pcm_u8", "wav"}, {stereo, 44100, "pcm_s16le", "wav"}, {mono, 96000, "pcm_s24le", "wav"}, {stereo, 192000, "pcm_s32le", "wav"},
		{stereo, 48000, "pcm_f32le", "wav"}, {mono, 11025, "pcm_f64le", "wav"},
		{mono, 22050, "libvorbis", "ogg"}, {stereo, 48000, "libvorbis", "ogg"}, {mono, 88200, "flac", "flac"}, {stereo, 32000, "flac", "flac"},
		{mono, 22050, "libmp3lame", "mp3"}, {stereo, 44100, "libmp3lame", "mp3"}, {stereo, 16000, "libmp3lame", "mp3"}, {mono, 48000, "libmp3lame", "mp3"},
		{stereo, 22050, "libmp3lame", "mp3"}, {mono, 11025, "libmp3lame", "mp3"}, {stereo, 12000, "libmp3lame", "mp3"},
	} {
		r, err := Decode(encoded(t, c.formulas, c.rate, c.codec, c.suffix))
		if err != nil {
			t.Errorf("%+v: %v", c, err)
			continue
		}
		if seconds := float32(len(r.Left)) / r.Rate; math.Abs(strength(r.Left, r.Rate, 440)-0.5) > 0.04 || seconds < 0.49 || seconds > 0.75 {
			t.Errorf("%+v: %g s, with a left of %g", c, seconds, strength(r.Left, r.Rate, 440))
		}
		if (c.formulas == mono) != (r.Right == nil) || r.Right != nil && math.Abs(strength(r.Right, r.Rate, 1000)-0.25) > 0.03 {
			t.Errorf("%+v: the right is wrong", c)
		}
	}
}

func TestWhatIsTooHighToHearDoesNotFoldDown(t *testing.T) {
	r, err := Decode(encoded(t, "0.5*sin(2*PI*40000*t)", 96000, "pcm_s16le", "wav"))
	if err != nil || strength(r.Left, r.Rate, 8000) > 0.002 {
		t.Errorf("got %g, %v", strength(r.Left, r.Rate, 8000), err)
	}
}

func TestABrokenFileGetsItsCause(t *testing.T) {
	wav, flac := encoded(t, mono, 8000, "pcm_s16le", "wav"), encoded(t, mono, 48000, "flac", "flac")
	for want, files := range map[string][][]byte{
		"not a WAV":      {nil, []byte("hello")},
		"cut short":      {wav[:30], wav[:len(wav)/2], flac[:len(flac)-900], encoded(t, mono, 8000, "libvorbis", "ogg")[:200]},
		"another rate":   {encoded(t, mono, 8000, "libmp3lame", "mp3")},
		"two channels":   {encoded(t, surround, 8000, "pcm_s16le", "wav"), encoded(t, surround, 48000, "libvorbis", "ogg"), encoded(t, surround, 8000, "flac", "flac")},
		"Opus":           {encoded(t, mono, 48000, "libopus", "ogg")},
		"save it as PCM": {encoded(t, mono, 8000, "adpcm_ms", "wav")},
	} {
		for i, data := range files {
			if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s, %d: got %v", want, i, err)
			}
		}
	}
}

func FuzzWAV(f *testing.F) {
	f.Add([]byte("RIFF\x00\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x03\x00\x02\x00\x80\xbb\x00\x00\x00\x00\x00\x00\x08\x00\x20\x00data\x08\x00\x00\x00\x00\x00\xc0\x7f\x00\x00\x80\x7f"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, _ := decodeWAV(data)
		for _, x := range append(r.Left, r.Right...) {
			if !(x >= -4 && x <= 4) {
				t.Fatalf("a sample is %g", x)
			}
		}
	})
}

func FuzzRepackingMP3(f *testing.F) {
	f.Add(append([]byte{0xff, 0xf3, 0x12, 0xc0, 9}, make([]byte, 40)...))
	f.Fuzz(func(t *testing.T, data []byte) {
		for packed := repacked(data); len(packed) > 0; {
			frame, found := parseLowFrame(packed)
			if !found {
				t.Fatal("what was packed is not all frames")
			}
			packed = packed[frame.size:]
		}
	})
}
