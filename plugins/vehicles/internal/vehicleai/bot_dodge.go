package vehicleai

import "github.com/flinch-game/flinch/sim"

const botReaction = 0.3 // seconds from the HUD's warning of a shot

// evasions are the stances with which a bot dodges in a vehicle.
var evasions = [...]sim.Stance{{}, {Lean: -1}, {Lean: 1}, {Duck: 1}, {Lean: -1, Duck: 1}, {Lean: 1, Duck: 1}}

// evasion returns the stance that dodges the shots at the bot's vehicle, or nil if it has not reacted to any. It keeps
// its last choice for as long as that will do.
func (c *botTactic) evasion() *sim.Stance {
	margin, threatened := c.marginOf(c.stance)
	if !threatened {
		c.stance = sim.Stance{}
		return nil
	}
	moves := sim.MovesOf(c.now, c.player)
	for _, stance := range evasions {
		possible := (moves.Lean || stance.Lean == 0) && (moves.Duck || stance.Duck == 0)
		if other, _ := c.marginOf(stance); margin <= 0 && possible && other > margin {
			c.stance = stance
			margin = other
		}
	}
	return &c.stance
}

// marginOf returns by how many metres a stance dodges the shots that the bot has reacted to, if there are any.
func (c *botTactic) marginOf(stance sim.Stance) (least float32, threatened bool) {
	least = sim.LeanReach
	for _, aimed := range c.Aimed.All(c.now) {
		if aimed.Rider == c.player && c.now.Tick()-aimed.Fired >= sim.Ticks(botReaction) {
			least = min(least, aimed.Margin(stance))
			threatened = true
		}
	}
	return least, threatened
}
