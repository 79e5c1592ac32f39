package headtrack

import (
	"bytes"
	"cmp"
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

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/plugins"
)

// trackLine is what `flinch track` prints for a frame.
type trackLine struct {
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

func (t *tracking) track(ctx context.Context, call plugins.Call, out string, rotation int) error {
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
	upright := facetrack.Rotated(source, rotation)
	tracker := facetrack.NewTracker(detector)
	if out == "" {
		return t.printFrames(ctx, call, upright, tracker, func(facetrack.Frame, facetrack.Reading) error { return nil })
	}

	// If the source fails partway, the video of the frames before that is kept.
	var stopped error
	record := func(draft *os.File) error {
		video, err := t.backend.NewWriter(draft.Name(), source.FrameRate())
		if err != nil {
			return err
		}
		frames := 0
		var unwritten error
		stopped = t.printFrames(ctx, call, upright, tracker, func(frame facetrack.Frame, reading facetrack.Reading) error {
			frames++
			unwritten = video.Write(frame, reading)
			return unwritten
		})
		if err := cmp.Or(unwritten, video.Close()); err != nil || frames > 0 {
			return err
		}
		return cmp.Or(stopped, fmt.Errorf("%s was not written, as there was no frame", out))
	}
	if err := output.Write(out, videoKind, record, call.Args[0]); err != nil {
		return err
	}
	return stopped
}

// videoKind recognises the containers that --out can make: MP4 and QuickTime, Matroska, and AVI.
var videoKind = output.Kind{Name: "a video", Matches: func(head []byte) bool {
	hasAt := func(offset int, mark string) bool {
		return len(head) > offset && bytes.HasPrefix(head[offset:], []byte(mark))
	}
	return hasAt(4, "ftyp") || hasAt(0, "\x1a\x45\xdf\xa3") || hasAt(0, "RIFF") && hasAt(8, "AVI ")
}}

// printFrames tracks each frame of a source until that or the context ends, prints the reading, and hands both on.
func (t *tracking) printFrames(ctx context.Context, call plugins.Call, source facetrack.Source, tracker *facetrack.Tracker, then func(facetrack.Frame, facetrack.Reading) error) error {
	var frame facetrack.Frame
	for n := 0; ctx.Err() == nil; n++ {
		err := source.Read(&frame)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		reading := tracker.Track(frame)
		t.gestures.analyse(reading)
		if err := printReading(call, n, reading, t.gestures.activeNames()); err != nil {
			return err
		}
		if err := then(frame, reading); err != nil {
			return err
		}
	}
	return nil
}

func printReading(call plugins.Call, frame int, r facetrack.Reading, gestures []string) (err error) {
	round := func(x float64) float64 { return math.Round(x*1000)/1000 + 0 } // adding 0 rids it of -0
	l := trackLine{frame, r.Found, [4]int{r.Box.Min.X, r.Box.Min.Y, r.Box.Dx(), r.Box.Dy()}, round(r.Lean), round(r.Duck), gestures}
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
