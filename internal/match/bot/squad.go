package bot

import (
	"fmt"
	"slices"

	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// leadAfter is how long a squad in co-op waits for a person, before its first bot leads the others.
const leadAfter = 20 * sim.TicksPerSecond

var callSigns = []string{
	"Alpha", "Bravo", "Comet", "Delta", "Echo", "Flint", "Gizmo", "Helix",
	"Ion", "Jolt", "Kilo", "Lumen", "Mako", "Nova", "Orbit", "Pixel",
}

// Squad owns the bots that play as players in one world. They share a navigation mesh and a budget for searching it.
type Squad struct {
	world   *sim.World
	rules   *sim.Rules
	level   *maps.Map
	seed    uint64
	members []*member
	router  *router

	people     []sim.Entity // the players whom the bots follow in co-op
	lastPerson sim.Tick     // when there last was one
	provoked   []sim.Entity // the enemies that have attacked or been hit
}

// NewSquad returns a squad with no bots, for a world whose mode is set.
func NewSquad(w *sim.World, rules *sim.Rules, level *maps.Map, seed uint64) *Squad {
	return &Squad{world: w, rules: rules, level: level, seed: seed, router: newRouter(w.Collision())}
}

// Add has a new bot join the world. Its name, such as "Bot Alpha", is the first that no other bot of the squad has.
func (s *Squad) Add() (player sim.Entity, name string) {
	for number := 0; name == "" || s.isTaken(name); number++ {
		name = nameOf(number)
	}
	player = s.world.Join()
	s.newMember("dodger", player).name = name
	return player, name
}

// StandIn has a bot of one of the [Kinds] play in place of a person who has joined. In co-op it leads the others.
func (s *Squad) StandIn(kind string, player sim.Entity) { s.newMember(kind, player).standsIn = true }

func (s *Squad) isTaken(name string) bool {
	return slices.ContainsFunc(s.members, func(m *member) bool { return m.name == name })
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
	if i := s.indexOf(player); i >= 0 {
		s.router.cancel(&s.members[i].route)
		s.members = slices.Delete(s.members, i, i+1)
		s.world.Despawn(player)
	}
}

func (s *Squad) indexOf(player sim.Entity) int {
	return slices.IndexFunc(s.members, func(m *member) bool { return m.self == player })
}

// Think gives each bot's command for the next step, and respawns those that have been dead for [match.RespawnAfter].
// Call it once before each step, with the events of the last. The world reuses their slice as soon as it changes, so
// pass a copy if anything has joined, respawned or played a remote command since.
func (s *Squad) Think(lastEvents []sim.Event) {
	s.handleEvents(lastEvents)
	if len(s.members) == 0 {
		return
	}
	if !s.world.ModeRules().Versus {
		s.findPeople()
	}
	s.router.work()
	for _, m := range s.members {
		if sim.Living(s.world, m.self) {
			m.deadFor = 0
			s.world.Command(m.self, m.think(lastEvents))
		} else {
			m.deadFor++
		}
	}
	for _, m := range s.members {
		if m.deadFor > match.RespawnAfter && !match.IsEliminated(&s.world.Snapshot, m.self) {
			s.world.Respawn(m.self)
			m.forget()
		}
	}
}

func (s *Squad) handleEvents(events []sim.Event) {
	for _, event := range events {
		switch e := event.(type) {
		case sim.Reshape:
			s.router.reshape(e.Within)
		case sim.WindUp:
			s.provoke(e.Enemy)
		case sim.Hit:
			s.provoke(e.Target)
			s.provoke(e.By)
		}
	}
}

func (s *Squad) provoke(enemy sim.Entity) {
	if sim.Enemies.Get(s.world, enemy) != nil && !slices.Contains(s.provoked, enemy) {
		s.provoked = slices.DeleteFunc(s.provoked, func(e sim.Entity) bool { return !s.world.Exists(e) })
		s.provoked = append(s.provoked, enemy)
	}
}

// findPeople lists the players whom the bots follow. If there have been none for a while, that is the first bot.
func (s *Squad) findPeople() {
	s.people = s.people[:0]
	for e := range sim.Players.All(s.world) {
		if i := s.indexOf(e); i < 0 || s.members[i].standsIn {
			s.people = append(s.people, e)
			s.lastPerson = s.world.Tick()
		}
	}
	if s.world.Tick()-s.lastPerson >= leadAfter {
		s.people = append(s.people, s.members[0].self)
	}
}
