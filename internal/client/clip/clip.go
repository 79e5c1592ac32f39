// Package clip makes a short video of a moment of a replay: slow motion from outside, with a caption, as a GIF or an MP4.
package clip

import (
	"context"
	"image"
	"math"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/highlight"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// The speed ramp. Its distances are ticks from the moment at which the attack passes.
const (
	slowestSpeed = 0.14
	slowWithin   = 3
	fullBeyond   = 26
)

// preRollTicks are played before the first frame, so that smoke, trails and animations are under way.
const preRollTicks = 45

// Job is a clip to make.
type Job struct {
	Client   *client.Client   // It is left showing the playback.
	Playback *replay.Playback // It must be in the moment's match.
	Moment   highlight.Moment
	Format   Format
	Size     image.Point
	Webcam   *highlight.Frames // nil unless the player asked for the camera's picture in this clip

	Picture  func(s *scene.Scene, width, height int) (*image.RGBA, error)
	Progress func(done float32)
}

// Result describes a clip.
type Result struct {
	File    string  `json:"out"`
	Frames  int     `json:"frames"`
	Seconds float64 `json:"seconds"`
	Width   int     `json:"width"`
	Height  int     `json:"height"`
	Bytes   int64   `json:"bytes"`
	At      float32 `json:"at"`     // seconds into the replay
	Margin  float32 `json:"margin"` // metres; 0 if it is not known
	Webcam  bool    `json:"webcam"`
}

// EventName returns "clip".
func (Result) EventName() string { return "clip" }

// source shows a playback to a client, which has no player in it.
type source struct{ *replay.Playback }

func (s source) Snapshots() (before, now *sim.Snapshot) { return s.Before, s.Now }
func (source) Self() sim.Entity                         { return 0 }
func (source) Pace() float32                            { return 1 }

func (s source) Step(sim.Command) []sim.Event {
	if s.Over() {
		return nil
	}
	return s.Playback.Step()
}

// speedAt returns the time scale at some ticks from the moment at which the attack passes.
func speedAt(ticks float64) float32 {
	return geom.Lerp(slowestSpeed, 1, geom.Ease(slowWithin, fullBeyond, float32(math.Abs(ticks))))
}

// frameTimes returns the time of each frame in ticks. There is at least one.
func frameTimes(s *shot, frameRate int) (times []float64) {
	for at := float64(s.first); at <= float64(s.last); {
		times = append(times, at)
		at += float64(speedAt(at-float64(s.pass))) * sim.TicksPerSecond / float64(frameRate)
	}
	return times
}

// film draws each frame and hands it on. It reports its progress from 0 to 1.
func (j *Job) film(ctx context.Context, add func(*image.RGBA) error, progress func(done float32)) (frames int, err error) {
	c, p := j.Client, j.Playback
	s, err := planShot(p, j.Moment)
	if err != nil {
		return 0, err
	}
	if err := highlight.Seek(p, p.Match, s.first-preRollTicks); err != nil {
		return 0, err
	}
	c.Map = p.Map
	c.Show(source{p})
	shown := float64(p.Now.Tick())
	compose := func(at float64, share float32) {
		tick := math.Ceil(at)
		c.Scrub(int(tick-math.Ceil(shown)), float32(1-(tick-at)), float32(at-shown)*sim.TickSeconds, speedAt(at-float64(s.pass)))
		shown = at
		c.DrawBare(s.camera(c, p.Collision(), share), j.Size.X, j.Size.Y)
	}
	for shown+2 < float64(s.first) {
		compose(shown+2, 0)
	}
	c.Cut()
	times := frameTimes(s, j.Format.FrameRate)
	for i, at := range times {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		compose(max(at, shown), float32(i)/float32(len(times)))
		drawCaption(&c.Scene.Canvas, j.Moment.Dodge, float32(at-float64(s.pass)))
		picture, err := j.Picture(&c.Scene, j.Size.X, j.Size.Y)
		if err != nil {
			return 0, err
		}
		if j.Webcam != nil {
			drawInset(picture, j.Webcam.At(sim.Tick(at)))
		}
		if err := add(picture); err != nil {
			return 0, err
		}
		progress(float32(i+1) / float32(len(times)))
	}
	return len(times), nil
}
