package cli

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/flinch-game/flinch/ai/fuzzy"
	"github.com/flinch-game/flinch/internal/base/suggest"
	"github.com/flinch-game/flinch/internal/base/textfile"
	"github.com/flinch-game/flinch/plugins"
)

func evaluateRules() plugins.Subcommand {
	return plugins.Subcommand{
		Name: "rules", Args: "FILE.fcl [NAME=VALUE...]", About: "evaluate fuzzy rules, given a value for each input",
		Run: func(_ context.Context, call plugins.Call) error {
			system, err := loadRules(call.Args[0])
			if err != nil {
				return err
			}
			inputs, err := ruleInputs(system.Inputs(), call.Args[1:])
			if err != nil {
				return usageError{fmt.Errorf("%s: %w", call.Args[0], err)}
			}
			outputs := make([]float64, len(system.Outputs()))
			system.NewEvaluator().Evaluate(inputs, outputs)

			result := map[string]*float64{}
			var text strings.Builder
			for i, name := range system.Outputs() {
				if math.IsNaN(outputs[i]) {
					result[name] = nil // JSON has no NaN
					fmt.Fprintf(&text, "%s = nan (no rule fired, and DEFAULT gives no number)\n", name)
					continue
				}
				result[name] = &outputs[i]
				fmt.Fprintf(&text, "%s = %.6g\n", name, outputs[i])
			}
			return printResult(call, result, text.String())
		},
	}
}

func loadRules(path string) (*fuzzy.System, error) {
	const megabytes = 4
	data, err := textfile.Read(path, megabytes)
	if err != nil {
		return nil, err
	}
	return fuzzy.Parse(path, textfile.Decode(data))
}

// ruleInputs puts the values of NAME=VALUE arguments in the order of the names.
func ruleInputs(names, args []string) ([]float64, error) {
	values := make([]float64, len(names))
	given := make([]bool, len(names))
	for _, arg := range args {
		name, text, paired := strings.Cut(arg, "=")
		i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, strings.TrimSpace(name)) })
		value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		switch {
		case !paired:
			return nil, fmt.Errorf("%q is not NAME=VALUE; put no spaces around the =", arg)
		case i < 0:
			return nil, suggest.Unknown("input", name, names)
		case given[i]:
			return nil, fmt.Errorf("the input %s is given twice", names[i])
		case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
			return nil, fmt.Errorf("the input %s needs a number such as 0.5, not %q", names[i], text)
		}
		values[i] = value
		given[i] = true
	}
	var missing []string
	for i, name := range names {
		if !given[i] {
			missing = append(missing, name+"=VALUE")
		}
	}
	if missing != nil {
		return nil, fmt.Errorf("every input needs a value; add %s", strings.Join(missing, " "))
	}
	return values, nil
}

type rulesReport struct {
	Kind    string   `json:"kind"`
	Inputs  []string `json:"inputs"`
	Outputs []string `json:"outputs"`
	Rules   []string `json:"rules"`
}

func inspectRules(call plugins.Call) error {
	system, err := loadRules(call.Args[0])
	if err != nil {
		return err
	}
	r := rulesReport{Kind: "rules", Inputs: system.Inputs(), Outputs: system.Outputs(), Rules: system.Rules()}
	heading := fmt.Sprintf("inputs: %s\noutputs: %s\nrules: %d", strings.Join(r.Inputs, ", "), strings.Join(r.Outputs, ", "), len(r.Rules))
	return printResult(call, r, strings.Join(append([]string{heading}, r.Rules...), "\n  ")+"\n")
}
