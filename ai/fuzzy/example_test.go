package fuzzy_test

import (
	"fmt"
	"log"

	"github.com/flinch-game/flinch/ai/fuzzy"
)

func Example() {
	system, err := fuzzy.Parse("nerve.fcl", `
		FUNCTION_BLOCK nerve
		VAR_INPUT health : REAL; END_VAR
		VAR_OUTPUT retreat : REAL; END_VAR
		FUZZIFY health
			TERM low := (20, 1) (60, 0);
		END_FUZZIFY
		DEFUZZIFY retreat
			TERM weak := TRIAN 0 0.25 0.5;
			TERM strong := TRIAN 0.5 0.75 1;
		END_DEFUZZIFY
		RULEBLOCK
			RULE 1 : if health is low then retreat is strong;
			RULE 2 : if health is not low then retreat is weak;
		END_RULEBLOCK
		END_FUNCTION_BLOCK`)
	if err != nil {
		log.Fatal(err)
	}
	e, outputs := system.NewEvaluator(), make([]float64, 1)
	e.Evaluate([]float64{30}, outputs)
	for i, rule := range system.Rules() {
		fmt.Printf("%.2f %s\n", e.Strengths()[i], rule)
	}
	fmt.Printf("%s = %.3f\n", system.Outputs()[0], outputs[0])
	// Output:
	// 0.75 IF health IS low THEN retreat IS strong
	// 0.25 IF health IS NOT low THEN retreat IS weak
	// retreat = 0.591
}
