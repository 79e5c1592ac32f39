//go:build unix

package main

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/gfx/render"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/platform/window"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/reflections"
	"github.com/flinch-game/flinch/plugins/terrain"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/states"
)

// landscapeMap is like the valley, with 2 m between its points, however many they are.
const landscapeMap = `hour = 15
day_length = 240
entity = [
  {class = "terrain", at = [0, 0, 0], seed = 7, size = %d, width = %d, height = 30, mountains = %d, water = 6, snow = 250},
  {class = "player", at = [0, 0, 0]},
]`

const (
	landscapePoints                 = 1025
	tenfoldPoints                   = 3240 // a side, for ten times the area
	landscapeWidth, landscapeHeight = 640, 360
)

type terrainFigures struct {
	Ready       float64   `json:"ready_s"`       // from the map's file to a scene that can be drawn
	FirstFrame  float64   `json:"first_frame_s"` // which builds the shaders
	Walking     frameCost `json:"walking"`
	Whole       frameCost `json:"walking_whole"`
	Tenfold     frameCost `json:"walking_tenfold"`
	Flying      frameCost `json:"flying"`
	TimesWhole  float64   `json:"times_as_fast_as_whole"`
	TenfoldCost float64   `json:"tenfold_cost"`
}

// frameCost is the cost of drawing a series of frames.
type frameCost struct {
	spread
	CPU       float64 `json:"cpu_ms"` // of all threads, in a mean frame
	DrawCalls int     `json:"draw_calls_max"`
	Allocs    float64 `json:"allocs_per_frame"`
}

// benchTerrain times landscapes in the real renderer. It needs a display, and takes a quality: low, if none is given.
func benchTerrain(args []string) (f terrainFigures, err error) {
	quality := slices.Index(settings.Qualities, append(args, "low")[0]) - 1
	if quality < 0 {
		return f, fmt.Errorf("the quality is one of %v", settings.Qualities[1:])
	}
	runtime.LockOSThread()
	w, err := window.Open(window.Options{Title: "Flinch", Width: landscapeWidth, Height: landscapeHeight})
	if err != nil {
		return f, err
	}
	defer w.Close()
	w.SetVSync(false)

	for _, trip := range []struct {
		points, frames int
		whole          bool
		into           *frameCost
	}{{landscapePoints, 240, false, &f.Walking}, {tenfoldPoints, 240, false, &f.Tenfold}, {landscapePoints, 16, true, &f.Whole}} {
		c, err := newLandscape(trip.points, trip.whole, scene.Quality(quality))
		if err != nil {
			return f, err
		}
		*trip.into, err = c.travel(trip.frames, 5, sim.EyeHeight)
		if err != nil {
			return f, err
		}
		if trip.into == &f.Walking {
			f.Ready = rounded(c.ready.Seconds())
			f.FirstFrame = rounded(c.firstFrame.Seconds())
			f.Flying, err = c.travel(trip.frames, 120, 25)
			if err != nil {
				return f, err
			}
		}
	}
	f.TimesWhole = rounded(f.Whole.Mean / f.Walking.Mean)
	f.TenfoldCost = rounded(f.Tenfold.Mean / f.Walking.Mean)
	return f, nil
}

// landscape is a landscape that is being drawn.
type landscape struct {
	*client.Client
	renderer          *render.Renderer
	ready, firstFrame time.Duration
}

func newLandscape(points int, whole bool, quality scene.Quality) (c landscape, err error) {
	warn := func(problem error) { fmt.Fprintln(os.Stderr, problem) }
	c.renderer, err = render.New(warn)
	if err != nil {
		return c, err
	}
	plugin := terrain.Plugin()
	flags := &flag.FlagSet{}
	plugin.Flags(flags)
	if err := flags.Set("terrain-whole", fmt.Sprint(whole)); err != nil {
		return c, err
	}
	began := time.Now()
	config, err := loadLandscape(points, plugin, reflections.Plugin())
	if err != nil {
		return c, err
	}
	config.Complain = warn
	c.Client = client.New(config)
	c.Scene.Quality = quality
	if _, err := c.Present(states.NewStack(c.Client)); err != nil {
		return c, err
	}
	if err := c.Watch(); err != nil {
		return c, err
	}
	c.compose(geom.Vec3{}, 0, sim.EyeHeight)
	c.ready = time.Since(began)
	err = c.draw()
	c.firstFrame = time.Since(began) - c.ready
	return c, err
}

func loadLandscape(points int, list ...plugins.Plugin) (config client.Config, err error) {
	folder, err := os.MkdirTemp("", "flinch-bench-")
	if err != nil {
		return config, err
	}
	defer os.RemoveAll(folder)
	file := filepath.Join(folder, "country.toml")
	width := 2 * (points - 1)
	if err := os.WriteFile(file, fmt.Appendf(nil, landscapeMap, points, width, width/5), 0o600); err != nil {
		return config, err
	}
	config.Host, err = host.Load(list, nil)
	if err != nil {
		return config, err
	}
	config.Map, err = config.Host.LoadMap(file, func(error) {})
	if err != nil {
		return config, err
	}
	config.Settings, err = settings.New(config.Host.Plugins)
	return config, err
}

// compose fills the scene with a level view from some height over the ground.
func (c *landscape) compose(over geom.Vec3, yaw, height float32) {
	const sky = 4000                                                                                             // metres
	ground := c.Match.Collision().Sweep(geom.Sweep{From: over.Raised(sky), To: over.Raised(-sky)}, sim.Sound).At // trees let sound through
	c.Scene.Begin(landscapeWidth, landscapeHeight)
	c.DrawFrom(geom.Pose{At: ground.Raised(height)}.Turned(yaw, 0, 0))
	c.DrawHUD(sim.TickSeconds)
}

func (c *landscape) draw() error {
	defer c.renderer.Finish()
	return c.renderer.Draw(&c.Scene, landscapeWidth, landscapeHeight)
}

// travel goes twice around a circle at a speed in metres a second, looking ahead, and times the second lap.
func (c *landscape) travel(frames int, speed, height float32) (o frameCost, err error) {
	radius := speed * sim.TickSeconds * float32(frames) / (2 * math.Pi)
	times := make([]time.Duration, frames)
	lap := func() {
		for i := 0; i < frames && err == nil; i++ {
			began := time.Now()
			yaw := 2 * math.Pi * float32(i) / float32(frames)
			c.Idle(sim.TickSeconds)
			c.compose(geom.Heading(yaw-math.Pi/2, 0).Scale(radius), yaw, height)
			err = c.draw()
			times[i] = time.Since(began)
			o.DrawCalls = max(o.DrawCalls, c.renderer.Calls())
		}
	}
	lap()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	o.DrawCalls = 0
	o.CPU = rounded(cpuTime(lap).Seconds() * 1000 / float64(frames))
	runtime.ReadMemStats(&after)
	o.spread = spreadOf(times)
	o.Allocs = rounded(float64(after.Mallocs-before.Mallocs) / float64(frames))
	return o, err
}
