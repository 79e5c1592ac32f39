package option

import "testing"

func FuzzAValueThatIsTakenIsInRangeAndSurvivesFormatting(f *testing.F) {
	for _, text := range []string{"on", " YES ", "-3", "-0", "2.5", "1e1", "0x1p1", "nan", "inf", "slow", ""} {
		f.Add(text)
	}
	specs := []Spec{
		{Kind: Switch, Max: 1, Choices: SwitchChoices()},
		{Kind: Whole, Min: -5, Max: 10_000_000},
		{Kind: Real, Min: -1, Max: 10},
		{Kind: Choice, Max: 2, Choices: []string{"slow", "fast", "1"}},
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range specs {
			value, err := s.Parse(text)
			if err != nil {
				continue
			}
			again, err := s.Parse(s.Format(value))
			if err != nil || again != value || s.Clean(value) != value {
				t.Errorf("%q as %s is %g, and then %g, %v", text, s.Range(), value, again, err)
			}
		}
	})
}
