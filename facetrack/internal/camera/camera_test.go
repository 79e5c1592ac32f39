package camera

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

func mode(fourCC string, width, height int, rate float64) Mode {
	return Mode{fourCC, image.Pt(width, height), rate}
}

func TestTheBestModeIsWidescreenUnlessThatIsSlowOrHuge(t *testing.T) {
	// The last mode of each camera is the one to choose.
	for name, modes := range map[string][]Mode{
		"small widescreen": {mode("YUYV", 640, 480, 30), mode(mjpeg, 1280, 720, 30), mode(mjpeg, 640, 360, 30), mode("YUYV", 640, 360, 30)},
		"only 720p":        {mode("YUYV", 640, 480, 30), mode("YUYV", 1280, 720, 10), mode(mjpeg, 1280, 720, 30)},
		"rounded size":     {mode(mjpeg, 640, 480, 30), mode(mjpeg, 1280, 720, 30), mode(mjpeg, 848, 480, 30)},
		"faster as MJPG":   {mode("YUYV", 640, 360, 30), mode(mjpeg, 640, 360, 60)},
		"slow widescreen":  {mode("YUYV", 1280, 720, 10), mode("YUYV", 640, 480, 30)},
		"tiny or huge":     {mode(mjpeg, 320, 180, 30), mode(mjpeg, 3840, 2160, 30), mode(mjpeg, 640, 480, 30)},
		"unknown rates":    {mode("YUYV", 640, 360, 0), mode(mjpeg, 640, 480, 0), mode(mjpeg, 640, 360, 0)},
		"likely slow":      {mode("YUYV", 1280, 720, 0), mode("YUYV", 640, 480, 0)},
	} {
		if got, want := bestMode(modes), modes[len(modes)-1]; got != want {
			t.Errorf("%s: want %v, got %v", name, want, got)
		}
	}
}

func TestAnotherFormatIsTriedAfterTheBestMode(t *testing.T) {
	best := mode("YUYV", 640, 360, 30)
	small := mode("YUYV", 320, 180, 30)
	compressed := mode(mjpeg, 1280, 720, 30)
	if got := modesToTry([]Mode{small, compressed, best}); !slices.Equal(got, []Mode{best, compressed}) {
		t.Errorf("got %v", got)
	}
	if got := modesToTry([]Mode{small, best}); !slices.Equal(got, []Mode{best}) {
		t.Errorf("with one format: got %v", got)
	}
}

// A garbledStream sends some bad frames before its good ones, each after an interval.
type garbledStream struct {
	Stream
	bad      int
	interval time.Duration
}

func (s *garbledStream) Read(*facetrack.Frame) error {
	time.Sleep(s.interval)
	s.bad--
	if s.bad >= 0 {
		return ErrBadFrame
	}
	return nil
}

func TestBadFramesArePassedOverButNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if err := readGoodFrame(&garbledStream{bad: maxBadFrames}, nil); err != nil {
			t.Errorf("got %v", err)
		}
		if err := readGoodFrame(&garbledStream{bad: maxBadFrames + 1}, nil); !errors.Is(err, ErrBadFrame) {
			t.Errorf("got %v", err)
		}
		start := time.Now()
		err := readGoodFrame(&garbledStream{bad: maxBadFrames, interval: frameTimeout}, nil)
		if waited := time.Since(start); err == nil || waited > frameTimeout {
			t.Errorf("a silent camera gave %v after %v", err, waited)
		}
	})
}

func TestARefusalNamesTheSystemsOwnSetting(t *testing.T) {
	for system, setting := range map[string]string{"darwin": "Privacy & Security", "windows": "Privacy & security", "linux": "video group"} {
		if advice := howToAllow(system); !strings.Contains(advice, setting) {
			t.Errorf("%s: %s", system, advice)
		}
	}
}
