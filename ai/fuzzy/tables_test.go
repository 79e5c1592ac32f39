package fuzzy_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
)

func TestJFuzzyLogicsTablesAreMatched(t *testing.T) {
	const folder = "../../../shared/data/rules/"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the public test data is not in ../shared/data/rules")
	}
	for name, scale := range map[string]float64{"tipper": 1, "junit_tipper": 100} {
		e := parse(t, read(t, folder+name+".fcl")).NewEvaluator()
		rows := 0
		worst := 0.0
		got := []float64{0}
		for line := range strings.Lines(read(t, folder+name+".txt")) {
			var service, food, tip float64
			if _, err := fmt.Sscan(line, &service, &food, &tip); err != nil {
				continue // the header
			}
			e.Evaluate([]float64{service / scale, food / scale}, got)
			rows, worst = rows+1, max(worst, math.Abs(got[0]-tip/scale))
		}
		t.Logf("%s: %d rows, off by at most %.5f", name, rows, worst)
		if rows < 100 || math.IsNaN(worst) || worst > 0.005 {
			t.Fail()
		}
	}
}
