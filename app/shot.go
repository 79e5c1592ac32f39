package app

import (
	"bytes"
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
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/states"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// photo is one frame to render.
type photo struct {
	picture
	out   string
	from  *geom.Pose // nil for the player's view
	ticks int        // that the bot, or a model's clip, plays first
	clip  string
}

func (p *program) shot() plugins.Subcommand {
	ph := photo{picture: newPicture()}
	return plugins.Subcommand{
		Name: "shot", Args: "MAP|MODEL", About: "render one frame to a PNG file",
		Flags: func(flags *flag.FlagSet) {
			ph.addFlags(flags)
			p.addWithout(flags)
			p.addMods(flags)
			flags.StringVar(&ph.out, "out", "", "the `FILE.png` to write")
			flags.Func("ticks", "first let the bot play `N` sixtieths of a second of the timedemo's fight, or a model play its clip", count(&ph.ticks, 0))
			flags.StringVar(&ph.clip, "clip", "", "pose a model by the animation of this `NAME`")
			flags.Func("at", "look from `X,Y,Z,YAW,PITCH`, in metres and degrees, with no gun or HUD", ph.setViewpoint)
		},
		Run: func(ctx context.Context, call plugins.Call) error {
			if kind := strings.ToLower(filepath.Ext(ph.out)); ph.out == "" || kind != ".png" && kind != "" {
				return usageError{errors.New("shot needs --out FILE.png")}
			}
			img, err := p.photograph(ctx, &ph, call.Args[0])
			if err != nil {
				return err
			}
			return ph.save(call, img)
		},
	}
}

func (p *program) photograph(ctx context.Context, ph *photo, subject string) (*image.RGBA, error) {
	if modelfile.Is(subject) {
		return p.photographModel(ph, subject)
	}
	if ph.clip != "" {
		return nil, usageError{errors.New("--clip is for a model, not a map")}
	}
	config, err := p.configure(subject, ph.picture)
	if err != nil {
		return nil, err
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

func (ph *photo) take(ctx context.Context, c *client.Client) (*image.RGBA, error) {
	d, err := openHiddenDisplay(c.Complain)
	if err != nil {
		return nil, err
	}
	defer d.Close()
	d.tune(&c.Scene, cmp.Or(ph.quality, "high"), cmp.Or(ph.scale, 1))
	closePlugins, err := c.Present(states.NewStack(c))
	if err != nil {
		return nil, err
	}
	defer closePlugins()
	if err := ph.stage(ctx, c); err != nil {
		return nil, err
	}
	return d.renderer.Picture(&c.Scene, ph.width, ph.height)
}

// stage fills the scene. Each tick on the way is composed too, so that smoke, marks and shards are as play would leave them.
func (ph *photo) stage(ctx context.Context, c *client.Client) error {
	if ph.ticks == 0 {
		begin := c.Play
		if ph.from != nil {
			begin = c.Watch
		}
		err := begin()
		if err == nil {
			ph.compose(c)
		}
		return err
	}
	demo, err := c.Demo(ph.ticks)
	if err != nil {
		return err
	}
	for tick := range ph.ticks {
		if demo.Over() {
			return fmt.Errorf("--ticks %d: the fight on %s is over after %d", ph.ticks, c.Map.Name, tick)
		}
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted at tick %d", tick)
		}
		demo.Step()
		ph.compose(c)
	}
	return nil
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

func (ph *photo) save(call plugins.Call, img *image.RGBA) error {
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		return err
	}
	if err := os.WriteFile(ph.out, data.Bytes(), 0o666); err != nil {
		return err
	}
	return answer(call, struct {
		Out    string `json:"out"`
		Width  int    `json:"width"`
		Height int    `json:"height"`
	}{ph.out, ph.width, ph.height}, "")
}
