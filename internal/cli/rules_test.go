package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const hornRules = `FUNCTION_BLOCK horn
VAR_INPUT speed : REAL; Gap : REAL; END_VAR
VAR_OUTPUT Volume : REAL; pitch : REAL; END_VAR
FUZZIFY speed TERM fast := (0, 0) (10, 1); END_FUZZIFY
FUZZIFY gap TERM small := (-1, 1) (5, 0); END_FUZZIFY
DEFUZZIFY volume TERM loud := TRIAN 6 8 10; DEFAULT := 0; END_DEFUZZIFY
DEFUZZIFY pitch TERM high := 440; DEFAULT := nan; END_DEFUZZIFY
RULEBLOCK
  RULE 1 : if speed is fast and gap is small then volume is loud and pitch is high
END_RULEBLOCK
END_FUNCTION_BLOCK
`

func saveRules(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my horn.FCL")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRulesPrintEachOutputByName(t *testing.T) {
	utf16 := "\xff\xfe" + strings.Join(strings.Split(strings.ReplaceAll(hornRules, "\n", "\r\n"), ""), "\x00") + "\x00"
	for _, path := range []string{saveRules(t, hornRules), saveRules(t, utf16)} {
		for args, want := range map[string]string{
			"gap=-1 SPEED=1e1":       "Volume = 8\npitch = 440\n",
			"speed=10 gap=-1 --json": `{"Volume":8,"pitch":440}` + "\n",
			"speed=0 gap=0 --json":   `{"Volume":0,"pitch":null}` + "\n",
		} {
			if got, stderr, status := flinch(t, append([]string{"rules", path}, strings.Fields(args)...)...); got != want || status != 0 {
				t.Errorf("%s gave status %d, %q and %q", args, status, got, stderr)
			}
		}
	}
}

func TestAWrongRuleInputIsAUsageErrorThatNamesIt(t *testing.T) {
	path := saveRules(t, hornRules)
	for args, want := range map[string]string{
		"":                      "add speed=VALUE Gap=VALUE",
		"speed=1":               "add Gap=VALUE",
		"sped=1 gap=1":          `unknown input "sped" (did you mean "speed"?)`,
		"speed=1,5 gap=1":       `speed needs a number such as 0.5, not "1,5"`,
		"speed=nan gap=1":       `not "nan"`,
		"speed= gap=1":          `not ""`,
		"speed = 1":             `"speed" is not NAME=VALUE`,
		"speed=1 gap=1 speed=2": "speed is given twice",
	} {
		stdout, stderr, status := flinch(t, append([]string{"rules", path}, strings.Fields(args)...)...)
		if status != 2 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%q gave status %d, %q and %q", args, status, stdout, stderr)
		}
	}
}

func TestInspectDescribesARuleFile(t *testing.T) {
	got := flinchJSON[struct{ Inputs, Outputs, Rules []string }](t, "inspect", saveRules(t, hornRules))
	if fmt.Sprint(got) != "{[speed Gap] [Volume pitch] [IF speed IS fast AND Gap IS small THEN Volume IS loud, pitch IS high]}" {
		t.Errorf("got %v", got)
	}
}

func TestABrokenRuleFileFailsWithItsLine(t *testing.T) {
	path := saveRules(t, strings.Replace(hornRules, "is fast", "is fats", 1))
	for _, command := range []string{"rules", "inspect"} {
		if _, stderr, status := flinch(t, command, path); status != 1 || !strings.HasPrefix(stderr, "flinch: "+path+":9: ") {
			t.Errorf("%s gave status %d and %q", command, status, stderr)
		}
	}
}
