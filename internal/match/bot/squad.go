package bot

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

var callSigns = []string{
	"Alpha", "Bravo", "Comet", "Delta", "Echo", "Flint", "Gizmo", "Helix",
	"Ion", "Jolt", "Kilo", "Lumen", "Mako", "Nova", "Orbit", "Pixel",
}

// Squad owns the bots that play as players in one world.
type Squad struct {
	world   *sim.World
	rules   *sim.Rules
	level   *maps.Map
	seed    uint64
	members []*member
}

// member is a bot of a squad.
type member struct {
	*Bot
	number  int // which gives its name
	deadFor sim.Tick
}

// NewSquad returns a squad with no bots, for a world whose mode and difficulty are set.
func NewSquad(w *sim.World, rules *sim.Rules, level *maps.Map, seed uint64) *Squad {
	return &Squad{world: w, rules: rules, level: level, seed: seed}
}

// Add has a new bot join the world. Its name, such as "Bot Alpha", is the first that no other bot of the squad has.
func (s *Squad) Add() (player sim.Entity, name string) {
	number := 0
	for slices.ContainsFunc(s.members, func(m *member) bool { return m.number == number }) {
		number++
	}
	player = s.world.Join()
	b := newBot("dodger", s.world, player, s.rules, s.level, s.seed+uint64(player))
	s.members = append(s.members, &member{Bot: b, number: number})
	return player, nameOf(number)
}

func nameOf(number int) string {
	name := "Bot " + callSigns[number%len(callSigns)]
	if lap := number / len(callSigns); lap > 0 {
		return fmt.Sprint(name, " ", lap+1)
	}
	return name
}

// Remove takes a bot out of the world. It does nothing for any other entity.
func (s *Squad) Remove(player sim.Entity) {
	if i := slices.IndexFunc(s.members, func(m *member) bool { return m.self == player }); i >= 0 {
		s.members = slices.Delete(s.members, i, i+1)
		s.world.Despawn(player)
	}
}

// Think gives each bot's command for the next step, and respawns those that have been dead for [match.RespawnAfter].
// Call it once before each step, with the events of the last. The world reuses their slice as soon as it changes, so
// pass a copy if anything has joined, respawned or played a remote command since.
func (s *Squad) Think(lastEvents []sim.Event) {
	for _, m := range s.members {
		if sim.Living(s.world, m.self) {
			m.deadFor = 0
			s.world.Command(m.self, m.Command(&s.world.Snapshot, lastEvents))
		} else {
			m.deadFor++
		}
	}
	for _, m := range s.members {
		if m.deadFor > match.RespawnAfter {
			s.world.Respawn(m.self)
		}
	}
}
