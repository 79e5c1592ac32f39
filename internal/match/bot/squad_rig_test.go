package bot_test

import (
	"fmt"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/match/bot"
	"github.com/flinch-game/flinch/sim"
)

// game is a shared match that a squad plays.
type game struct {
	*sim.World
	squad  *bot.Squad
	bots   []sim.Entity
	events []sim.Event
}

func (v venue) host(tb testing.TB, modeName string, difficulty sim.Difficulty, seed uint64) *game {
	tb.Helper()
	mode, err := match.SharedMode(v.rules, modeName)
	if err != nil {
		tb.Fatal(err)
	}
	m, err := match.New(v.rules, v.level, seed, match.Setup{Mode: mode, Goal: v.rules.Modes()[mode].Goal, Difficulty: difficulty}, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return &game{World: m.World(), squad: bot.NewSquad(m.World(), v.rules, v.level, seed)}
}

// withStandIn adds a bot that plays in place of a person.
func (g *game) withStandIn(kind string) *game {
	g.bots = append(g.bots, g.Join())
	g.squad.StandIn(kind, g.bots[len(g.bots)-1])
	return g
}

func (g *game) withBots(count int) *game {
	for range count {
		player, _ := g.squad.Add()
		g.bots = append(g.bots, player)
	}
	return g
}

func (g *game) step() {
	g.squad.Think(g.events)
	g.events = g.Step()
}

// play steps until the match is decided or some seconds have passed, and calls a function after each step.
func (g *game) play(seconds float32, each func()) {
	for end := g.Tick() + sim.Ticks(seconds); g.Tick() < end && g.Match().Outcome == sim.Undecided; {
		g.step()
		if each != nil {
			each()
		}
	}
}

func (g *game) at(player sim.Entity) geom.Vec3 { return sim.Places.Get(g, player).At }

func (g *game) score(player sim.Entity) sim.Score { return sim.Players.Get(g, player).Score }

// stallWatch finds the longest that a bot has stayed in one place while it neither fired nor stood in its zone.
type stallWatch struct {
	anchors map[sim.Entity]geom.Vec3
	since   map[sim.Entity]sim.Tick
	longest float32 // seconds
	where   string
}

func (s *stallWatch) observe(g *game) {
	const stride = 4 // metres
	if s.anchors == nil {
		s.anchors = map[sim.Entity]geom.Vec3{}
		s.since = map[sim.Entity]sim.Tick{}
	}
	for _, event := range g.events {
		if fire, ok := event.(sim.Fire); ok {
			s.since[fire.Player] = g.Tick()
		}
	}
	if g.Tick()%sim.TicksPerSecond != 0 {
		return
	}
	for _, e := range g.bots {
		at := g.at(e)
		zones := g.ModeRules().Objectives(&g.Snapshot, e)
		isBusy := len(zones) > 0 && zones[0].At.Dist(at) < zones[0].Radius+1
		if !g.ModeRules().Versus {
			isBusy = g.at(g.bots[0]).Dist(at) < 15 || sim.Rails.Get(g, e) != nil
		}
		if isBusy || !sim.Living(g, e) || at.Dist(s.anchors[e]) > stride {
			s.anchors[e] = at
			s.since[e] = g.Tick()
		}
		if stalled := (g.Tick() - s.since[e]).Seconds(); stalled > s.longest {
			s.longest = stalled
			s.where = fmt.Sprintf("%.1f at tick %d", at, g.Tick())
		}
	}
}
