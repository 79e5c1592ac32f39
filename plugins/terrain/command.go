package terrain

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/assets/output"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/terrain/internal/landscape"
)

// commandOptions holds the options of `flinch terrain`, which are also its JSON output.
type commandOptions struct {
	Seed      uint64  `json:"seed"`
	Size      int     `json:"size"`
	Roughness float64 `json:"roughness"`
	Heightmap string  `json:"heightmap"`
	Preview   string  `json:"preview"`
}

func command() plugins.Subcommand {
	o := &commandOptions{Seed: 1, Size: defaultSize, Roughness: defaultRoughness}
	return plugins.Subcommand{Name: "terrain", About: "write a heightmap from a seed, and a shaded preview beside it", Flags: o.addFlags, Run: o.run}
}

func (o *commandOptions) addFlags(flags *flag.FlagSet) {
	flags.Func("seed", "the `N` that decides the landscape (1)", func(text string) (err error) {
		o.Seed, err = strconv.ParseUint(text, 10, 64)
		if err != nil {
			return errors.New("give a whole number from 0 up")
		}
		return nil
	})
	flags.Func("size", fmt.Sprintf("`N` pixels along each side (%d)", defaultSize), func(text string) (err error) {
		o.Size, err = strconv.Atoi(text)
		if err != nil || o.Size < landscape.MinPoints || o.Size > landscape.MaxPoints {
			return fmt.Errorf("give a whole number from %d to %d", landscape.MinPoints, landscape.MaxPoints)
		}
		return nil
	})
	flags.Func("roughness", fmt.Sprintf("`N` from 0 for smooth to 1 for jagged (%g)", defaultRoughness), func(text string) (err error) {
		o.Roughness, err = strconv.ParseFloat(text, 64)
		if err != nil || !(o.Roughness >= 0 && o.Roughness <= 1) {
			return errors.New("give a number from 0 to 1")
		}
		return nil
	})
	flags.StringVar(&o.Heightmap, "out", "", "the `FILE.png` to write; the preview is FILE-preview.png")
}

func (o *commandOptions) run(ctx context.Context, call plugins.Call) error {
	const steepness = 0.2 // of the preview: its height over its width
	kind := filepath.Ext(o.Heightmap)
	if !strings.EqualFold(kind, ".png") {
		return fmt.Errorf("%w: terrain needs --out FILE.png", plugins.ErrUsage)
	}
	o.Preview = strings.TrimSuffix(o.Heightmap, kind) + "-preview" + kind
	if err := cmp.Or(output.Check(o.Heightmap, output.PNG()), output.Check(o.Preview, output.PNG())); err != nil {
		return err
	}
	var files output.Batch
	defer files.Discard()
	relief := landscape.Generate(foldSeed(o.Seed), o.Size, float32(o.Roughness))
	if err := cmp.Or(files.Replace(o.Heightmap, output.PNG(), encodePNG(relief.Image())), ctx.Err()); err != nil {
		return err
	}
	ground := relief.ToGround(geom.Vec3{}, 1, steepness)
	if err := cmp.Or(files.Replace(o.Preview, output.PNG(), encodePNG(ground.ShadedRelief(0, steepness))), ctx.Err()); err != nil {
		return err
	}
	if err := files.Commit(); err != nil {
		return err
	}
	if call.JSON {
		return json.NewEncoder(call.Out).Encode(o)
	}
	_, err := fmt.Fprintf(call.Out, "wrote %s, %d by %d in 16-bit grey, and its preview %s\n", o.Heightmap, o.Size, o.Size, o.Preview)
	return err
}

// foldSeed reduces a seed to 32 bits. A seed that fits is unchanged.
func foldSeed(seed uint64) uint32 { return uint32(seed) ^ uint32(seed>>32)*0x9e3779b1 }

func encodePNG(picture image.Image) func(*os.File) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return func(file *os.File) error { return encoder.Encode(file, picture) }
}
