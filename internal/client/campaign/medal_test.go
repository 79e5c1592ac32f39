package campaign

import (
	"testing"

	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

func TestAMedalGoesByTheMapsThresholdsOrTheDefaults(t *testing.T) {
	won, lost, endless := sim.Match{Outcome: sim.Won}, sim.Match{Outcome: sim.Lost}, sim.Match{Outcome: sim.Lost, Wave: 1}
	own := maps.Medals{Bronze: 2, Silver: 4, Gold: 900}
	for _, c := range []struct {
		medals maps.Medals
		match  sim.Match
		score  Score
		want   Medal
	}{
		{own, won, Score{Points: 1}, NoMedal},
		{own, won, Score{Points: 899}, Silver},
		{own, won, Score{Points: 900}, Gold},
		{own, lost, Score{Points: 900}, NoMedal},
		{own, endless, Score{Points: 900, Stage: 3}, Bronze},
		{maps.Medals{}, won, Score{}, Bronze},
		{maps.Medals{}, won, Score{Points: 1500}, Silver},
		{maps.Medals{}, won, Score{Points: 4000}, Gold},
		{maps.Medals{}, endless, Score{Points: 4000, Stage: 2}, NoMedal},
		{maps.Medals{}, endless, Score{Stage: 10}, Gold},
	} {
		thresholds := ThresholdsFor(&maps.Map{Medals: c.medals}, c.match, sim.Score{Kills: 4, Dodges: 5, HitsTaken: 1})
		if got := thresholds.Earned(c.match, c.score); got != c.want {
			t.Errorf("%+v earned %v", c, got)
		}
	}
}

func TestAMedalAndAMarginAreSavedBesideABestFromTheRelease(t *testing.T) {
	path := fileOf(t, contents(t, sample))
	save := func(s Score) Score {
		p := load(t, path)
		p.Record("pier", "normal", s)
		must(t, p.Save())
		return load(t, path).Best("pier", "normal")
	}
	want := Score{Points: 1420, Seconds: 83, Kills: 5, Dodges: 9, Streak: 4, Medal: Silver, MarginMM: 31}
	if got := save(Score{Points: 900, Grazes: 2, Medal: Silver, MarginMM: 31}); got != want {
		t.Errorf("a worse match left %+v", got)
	}
	save(Score{Points: 2000, Grazes: 3, Medal: Bronze, MarginMM: 80})
	if got := save(Score{Points: 3000}); got != (Score{Points: 3000, Streak: 4, Medal: Silver, MarginMM: 31}) {
		t.Errorf("better matches left %+v", got)
	}
}
