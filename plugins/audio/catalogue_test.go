package audio

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/flinch-game/flinch/plugins"
)

func BenchmarkSynthesisingAllSounds(b *testing.B) {
	for b.Loop() {
		for _, s := range catalogue {
			for i := range s.variants {
				s.variant(i)
			}
		}
	}
}

// spectrum returns the shares of power in 24 bands of a third of an octave from 60 Hz, for some seconds of a clip.
func spectrum(samples []float32, from, to float64) (shares [24]float64) {
	const size = 1 << 16
	part := make([]float64, size)
	for i, x := range samples[int(from*plugins.SampleRate):min(len(samples), int(to*plugins.SampleRate))] {
		part[i] = float64(x)
	}
	var total float64
	for i, c := range fourier.NewFFT(size).Coefficients(nil, part)[1:] {
		power := real(c)*real(c) + imag(c)*imag(c)
		band := int(3 * math.Log2(float64(i+1)*plugins.SampleRate/size/60))
		shares[max(0, min(band, len(shares)-1))] += power
		total += power
	}
	for i := range shares {
		shares[i] /= total
	}
	return shares
}

func sum(shares []float64) (total float64) {
	for _, s := range shares {
		total += s
	}
	return total
}

func builtInNamed(name string) *builtIn {
	return &catalogue[slices.IndexFunc(catalogue, func(b builtIn) bool { return b.Name == name })]
}

func TestEverySoundIsAudibleWithinBoundsAndNoBareBeep(t *testing.T) {
	for _, b := range catalogue {
		samples, bands := b.variant(0).Left, 0
		for _, share := range spectrum(samples, 0, 1.3) {
			if share > 0.001 {
				bands++
			}
		}
		if peak := max(slices.Max(samples), -slices.Min(samples)); !(peak > 0.03 && peak <= 1) || bands < 5 {
			t.Errorf("%s has a peak of %g, and fills %d bands", b.Name, peak, bands)
		}
		if b.variants > 1 && slices.Equal(samples, b.variant(1).Left) {
			t.Errorf("the takes of %s are the same", b.Name)
		}
	}
}

func TestAShotHasACrackAndABodyAndGlassRingsWhereTileDoesNot(t *testing.T) {
	const above2kHz, below500Hz = 15, 9
	shot := builtInNamed("shot").variant(0).Left
	if crack, body := spectrum(shot, 0, 0.008), spectrum(shot, 0.03, 0.2); sum(crack[above2kHz:]) < 0.25 || sum(body[:below500Hz]) < 0.6 {
		t.Errorf("the crack is %.2f treble, and the body %.2f bass", sum(crack[above2kHz:]), sum(body[:below500Hz]))
	}
	for name, rings := range map[string]bool{"break_window": true, "break_mirror": true, "break_tile": false} {
		if late := spectrum(builtInNamed(name).variant(0).Left, 0.3, 1); sum(late[above2kHz+1:]) > 0.7 != rings {
			t.Errorf("the end of %s is %.2f treble", name, sum(late[above2kHz+1:]))
		}
	}
}

func TestTheLayersOfTheMusicAreOfOneLengthAndLoopWithoutAJump(t *testing.T) {
	calm := builtInNamed(layers[0].sound).variant(0).Left
	for _, layer := range layers[1:] {
		if got := len(builtInNamed(layer.sound).variant(0).Left); got != len(calm) {
			t.Errorf("%s has %d samples, for %d", layer.sound, got, len(calm))
		}
	}
	if jump := calm[0] - calm[len(calm)-1]; jump > 0.01 || jump < -0.01 {
		t.Errorf("it jumps by %g", jump)
	}
}
