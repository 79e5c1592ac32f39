package sim

// Moves is which movements of the head a player can make. Attacks never ask a player for another.
type Moves struct{ Lean, Duck bool }

// MovesOf returns the movements that a player's latest command allows: both, unless it holds [LeansOnly] or
// [DucksOnly]. Only a world that runs the match knows the answer.
func MovesOf(s State, player Entity) Moves {
	var held Buttons
	if p := Players.Get(s, player); p != nil {
		held = p.Command.Buttons
	}
	return Moves{Lean: !held.Has(DucksOnly) || held.Has(LeansOnly), Duck: !held.Has(LeansOnly)}
}
