package bot_test

import (
	"strings"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/sim"
)

const (
	yard     = "[[box]]\nat = [0, -1, 0]\nsize = [40, 1, 40]\n[[entity]]\nclass = 'player'\nat = [0, 0, 8]\n"
	rifleman = "[[entity]]\nclass = 'rifleman'\nat = [0, 0, -8]\n"
)

func TestAMapWhoseRowsMakeTooManyEntitiesIsRefusedAtThatLine(t *testing.T) {
	on := venueFrom(t, yard+strings.Repeat("[[entity]]\nclass = 'pane'\nat = [0, 0, -20]\ncount = 100\n", 2000))
	_, err := match.New(on.rules, on.level, 1, match.Setup{}, nil)
	if err == nil || !strings.Contains(err.Error(), "room:4003") || !strings.Contains(err.Error(), "limit of 100000") {
		t.Errorf("got %v", err)
	}
}

func TestBoxesInOnePlaceCostNoMoreSweepsThanOneDoes(t *testing.T) {
	sweeps := func(copies string) int {
		on := venueFrom(t, yard+"[[box]]\nat = [0, 0, 0]\nsize = [1, 1, 1]\nstep = [0, 0.0001, 0]\ncopies = "+copies+"\n")
		counter := on.countSweeps()
		m, player := on.start(t, "dodger", "normal", 1)
		for range 30 {
			m.Step(player.Command(m.Now, nil))
		}
		return counter.count
	}
	if one, many := sweeps("1"), sweeps("1000"); many > one*11/10 {
		t.Errorf("one box took %d sweeps, and a thousand %d", one, many)
	}
}

func TestRobotsThatArePutInOnePlaceSpreadOut(t *testing.T) {
	const robots = 60
	m, _ := venueFrom(t, yard+strings.Repeat(rifleman, robots)).start(t, "idle", "easy", 1)
	for range sim.Ticks(8) {
		m.Step(sim.Command{})
	}
	stacked := 0
	for e := range sim.Enemies.All(m.Now) {
		for other := range sim.Enemies.All(m.Now) {
			if gap := sim.Places.Get(m.Now, e).At.Sub(sim.Places.Get(m.Now, other).At); e < other && max(geom.Abs(gap.X), geom.Abs(gap.Z)) < 0.4 {
				stacked++
			}
		}
	}
	if stacked > robots/10 {
		t.Errorf("%d pairs are still inside each other", stacked)
	}
}
