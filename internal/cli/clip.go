package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/clip"
	"github.com/flinch-game/flinch/internal/client/display"
	"github.com/flinch-game/flinch/internal/client/highlight"
	"github.com/flinch-game/flinch/internal/client/settings"
	"github.com/flinch-game/flinch/internal/net/replay"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
	"github.com/flinch-game/flinch/states"
)

// maxClipAt is the latest time that --at accepts, in seconds. No replay is longer.
const maxClipAt = 48 * 24 * 3600

// clipOptions are the flags of flinch clip.
type clipOptions struct {
	videoOptions
	out string
	at  *float32 // nil for the best dodge
}

func (p *program) clip() plugins.Subcommand {
	o := clipOptions{videoOptions: videoOptions{untimed: true}}
	return plugins.Subcommand{
		Name: "clip", Args: "REPLAY", About: "save a replay's best dodge in slow motion, as a GIF or an MP4",
		Flags: func(flags *flag.FlagSet) {
			o.addFlags(flags)
			flags.Lookup("size").Usage = "draw `WxH` pixels (640x360 for a GIF, 1280x720 for an MP4)"
			p.addWithoutAndMods(flags)
			p.leaveOutHeadTracking()
			flags.StringVar(&o.out, "out", "", "the `FILE` to write: a .gif, or a .mp4 if ffmpeg is installed")
			flags.Func("at", "show the moment so many `SECONDS` into the replay, in place of the best dodge", func(text string) error {
				o.at = new(float32)
				if number(o.at, 0, maxClipAt)(text) != nil {
					return errors.New("give the seconds from the replay's start, such as 12.5")
				}
				return nil
			})
		},
		Run: func(ctx context.Context, call plugins.Call) error {
			result, err := p.runClip(ctx, o, call.Args[0])
			if errors.Is(err, context.Canceled) {
				return errors.New("interrupted, so no clip was saved")
			} else if err != nil {
				return err
			}
			text := fmt.Sprintf("Saved %s: %.1f s from around %s, %.1f MB\n", result.File, result.Seconds, replay.Clock(sim.Ticks(result.At)), float64(result.Bytes)/1e6)
			if output.IsStream(o.out) {
				text = ""
			}
			return printResult(call, result, text)
		},
	}
}

// job returns a job with the format and the size that the flags ask for.
func (o clipOptions) job() (*clip.Job, error) {
	job := &clip.Job{Format: clip.GIF, Progress: func(float32) {}}
	switch kind := strings.ToLower(filepath.Ext(o.out)); {
	case kind == clip.MP4.Extension:
		job.Format = clip.MP4
	case o.out == "" || kind != clip.GIF.Extension && kind != "":
		return nil, usageError{errors.New("clip needs --out FILE.gif or --out FILE.mp4")}
	}
	job.Size = cmp.Or(image.Pt(o.Width, o.Height), job.Format.Size)
	if job.Size.X*job.Size.Y > job.Format.MaxPixels {
		return nil, usageError{fmt.Errorf("--size: a frame of this %s may have at most %d pixels", job.Format.Name, job.Format.MaxPixels)}
	}
	return job, job.Format.Check()
}

func (p *program) runClip(ctx context.Context, o clipOptions, name string) (none clip.Result, err error) {
	job, err := o.job()
	if err != nil {
		return none, err
	}
	file, err := replay.Open(name)
	if err != nil {
		return none, err
	}
	defer file.Close()
	if err := output.Check(o.out, job.Format.Kind, name); err != nil {
		return none, err
	}
	job.Playback, err = file.Play(p.host, p.printError)
	if err != nil {
		return none, err
	}
	job.Moment, err = o.moment(ctx, job.Playback)
	if err != nil {
		return none, err
	}
	if file.Damage != nil {
		p.printError(file.Damage)
	}
	defer p.progress("Drawing the clip...")()
	return p.renderClip(ctx, o, job)
}

func (o clipOptions) moment(ctx context.Context, p *replay.Playback) (highlight.Moment, error) {
	length := p.Ticks().Seconds()
	if o.at == nil {
		moment, err := highlight.Best(ctx, p)
		if errors.Is(err, highlight.ErrNoDodge) {
			err = fmt.Errorf("%s: %w; choose a moment with --at SECONDS, from 0 to %d", p.Name, err, int(length))
		}
		return moment, err
	}
	if *o.at > length {
		return highlight.Moment{}, fmt.Errorf("--at %g: %s is shorter than that; give a time from 0 to %d", *o.at, p.Name, int(length))
	}
	return highlight.At(p, sim.Ticks(*o.at))
}

func (p *program) renderClip(ctx context.Context, o clipOptions, job *clip.Job) (none clip.Result, err error) {
	config := client.Config{Host: p.host, Map: job.Playback.Map, Complain: p.printError}
	config.Settings, err = settings.New(p.host.Plugins)
	if err != nil {
		return none, err
	}
	if o.hour != nil {
		config.Map.Hour = *o.hour
	}
	c := client.New(config)
	d, err := display.OpenHidden(c.Complain)
	if err != nil {
		return none, err
	}
	defer d.Close()
	d.SetQuality(&c.Scene, o.Quality, cmp.Or(o.Scale, 1))
	closePlugins, err := c.Present(states.NewStack(c))
	if err != nil {
		return none, err
	}
	defer closePlugins()
	if err := c.Prepare(ctx, config.Map, func(float32) {}); err != nil {
		return none, err
	}
	job.Client = c
	job.Picture = d.Renderer.Picture
	return job.Replace(ctx, o.out, append(p.inputs.Paths(), job.Playback.Name)...)
}
