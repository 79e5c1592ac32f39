package ffmpeg

import (
	"bufio"
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flinch-game/flinch/facetrack/internal/media"
)

const (
	sampleReport = `{"library_versions": [{"name": "libavformat", "major": 58}], "format": {"duration": "2.5"},
		"streams": [{"codec_name": "vp9", "avg_frame_rate": "0/0", "r_frame_rate": "48/2"}]}`
	sampleLog     = "frame:0    pts:40000   pts_time:0.04\nseen=1\nframe:1    pts:NOPTS   pts_time:NOPTS\nseen=1\n"
	samplePicture = "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n\n \r\xff"
)

func TestAReportFillsInWhatTheContainerLeavesOut(t *testing.T) {
	r, err := parseReport([]byte(sampleReport))
	if err != nil {
		t.Fatal(err)
	}
	if got := r.header(); got != (media.Header{Codec: "vp9", Rate: 24, Frames: 60}) || r.syncOption() != "-vsync" {
		t.Errorf("got %+v and %s", got, r.syncOption())
	}
}

func timestampsIn(log string) []time.Duration {
	sent := make(chan time.Duration)
	go readTimestamps(strings.NewReader(log), sent)
	var timestamps []time.Duration
	for timestamp := range sent {
		timestamps = append(timestamps, timestamp)
	}
	return timestamps
}

func TestAFrameWithoutATimestampStillCounts(t *testing.T) {
	if got := timestampsIn(sampleLog); !slices.Equal(got, []time.Duration{40 * time.Millisecond, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestPixelsThatLookLikeWhiteSpaceAreKept(t *testing.T) {
	pictures := bufio.NewReader(strings.NewReader(samplePicture + samplePicture))
	for range 2 {
		if img, err := readPAM(pictures, nil); err != nil || string(img.Pix) != "\n \r\xff" {
			t.Fatalf("got %v, %v", img, err)
		}
	}
}

func FuzzOutput(f *testing.F) {
	for _, sample := range []string{sampleReport, sampleLog, samplePicture} {
		f.Add([]byte(sample))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := parseReport(data); err == nil && !(r.header().Rate >= 0 && r.header().Frames >= 0) {
			t.Errorf("got %+v", r.header())
		}
		if count := len(timestampsIn(string(data))); count > bytes.Count(data, []byte("frame:")) {
			t.Errorf("got %d timestamps", count)
		}
		if img, err := readPAM(bufio.NewReader(bytes.NewReader(data)), nil); err == nil && !bytes.Contains(data, img.Pix) {
			t.Error("the picture is not from the data")
		}
	})
}
