package match

import "github.com/flinch-game/flinch/sim"

// Edit lets a cheat change the world between two ticks. The change shows in Now at once, and its events come with the
// next step. It reports whether the state has changed.
func (m *Match) Edit(change func(*sim.World)) (changed bool) {
	before := m.world.Hash()
	change(m.world)
	m.world.Save(m.Now)
	return m.world.Hash() != before
}
