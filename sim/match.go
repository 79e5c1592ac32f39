package sim

// Outcome is how a match stands.
type Outcome uint8

// The outcomes.
const (
	Undecided Outcome = iota
	Won
	Lost
	Drawn // it is over, and no side has won
)

// Difficulty is how hard the enemies make a match. What that means is up to the plugins.
type Difficulty int8

// The difficulties.
const (
	Easy Difficulty = iota - 1
	Normal
	Hard
)

// SetDifficulty takes effect from the next step.
func (w *World) SetDifficulty(d Difficulty) { w.match().Difficulty = max(Easy, min(d, Hard)) }

// Match is the state of the match as a whole. Read it with [Snapshot.Match].
type Match struct {
	Mode       Mode
	Goal       int32 // the score that wins a shared match, or 0
	Difficulty Difficulty
	Outcome    Outcome // where sides compete it is Won as soon as any has; see [OutcomeFor]
	Winner     Side    // that side
	Ended      Tick    // when it was decided
	Contested  bool    // whether there has ever been an enemy
	Scripted   bool    // see [World.SetScripted]

	// These two store [Match.Stage] and [Match.LastStage]. They keep their old names, by which replays match them.
	Wave, LastWave int32

	teamScores [maxTeams]int32
}

// Match returns the state of the match.
func (s *Snapshot) Match() Match { return *s.match() }

func (s *Snapshot) match() *Match { return Matches.table(s).get(0) }

// MatchEntity returns the entity that lasts as long as the match. It is the place for a component of which a match has
// only one, such as the state of a mode.
func (s *Snapshot) MatchEntity() Entity { return s.entityAt(0) }

// Enemy marks an entity that must be killed to win.
type Enemy struct{}
