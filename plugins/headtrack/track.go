package headtrack

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/plugins"
)

// line is what `flinch track` prints for a frame.
type line struct {
	Frame    int      `json:"frame"`
	Found    bool     `json:"found"`
	Box      [4]int   `json:"box"`
	Lean     float64  `json:"lean"`
	Duck     float64  `json:"duck"`
	Gestures []string `json:"gestures"`
}

func (t *tracking) trackCommand() plugins.Subcommand {
	var out string
	var rotation int
	return plugins.Subcommand{
		Name: "track", Args: "SOURCE", About: "run the head tracker on a camera, a video or a picture",
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&out, "out", "", "write an annotated video to a `FILE`")
			flags.Func("rotation", "turn the picture clockwise by `0|90|180|270` degrees, for a camera that is not upright", func(text string) error {
				quarters := slices.Index([]string{"0", "90", "180", "270"}, text)
				if quarters < 0 {
					return errors.New("choose 0, 90, 180 or 270")
				}
				rotation = 90 * quarters
				return nil
			})
			t.flags.addCascade(flags)
		},
		Run: func(ctx context.Context, call plugins.Call) error { return t.track(ctx, call, out, rotation) },
	}
}

func (t *tracking) track(ctx context.Context, call plugins.Call, out string, rotation int) (err error) {
	detector, release, err := t.loadDetector(t.flags.cascade)
	if err != nil {
		return err
	}
	defer release()
	source, err := t.backend.Open(call.Args[0])
	if err != nil {
		return err
	}
	defer source.Close()
	var video capture.Writer
	if out != "" {
		if sameFile(out, call.Args[0]) {
			return fmt.Errorf("--out %s would overwrite the source: choose another name", out)
		}
		if video, err = t.backend.NewWriter(out, source.FrameRate()); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, video.Close()) }()
	}

	tracker := facetrack.NewTracker(detector)
	upright := facetrack.Rotated(source, rotation)
	var frame facetrack.Frame
	for n := 0; ctx.Err() == nil && err == nil; n++ {
		if err = upright.Read(&frame); err != nil {
			break
		}
		reading := tracker.Track(frame)
		t.gestures.analyse(reading)
		if err = printReading(call, n, reading, t.gestures.made()); err == nil && video != nil {
			err = video.Write(frame, reading)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func printReading(call plugins.Call, frame int, r facetrack.Reading, gestures []string) (err error) {
	round := func(x float64) float64 { return math.Round(x*1000)/1000 + 0 } // adding 0 rids it of -0
	l := line{frame, r.Found, [4]int{r.Box.Min.X, r.Box.Min.Y, r.Box.Dx(), r.Box.Dy()}, round(r.Lean), round(r.Duck), gestures}
	switch {
	case call.JSON:
		err = json.NewEncoder(call.Out).Encode(l)
	case l.Found:
		_, err = fmt.Fprintf(call.Out, "%5d  lean %+.2f  duck %.2f  face %v  %s\n", frame, l.Lean, l.Duck, l.Box, strings.Join(gestures, " "))
	default:
		_, err = fmt.Fprintf(call.Out, "%5d  lean %+.2f  duck %.2f  no face\n", frame, l.Lean, l.Duck)
	}
	return err
}
