package synth

import (
	"slices"
	"testing"
)

func TestATakeDependsOnlyOnItsNameAndItsNumber(t *testing.T) {
	take := func(name string, number int) Wave {
		left, _ := Generator(func(rng RNG) (left, right Wave) { return rng.Noise(0.01), nil }).Take(name, number)
		return left
	}
	first := take("a", 0)
	if !slices.Equal(first, take("a", 0)) || slices.Equal(first, take("a", 1)) || slices.Equal(first, take("b", 0)) {
		t.Error("the same take differs, or different takes are the same")
	}
}

func TestEachFilterPassesItsOwnBandAndCutsTheOthers(t *testing.T) {
	for name, c := range map[string]struct {
		filter      func(Wave) Wave
		passed, cut float64
	}{
		"low-pass":  {func(w Wave) Wave { return w.LowPass(Flat(500)) }, 100, 5000},
		"high-pass": {func(w Wave) Wave { return w.HighPass(Flat(1000)) }, 5000, 100},
		"band-pass": {func(w Wave) Wave { return w.BandPass(Flat(1000), 4) }, 1000, 5000},
		"resonator": {func(w Wave) Wave { return w.Resonate(1000, 4) }, 1000, 100},
	} {
		passed := c.filter(Sine(0.5, Flat(c.passed))).rms()
		cut := c.filter(Sine(0.5, Flat(c.cut))).rms()
		if passed < 0.65 || cut > passed/15 {
			t.Errorf("the %s passes %.3f, and cuts to %.3f", name, passed, cut)
		}
	}
}

func TestEmptyAndSilentWavesStaySilent(t *testing.T) {
	for _, seconds := range []float64{-1, 0, 0.1} {
		w := Silence(seconds).Blend(1, Silence(seconds)).LevelRMS(0.2).Drive(2).Decay(0, 1).Resonate(100, 1)
		looped, _ := Loop(1, w)
		if slices.ContainsFunc(looped, func(x float32) bool { return x != 0 }) {
			t.Errorf("%g s of silence is no longer silent", seconds)
		}
	}
}
