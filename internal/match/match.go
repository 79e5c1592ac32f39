// Package match runs a world in this process, for one player or bot. They reach
// it as they would a server: commands go in, and snapshots and events come out.
package match

import (
	"slices"

	"github.com/flinch-game/flinch/internal/match/eventlog"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

// RespawnAfter is how long a player stays dead in a shared match.
const RespawnAfter sim.Tick = 3 * sim.TicksPerSecond

// IsEliminated reports whether the mode keeps a player from respawning.
func IsEliminated(s *sim.Snapshot, player sim.Entity) bool {
	return s.ModeRules().Eliminated(s, player)
}

// Difficulties are the difficulties' names, from the easiest.
var Difficulties = []string{"easy", "normal", "hard"}

// Difficulty returns the difficulty that has a name.
func Difficulty(name string) sim.Difficulty {
	return sim.Easy + sim.Difficulty(slices.Index(Difficulties, name))
}

// Match is a match in progress.
type Match struct {
	Map         *maps.Map
	Seed        uint64
	Player      sim.Entity            // 0 until Join
	Names       map[sim.Entity]string // of the players, for the log; optional
	Before, Now *sim.Snapshot         // the last two ticks

	world    *sim.World
	log      *eventlog.Log
	sequence uint32
}

// New starts a match that has no player yet.
func New(rules *sim.Rules, m *maps.Map, seed uint64, setup Setup, log *eventlog.Log) (*Match, error) {
	world, err := sim.NewWorld(rules, m, seed)
	if err != nil {
		return nil, err
	}
	if err := setup.Apply(world); err != nil {
		return nil, err
	}
	match := &Match{Map: m, Seed: seed, Before: &sim.Snapshot{}, Now: &sim.Snapshot{}, world: world, log: log}
	world.Save(match.Before)
	world.Save(match.Now)
	return match, nil
}

// Join adds the player.
func (m *Match) Join() {
	m.Player = m.world.Join()
	m.world.Save(m.Now)
}

// Protect keeps the player from losing health until a tick.
func (m *Match) Protect(until sim.Tick) { m.world.Protect(m.Player, until) }

// Move puts the player in another place.
func (m *Match) Move(to sim.Place) {
	sim.Places.Set(m.world, m.Player, to)
	m.world.Save(m.Now)
}

// Collision returns the collision world.
func (m *Match) Collision() *sim.Collision { return m.world.Collision() }

// World returns the world. A change to it shows in Now after the next step.
func (m *Match) World() *sim.World { return m.world }

// Score returns the player's record.
func (m *Match) Score() sim.Score { return sim.Players.Get(m.Now, m.Player).Score }

// Step plays one tick with a command, and returns its events, which are good until the next.
func (m *Match) Step(c sim.Command) []sim.Event {
	m.sequence++
	c.Sequence = m.sequence
	c.Viewed = m.Now.Tick()
	m.world.Command(m.Player, c)
	events := m.world.Step()
	m.Before, m.Now = m.Now, m.Before
	m.world.Save(m.Now)
	if m.Player != 0 {
		m.log.Tick(m.Now, m.Player, m.Names, events)
	}
	return events
}
