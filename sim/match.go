package sim

// Outcome is how a match stands.
type Outcome uint8

// The outcomes.
const (
	Undecided Outcome = iota
	Won
	Lost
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
	Goal       int32 // the kills that win a deathmatch
	Difficulty Difficulty
	Outcome    Outcome
	Ended      Tick // when it was decided
	Contested  bool // whether there has ever been an enemy
	Scripted   bool // see [World.SetScripted]

	// These two store [Match.Stage] and [Match.LastStage]. They keep their old names, by which replays match them.
	Wave, LastWave int32
}

// Match returns the state of the match.
func (s *Snapshot) Match() Match { return *s.match() }

func (s *Snapshot) match() *Match { return Matches.table(s).get(0) }

// Enemy marks an entity that must be killed to win.
type Enemy struct{}

// A Judge says how a match stands, at the end of each step until it is decided. It is given the verdict so far,
// and returns that unchanged in a match that is none of its business.
type Judge func(w *World, verdict Outcome) Outcome

// AddJudge adds a judge, who may overrule all earlier ones. The first verdict is the game's own: a match is won by
// killing every enemy, or by reaching a deathmatch's goal, and it is lost when a player who plays alone dies.
func (r *Rules) AddJudge(judge Judge) {
	f := r.panicGuard
	r.judges = append(r.judges, func(w *World, verdict Outcome) Outcome {
		f.Run(func() { verdict = judge(w, verdict) })
		return verdict
	})
}

func (w *World) judge() {
	m := w.match()
	m.Contested = m.Contested || Enemies.Count(w) > 0
	if m.Outcome != Undecided {
		return
	}
	verdict := judgeByKills(w)
	for _, judge := range w.rules.judges {
		verdict = judge(w, verdict)
	}
	m.Outcome = verdict
	if verdict != Undecided {
		m.Ended = w.tick
	}
}

func judgeByKills(w *World) Outcome {
	if w.match().Mode == Deathmatch {
		return judgeDeathmatch(w)
	}
	living := 0
	for e := range Players.All(w) {
		if Living(w, e) {
			living++
		}
	}
	switch {
	case living == 0 && Players.Count(w) > 0 && w.match().Mode == Solo:
		return Lost
	case Enemies.Count(w) == 0 && w.Match().Contested:
		return Won
	}
	return Undecided
}
