//go:build linux && cgo

package e2e

import (
	"flag"
	"image/png"
	"math"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "write the golden images anew")

// The images are drawn by Mesa's llvmpipe, whose versions round a little differently. After a change of the look, run with -update.
func TestAFightLooksLikeItsGoldenImageAtEachQuality(t *testing.T) {
	const maxMeanError, maxWrongPixels = 1.0, 40 // of 255; of 40,000
	m := newMachine(t)
	for _, quality := range qualities {
		got := m.shoot("plaza", "--quality", quality, "--ticks", "210")
		path := "testdata/golden/plaza-" + quality + ".png"
		if *update {
			must(t, os.WriteFile(path, []byte(m.read("shot.png")), 0o666))
		}
		file, err := os.Open(path)
		must(t, err)
		want, err := png.Decode(file)
		file.Close()
		must(t, err)
		size := want.Bounds().Size()
		var total float64
		for y := range size.Y {
			for x := range size.X {
				r, g, b := rgb(got, x, y)
				wantR, wantG, wantB := rgb(want, x, y)
				total += (math.Abs(r-wantR) + math.Abs(g-wantG) + math.Abs(b-wantB)) / 3
			}
		}
		mean := total / float64(size.X*size.Y)
		wrong := differences(got, want, want.Bounds())
		if mean > maxMeanError || wrong > maxWrongPixels {
			t.Errorf("%s: the mean error is %.2f, and %d pixels plainly differ", quality, mean, wrong)
		}
	}
}
