package sounds

import (
	"math"
	"slices"
	"testing"

	"github.com/flinch-game/flinch/geom"
)

func TestSoundsAreLoudEnoughAndNeitherClipNorClick(t *testing.T) {
	for _, s := range All {
		w, _ := s.Generate.Take(s.Name, 0)
		var sum float64
		for _, x := range w {
			sum += float64(x * x)
		}
		rms := math.Sqrt(sum / float64(len(w)))
		if peak := max(slices.Max(w), -slices.Min(w)); !(peak <= 1 && rms > 0.03) {
			t.Errorf("%s has a peak of %v and a power of %v", s.Name, peak, rms)
		}
		var steepest float32
		for i := range len(w) - 1 {
			steepest = max(steepest, geom.Abs(w[i+1]-w[i]))
		}
		if seam := geom.Abs(w[0] - w[len(w)-1]); seam > 1.05*steepest {
			t.Errorf("%s jumps by %v from its end to its start, and by no more than %v elsewhere", s.Name, seam, steepest)
		}
	}
}

func BenchmarkAll(b *testing.B) {
	for b.Loop() {
		for _, s := range All {
			s.Generate.Take(s.Name, 0)
		}
	}
}
