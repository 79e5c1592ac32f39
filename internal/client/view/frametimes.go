package view

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/assets"
	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/scene"
)

const (
	timedFrames  = 240
	summaryEvery = 0.5 // seconds, so that the figures can be read
)

// FrameTimes is a graph of how long the last frames took.
type FrameTimes struct {
	seconds [timedFrames]float32 // a ring
	count   int
	calls   int

	rate, detail string
	stale        float32 // seconds until that text is rebuilt
}

// Add notes a frame's real seconds, and its draw calls.
func (t *FrameTimes) Add(seconds float32, calls int) {
	t.seconds[t.count%timedFrames] = seconds
	t.count++
	t.calls = calls
	t.stale -= seconds
}

// latest appends the frames of the last second or so.
func (t *FrameTimes) latest(to []float32) []float32 {
	var total float32
	for age := 0; age < min(t.count, timedFrames) && total < 1; age++ {
		to = append(to, t.seconds[(t.count-1-age)%timedFrames])
		total += to[age]
	}
	return to
}

// FrameStats returns the frame rate and the 99th percentile of the frame time, in milliseconds, of some frame times in
// seconds. It sorts the slice, which must not be empty.
func FrameStats(seconds []float32) (fps, p99 float64) {
	slices.Sort(seconds)
	var total float64
	for _, s := range seconds {
		total += float64(s)
	}
	return float64(len(seconds)) / max(total, 1e-9), 1000 * float64(seconds[(99*len(seconds)-1)/100])
}

// Draw shows the graph at the right edge, where no widget is.
func (t *FrameTimes) Draw(c *scene.Canvas) {
	const padding, height, tallest = 10, 56, 1.0 / 20 // canvas units, and the seconds that fill the height
	shown := min(t.count, timedFrames)
	if t.stale <= 0 && shown > 0 {
		fps, p99 := FrameStats(t.latest(make([]float32, 0, timedFrames)))
		t.rate = fmt.Sprintf("%.0f fps", fps)
		t.detail = fmt.Sprintf("p99 %.1f ms · %d draws", p99, t.calls)
		t.stale = summaryEvery
	}
	plate := scene.Rect{X: c.W - 20 - timedFrames - 2*padding, Y: c.H/2 - 40, W: timedFrames + 2*padding, H: height + 46}
	left, floor := plate.X+padding, plate.Y+plate.H-padding
	c.Panel(plate, colour.Panel)
	c.Text(t.rate, left, plate.Y+18, scene.Style{Font: assets.Bold, Size: 18, Colour: colour.White})
	c.Text(t.detail, left+timedFrames, plate.Y+19, scene.Style{Font: assets.Bold, Size: 13, Colour: colour.Mist, Align: scene.Right})
	for age := range shown {
		seconds := t.seconds[(t.count-1-age)%timedFrames]
		ink := colour.Mint
		if seconds > 1.0/55 {
			ink = colour.Amber
		}
		bar := height * min(1, seconds/tallest)
		c.Fill(scene.Rect{X: left + float32(timedFrames-1-age), Y: floor - bar, W: 1, H: bar}, ink)
	}
	for _, fps := range [...]float32{60, 30} {
		c.Fill(scene.Rect{X: left, Y: floor - height/tallest/fps, W: timedFrames, H: 1}, colour.White.Fade(0.45))
	}
}
