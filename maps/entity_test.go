package maps

import (
	"math"
	"testing"
)

func TestAWholeNumberIsExactAndMayBeSpeltAsAFloat(t *testing.T) {
	const fallback = 7
	for text, want := range map[string]int{
		"4": 4, "4.0": 4, "1e+06": 1_000_000, "16777217": 1<<24 + 1,
		"1.5": fallback, "-1": fallback, "": fallback, "NaN": fallback, "Inf": fallback, "1e30": fallback, "four": fallback,
	} {
		got, err := Entity{Keys: map[string]string{"n": text}}.Integer("n", fallback, 0, math.MaxInt)
		if got != want || (err != nil) != (want == fallback) {
			t.Errorf("%q gave %d and %v", text, got, err)
		}
	}
}
