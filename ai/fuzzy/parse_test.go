package fuzzy_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/ai/fuzzy"
)

func TestEverySpellingOfAFileGivesTheSameOutputs(t *testing.T) {
	text := read(t, "testdata/guard.fcl")
	want, _ := evaluate(parse(t, text), 0.4, 12, 1)
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	for name, variant := range map[string]string{
		"lower case":       strings.ToLower(text),
		"mixed names":      swap("IF health", "If HEALTH", "IS weak", "is Weak"),
		"Windows":          "\ufeff" + swap("\n", "\r\n"),
		"one line":         swap("\n", " "),
		"a word a line":    swap(" ", "\n"),
		"no semicolons":    swap(";", ""),
		"tight":            swap(" .. ", "..", " := ", ":=", " : ", ":", ") (", ")("),
		"comments":         swap(";", "; // (*\n", " THEN", " (* /* *) THEN", "TERM", "/* a\nb */ TERM", "END_VAR", "END_VAR # x"),
		"unnamed blocks":   swap("BLOCK guard", "BLOCK", " moods", ""),
		"long titles":      swap("BLOCK guard", "BLOCK night-guard 2", " moods", " all moods"),
		"ACCU in outputs":  swap("ACCU : MAX;", "", "METHOD", "ACCU : MAX; METHOD"),
		"no operators":     swap("ACCU : MAX;", "", "AND : MIN;", "", "ACT : MIN;", "ACT : NONE;", "METHOD : COG;", ""),
		"numbers":          swap("0.5", "+5E-1", "0.2", ".2", "35", "3_5."),
		"odd names":        swap("fair", "très_bien", "middling", "15.to.20", "few", "seldom", "many", "any"),
		"declared ranges":  swap("RANGE := (0 .. 1);", "", ": REAL;", ": REAL; RANGE := (0 .. 1);"),
		"open ranges":      swap("(0 .. 1)", "(-inf .. inf)"),
		"options":          swap("END_FUNCTION_BLOCK", "OPTION speed = 3 END_OPTION END_FUNCTION_BLOCK"),
		"two rule blocks":  swap("RULE 8", "END_RULEBLOCK RULEBLOCK more RULE 8"),
		"a second program": text + sketch("TERM p := 1;", ""),
	} {
		if s, err := fuzzy.Parse(name, variant); err != nil {
			t.Error(err)
		} else if got, _ := evaluate(s, 0.4, 12, 1); !slices.Equal(got, want) {
			t.Errorf("%s gave %v, not %v", name, got, want)
		}
	}
}

func TestRulesAreListedInOneSpelling(t *testing.T) {
	s := parse(t, sketch("TERM p := 1; TERM Q := 2;", "rule x : if not( A is very ON or b is on )\nthen Y is P and y is q with 0.50"))
	if got := s.Rules()[1]; got != "IF NOT (a IS VERY on OR b IS on) THEN y IS p, y IS Q WITH 0.5" {
		t.Errorf("got %q", got)
	}
}

func TestMistakesAreRefusedByNameAndLine(t *testing.T) {
	output := func(text string) string { return sketch(text, "") }
	rule := func(text string) string { return sketch("TERM p := 1; ACCU : MAX;", text) }
	valid := rule("")
	for _, c := range [][2]string{
		{"", "1: expected FUNCTION_BLOCK, but the file ends"},
		{"\n\n(* no end", "3: this comment is never closed"},
		{"FUNCTION_BLOCK END_FUNCTION_BLOCK", "1: this function block has no VAR_OUTPUT"},
		{valid + "RULE", `7: expected FUNCTION_BLOCK, not "RULE"`},
		{valid + output("TERM p := Blob;"), `10: unsupported shape "Blob"`},
		{strings.TrimSuffix(valid, "END_FUNCTION_BLOCK\n"), "5: expected VAR_INPUT"},
		{strings.Replace(valid, "END_VAR", "", 1), `2: expected END_VAR, not "VAR_OUTPUT"`},
		{strings.Replace(valid, "a, b", "a, A", 1), `2: "A" is already declared`},
		{strings.Replace(valid, "REAL", "BOOL", 1), `2: unsupported type "BOOL"`},
		{strings.Replace(valid, "VAR_INPUT", "VAR", 1), "2: unsupported block VAR"},
		{strings.Replace(valid, "y : REAL", "y, z : REAL", 1), `2: the output "z" needs a DEFUZZIFY block`},
		{strings.Replace(valid, "FUZZIFY b", "FUZZIFY y", 1), `3: FUZZIFY does not suit "y"`},
		{strings.Replace(valid, "FUZZIFY b", "FUZZIFY a", 1), `3: "a" already has terms`},
		{output("TERM p := FUNCTION (a * 2);"), `4: unsupported shape "FUNCTION": a term cannot be a formula`},
		{output("TERM p := Triangl 1 2 3;"), `4: unsupported shape "Triangl" (did you mean "TRIANGLE"?)`},
		{output("TERM p := TRIAN 0 0,5 1;"), "4: TRIAN takes 3 numbers"},
		{output("TERM p := TRIAN 0 0.2 0.5 1;"), "4: TRIAN takes only 3 numbers"},
		{output("TERM p := TRIAN 3 2 1;"), "4: TRIAN needs numbers that do not decrease"},
		{output("TERM p := GAUSS 3 0;"), "4: GAUSS needs a width above 0"},
		{output("TERM p := (2, 0) (1, 1);"), "4: points go from left to right"},
		{output("TERM p := (2, 0) (3, 50);"), "4: a degree of membership runs from 0 to 1"},
		{output("TERM p := (a, 0);"), `4: expected a number, not "a"`},
		{output("TERM p := (1, 1);"), "4: the terms of \"y\" cover no width"},
		{output("TERM p := 1e999;"), "4: 1e999 is not between"},
		{output("TERM p := 1; TERM P := 2;"), `4: "y" already has a term "P"`},
		{output("TERM p := 1; TERM q := Ramp 0 1;"), "4: the terms of \"y\" must be all singletons or all shapes"},
		{output("TERM p := Ramp 0 1; METHOD : COGS;"), "4: COGS and COGSS need singletons"},
		{output("TERM p := 1; METHOD : COA;"), "4: COA needs an area"},
		{output("TERM p := 1; METHOD : COGF;"), `4: unsupported METHOD "COGF"`},
		{output("TERM p := 1; RANGE := (1 .. 1);"), "4: a RANGE must rise"},
		{output("TERM p := 1; DEFAULT := 1; DEFAULT := 2;"), "4: DEFAULT is already given"},
		{output("TERM p := 1; ENABLED : FALSE;"), "4: unsupported ENABLED"},
		{rule("ACCU : SUM; RULE 1 : IF a IS on THEN y IS p;"), `5: "y" already has another ACCU method`},
		{rule("ACT : DPROD;"), `5: unsupported ACT method "DPROD"`},
		{rule("RULE 1 : IF speed IS on THEN y IS p;"), `5: undeclared variable "speed" (choose from a, b, y)`},
		{rule("RULE 1 : IF a IS\nom THEN y IS p;"), `6: "a" has no term "om" (did you mean "on"?)`},
		{rule("RULE 1 : IF (a IS on THEN y IS p;"), `5: expected ")", not "THEN"`},
		{rule("RULE 1 : IF a IS on THEN b IS on;"), `5: "b" is an input`},
		{rule("RULE 1 : IF a IS on THEN y IS NOT p;"), "5: unsupported NOT after THEN"},
		{rule("RULE 1 : IF a IS on THEN y IS p WITH 2;"), "5: a weight runs from 0 to 1"},
		{rule("RULE 1 : IF a IS on THEN y IS p WITH b;"), `5: expected a number, not "b"`},
		{rule("RULE 1 : IF " + strings.Repeat("(", 9999)), "5: a condition is nested more than 100 deep"},
	} {
		if _, err := fuzzy.Parse("f.fcl", c[0]); !strings.HasPrefix(fmt.Sprint(err), "f.fcl:"+c[1]) {
			t.Errorf("got %v, not %s", err, c[1])
		}
	}
}

func FuzzAFileIsRefusedWithItsLineOrRuns(f *testing.F) {
	for _, text := range guards(f) {
		f.Add(text, 0.4)
	}
	for shape := range shapeSamples {
		for _, rest := range []string{"METHOD : COA; ACCU : ESUM;", "METHOD : MM; RANGE := (0..9); DEFAULT := nan | NC;"} {
			f.Add(sketch("TERM p := "+shape+"; TERM q := Ramp 1 9;"+rest, "RULE 1 : IF NOT (a IS very on) THEN y IS p, y IS q WITH 0.5"), 0.3)
		}
	}
	located := regexp.MustCompile(`^f:[1-9]\d*: .+$`)
	f.Fuzz(func(t *testing.T, text string, x float64) {
		s, err := fuzzy.Parse("f", text)
		if err != nil {
			if !located.MatchString(err.Error()) {
				t.Fatalf("got %q", err)
			}
			return
		}
		outputs, strengths := evaluate(s, slices.Repeat([]float64{x}, len(s.Inputs()))...)
		if slices.ContainsFunc(outputs, func(y float64) bool { return math.IsInf(y, 0) }) ||
			slices.ContainsFunc(strengths, func(y float64) bool { return math.IsNaN(y) || y < 0 || y > 1+1e-9 }) {
			t.Fatalf("outputs %v, strengths %v", outputs, strengths)
		}
	})
}
