package fuzzy_test

import (
	"math"
	"os"
	"testing"

	"github.com/flinch-game/flinch/ai/fuzzy"
)

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(t testing.TB, text string) *fuzzy.System {
	t.Helper()
	s, err := fuzzy.Parse("test.fcl", text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// sketch returns a file with the inputs a and b, whose term "on" is the input
// itself from 0 to 1, and the output y. Its arguments stand on lines 4 and 5.
func sketch(output, rules string) string {
	return "FUNCTION_BLOCK\n" +
		"VAR_INPUT a, b : REAL; END_VAR VAR_OUTPUT y : REAL; END_VAR\n" +
		"FUZZIFY a TERM on := (0, 0) (1, 1); END_FUZZIFY FUZZIFY b TERM on := (0, 0) (1, 1); END_FUZZIFY\n" +
		"DEFUZZIFY y " + output + " END_DEFUZZIFY\n" +
		"RULEBLOCK r RULE 0 : IF a IS NOT ANY THEN y IS p; " + rules + " END_RULEBLOCK\n" +
		"END_FUNCTION_BLOCK\n"
}

func evaluate(s *fuzzy.System, inputs ...float64) (outputs, strengths []float64) {
	e := s.NewEvaluator()
	outputs = make([]float64, len(s.Outputs()))
	e.Evaluate(inputs, outputs)
	return outputs, e.Strengths()
}

func near(got, want float64) bool {
	return math.Abs(got-want) < 1e-9 || math.IsNaN(got) && math.IsNaN(want)
}

// allocations gives each run a new evaluator, so that warming up cannot hide a buffer's growth.
func allocations(s *fuzzy.System, run func(*fuzzy.Evaluator)) float64 {
	const runs = 5
	var fresh []*fuzzy.Evaluator
	for range runs + 1 {
		fresh = append(fresh, s.NewEvaluator())
	}
	return testing.AllocsPerRun(runs, func() {
		run(fresh[0])
		fresh = fresh[1:]
	})
}
