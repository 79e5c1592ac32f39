package bot_test

import (
	"math/rand/v2"
	"testing"

	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/host"
	"github.com/flinch-game/flinch/internal/match/bot"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/attacks"
	"github.com/flinch-game/flinch/sim"
)

// shootingRange is an empty floor on which one attack at a time is launched at the player.
type shootingRange struct {
	venue
	attacks plugins.Attacks
	order   plugins.AttackOrder
}

func newShootingRange(t *testing.T) *shootingRange {
	t.Helper()
	s := &shootingRange{}
	launcher := plugins.Plugin{Name: "launcher", Uses: []plugins.Need{plugins.Use(&s.attacks)}, Simulate: func(r *sim.Rules) error {
		r.AddSystem(func(w *sim.World) {
			if w.Tick() == sim.Ticks(0.5) && !s.attacks.StartAttack(w, s.order) {
				t.Errorf("%s did not start", s.order.Name)
			}
		})
		return nil
	}}
	h, err := host.Load([]plugins.Plugin{attacks.Plugin(), launcher}, nil)
	if err != nil {
		t.Fatal(err)
	}
	s.rules = h.Rules
	s.level, err = maps.Parse("range", []byte(`box = [{at = [0, -1, 0], size = [90, 1, 90]}]
entity = [{class = "player", at = [0, 0, 0]}]`))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// face returns the score of a bot that stands and faces an attack at its fastest, from a place that the seed chooses.
// Its stance reaches the game 100 ms late, as through a camera, and starts as the seed chooses too.
func (s *shootingRange) face(t *testing.T, kind string, attack plugins.Attack, held sim.Buttons, seed uint64) sim.Score {
	t.Helper()
	rng := rand.New(rand.NewPCG(seed, 2))
	m, player := s.start(t, kind, "normal", seed)
	bot.MakeExact(player)
	from := geom.V(0, 1.4, 0).Along(geom.Heading(0.6*rng.Float32()-0.3, 0.3*rng.Float32()), 5+25*rng.Float32())
	s.order = plugins.AttackOrder{Name: attack.Name, Target: m.Player, From: from, Damage: 1, Flight: 1, Beat: 1}
	bot.Limit(player, sim.Moves{Lean: held != sim.DucksOnly, Duck: held != sim.LeansOnly})
	bot.Stand(player, sim.Stance{})
	if held == 0 && kind == "dodger" {
		bot.Stand(player, sim.Stance{Lean: float32(rng.IntN(3) - 1), Duck: float32(rng.IntN(4) / 3)})
	}
	delayed := make([]sim.Command, sim.Ticks(0.1))
	var events []sim.Event
	for m.Now.Tick() < sim.Ticks(2.5+plugins.MinBeat*float32(attack.Beats())) {
		delayed = append(delayed[1:], player.Command(m.Now, events))
		command := sim.Command{Lean: delayed[0].Lean, Duck: delayed[0].Duck, Buttons: held}
		if kind == "strafer" {
			command = delayed[0]
		}
		events = m.Step(command)
	}
	return m.Score()
}

func TestEveryAttackCanBeDodgedByASlowHeadBehindACamera(t *testing.T) {
	s := newShootingRange(t)
	for _, attack := range s.attacks.Attacks() {
		var dodges int32
		for seed := range uint64(40) {
			score := s.face(t, "dodger", attack, 0, seed)
			dodges += score.Dodges
			if score.HitsTaken > 0 {
				t.Errorf("%s, seed %d: %d hits", attack.Name, seed, score.HitsTaken)
			}
		}
		if dodges < 20*int32(len(attack.Steps)) {
			t.Errorf("%s: only %d dodges in 40 tries", attack.Name, dodges)
		}
	}
}

func TestEveryAttackHitsSomeoneWhoStandsAndEveryStrikeSomeoneWhoStrafes(t *testing.T) {
	s := newShootingRange(t)
	for _, attack := range s.attacks.Attacks() {
		for seed := range uint64(5) {
			if got := s.face(t, "stander", attack, 0, seed).HitsTaken; int(got) != len(attack.Steps) {
				t.Errorf("%s, seed %d: the stander took %d hits of %d", attack.Name, seed, got, len(attack.Steps))
			}
			if got := s.face(t, "strafer", attack, 0, seed).HitsTaken; attack.Steps[0].Strike != nil && int(got) != len(attack.Steps) {
				t.Errorf("%s, seed %d: the strafer took %d hits of %d", attack.Name, seed, got, len(attack.Steps))
			}
		}
	}
}

func TestEveryAttackCanBeDodgedWithLeansOnlyOrDucksOnly(t *testing.T) {
	s := newShootingRange(t)
	for _, attack := range s.attacks.Attacks() {
		for _, held := range []sim.Buttons{sim.LeansOnly, sim.DucksOnly} {
			for seed := range uint64(10) {
				if score := s.face(t, "dodger", attack, held, seed); score.HitsTaken > 0 || score.Dodges == 0 {
					t.Errorf("%s, buttons %b, seed %d: %+v", attack.Name, held, seed, score)
				}
			}
		}
	}
}
