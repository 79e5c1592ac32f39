// Package footage scores the head tracker on labelled clips, and alters pictures to make them harder.
// The tests and the benchmark share it.
package footage

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flinch-game/flinch/facetrack"
)

// Labels gives the box of the face in some frames of a clip. An empty box means that there is no face.
type Labels map[int]image.Rectangle

// ReadLabels reads the NAME.boxes.csv beside a clip. After a header, each of its rows is frame,x,y,w,h.
func ReadLabels(clip string) (Labels, error) {
	path := strings.TrimSuffix(clip, filepath.Ext(clip)) + ".boxes.csv"
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	labels := Labels{}
	_, rows, _ := strings.Cut(string(text), "\n")
	for row := range strings.FieldsSeq(rows) {
		var frame, x, y, w, h int
		if _, err := fmt.Sscanf(row, "%d,%d,%d,%d,%d", &frame, &x, &y, &w, &h); err != nil {
			return nil, fmt.Errorf("%s: %q: %w", path, row, err)
		}
		labels[frame] = image.Rect(x, y, x+w, y+h)
	}
	return labels, nil
}

const (
	laterStart = 330 * time.Millisecond
	firstGrace = 500 * time.Millisecond // after a later start, in which the tracker is not yet judged
)

// A Trial runs a tracker on one variant of a clip, and counts the labelled frames in which it is right.
type Trial struct {
	labels   Labels
	tracker  *facetrack.Tracker
	mirrored bool
	start    time.Duration

	frames, judged, right int
}

// Trials returns the variants of a clip by name: as it is, mirrored, and started later.
func Trials(labels Labels, detector facetrack.Detector) map[string]*Trial {
	return map[string]*Trial{
		"plain":    {labels: labels, tracker: facetrack.NewTracker(detector)},
		"mirrored": {labels: labels, tracker: facetrack.NewTracker(detector), mirrored: true},
		"later":    {labels: labels, tracker: facetrack.NewTracker(detector), start: laterStart},
	}
}

// Track takes each frame of the clip in turn. The tracker is right if the middle of its box is in the labelled one.
func (t *Trial) Track(frame facetrack.Frame) {
	label, labelled := t.labels[t.frames]
	t.frames++
	if frame.Time < t.start {
		return
	}
	if t.mirrored {
		width := frame.Image.Rect.Dx()
		frame.Image = mirror(frame.Image)
		label = image.Rect(width-label.Max.X, label.Min.Y, width-label.Min.X, label.Max.Y)
	}
	reading := t.tracker.Track(frame)
	if !labelled || t.start > 0 && frame.Time < t.start+firstGrace {
		return
	}
	t.judged++
	middle := reading.Box.Min.Add(reading.Box.Max).Div(2)
	if reading.Found && middle.In(label) || !reading.Found && label.Empty() {
		t.right++
	}
}

// Score returns the share of the judged frames in which the tracker was right.
func (t *Trial) Score() float64 { return float64(t.right) / float64(max(t.judged, 1)) }

// Clone returns a copy of a picture.
func Clone(img *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: slices.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect}
}

func mirror(src *image.RGBA) *image.RGBA {
	img := Clone(src)
	for row := range slices.Chunk(img.Pix, img.Stride) {
		for left, right := 0, len(row)-4; left < right; left, right = left+4, right-4 {
			a, b := (*[4]byte)(row[left:]), (*[4]byte)(row[right:])
			*a, *b = *b, *a
		}
	}
	return img
}

// Shade dims one side of a portrait to 0.22 of its light. The shadow's edge is the middle quarter of the width.
func Shade(img *image.RGBA, left bool) {
	const shadow, edge = 0.22, 0.25
	for i, v := range img.Pix {
		x := float64(i%img.Stride/4)/float64(img.Rect.Dx()) - 0.5
		if !left {
			x = -x
		}
		if i%4 != 3 {
			img.Pix[i] = uint8(float64(v) * (shadow + (1-shadow)*min(max(x/edge+0.5, 0), 1)))
		}
	}
}
