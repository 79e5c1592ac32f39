package bot_test

import (
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/sim"
)

var twoTeams = []sim.TeamInfo{{Name: "Blue", Colour: colour.Blue}, {Name: "Gold", Colour: colour.Gold}}

type flagState struct {
	Home, At geom.Vec3
	Carrier  sim.Entity
}

// addCaptureTheFlag adds a mode that knows nothing of bots. A flag must be touched within half a metre.
func addCaptureTheFlag(r *sim.Rules) {
	const reach = 0.5
	flags := sim.Register[[2]flagState](r, "ctf.flags")
	flagsOf := func(s *sim.Snapshot, player sim.Entity) (own, other *flagState) {
		both := flags.Get(s, s.MatchEntity())
		team := sim.TeamOf(s, player)
		return &both[team-1], &both[2-team]
	}
	r.AddMode(sim.ModeRules{
		Name: "ctf", Versus: true, Teams: twoTeams, Goal: 2,
		Begin: func(w *sim.World) {
			flags.Set(w, w.MatchEntity(), [2]flagState{{Home: w.Base(1).At, At: w.Base(1).At}, {Home: w.Base(2).At, At: w.Base(2).At}})
		},
		Tick: func(w *sim.World) {
			for player, p := range sim.Players.All(w) {
				own, other := flagsOf(&w.Snapshot, player)
				feet := sim.Places.Get(w, player).At
				switch carries := other.Carrier == player; {
				case !sim.Living(w, player) && carries:
					other.Carrier = 0
				case !sim.Living(w, player):
				case own.Carrier == 0 && own.At != own.Home && feet.Dist(own.At) < reach:
					own.At = own.Home
				case carries && own.At == own.Home && feet.Dist(own.Home) < reach:
					*other = flagState{Home: other.Home, At: other.Home}
					w.AddTeamScore(p.Team, 1)
				case carries || other.Carrier == 0 && feet.Dist(other.At) < reach:
					other.Carrier = player
					other.At = feet
				}
			}
		},
		Objectives: func(s *sim.Snapshot, player sim.Entity) []sim.Objective {
			own, other := flagsOf(s, player)
			if other.Carrier == player || own.At != own.Home {
				return []sim.Objective{{Label: "Your flag", At: own.At}}
			}
			return []sim.Objective{{Label: "Their flag", At: other.At}}
		},
	})
}

func TestBotsPlayAPluginsCaptureTheFlagFromItsObjectivesAlone(t *testing.T) {
	on := venueOf(t, "plaza")
	addCaptureTheFlag(on.rules)
	for _, bots := range []int{1, 4} {
		g := on.host(t, "ctf", sim.Normal, 1).withBots(bots)
		g.play(patience, nil)
		t.Logf("%d bots: %d to %d after %.0f s", bots, g.TeamScore(1), g.TeamScore(2), g.Tick().Seconds())
		if g.Match().Winner.Team == 0 || bots == 1 && g.Tick().Seconds() > 60 {
			t.Errorf("%d bots did not finish in time", bots)
		}
	}
}

func TestABotCatchesAMovingPointBehindAWall(t *testing.T) {
	on := yardWith(t, "", `{at = [-4, 0, 0], size = [32, 3, 1]}`)
	point := func(now sim.Tick) geom.Vec3 { return geom.V(0, 0, -10).Along(geom.Heading(now.Seconds()/2, 0), 6) }
	on.rules.AddMode(sim.ModeRules{Name: "tag", Objectives: func(s *sim.Snapshot, _ sim.Entity) []sim.Objective {
		return []sim.Objective{{At: point(s.Tick())}}
	}})
	g := on.host(t, "tag", sim.Normal, 1).withBots(1)
	closest := float32(100)
	g.play(15, func() { closest = min(closest, g.at(g.bots[0]).Dist(point(g.Tick()))) })
	if closest > 0.4 {
		t.Errorf("it came within %.2f m", closest)
	}
}

func TestBotsSpreadOutInAZoneAndStayInItWhileTheyFight(t *testing.T) {
	const radius = 4
	g := yardWith(t, `{class = "hill_zone", at = [0, 0, 0]}`, "").host(t, "hill", sim.Normal, 1).withBots(4)
	for _, player := range g.bots {
		g.Protect(player, sim.Ticks(60))
	}
	g.play(12, nil)
	var samples, inside, apart int
	g.play(20, func() {
		for i, player := range g.bots {
			samples++
			if g.at(player).Flat().Len() <= radius {
				inside++
			}
			if g.at(player).Dist(g.at(g.bots[(i+2)%4])) > 1.5 { // an ally
				apart++
			}
		}
	})
	if shots := g.score(g.bots[0]).Shots; inside < samples*97/100 || apart < samples*2/3 || shots < 5 {
		t.Errorf("of %d samples, %d were inside and %d apart, with %d shots", samples, inside, apart, shots)
	}
}
