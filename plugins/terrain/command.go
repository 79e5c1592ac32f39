package terrain

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/terrain/internal/land"
)

// order is what `flinch terrain` is asked for, and what it prints.
type order struct {
	Seed      uint64  `json:"seed"`
	Size      int     `json:"size"`
	Roughness float64 `json:"roughness"`
	Heightmap string  `json:"heightmap"`
	Preview   string  `json:"preview"`
}

func command() plugins.Subcommand {
	o := &order{Seed: 1, Size: usualSize, Roughness: usualRoughness}
	return plugins.Subcommand{Name: "terrain", About: "write a heightmap from a seed, and a shaded preview beside it", Flags: o.addFlags, Run: o.run}
}

func (o *order) addFlags(flags *flag.FlagSet) {
	flags.Func("seed", "the `N` that decides the landscape (1)", func(text string) (err error) {
		if o.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("give a whole number from 0 up")
		}
		return nil
	})
	flags.Func("size", fmt.Sprintf("`N` pixels along each side (%d)", usualSize), func(text string) (err error) {
		if o.Size, err = strconv.Atoi(text); err != nil || o.Size < land.FewestPoints || o.Size > land.MostPoints {
			return fmt.Errorf("give a whole number from %d to %d", land.FewestPoints, land.MostPoints)
		}
		return nil
	})
	flags.Func("roughness", fmt.Sprintf("`N` from 0 for smooth to 1 for jagged (%g)", usualRoughness), func(text string) (err error) {
		if o.Roughness, err = strconv.ParseFloat(text, 64); err != nil || !(o.Roughness >= 0 && o.Roughness <= 1) {
			return errors.New("give a number from 0 to 1")
		}
		return nil
	})
	flags.StringVar(&o.Heightmap, "out", "", "the `FILE.png` to write; the preview is FILE-preview.png")
}

func (o *order) run(ctx context.Context, call plugins.Call) error {
	const steepness = 0.2 // of the preview: its height over its width
	kind := filepath.Ext(o.Heightmap)
	if !strings.EqualFold(kind, ".png") {
		return fmt.Errorf("%w: terrain needs --out FILE.png", plugins.ErrUsage)
	}
	o.Preview = strings.TrimSuffix(o.Heightmap, kind) + "-preview" + kind
	var drafts [2]draft
	for i, name := range [...]string{o.Heightmap, o.Preview} {
		if err := drafts[i].begin(name); err != nil {
			return err
		}
		defer drafts[i].discard()
	}
	relief := land.Generate(fold(o.Seed), o.Size, float32(o.Roughness))
	if err := cmp.Or(drafts[0].write(relief.Picture()), ctx.Err()); err != nil {
		return err
	}
	ground := relief.Spread(geom.Vec3{}, 1, steepness)
	if err := cmp.Or(drafts[1].write(ground.Chart(0, steepness)), ctx.Err()); err != nil {
		return err
	}
	for _, d := range slices.Backward(drafts[:]) { // the heightmap last, as it matters more
		if err := d.blame(os.Rename(d.file.Name(), d.target)); err != nil {
			return err
		}
	}
	if call.JSON {
		return json.NewEncoder(call.Out).Encode(o)
	}
	_, err := fmt.Fprintf(call.Out, "wrote %s, %d by %d in 16-bit grey, and its preview %s\n", o.Heightmap, o.Size, o.Size, o.Preview)
	return err
}

// fold returns a seed in 32 bits. One that fits stays as it is.
func fold(seed uint64) uint32 { return uint32(seed) ^ uint32(seed>>32)*0x9e3779b1 }

// draft is a hidden file beside the one that it is to replace, once it is whole.
type draft struct {
	name, target string // as it was given, and with links followed
	file         *os.File
}

func (d *draft) begin(name string) (err error) {
	d.name, d.target = name, name
	if linked, err := filepath.EvalSymlinks(name); err == nil {
		d.target = linked
	}
	old, missing := os.Stat(d.target)
	if missing == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("%s: it is not a plain file; give another --out", name)
	}
	d.file, err = os.OpenFile(filepath.Join(filepath.Dir(d.target), ".draft-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && missing == nil {
		_ = d.file.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	return d.blame(err)
}

func (d *draft) write(picture image.Image) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return d.blame(cmp.Or(encoder.Encode(d.file, picture), d.file.Sync(), d.file.Close()))
}

func (d *draft) discard() {
	d.file.Close()
	os.Remove(d.file.Name())
}

// blame has an error name the user's file, and not the draft.
func (d *draft) blame(err error) error {
	if err == nil {
		return nil
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	return fmt.Errorf("%s: %w", d.name, err)
}
