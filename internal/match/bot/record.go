package bot

import (
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/sim"
)

const aftermath = 1.5 // seconds that a recording goes on for once the match is decided

// Record lets the dodger play a fresh match that a player has joined, to its end or for
// some ticks, and returns its commands.
func Record(m *match.Match, rules *sim.Rules, seed uint64, maxTicks int) []sim.Command {
	b := New("dodger", m, rules, seed)
	var commands []sim.Command
	var events []sim.Event
	for len(commands) < maxTicks && m.Now.Match().Outcome == sim.Undecided {
		command := b.Command(m.Now, events)
		commands = append(commands, command)
		events = m.Step(command)
	}
	for range min(int(sim.Ticks(aftermath)), maxTicks-len(commands)) {
		commands = append(commands, sim.Command{Yaw: b.command.Yaw, Pitch: b.command.Pitch})
	}
	return commands
}
