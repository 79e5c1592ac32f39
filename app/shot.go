package app

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/states"
	"github.com/flinch-game/flinch/plugins"
)

// photo is one frame to render.
type photo struct {
	picture
	out  string
	from *geom.Pose // nil for the player's view at the start
}

func (p *program) shot() plugins.Subcommand {
	ph := photo{picture: newPicture()}
	return plugins.Subcommand{
		Name: "shot", Args: "MAP", About: "render one frame to a PNG file",
		Flags: func(flags *flag.FlagSet) {
			ph.addFlags(flags)
			p.addWithout(flags)
			flags.StringVar(&ph.out, "out", "", "the `FILE.png` to write")
			flags.Func("at", "look from `X,Y,Z,YAW,PITCH`, in metres and degrees, with no gun or HUD", ph.setViewpoint)
		},
		Run: func(_ context.Context, call plugins.Call) error {
			if kind := strings.ToLower(filepath.Ext(ph.out)); ph.out == "" || kind != ".png" && kind != "" {
				return usageError{errors.New("shot needs --out FILE.png")}
			}
			config, err := p.configure(call.Args[0])
			if err != nil {
				return err
			}
			config.Seed = new(uint64(1))
			img, err := ph.take(client.New(config))
			if err != nil {
				return err
			}
			return ph.save(call, img)
		},
	}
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

func (ph *photo) take(c *client.Client) (*image.RGBA, error) {
	d, err := openHiddenDisplay()
	if err != nil {
		return nil, err
	}
	defer d.Close()
	closePlugins, err := c.Present(states.NewStack(c))
	if err != nil {
		return nil, err
	}
	defer closePlugins()
	begin := c.Play
	if ph.from != nil {
		begin = c.Watch
	}
	if err := cmp.Or(begin(), d.renderer.SetQuality(cmp.Or(ph.quality, "high"))); err != nil {
		return nil, err
	}
	c.Scene.Begin(ph.width, ph.height)
	camera := c.Camera()
	camera.Pose = *cmp.Or(ph.from, &camera.Pose)
	c.DrawWorld(camera, ph.from == nil)
	c.DrawHUD(0)
	return d.renderer.Picture(&c.Scene, ph.width, ph.height)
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
