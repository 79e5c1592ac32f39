package facetrack

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func randomFeatures(seed uint64) *featureMap {
	rng := rand.New(rand.NewPCG(seed, 0))
	features := new(featureMap)
	for c := range features {
		for i := range features[c] {
			features[c][i] = complex(rng.NormFloat64(), rng.NormFloat64())
		}
	}
	return features
}

func TestTheTransformIsTheDiscreteFourierTransformTransposed(t *testing.T) {
	signal := randomFeatures(1)[0]
	spectrum := signal
	spectrum.transform()
	for k := 0; k < gridCells; k += 37 {
		var want complex128
		for i, v := range signal {
			turns := float64(i%gridSide*(k/gridSide)+i/gridSide*(k%gridSide)) / gridSide
			want += v * cmplx.Rect(1, -2*math.Pi*turns)
		}
		if cmplx.Abs(spectrum[k]-want) > 1e-9 {
			t.Errorf("cell %d: got %v, want %v", k, spectrum[k], want)
		}
	}
}

func TestTheFilterFindsItsTemplateAtAnyShiftAndOnAnyBackground(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed := rapid.Uint64Range(0, 1000).Draw(t, "seed")
		dx, dy := rapid.IntRange(-7, 7).Draw(t, "dx"), rapid.IntRange(-5, 5).Draw(t, "dy")
		learnt := &template{*randomFeatures(seed)}
		window := randomFeatures(seed + 1)
		for c := range window {
			for _, cell := range headMask {
				window[c][cell.index+dy*gridSide+dx] = learnt.features[c][cell.index]
			}
		}
		var filter correlationFilter
		filter.train(learnt, learnt)
		if got := filter.locate(window); cmplx.Abs(got-complex(float64(dx), float64(dy))) > 0.4 {
			t.Fatalf("got %v", got)
		}
	})
}
