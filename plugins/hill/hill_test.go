package hill_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/hill"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

const withHill = "[[entity]]\nclass = 'hill_zone'\nat = [100, 0, 0]"

var top = geom.V(100, 0, 0)

func begin(t *testing.T, goal int32) *plugintest.Match {
	t.Helper()
	m := plugintest.New(t, withHill, hill.Plugin())
	m.SetMode(m.Mode("hill"), goal)
	return m
}

func status(m *plugintest.Match) string { return m.ModeRules().Status(&m.Snapshot, m.Player) }

func TestATeamThatIsAloneOnTheHillScoresAndWinsAndTheOtherIsToldSo(t *testing.T) {
	m := begin(t, 3)
	gold := m.Connect()
	sim.Places.Get(m, m.Player).At = top
	m.Run(2.5)
	if m.TeamScore(1) != 2 || gold.TeamScore(1) != 2 || status(m) != "Your team holds the hill" || status(gold) != "Blue holds the hill" {
		t.Errorf("the score is %d, and the players are told %q and %q", m.TeamScore(1), status(m), status(gold))
	}
	m.Run(2)
	if sim.OutcomeFor(m, m.Player) != sim.Won || sim.OutcomeFor(gold, gold.Player) != sim.Lost || m.TeamScore(1) != 3 {
		t.Errorf("the server has %+v, and the loser %+v", m.Match(), gold.Match())
	}
	if held := m.ModeRules().Columns[0].Value(&m.Snapshot, m.Player); held != 3 {
		t.Errorf("the player has held it for %d s", held)
	}
	if heard := plugintest.Events[sim.Announcement](gold); len(heard) != 1 || heard[0].Text != "Blue takes the hill" {
		t.Errorf("the loser heard %v", heard)
	}
}

func TestNobodyScoresWhileItIsContestedAndTheDeadDoNotContestIt(t *testing.T) {
	m := begin(t, 0)
	gold := m.Join()
	blue := m.Join()
	for i, player := range []sim.Entity{m.Player, gold, blue} {
		sim.Places.Get(m, player).At = top.Add(geom.V(float32(i), 0, 0))
	}
	m.Run(2)
	if m.TeamScore(1)+m.TeamScore(2) != 0 || status(m) != "The hill is contested" {
		t.Errorf("the match is %+v, and the status %q", m.Match(), status(m))
	}
	m.Hurt(sim.Hit{Target: gold, Damage: 1000})
	m.Run(2)
	if score := m.TeamScore(1); score != 2 {
		t.Errorf("two players scored %d in two seconds", score)
	}
}

func TestTheRadiusIsAnOptionThatReachesClients(t *testing.T) {
	m := plugintest.New(t, withHill, hill.Plugin())
	m.SetOption("hill.radius", "9")
	m.SetMode(m.Mode("hill"), 0)
	client := m.Connect()
	sim.Places.Get(m, m.Player).At = top.Add(geom.V(8, 0, 0))
	m.Run(1)
	shown := client.ModeRules().Objectives(&client.Snapshot, client.Player)
	if m.TeamScore(1) != 1 || len(shown) != 1 || shown[0].Radius != 9 || shown[0].At != top {
		t.Errorf("the score is %d, and the client sees %v", m.TeamScore(1), shown)
	}
}

func TestAFloorAboveTheHillIsNotOnIt(t *testing.T) {
	m := plugintest.New(t, withHill+"\n[[box]]\nat = [100, 3, 0]\nsize = [9, 0.5, 9]", hill.Plugin())
	m.SetMode(m.Mode("hill"), 0)
	sim.Places.Get(m, m.Player).At = top.Raised(3.6)
	m.Run(2)
	if m.TeamScore(1) != 0 || status(m) != "Take the hill" {
		t.Errorf("the score is %d, and the status %q", m.TeamScore(1), status(m))
	}
}

func TestOnAMapWithoutAHillItIsBetweenTheBasesAndPlaysAlikeEveryTime(t *testing.T) {
	list := func() []plugins.Plugin { return []plugins.Plugin{hill.Plugin()} }
	plugintest.Check(t, "", list, func(m *plugintest.Match) {
		m.SetMode(m.Mode("hill"), 0)
		sim.Places.Get(m, m.Player).At = m.Base(1).At.Lerp(m.Base(2).At, 0.5)
		m.Run(1.5)
		if m.TeamScore(1) != 1 {
			t.Errorf("the score is %d", m.TeamScore(1))
		}
	})
}

func TestTheModeTakesUnder150Lines(t *testing.T) {
	source, err := os.ReadFile("hill.go")
	if lines := bytes.Count(source, []byte("\n")); err != nil || lines >= 150 {
		t.Errorf("it has %d lines: %v", lines, err)
	}
}
