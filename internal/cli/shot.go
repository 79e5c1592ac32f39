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

	"github.com/flinch-game/flinch/assets/modelfile"
	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/base/readlog"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/states"
)

// photo is a frame to render, or a series of them.
type photo struct {
	picture
	out   string
	from  *geom.Pose // nil for the player's view
	ticks int        // that the bot, or a model's clip, plays first
	clip  string

	inputs *readlog.Log

	frames int // in a series; 0 for a single picture
	every  int // ticks from one of them to the next
}

func (p *program) shot() plugins.Subcommand {
	ph := photo{picture: newPicture(), every: 1, inputs: p.inputs}
	return plugins.Subcommand{
		Name: "shot", Args: "MAP|MODEL", About: "render a frame, or a series of them, to PNG files",
		Flags: func(flags *flag.FlagSet) {
			ph.addFlags(flags)
			p.addWithoutAndMods(flags)
			flags.StringVar(&ph.out, "out", "", "the `FILE.png` to write")
			flags.Func("ticks", "first let the bot play `N` sixtieths of a second of the timedemo's fight, or a model play its clip", count(&ph.ticks, 0))
			flags.Func("frames", "go on with the fight, and write `N` pictures: FILE-0001.png and so on", count(&ph.frames, 1))
			flags.Func("every", "take those `N` sixtieths of a second apart (1)", count(&ph.every, 1))
			flags.StringVar(&ph.clip, "clip", "", "pose a model by the animation of this `NAME`")
			flags.Func("at", "look from `X,Y,Z,YAW,PITCH`, in metres and degrees, with no gun or HUD", ph.setViewpoint)
		},
		Run: func(ctx context.Context, call plugins.Call) error {
			if kind := strings.ToLower(filepath.Ext(ph.out)); ph.out == "" || kind != ".png" && kind != "" {
				return usageError{errors.New("shot needs --out FILE.png")}
			}
			if ph.frames == 0 && ph.every > 1 {
				return usageError{errors.New("--every needs --frames")}
			}
			if ph.frames > 0 && ph.lastTick() > mostCount {
				return usageError{errors.New("--frames: the last picture must come within a million ticks")}
			}
			if err := p.photograph(ctx, &ph, call.Args[0]); err != nil {
				return err
			}
			return answer(call, struct {
				Out    string `json:"out"`
				Width  int    `json:"width"`
				Height int    `json:"height"`
				Frames int    `json:"frames,omitempty"`
			}{ph.file(0), ph.width, ph.height, ph.frames}, "")
		},
	}
}

func (p *program) photograph(ctx context.Context, ph *photo, subject string) error {
	if modelfile.Supported(subject) {
		img, err := p.photographModel(ph, subject)
		if err != nil {
			return err
		}
		return ph.save(0, img)
	}
	if ph.clip != "" {
		return usageError{errors.New("--clip is for a model, not a map")}
	}
	config, err := p.configure(subject, ph.picture)
	if err != nil {
		return err
	}
	if err := ph.checkOutput(); err != nil {
		return err
	}
	config.Seed = new(uint64(demoSeed))
	return ph.take(ctx, client.New(config))
}

func (ph *photo) setViewpoint(text string) error {
	var n []float32
	for field := range strings.SplitSeq(text, ",") {
		if x, err := strconv.ParseFloat(strings.TrimSpace(field), 32); err == nil && math.Abs(x) < 1e6 {
			n = append(n, float32(x))
		}
	}
	if len(n) != 5 || strings.Count(text, ",") != 4 {
		return errors.New("give five numbers, such as 0,1.6,10,90,-5")
	}
	ph.from = new(geom.At(n[0], n[1], n[2]).Turned(n[3]*geom.Degree, n[4]*geom.Degree, 0))
	return nil
}

func (ph *photo) take(ctx context.Context, c *client.Client) error {
	d, err := openHiddenDisplay(c.Complain)
	if err != nil {
		return err
	}
	defer d.Close()
	d.tune(&c.Scene, cmp.Or(ph.quality, "high"), cmp.Or(ph.scale, 1))
	closePlugins, err := c.Present(states.NewStack(c))
	if err != nil {
		return err
	}
	defer closePlugins()
	return ph.stage(ctx, c, func(frame int) error {
		img, err := d.renderer.Picture(&c.Scene, ph.width, ph.height)
		if err != nil {
			return err
		}
		return ph.save(frame, img)
	})
}

// stage fills the scene for each frame in turn, and has it shot. Each tick on the way is composed too, so that smoke,
// marks and shards are as play would leave them.
func (ph *photo) stage(ctx context.Context, c *client.Client, shoot func(frame int) error) error {
	if ph.ticks == 0 && ph.frames == 0 {
		begin := c.Play
		if ph.from != nil {
			begin = c.Watch
		}
		if err := begin(); err != nil {
			return err
		}
		ph.compose(c)
		return shoot(0)
	}
	demo, err := c.Demo(ph.lastTick())
	if err != nil {
		return err
	}
	if demo.Ticks() < ph.lastTick() {
		return fmt.Errorf("--ticks: the fight on %s is over after %d, before tick %d", c.Map.Name, demo.Ticks(), ph.lastTick())
	}
	for tick, frame := 1, 0; !demo.Over(); tick++ {
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted at tick %d", tick)
		}
		demo.Step()
		ph.compose(c)
		if tick == ph.tickOf(frame) {
			if err := shoot(frame); err != nil {
				return err
			}
			frame++
		}
	}
	return nil
}

func (ph *photo) tickOf(frame int) int { return max(ph.ticks, 1) + frame*ph.every }

func (ph *photo) lastTick() int { return ph.tickOf(max(ph.frames-1, 0)) }

// file returns the name of a frame's picture. Frames count from 0, and names from 1.
func (ph *photo) file(frame int) string {
	if ph.frames == 0 {
		return ph.out
	}
	return fmt.Sprintf("%s-%04d.png", strings.TrimSuffix(ph.out, filepath.Ext(ph.out)), frame+1)
}

func (ph *photo) compose(c *client.Client) {
	c.Cut()
	c.Scene.Begin(ph.width, ph.height)
	if ph.from == nil {
		c.DrawWorld(c.Camera(), true)
	} else {
		c.DrawFrom(*ph.from)
	}
	c.DrawHUD(sim.TickSeconds)
}

// checkOutput refuses the first picture's file before anything is rendered.
func (ph *photo) checkOutput() error {
	return output.Check(ph.file(0), output.PNG(), ph.inputs.Paths()...)
}

func (ph *photo) save(frame int, img *image.RGBA) error {
	encode := func(file *os.File) error { return png.Encode(file, img) }
	return output.Write(ph.file(frame), output.PNG(), encode, ph.inputs.Paths()...)
}
