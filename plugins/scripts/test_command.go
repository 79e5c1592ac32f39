package scripts

import (
	stdcontext "context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/flinch-game/flinch/plugins"
)

// testReport is what `flinch test` prints.
type testReport struct {
	Passed int          `json:"passed"`
	Failed int          `json:"failed"`
	Tests  []testResult `json:"tests"`
}

// testResult is that of one function, or of a file whose top level has failed.
type testResult struct {
	Name    string   `json:"name"`
	File    string   `json:"file"`
	Error   string   `json:"error,omitempty"`
	Printed []string `json:"printed,omitempty"`
}

func testCommand() plugins.Subcommand {
	var only string
	return plugins.Subcommand{
		Name: "test", Args: "DIR", About: "run the tests of a mod's scripts, from its folder or pack, without a window",
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&only, "run", "", "run only the tests that have this `TEXT` in their names")
		},
		Run: func(ctx stdcontext.Context, call plugins.Call) error { return runTests(ctx, call, only) },
	}
}

func runTests(ctx stdcontext.Context, call plugins.Call, only string) error {
	t := &tester{interrupted: ctx.Err}
	plugin := Plugin()
	plugin.FromMod = t.fromMod
	game, err := call.OpenHeadless(call.Args[0], plugin)
	if err != nil {
		return err
	}
	defer game.Close()
	t.game = game
	report := testReport{Tests: []testResult{}}
	for result := range t.results(only) {
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted in %s", result.Name)
		}
		report.add(result)
		if !call.JSON {
			result.print(call.Out)
		}
	}
	if call.JSON {
		err = json.NewEncoder(call.Out).Encode(report)
	} else if len(report.Tests) > 0 {
		_, err = fmt.Fprintf(call.Out, "%d passed, %d failed\n", report.Passed, report.Failed)
	}
	switch {
	case len(report.Tests) == 0 && only != "":
		return fmt.Errorf("%s has no test with %q in its name", call.Args[0], only)
	case len(report.Tests) == 0:
		return fmt.Errorf("%s has no test: write a function named %sSOMETHING in %s/main%s", call.Args[0], testPrefix, folder, testSuffix)
	case report.Failed > 0:
		return fmt.Errorf("%d of %d tests failed", report.Failed, len(report.Tests))
	}
	return err
}

func (r *testReport) add(result testResult) {
	r.Tests = append(r.Tests, result)
	if result.Error == "" {
		r.Passed++
	} else {
		r.Failed++
	}
}

// print writes the verdict, and under it what the scripts printed and why they failed.
func (r testResult) print(out io.Writer) {
	lines := append([]string{"ok    " + r.Name}, r.Printed...)
	if r.Error != "" {
		lines[0] = "FAIL  " + r.Name
		lines = append(lines, r.Error)
	}
	text := strings.Map(withoutControls, strings.Join(lines, "\n"))
	fmt.Fprintln(out, strings.ReplaceAll(text, "\n", "\n      "))
}

// withoutControls replaces the characters with which a script's text would control the terminal.
func withoutControls(r rune) rune {
	if unicode.IsControl(r) && r != '\n' {
		return ' '
	}
	return r
}
