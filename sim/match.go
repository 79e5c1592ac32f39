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

// SetWave says which wave of a match has begun, for the screens that
// show it and the best scores.
func (w *World) SetWave(wave int32) { w.match().Wave = wave }

// SetLastWave says that the waves end with this one, and so that the match is not [Match.Endless].
func (w *World) SetLastWave(wave int32) { w.match().LastWave = wave }

// Match is the state of the match as a whole. Read it with [Snapshot.Match].
type Match struct {
	Mode       Mode
	Goal       int32 // the kills that win a deathmatch
	Difficulty Difficulty
	Outcome    Outcome
	Ended      Tick  // when it was decided
	Contested  bool  // whether there has ever been an enemy
	Wave       int32 // the latest to have begun; zero unless the map has waves
	LastWave   int32 // zero unless they have an end
}

// Endless reports whether waves have begun that have no last. Such a match is ranked by the wave that it reaches.
func (m Match) Endless() bool { return m.Wave > 0 && m.LastWave == 0 }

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

// Score is a player's record in the match. It stops counting once the match is decided.
type Score struct {
	Shots, Landed int32 // a shot lands once at most, however many things it hits
	Kills, Deaths int32
	HitsTaken     int32
	Dodges        int32
	Streak        int32 // dodges since the player was last hit
	LongestStreak int32
	pending       bool // whether the last shot has yet to land
}

// Accuracy returns the share of shots that landed.
func (s Score) Accuracy() float32 { return float32(s.Landed) / float32(max(s.Shots, 1)) }

func keepScore(r *Rules) {
	score := func(w *World, e Entity) *Score {
		if p := Players.Get(w, e); p != nil && w.Match().Outcome == Undecided {
			return &p.Score
		}
		return &Score{}
	}
	On(r, func(w *World, e Fire) {
		s := score(w, e.Player)
		s.Shots++
		s.pending = true
		if p := Players.Get(w, e.Player); p != nil {
			p.exposed = 0
		}
	})
	On(r, func(w *World, e Hit) {
		victim := score(w, e.Target)
		victim.HitsTaken++
		victim.Streak = 0
		if s := score(w, e.By); s.pending {
			s.Landed++
			s.pending = false
		}
	})
	On(r, func(w *World, e Kill) {
		if Enemies.Get(w, e.Target) != nil { // and not, say, a parked car
			score(w, e.By).Kills++
			w.match().Contested = true
		}
	})
	On(r, func(w *World, e Death) {
		score(w, e.Player).Deaths++
		if e.By != e.Player {
			score(w, e.By).Kills++
		}
	})
	On(r, func(w *World, e Dodge) {
		s := score(w, e.Player)
		s.Dodges++
		s.Streak++
		s.LongestStreak = max(s.LongestStreak, s.Streak)
	})
}
