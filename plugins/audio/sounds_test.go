package audio

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/plugins/enemies"
	"github.com/flinch-game/flinch/plugins/glass"
	"github.com/flinch-game/flinch/plugins/grenades"
	"github.com/flinch-game/flinch/plugins/movers"
	"github.com/flinch-game/flinch/plugins/waves"
	"github.com/flinch-game/flinch/plugins/weapons"
)

// catalogue is the sounds of the built-in plugins, except those of vehicles, which have their own tests.
var catalogue = slices.Concat(sounds, weapons.Plugin().Sounds, grenades.Plugin().Sounds, enemies.Plugin().Sounds,
	attacks.Plugin().Sounds, glass.Plugin().Sounds, movers.Plugin().Sounds, waves.Plugin().Sounds)

// take returns the left channel of one take of a sound.
func take(s plugins.Sound, number int) []float32 {
	left, _ := s.Generate.Take(s.Name, number)
	return left
}

func BenchmarkSynthesisingAllSounds(b *testing.B) {
	for b.Loop() {
		for _, s := range catalogue {
			for i := range max(1, s.Takes) {
				take(s, i)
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

func builtInNamed(name string) plugins.Sound {
	return catalogue[slices.IndexFunc(catalogue, func(b plugins.Sound) bool { return b.Name == name })]
}

func TestEverySoundIsAudibleWithinBoundsAndNoBareBeep(t *testing.T) {
	for _, b := range catalogue {
		samples, bands := take(b, 0), 0
		for _, share := range spectrum(samples, 0, 1.3) {
			if share > 0.001 {
				bands++
			}
		}
		if peak := max(slices.Max(samples), -slices.Min(samples)); !(peak > 0.03 && peak <= 1) || bands < 5 {
			t.Errorf("%s has a peak of %g, and fills %d bands", b.Name, peak, bands)
		}
		if b.Takes > 1 && slices.Equal(samples, take(b, 1)) {
			t.Errorf("the takes of %s are the same", b.Name)
		}
	}
}

func TestAShotHasACrackAndABodyAndGlassRingsWhereTileDoesNot(t *testing.T) {
	const above2kHz, below500Hz = 15, 9
	shot := take(builtInNamed("shot"), 0)
	if crack, body := spectrum(shot, 0, 0.008), spectrum(shot, 0.03, 0.2); sum(crack[above2kHz:]) < 0.25 || sum(body[:below500Hz]) < 0.6 {
		t.Errorf("the crack is %.2f treble, and the body %.2f bass", sum(crack[above2kHz:]), sum(body[:below500Hz]))
	}
	for name, rings := range map[string]bool{"break_window": true, "break_mirror": true, "break_tile": false} {
		if late := spectrum(take(builtInNamed(name), 0), 0.3, 1); sum(late[above2kHz+1:]) > 0.7 != rings {
			t.Errorf("the end of %s is %.2f treble", name, sum(late[above2kHz+1:]))
		}
	}
}

func TestTheLayersOfTheMusicAreOfOneLengthAndLoopWithoutAJump(t *testing.T) {
	calm := take(builtInNamed(layers[0].sound), 0)
	for _, layer := range layers[1:] {
		if got := len(take(builtInNamed(layer.sound), 0)); got != len(calm) {
			t.Errorf("%s has %d samples, for %d", layer.sound, got, len(calm))
		}
	}
	if jump := calm[0] - calm[len(calm)-1]; jump > 0.01 || jump < -0.01 {
		t.Errorf("it jumps by %g", jump)
	}
}
