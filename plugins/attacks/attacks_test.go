package attacks

import (
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/sim"
)

// stage is a match with a shooter 15 m ahead of the player.
type stage struct {
	*plugintest.Match
	plugins.Attacks
	shooter sim.Entity
}

func newStage(t *testing.T, mapTOML string, more ...plugins.Plugin) *stage {
	t.Helper()
	s := &stage{}
	s.Match = plugintest.New(t, mapTOML, append(more, s.plugins()...)...)
	s.shooter = s.Dummy(geom.V(0, 0, -15), 100)
	s.Run(0)
	return s
}

func (s *stage) plugins() []plugins.Plugin {
	return []plugins.Plugin{Plugin(), {Name: "user", Uses: []plugins.Need{plugins.Use(&s.Attacks)}}}
}

func (s *stage) order(name string) plugins.AttackOrder {
	return plugins.AttackOrder{Name: name, Shooter: s.shooter, Target: s.Player, Damage: 1, WindUp: 30, Flight: 60}
}

func (s *stage) start(name string) bool { return s.StartAttack(s.World, s.order(name)) }

// next returns the strike that is to arrive first, or nil.
func next(m *plugintest.Match) (first *sim.Strike) {
	for _, s := range sim.Strikes.All(m) {
		if s.Outcome == sim.StrikePending && m.Tick() <= s.Ends && (first == nil || s.Arrives < first.Arrives) {
			first = s
		}
	}
	return first
}

// dodge has the player take the stance that clears the next strike best.
func dodge(m *plugintest.Match) {
	strike := next(m)
	if strike == nil {
		return
	}
	best := float32(-1)
	for lean := float32(-1); lean <= 1; lean += 0.25 {
		for _, duck := range [...]float32{0, 1} {
			if clearance := strike.Clearance(sim.Stance{Lean: lean, Duck: duck}.Offset()); clearance > best {
				best = clearance
				m.Input.Lean = sim.AxisOf(lean)
				m.Input.Duck = sim.AxisOf(duck)
			}
		}
	}
}

func playDodging(m *plugintest.Match, seconds float32) {
	for range sim.Ticks(seconds) {
		dodge(m)
		m.Run(0)
	}
}

func TestEveryBuiltInAttackHitsAPlayerWhoStandsStill(t *testing.T) {
	for _, attack := range newStage(t, "").Attacks.Attacks() {
		s := newStage(t, "")
		s.start(attack.Name)
		s.Run(1.6)
		if attack.Steps[0].Beats() > 1 {
			s.Run(sim.BeamSweep)
		}
		if hits := plugintest.Events[sim.Hit](s.Match); len(hits) != 1 {
			t.Errorf("the first step of %s hits %d times", attack.Name, len(hits))
		}
	}
}

func TestAChainIsAnnouncedAndKeepsItsBeat(t *testing.T) {
	s := newStage(t, "")
	order := s.order("ZigZag")
	order.Beat = 40
	began := s.Tick()
	s.StartAttack(s.World, order)
	var arrivals []sim.Tick
	for dodges := 0; s.Tick() < began+200; playDodging(s.Match, sim.TickSeconds) {
		if now := len(plugintest.Events[sim.Dodge](s.Match)); now > dodges {
			dodges = now
			arrivals = append(arrivals, s.Tick()-began)
		}
	}
	if len(arrivals) != 3 || [3]sim.Tick(arrivals) != [3]sim.Tick{90, 130, 170} {
		t.Errorf("the steps were dodged after %v ticks", arrivals)
	}
	if windUps := plugintest.Events[sim.WindUp](s.Match); len(windUps) != 1 || windUps[0].Attack != "zigzag" || windUps[0].Target != s.Player {
		t.Errorf("the wind-ups are %+v", windUps)
	}
}

func TestAnAttackNeedsAKnownNameAndALivingPlayer(t *testing.T) {
	s := newStage(t, "")
	atDummy := s.order("wall")
	atDummy.Target = s.shooter
	if s.start("wal") || s.StartAttack(s.World, atDummy) {
		t.Error("it started")
	}
	s.Run(1)
	if len(plugintest.Events[sim.WindUp](s.Match))+sim.Strikes.Count(s) > 0 {
		t.Error("something came of it")
	}
}

func TestTheRestOfAChainEndsWithItsShooter(t *testing.T) {
	s := newStage(t, "")
	s.start("slalom")
	s.Run(0.7)
	s.Hurt(sim.Hit{Target: s.shooter, Damage: 100})
	s.Run(3)
	if launches, hits := plugintest.Events[sim.StrikeLaunch](s.Match), plugintest.Events[sim.Hit](s.Match); len(launches) != 1 || len(hits) != 2 {
		t.Errorf("there were %d launches, and %d hits with the one on the shooter", len(launches), len(hits))
	}
}

func TestAGapIsNeverWhereAWallKeepsTheHeadOut(t *testing.T) {
	s := newStage(t, "[[box]]\nat = [0.85, 0, 0]\nsize = [1, 3, 2]")
	for range 8 {
		s.Input.Lean = 0
		s.start("wall")
		s.Run(0.6)
		if gap := next(s.Match); gap.Form != sim.Wall || gap.B.Right > 0 {
			t.Fatalf("with a wall on the right, there came %+v", gap.Outline)
		}
		s.Run(1.5)
	}
}

func TestALaserLocksOnTheStanceAtItsLaunch(t *testing.T) {
	for lean, dodges := range map[float32]int{1: 0, 0: 1} {
		s := newStage(t, "")
		s.start("laser")
		s.Input.Lean = sim.AxisOf(1)
		s.Run(0.6)
		s.Input.Lean = sim.AxisOf(lean)
		s.Run(1.5)
		if got := len(plugintest.Events[sim.Dodge](s.Match)); got != dodges || len(plugintest.Events[sim.Hit](s.Match)) != 1-dodges {
			t.Errorf("with a lean of %g after the lock, there are %d dodges", lean, got)
		}
	}
}

// barrage starts each attack in turn at every player, one each half second.
func barrage() []plugins.Plugin {
	var attacks plugins.Attacks
	return []plugins.Plugin{Plugin(), {Name: "barrage", Uses: []plugins.Need{plugins.Use(&attacks)}, Simulate: func(r *sim.Rules) error {
		r.AddSystem(func(w *sim.World) {
			if all := attacks.Attacks(); w.Tick()%30 == 0 {
				for player := range sim.Players.All(w) {
					name := all[int(w.Tick()/30)%len(all)].Name
					attacks.StartAttack(w, plugins.AttackOrder{Name: name, Target: player, From: geom.V(3, 2, -15), Damage: 1, WindUp: 20})
				}
			}
		})
		return nil
	}}}
}

func TestAttacksAreDeterministicAndSurviveASnapshot(t *testing.T) {
	plugintest.Check(t, "", barrage, func(m *plugintest.Match) {
		m.Input.Lean = sim.AxisOf(0.6)
		m.Run(10)
	})
}

func TestARemotePlayerSeesAChainAndDodgesIt(t *testing.T) {
	s := newStage(t, "")
	s.SetMode(sim.Coop, 0)
	guest := s.Connect()
	sim.Places.Get(s, s.Player).At.X = 50
	screen := guest.Show()
	order := s.order("slalom")
	order.Target = guest.Player
	s.StartAttack(s.World, order)
	playDodging(guest, 1)
	if len(screen.Scene.Objects) == 0 {
		t.Error("they see nothing")
	}
	playDodging(guest, 3)
	if dodges, hits := plugintest.Events[sim.Dodge](guest), plugintest.Events[sim.Hit](guest); len(dodges) != 3 || len(hits) > 0 {
		t.Errorf("they had %d dodges and %d hits", len(dodges), len(hits))
	}
}
