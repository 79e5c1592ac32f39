package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/flinch-game/flinch/internal/base/cputime"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/display"
	"github.com/flinch-game/flinch/internal/client/resolution"
	"github.com/flinch-game/flinch/internal/client/view"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/states"
)

const (
	demoSeed     = 1
	warmUpFrames = 30 // in which meshes are uploaded and shaders compiled
)

// timedemo is a recorded fight, drawn as fast as possible.
type timedemo struct {
	videoOptions
	frames   int
	profiled bool

	*display.Display
	client *client.Client
	demo   *client.Demo
	loaded bool       // whether the map's first frame has been drawn
	passes *passTimer // nil unless they are being timed
}

type timedemoResult struct {
	FPS       float64 `json:"fps"`
	Median    float64 `json:"frame_ms_median"`
	P99       float64 `json:"frame_ms_p99"`
	Worst     float64 `json:"frame_ms_max"`
	CPU       float64 `json:"cpu_ms_mean,omitempty"` // of all threads, where the system tells
	Triangles int64   `json:"triangles_mean"`
	DrawCalls int     `json:"draw_calls_max"`
	Allocs    float64 `json:"allocs_per_frame"`
	Frames    int     `json:"frames"`
	WarmUp    int     `json:"warm_up_frames"`
	Width     int     `json:"width"`
	Height    int     `json:"height"`
	Scale     float64 `json:"scale_mean"`
	Driver    string  `json:"driver"`
	Hash      string  `json:"hash"` // of the world in the last frame

	Passes []passTime `json:"passes,omitempty"`
}

func (r timedemoResult) String() string {
	cpu := ""
	if r.CPU > 0 {
		cpu = fmt.Sprintf("%.1f ms of CPU, ", r.CPU)
	}
	return fmt.Sprintf("%d frames of %dx%d at scale %g: %.1f fps; median %.1f ms, 99%% within %.1f ms, worst %.1f ms\n",
		r.Frames, r.Width, r.Height, r.Scale, r.FPS, r.Median, r.P99, r.Worst) +
		fmt.Sprintf("a frame takes %s%d triangles, %.1f allocations and at most %d draw calls\n", cpu, r.Triangles, r.Allocs, r.DrawCalls) +
		r.Driver + "\n" + passTable(r.Passes)
}

func (p *program) timedemo() plugins.Subcommand {
	t := timedemo{videoOptions: newVideoOptions(), frames: 1200}
	return plugins.Subcommand{
		Name: "timedemo", Args: "MAP", About: "draw a fixed fight as fast as possible, and say how fast that was",
		Flags: func(flags *flag.FlagSet) {
			t.addFlags(flags)
			p.addWithoutAndMods(flags)
			flags.Func("frames", fmt.Sprintf("time `N` frames, after %d to warm up (%d)", warmUpFrames, t.frames), count(&t.frames, 1))
			flags.BoolVar(&t.profiled, "profile", false, "time each pass of a frame, which lowers the frame rate")
		},
		Run: func(ctx context.Context, call plugins.Call) error {
			config, err := p.configure(call.Args[0], t.videoOptions)
			if err != nil {
				return err
			}
			config.Seed = new(uint64(demoSeed))
			t.client = client.New(config)
			r, err := t.run(ctx)
			if err != nil {
				return err
			}
			return printResult(call, r, r.String())
		},
	}
}

func (t *timedemo) run(ctx context.Context) (r timedemoResult, err error) {
	t.Display, err = display.Open(t.Width, t.Height, t.client.Complain)
	if err != nil {
		return r, err
	}
	defer t.Close()
	t.SetVSync(false)
	t.SetQuality(&t.client.Scene, cmp.Or(t.Quality, "auto"), cmp.Or(t.Scale, 1))
	closePlugins, err := t.client.Present(states.NewStack(t.client))
	if err != nil {
		return r, err
	}
	defer closePlugins()
	t.demo, err = t.client.Demo(warmUpFrames + t.frames)
	if err != nil {
		return r, err
	}
	for range warmUpFrames {
		if err := t.frame(ctx); err != nil {
			return r, err
		}
	}
	if t.profiled {
		t.timePasses(&passTimer{})
	}
	return t.measure(ctx)
}

// timePasses has a timer time the frames from now on. With nil, none does.
func (t *timedemo) timePasses(timer *passTimer) {
	t.passes = timer
	t.Renderer.Profile = nil
	if timer != nil {
		t.Renderer.Profile = timer.end
	}
}

// rewind reloads the match and draws its first frame, whose passes are not timed.
func (t *timedemo) rewind(ctx context.Context) error {
	defer t.timePasses(t.passes)
	t.timePasses(nil)
	if err := t.demo.Rewind(); err != nil {
		return err
	}
	return t.frame(ctx)
}

func (t *timedemo) measure(ctx context.Context) (r timedemoResult, err error) {
	seconds := make([]float32, t.frames)
	t.Renderer.Finish()
	start := t.counters()
	last := time.Now()
	for i := range seconds {
		if t.demo.Over() { // Reloading the match is left out of the measurement.
			before := t.counters()
			if err := t.rewind(ctx); err != nil {
				return r, err
			}
			start.advance(before, t.counters())
			last = time.Now()
		}
		if err := t.frame(ctx); err != nil {
			return r, err
		}
		if i == len(seconds)-1 {
			t.Renderer.Finish()
		}
		now := time.Now()
		seconds[i] = float32(now.Sub(last).Seconds())
		last = now
		r.Scale += float64(t.Renderer.Scale) / float64(t.frames)
		t.HoldFrameRate(seconds[i], resolution.Goal{FPS: t.TargetFPS})
		r.DrawCalls = max(r.DrawCalls, t.Renderer.Calls())
	}
	end := t.counters()
	r.Allocs = hundredths(float64(end.allocations-start.allocations) / float64(t.frames))
	r.Triangles = (end.triangles - start.triangles) / int64(t.frames)
	r.CPU = hundredths(milliseconds(end.cpu-start.cpu) / float64(t.frames))
	fps, p99 := view.FrameStats(seconds)
	r.FPS = hundredths(fps)
	r.P99 = hundredths(p99)
	r.Median = hundredths(1000 * float64(seconds[len(seconds)/2])) // FrameStats has sorted them.
	r.Worst = hundredths(1000 * float64(seconds[len(seconds)-1]))
	r.Frames = t.frames
	r.Scale = hundredths(r.Scale)
	r.Passes = t.passes.result(t.frames)
	r.WarmUp = warmUpFrames
	r.Width, r.Height = t.Size()
	r.Driver, _ = t.Renderer.Driver()
	r.Hash = fmt.Sprintf("%016x", t.client.Match.Now.Hash())
	return r, nil
}

func (t *timedemo) frame(ctx context.Context) error {
	c := t.client
	t.passes.begin()
	t.Poll(&c.Devices)
	if ctx.Err() != nil || t.Closing() {
		return errors.New("the timedemo was stopped before its end")
	}
	width, height := t.Size()
	t.demo.Step()
	t.passes.end("simulation")
	c.Scene.Begin(width, height)
	c.DrawWorld(c.Camera(), true)
	c.DrawHUD(sim.TickSeconds)
	t.passes.end("scene")
	err := t.draw(width, height)
	t.Swap()
	t.passes.end("swap")
	return err
}

// counters are the running totals from which the timedemo takes its means.
type counters struct {
	allocations uint64 // on the heap
	cpu         time.Duration
	triangles   int64
}

func (t *timedemo) counters() counters {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return counters{stats.Mallocs, cputime.Process(), t.Renderer.Triangles()}
}

// advance adds the difference between two readings.
func (c *counters) advance(from, to counters) {
	c.allocations += to.allocations - from.allocations
	c.cpu += to.cpu - from.cpu
	c.triangles += to.triangles - from.triangles
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }

// draw draws the scene. The first frame is drawn as the game draws it, behind its loading screen.
func (t *timedemo) draw(width, height int) error {
	if t.loaded {
		return t.Renderer.Draw(&t.client.Scene, width, height)
	}
	t.loaded = true
	return t.Renderer.DrawInSteps(&t.client.Scene, width, height, func(float32) {})
}
