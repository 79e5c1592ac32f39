package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/readlog"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/display"
	"github.com/flinch-game/flinch/internal/client/resolution"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/states"
)

// shotJob is a frame to render, or a series of them.
type shotJob struct {
	videoOptions
	out   string
	from  *geom.Pose // nil for the player's view
	ticks int        // how long the bot, or a model's clip, plays first
	clip  string

	inputs *readlog.Log

	frames int // in a series; 0 for a single picture
	every  int // ticks from one of them to the next
}

func (p *program) shot() plugins.Subcommand {
	job := shotJob{videoOptions: newVideoOptions(), every: 1, inputs: p.inputs}
	return plugins.Subcommand{
		Name: "shot", Args: "MAP|MODEL", About: "render a frame, or a series of them, to PNG files",
		Flags: func(flags *flag.FlagSet) {
			job.addFlags(flags)
			p.addWithoutAndMods(flags)
			flags.StringVar(&job.out, "out", "", "the `FILE.png` to write")
			flags.Func("ticks", "first let the bot play `N` sixtieths of a second of the timedemo's fight, or a model play its clip", count(&job.ticks, 0))
			flags.Func("frames", "go on with the fight, and write `N` pictures: FILE-0001.png and so on", count(&job.frames, 1))
			flags.Func("every", "take those `N` sixtieths of a second apart (1)", count(&job.every, 1))
			flags.StringVar(&job.clip, "clip", "", "pose a model by the animation of this `NAME`")
			flags.Func("at", "look from `X,Y,Z,YAW,PITCH`, in metres and degrees, with no gun or HUD", job.setViewpoint)
		},
		Run: func(ctx context.Context, call plugins.Call) error {
			if kind := strings.ToLower(filepath.Ext(job.out)); job.out == "" || kind != ".png" && kind != "" {
				return usageError{errors.New("shot needs --out FILE.png")}
			}
			if job.frames == 0 && job.every > 1 {
				return usageError{errors.New("--every needs --frames")}
			}
			if job.frames > 0 && job.lastTick() > maxCount {
				return usageError{errors.New("--frames: the last picture must come within a million ticks")}
			}
			if err := p.runShot(ctx, &job, call.Args[0]); err != nil {
				return err
			}
			return printResult(call, struct {
				Out    string `json:"out"`
				Width  int    `json:"width"`
				Height int    `json:"height"`
				Frames int    `json:"frames,omitempty"`
			}{job.file(0), job.Width, job.Height, job.frames}, "")
		},
	}
}

func (p *program) runShot(ctx context.Context, job *shotJob, subject string) error {
	if modelfile.Supported(subject) {
		img, err := p.renderModel(job, subject)
		if err != nil {
			return err
		}
		return job.save(0, img)
	}
	if job.clip != "" {
		return usageError{errors.New("--clip is for a model, not a map")}
	}
	config, err := p.configure(subject, job.videoOptions)
	if err != nil {
		return err
	}
	if err := job.checkOutput(); err != nil {
		return err
	}
	config.Seed = new(uint64(demoSeed))
	return job.renderMap(ctx, client.New(config))
}

func (job *shotJob) setViewpoint(text string) error {
	var n []float32
	for field := range strings.SplitSeq(text, ",") {
		if x, err := strconv.ParseFloat(strings.TrimSpace(field), 32); err == nil && math.Abs(x) < 1e6 {
			n = append(n, float32(x))
		}
	}
	if len(n) != 5 || strings.Count(text, ",") != 4 {
		return errors.New("give five numbers, such as 0,1.6,10,90,-5")
	}
	job.from = new(geom.At(n[0], n[1], n[2]).Turned(n[3]*geom.Degree, n[4]*geom.Degree, 0))
	return nil
}

func (job *shotJob) renderMap(ctx context.Context, c *client.Client) error {
	d, err := display.OpenHidden(c.Complain)
	if err != nil {
		return err
	}
	defer d.Close()
	d.SetQuality(&c.Scene, cmp.Or(job.Quality, "high"), cmp.Or(job.Scale, 1))
	closePlugins, err := c.Present(states.NewStack(c))
	if err != nil {
		return err
	}
	defer closePlugins()
	return job.eachFrame(ctx, c, func(frame int) error {
		began := time.Now()
		img, err := d.Renderer.Picture(&c.Scene, job.Width, job.Height)
		if err != nil {
			return err
		}
		d.HoldFrameRate(float32(time.Since(began).Seconds()), resolution.Goal{FPS: job.TargetFPS})
		if frame == 0 {
			d.Renderer.CheckScreenShaders()
		}
		return job.save(frame, img)
	})
}

// eachFrame fills the scene for each frame in turn, and calls shoot. It also composes every tick in between, so that
// smoke, decals and shards are as play would leave them.
func (job *shotJob) eachFrame(ctx context.Context, c *client.Client, shoot func(frame int) error) error {
	if job.ticks == 0 && job.frames == 0 {
		begin := c.Play
		if job.from != nil {
			begin = c.Watch
		}
		if err := begin(); err != nil {
			return err
		}
		job.compose(c)
		return shoot(0)
	}
	demo, err := c.Demo(job.lastTick())
	if err != nil {
		return err
	}
	if demo.Ticks() < job.lastTick() {
		return fmt.Errorf("--ticks: the fight on %s is over after %d, before tick %d", c.Map.Name, demo.Ticks(), job.lastTick())
	}
	for tick, frame := 1, 0; !demo.Over(); tick++ {
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted at tick %d", tick)
		}
		demo.Step()
		job.compose(c)
		if tick == job.tickOf(frame) {
			if err := shoot(frame); err != nil {
				return err
			}
			frame++
		}
	}
	return nil
}

func (job *shotJob) tickOf(frame int) int { return max(job.ticks, 1) + frame*job.every }

func (job *shotJob) lastTick() int { return job.tickOf(max(job.frames-1, 0)) }

// file returns the name of a frame's picture. Frames count from 0, and names from 1.
func (job *shotJob) file(frame int) string {
	if job.frames == 0 {
		return job.out
	}
	return fmt.Sprintf("%s-%04d.png", strings.TrimSuffix(job.out, filepath.Ext(job.out)), frame+1)
}

func (job *shotJob) compose(c *client.Client) {
	c.Cut()
	c.Scene.Begin(job.Width, job.Height)
	if job.from == nil {
		c.DrawWorld(c.Camera(), true)
	} else {
		c.DrawFrom(*job.from)
	}
	c.DrawHUD(sim.TickSeconds)
}

// checkOutput checks that the first picture's file may be written, before anything is rendered.
func (job *shotJob) checkOutput() error {
	return output.Check(job.file(0), output.PNG(), job.inputs.Paths()...)
}

func (job *shotJob) save(frame int, img *image.RGBA) error {
	encode := func(file *os.File) error { return png.Encode(file, img) }
	return output.Write(job.file(frame), output.PNG(), encode, job.inputs.Paths()...)
}
