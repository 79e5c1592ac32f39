//go:build unix

package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/flinch-game/flinch/facetrack"
	"github.com/flinch-game/flinch/facetrack/capture"
	"github.com/flinch-game/flinch/facetrack/opencv"
	"github.com/flinch-game/flinch/internal/tools/footage"
)

// trackReport is the result of `bench track`. docs/head-tracking.md explains each figure.
type trackReport struct {
	Peers  peerFigures   `json:"peers_ms"`
	OpenCV *trackFigures `json:"opencv,omitempty"` // absent from a build without OpenCV
	Go     *trackFigures `json:"go"`
}

// trackFigures is how the tracker does with one detector.
type trackFigures struct {
	Hard    map[string]map[string]float64 `json:"hard"` // by clip, and then by variant
	Leaning struct {
		InBox          float64 `json:"in_box"`
		InBoxDark      float64 `json:"in_box_dark"`
		InBoxBystander float64 `json:"in_box_bystander"`
		LeansFound     int     `json:"leans_found"`
		Duck           float64 `json:"duck_near_230"`
		DuckInLeans    float64 `json:"duck_in_leans"`
	} `json:"leaning"`
	PasserBy struct {
		InBox  float64 `json:"in_box_when_uncovered"`
		Astray float64 `json:"astray"`
	} `json:"passer_by"`
	Cost     costFigures     `json:"cost"`
	Response responseFigures `json:"response"`
	Gestures struct {
		FlicksMade  int `json:"flicks_made"`
		FlicksFound int `json:"flicks_found"`
		InLeaning   int `json:"flicks_in_leaning"`
		InSitting   int `json:"flicks_in_sitting"`
	} `json:"gestures"`
	TwoTilted struct {
		Found   float64 `json:"found"`
		Changes int     `json:"changes_of_person"`
	} `json:"two_tilted"`
	Portraits      int         `json:"portraits"`
	PortraitsFound int         `json:"portraits_found"`
	ShadedFound    int         `json:"shaded_portraits_found"`
	FacelessFrames int         `json:"faceless_frames"`
	FacelessFound  int         `json:"faceless_found"`
	Leaks          leakFigures `json:"leaks"`
}

// trackRig holds the footage, and the detector to try on it.
type trackRig struct {
	shared                      string
	backend                     capture.Backend
	detector                    facetrack.Detector
	release                     func()
	leaning, sitting, twoTilted clip
	faceless                    clip
	portraits                   []*image.RGBA
	labels                      []image.Rectangle // of leaning
}

func benchTrack(args []string) (r trackReport, err error) {
	flags := flag.NewFlagSet("track", flag.ExitOnError)
	shared := flags.String("shared", "../shared", "the `FOLDER` that holds data/faces")
	onlyCost := flags.Bool("cost", false, "measure only the CPU time")
	if err := flags.Parse(args); err != nil {
		return r, err
	}
	rigs := []*trackRig{{shared: *shared, backend: capture.Native()}}
	r.Go = new(trackFigures)
	figures := []*trackFigures{r.Go}
	if _, err := opencv.FindCascade(); !errors.Is(err, opencv.ErrUnavailable) {
		r.OpenCV = new(trackFigures)
		rigs = append(rigs, &trackRig{shared: *shared, backend: opencv.Backend()})
		figures = append(figures, r.OpenCV)
	}
	for _, s := range rigs {
		if err := s.load(); err != nil {
			return r, err
		}
	}

	r.Peers, err = measureCosts(*shared, rigs, figures)
	if err != nil {
		return r, err
	}
	if *onlyCost {
		return r, nil
	}
	// OpenCV's detector is scored first, so that its matrices have been freed when the other counts leaks.
	for i, s := range slices.Backward(rigs) {
		if err := s.score(figures[i]); err != nil {
			return r, err
		}
	}
	return r, nil
}

// score fills in all figures but the cost, and releases the detector.
func (s *trackRig) score(f *trackFigures) (err error) {
	s.scoreLeaning(f)
	s.scorePassersBy(f)
	s.scoreFinding(f)
	s.scoreGestures(f)
	f.Response = s.response()
	f.Hard, err = s.scoreHard()
	if err != nil {
		return err
	}
	f.Leaks, err = s.leaks()
	return err
}

func (s *trackRig) scoreHard() (map[string]map[string]float64, error) {
	scores := map[string]map[string]float64{}
	paths, _ := filepath.Glob(s.path("hard/*.mp4")) // It fails only for a malformed pattern.
	for _, path := range paths {
		labels, err := footage.ReadLabels(path)
		if err != nil {
			return nil, err
		}
		c, err := openClip(s.backend, path)
		if err != nil {
			return nil, err
		}
		trials := footage.Trials(labels, s.detector)
		for frame := range c {
			for _, trial := range trials {
				trial.Track(frame)
			}
		}
		variants := map[string]float64{}
		for name, trial := range trials {
			variants[name] = rounded(trial.Score())
		}
		scores[strings.TrimSuffix(filepath.Base(path), ".mp4")] = variants
	}
	return scores, nil
}

func (s *trackRig) path(name string) string { return filepath.Join(s.shared, "data", "faces", name) }

func (s *trackRig) load() (err error) {
	s.detector, s.release, err = s.backend.LoadCascade("")
	if err != nil {
		return err
	}
	for name, into := range map[string]*clip{"leaning.mp4": &s.leaning, "sitting.mp4": &s.sitting, "two-tilted.mp4": &s.twoTilted} {
		*into, err = openClip(s.backend, s.path(name))
		if err != nil {
			return err
		}
	}
	s.faceless, err = facelessClip(s.backend)
	if err != nil {
		return err
	}
	paths, _ := filepath.Glob(s.path("portraits/*.jpg")) // fails only for a malformed pattern
	for _, path := range paths {
		portrait, err := openClip(s.backend, path)
		if err != nil {
			return err
		}
		s.portraits = append(s.portraits, portrait.first())
	}
	if len(s.portraits) == 0 {
		return fmt.Errorf("%s has no pictures", s.path("portraits"))
	}
	text, err := os.ReadFile(s.path("leaning.boxes.csv"))
	for line := range strings.FieldsSeq(string(text)) {
		var x, y, w, h float64
		if _, err := fmt.Sscanf(line, "%g,%g,%g,%g", &x, &y, &w, &h); err != nil {
			return fmt.Errorf("leaning.boxes.csv: %w", err)
		}
		s.labels = append(s.labels, image.Rect(int(x), int(y), int(x+w), int(y+h)))
	}
	return err
}

func (s *trackRig) track(c clip) (readings []facetrack.Reading) {
	tracker := facetrack.NewTracker(s.detector)
	for frame := range c {
		readings = append(readings, tracker.Track(frame))
	}
	return readings
}

func middle(box image.Rectangle) image.Point { return box.Min.Add(box.Max).Div(2) }

func (s *trackRig) inBox(readings []facetrack.Reading) float64 {
	inside := 0
	for i, r := range readings {
		if r.Found && middle(r.Box).In(s.labels[i]) {
			inside++
		}
	}
	return rounded(float64(inside) / float64(len(readings)))
}

func (s *trackRig) scoreLeaning(f *trackFigures) {
	l := &f.Leaning
	readings := s.track(s.leaning)
	l.InBox = s.inBox(readings)
	l.InBoxDark = s.inBox(s.track(s.leaning.darkened()))
	l.InBoxBystander = 1
	for i, corner := range []image.Point{{0, 0}, {220, 0}, {110, 0}} { // the worst of three people in three places
		visited := s.leaning.withBystander(s.portraits[i*len(s.portraits)/3], corner, 15+40*i, s.labels)
		l.InBoxBystander = min(l.InBoxBystander, s.inBox(s.track(visited)))
	}
	for frame, side := range map[int]float64{50: 1, 80: -1, 110: 1, 140: -1, 285: 1, 305: -1, 330: 1} {
		if readings[frame].Lean*side > 0.9 {
			l.LeansFound++
		}
	}
	for i, r := range readings {
		if i >= 225 && i <= 235 {
			l.Duck = max(l.Duck, rounded(r.Duck))
		} else if math.Abs(r.Lean) > 0.3 {
			l.DuckInLeans = max(l.DuckInLeans, rounded(r.Duck))
		}
	}
}

// scorePassersBy has six people cross the leaning clip, at three speeds, in front and behind.
func (s *trackRig) scorePassersBy(f *trackFigures) {
	var all, uncovered, inside, astray float64
	picture := s.leaning.first().Rect
	for i, frames := range []int{25, 25, 45, 45, 90, 90} {
		inFront := i%2 == 0
		for n, r := range s.track(s.leaning.withPasserBy(s.portraits[i*len(s.portraits)/6], frames, inFront, s.labels)) {
			onPlayer := r.Found && middle(r.Box).In(s.labels[n])
			all++
			if r.Found && !onPlayer {
				astray++
			}
			if !inFront || !passing(n, frames, picture).Overlaps(s.labels[n]) {
				uncovered++
				if onPlayer {
					inside++
				}
			}
		}
	}
	f.PasserBy.InBox = rounded(inside / uncovered)
	f.PasserBy.Astray = rounded(astray / all)
}

func countFound(readings []facetrack.Reading) (found int) {
	for _, r := range readings {
		if r.Found {
			found++
		}
	}
	return found
}

func (s *trackRig) scoreFinding(f *trackFigures) {
	readings := s.track(s.twoTilted)
	var last image.Rectangle
	for _, r := range readings {
		if r.Found && !last.Empty() && !middle(r.Box).In(last) {
			f.TwoTilted.Changes++
		}
		last = cmp.Or(r.Box, last)
	}
	f.TwoTilted.Found = rounded(float64(countFound(readings)) / float64(len(readings)))

	f.Portraits = len(s.portraits)
	for i, portrait := range s.portraits {
		if facetrack.NewTracker(s.detector).Track(facetrack.Frame{Image: portrait}).Found {
			f.PortraitsFound++
		}
		shaded := footage.Clone(portrait)
		footage.Shade(shaded, i%2 == 0)
		if facetrack.NewTracker(s.detector).Track(facetrack.Frame{Image: shaded}).Found {
			f.ShadedFound++
		}
	}
	for _, c := range []clip{s.faceless, s.faceless.darkened(), s.leaning.withoutFace(s.labels)} {
		readings = s.track(c)
		f.FacelessFrames += len(readings)
		f.FacelessFound += countFound(readings)
	}
}

// countGestures returns the flicks to the person's left and right.
func countGestures(readings []facetrack.Reading) (counts [2]int) {
	for i, analyser := range []facetrack.Analyser{&facetrack.Flick{}, &facetrack.Flick{Right: true}} {
		for _, r := range readings {
			if analyser.Analyse(r) {
				counts[i]++
			}
		}
	}
	return counts
}

func (s *trackRig) scoreGestures(f *trackFigures) {
	sum := func(counts [2]int) int { return counts[0] + counts[1] }
	f.Gestures.InLeaning = sum(countGestures(s.track(s.leaning)))
	f.Gestures.InSitting = sum(countGestures(s.track(s.sitting)))
	for _, widths := range []float64{-0.9, -0.5, 0.5, 0.9} {
		for _, seconds := range []float64{0.2, 0.3, 0.4} {
			want := [2]int{1, 0}
			if widths < 0 {
				want = [2]int{0, 1}
			}
			f.Gestures.FlicksMade++
			flick := s.shifted(2, func(t float64) float64 { return widths * math.Sin(math.Pi*min(max((t-1)/seconds, 0), 1)) })
			if countGestures(s.track(flick)) == want {
				f.Gestures.FlicksFound++
			}
		}
	}
}
