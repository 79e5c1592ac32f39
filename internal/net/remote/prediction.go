package remote

import (
	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/sim"
)

// predict is client-side prediction with server reconciliation: starting from the server's state, it replays the
// commands that the server has not acknowledged. All but the newest have been shown before, so only the newest one's
// events are kept.
func (s *roundState) predict(self sim.Entity, commands *commandBuffer) {
	player := privileged.Of(sim.Players.Get(s.world, self))
	commands.acknowledge(player.Sequence())
	if player.Clock() == 0 { // the server sets it with their first command
		player.SetClock(s.receiver.Latest())
	}
	newest := len(commands.pending) - 1
	for _, c := range commands.pending[:newest] {
		privileged.Of(s.world).Predict(self, c)
	}
	if hasPlayerComponents(s.world, self) { // Given invalid state from the server, a controller may have removed the player's components.
		s.smoother.correct(&s.world.Snapshot, self)
	}
	if events := privileged.Of(s.world).Predict(self, commands.pending[newest]); len(events) > 0 && !commands.isFull() {
		s.events = append(s.events, events...)
		commands.sendNow()
	}
}
