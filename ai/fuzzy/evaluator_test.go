package fuzzy_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/ai/fuzzy"
)

func TestConditionsFollowPrecedenceOperatorsAndHedges(t *testing.T) {
	const a, b = 0.8, 0.4
	for _, c := range []struct {
		operators, condition string
		want                 float64
	}{
		{"", "a IS on OR b IS on AND a IS NOT on", a},
		{"", "(a IS on OR b IS on) AND a IS NOT on", 1 - a},
		{"", "NOT a IS on OR b IS on", b},
		{"", "NOT (a IS on OR b IS on)", 1 - a},
		{"", "a IS NOT VERY on", 1 - a*a},
		{"", "a IS VERY NOT on", (1 - a) * (1 - a)},
		{"", "a IS SOMEWHAT on", math.Sqrt(a)},
		{"", "a IS EXTREMELY on", 0.92},
		{"", "b IS SELDOM on", math.Sqrt(b / 2)},
		{"", "b IS ANY", 1},
		{"AND : PROD;", "a IS on AND b IS on", a * b},
		{"AND : PROD;", "a IS on OR b IS on", a + b - a*b},
		{"AND : PROD; OR : MAX;", "a IS on OR b IS on", a},
		{"OR : BSUM;", "a IS on OR b IS on", 1},
		{"OR : BSUM;", "a IS on AND b IS on", a + b - 1},
		{"AND : EPROD;", "a IS on AND b IS on", a * b / (2 - (a + b - a*b))},
		{"AND : EPROD;", "a IS on OR b IS on", (a + b) / (1 + a*b)},
		{"AND : HPROD;", "a IS on OR b IS on", (a + b - 2*a*b) / (1 - a*b)},
		{"AND : DPROD;", "a IS on AND b IS on", 0},
		{"AND : DPROD;", "a IS on OR b IS on", 1},
		{"AND : NMIN;", "a IS on AND b IS on", b},
		{"AND : NMIN;", "b IS on OR b IS on", b},
	} {
		s := parse(t, sketch("TERM p := 1;", "RULE 1 : IF "+c.condition+" THEN y IS p "+c.operators))
		if _, strengths := evaluate(s, a, b); !near(strengths[1], c.want) {
			t.Errorf("%s %s gave %g, not %g", c.operators, c.condition, strengths[1], c.want)
		}
	}
}

func TestEachMethodGivesTheValueWorkedOutOnPaper(t *testing.T) {
	const (
		shapes  = "TERM p := TRIAN 0 2 4; TERM q := Rectangle 6 8;"
		spikes  = "TERM p := 10; TERM q := 20;"
		both    = "RULE 1 : IF a IS on THEN y IS p; RULE 2 : IF b IS on THEN y IS q;"
		doubled = both + "RULE 3 : IF a IS on THEN y IS p;"
	)
	for _, c := range []struct {
		output, rules string
		a, b, want    float64
	}{
		{shapes, both, 0.5, 0.25, (1.5*2 + 0.5*7) / 2},
		{shapes, both + "ACT : PROD;", 0.5, 0.25, (1*2 + 0.5*7) / 1.5},
		{shapes + "RANGE := (2..7);", both, 1, 1, (2 + 2.0/3 + 6.5) / 2},
		{"TERM p := TRIAN 0 2 4; TERM q := TRIAN 6 8 10; METHOD : COA;", both, 1, 1, 5},
		{shapes + "METHOD : COA;", both, 1, 0.5, 4 - math.Sqrt2},
		{shapes + "METHOD : LM;", both, 0.5, 0.25, 1},
		{shapes + "METHOD : RM;", both, 0.5, 0.25, 3},
		{shapes + "METHOD : MM;", both, 0.5, 0.5, 4.5},
		{shapes + "METHOD : MM;", both, 1, 0.5, 2},
		{spikes + "METHOD : COGS;", both, 0.75, 0.25, 12.5},
		{spikes + "METHOD : COGSS;", both, 0.5, 0.5, 15},
		{spikes + "METHOD : RM;", both, 0.5, 0.5, 20},
		{spikes, doubled, 0.75, 0.5, 12.5},
		{spikes + "ACCU : MAX;", doubled, 0.75, 0.5, 14},
		{spikes + "ACCU : UnboundedSum;", doubled, 0.75, 0.5, 12.5},
		{spikes, doubled + "ACCU : BSUM;", 0.75, 0.25, 12},
		{spikes, doubled + "ACCU : NSUM;", 0.75, 0.25, 12},
		{spikes, doubled + "ACCU : ASUM;", 0.5, 0.25, 12.5},
		{spikes + "METHOD : COGSS;", "RULE 1 : IF a IS on THEN y IS p AND y IS q WITH 0.5;", 1, 0, 15},
		{spikes + "METHOD : COGSS;", "RULE 1 : IF a IS on THEN y IS p WITH 0.1, y IS q;", 1, 0, 21},
		{spikes + "METHOD : COGSS;", "RULE 1 : IF a IS on THEN y IS VERY q;", 0.5, 0, 5},
		{spikes + "METHOD : COGSS;", "RULE 1 : IF a IS on THEN y IS p; RULE 2 : IF y IS p THEN y IS q;", 0.5, 0, 15},
		{shapes, "RULE 1 : IF a IS on THEN y IS p; END_RULEBLOCK RULEBLOCK ACT : PROD; RULE 1 : IF b IS on THEN y IS q;", 0.5, 0.25, 3.25},
		{shapes + "DEFAULT := -3;", both, 0, 0, -3},
		{shapes + "DEFAULT := -3;", both, math.NaN(), math.NaN(), -3},
		{shapes + "DEFAULT := -3; RANGE := (0 .. 8); LOCK : RANGE;", both, 0, 0, 0},
		{shapes + "DEFAULT := nan;", both, 0, 0, math.NaN()},
		{shapes, both, 0, 0, math.NaN()},
	} {
		if got, _ := evaluate(parse(t, sketch(c.output, c.rules)), c.a, c.b); !near(got[0], c.want) {
			t.Errorf("%s %s at %g, %g gave %g, not %g", c.output, c.rules, c.a, c.b, got[0], c.want)
		}
	}
}

func TestNCKeepsTheLastValue(t *testing.T) {
	for fallback, first := range map[string]float64{"NC": 0, "nan | NC": math.NaN(), "2 | NC": 2} {
		e := parse(t, sketch("TERM p := 7; DEFAULT := "+fallback+";", "RULE 1 : IF a IS on THEN y IS p;")).NewEvaluator()
		for i, want := range []float64{first, 7, 7} {
			got := []float64{-1}
			e.Evaluate([]float64{float64(i % 2), 0}, got)
			if !near(got[0], want) {
				t.Errorf("%s gave %g at step %d", fallback, got[0], i)
			}
		}
	}
}

// degree returns the membership of x in a shape.
func degree(t *testing.T, shape string) func(x float64) float64 {
	text := strings.Replace(sketch("TERM p := 1;", "RULE 1 : IF a IS on THEN y IS p;"), "(0, 0) (1, 1)", shape, 1)
	e := parse(t, text).NewEvaluator()
	in := make([]float64, 2)
	out := make([]float64, 1)
	return func(x float64) float64 {
		in[0] = x
		e.Evaluate(in, out)
		return e.Strengths()[1]
	}
}

var shapeSamples = map[string]map[float64]float64{
	"(2, 0.5), (4, 1)":            {-9: 0.5, 3: 0.75, 99: 1},
	"(2, 0) (2, 1) (5, 1) (5, 0)": {1.9: 0, 2: 1, 5: 1, 5.1: 0},
	"TRIAN 1 1 5":                 {0.9: 0, 1: 1, 4: 0.25},
	"Triangle 1 3 5 0.5":          {3: 0.5, 4: 0.25},
	"TRAPE 1 2 6 8":               {1.5: 0.5, 4: 1, 7: 0.5},
	"Trapezoid -inf -inf 2 4":     {-99: 1, 3: 0.5},
	"Rectangle 3 4":               {2.9: 0, 3: 1, 4: 1},
	"Ramp 6 2":                    {0: 1, 3: 0.75, 7: 0},
	"GAUSS 5 0.2":                 {5: 1, 5.2: math.Exp(-0.5)},
	"Gaussian 5 2 0.5":            {3: math.Exp(-0.5) / 2},
	"GAUSS2 3 1 5 2":              {2: math.Exp(-0.5), 4: 1, 9: math.Exp(-2)},
	"GaussianProduct 3 1 5 2":     {2: math.Exp(-0.5), 4: 1, 9: math.Exp(-2)},
	"GBELL 2 3 6":                 {6: 1, 8: 0.5, 2: 1.0 / 65},
	"Bell 6 2 3":                  {6: 1, 8: 0.5, 2: 1.0 / 65},
	"COSINE 2 7":                  {7: 1, 8: 0.5, 9.5: 0},
	"Cosine 7 4":                  {7: 1, 8: 0.5, 9.5: 0},
	"Spike 4 5":                   {4: 1, 4.5: 1 / math.E},
	"SIGM -2 4":                   {4: 0.5, 4.5: 1 / (1 + math.E)},
	"Sigmoid 4 -2":                {4: 0.5, 4.5: 1 / (1 + math.E)},
	"DSIGM 20 2 30 8":             {2: 0.5, 5: 1, 8: 0.5},
	"SigmoidDifference 2 20 30 8": {2: 0.5, 5: 1, 8: 0.5},
	"SigmoidProduct 2 20 -30 8":   {2: 0.5, 5: 1, 8: 0.5},
	"SShape 2 6":                  {2: 0, 3: 0.125, 7: 1},
	"ZShape 2 6":                  {2: 1, 3: 0.875, 7: 0},
	"PiShape 1 3 5 9":             {2: 0.5, 4: 1, 8: 0.125},
	"Concave 4 6":                 {4: 0.5, 0: 0.25, 7: 1},
}

func TestShapesTakeTheirNumbersInEachDialectsOrder(t *testing.T) {
	for shape, samples := range shapeSamples {
		at := degree(t, shape)
		for x, want := range samples {
			if got := at(x); !near(got, want) {
				t.Errorf("%s is %g at %g, not %g", shape, got, x, want)
			}
		}
	}
}

func TestTheCentreOfGravityMatchesDenseSampling(t *testing.T) {
	const samples = 20000
	heights := map[string][]float64{}
	var shapes []string
	for shape := range shapeSamples {
		at := degree(t, shape)
		for i := range samples {
			heights[shape] = append(heights[shape], at((float64(i)+0.5)*10/samples))
		}
		shapes = append(shapes, shape)
	}
	slices.Sort(shapes)
	operators := map[string]func(a, b float64) float64{
		"MIN": math.Min, "MAX": math.Max,
		"PROD":  func(a, b float64) float64 { return a * b },
		"EPROD": func(a, b float64) float64 { return a * b / (2 - a - b + a*b) },
		"SUM":   func(a, b float64) float64 { return a + b },
		"BSUM":  func(a, b float64) float64 { return min(a+b, 1) },
		"ASUM":  func(a, b float64) float64 { return a + b - a*b },
		"ESUM":  func(a, b float64) float64 { return (a + b) / (1 + a*b) },
	}
	random, worst := rand.New(rand.NewPCG(1, 2)), 0.0
	for trial := range 600 {
		act, accu := []string{"MIN", "PROD", "EPROD"}[trial%3], []string{"MAX", "SUM", "BSUM", "ASUM", "ESUM"}[trial%5]
		p, q := shapes[random.IntN(len(shapes))], shapes[random.IntN(len(shapes))]
		a, b := math.Pow(random.Float64(), 3), math.Pow(random.Float64(), 3) // weak rules are the hard ones
		var area, moment float64
		clip, join := operators[act], operators[accu]
		for i, inP := range heights[p] {
			y := join(join(clip(inP, a), clip(heights[q][i], b)), clip(inP, b))
			area, moment = area+y, moment+y*(float64(i)+0.5)*10/samples
		}
		got, _ := evaluate(parse(t, sketch(
			fmt.Sprintf("RANGE := (0 .. 10); TERM p := %s; TERM q := %s; ACCU : %s;", p, q, accu),
			"RULE 1 : IF a IS on THEN y IS p; RULE 2 : IF b IS on THEN y IS q, y IS p; ACT : "+act)), a, b)
		off := math.Abs(got[0] - moment/area)
		worst = max(worst, off)
		if math.IsNaN(off) || off > 0.002 {
			t.Errorf("%s at %g and %s at %g, by %s and %s, gave %g, not %g", p, a, q, b, act, accu, got[0], moment/area)
		}
	}
	t.Logf("off by at most %.5f in a range of 10", worst)
}

// guards returns the fixture, and versions of it that take the slower paths.
func guards(t testing.TB) map[string]string {
	text := read(t, "testdata/guard.fcl")
	return map[string]string{
		"straight": text,
		"BSUM":     strings.Replace(text, "ACCU : MAX", "ACCU : BSUM", 1),
		"ASUM":     strings.Replace(text, "ACCU : MAX", "ACCU : ASUM", 1),
		"curved": strings.NewReplacer("(0, 1) (0.5, 0)", "GAUSS 0 0.2", "(0.1, 0) (0.5, 1) (0.9, 0)", "GAUSS 0.5 0.2",
			"(0.5, 0) (1, 1)", "GAUSS 1 0.2").Replace(text),
	}
}

func situations() (all [256][3]float64) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range all {
		all[i] = [3]float64{random.Float64(), 40 * random.Float64(), 5 * random.Float64()}
	}
	return all
}

func TestEvenTheFirstEvaluationsAllocateNothing(t *testing.T) {
	all, out := situations(), make([]float64, 3)
	for name, text := range guards(t) {
		if n := allocations(parse(t, text), func(e *fuzzy.Evaluator) {
			for i := range all {
				e.Evaluate(all[i][:], out)
			}
		}); n != 0 {
			t.Errorf("%s: %g allocations", name, n)
		}
	}
}

func TestJaggedTermsUnderManyRulesAllocateNothing(t *testing.T) {
	random, out := rand.New(rand.NewPCG(5, 6)), make([]float64, 1)
	for trial := range 120 {
		var terms, rules strings.Builder
		for _, name := range "pqrstu" {
			fmt.Fprintf(&terms, "TERM %c := (0, 0)", name)
			for x := 0; x < 20; x += random.IntN(2 + trial%7*3) {
				fmt.Fprintf(&terms, " (%d, %.1f)", x, random.Float64())
			}
			for range 1 + trial%9 {
				fmt.Fprintf(&rules, "RULE 1 : IF a IS on THEN y IS %c WITH %.3f;", name, random.Float64())
			}
			terms.WriteString(" (20, 0);")
		}
		terms.WriteString("ACCU : " + []string{"MAX", "SUM", "BSUM", "ASUM"}[trial%4])
		in := []float64{random.Float64(), 0}
		if n := allocations(parse(t, sketch(terms.String(), rules.String())), func(e *fuzzy.Evaluator) { e.Evaluate(in, out) }); n != 0 {
			t.Errorf("%g allocations for %s", n, &terms)
		}
	}
}

func BenchmarkEvaluate(b *testing.B) {
	all, out := situations(), make([]float64, 3)
	for name, text := range guards(b) {
		b.Run(name, func(b *testing.B) {
			e := parse(b, text).NewEvaluator()
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				e.Evaluate(all[i%len(all)][:], out)
			}
		})
	}
}
