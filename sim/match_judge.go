package sim

import "math"

// A Judge says how a match stands, at the end of each step until it is decided. It is given the verdict so far,
// and returns that unchanged in a match that is none of its business.
type Judge func(w *World, verdict Outcome) Outcome

// AddJudge adds a judge, who may overrule all earlier ones. The first verdict is the game's own: a match is won by
// killing every enemy, by leading with the goal's score, or at the time limit. It is lost when a player who plays
// alone dies. Where sides compete, a verdict of Won goes to the [World.Leader].
func (r *Rules) AddJudge(judge Judge) {
	f := r.panicGuard
	r.judges = append(r.judges, func(w *World, verdict Outcome) Outcome {
		f.Run(func() { verdict = judge(w, verdict) })
		return verdict
	})
}

// EndMatch decides the match for a side, whatever the scores and the judges say. With nobody, it is drawn. It does
// nothing once the match is decided.
func (w *World) EndMatch(winner Side) {
	outcome := Won
	if winner == (Side{}) {
		outcome = Drawn
	}
	w.decide(outcome, winner)
}

func (w *World) decide(outcome Outcome, winner Side) {
	if m := w.match(); m.Outcome == Undecided && !w.predicting {
		m.Outcome = outcome
		m.Winner = winner
		m.Ended = w.tick
	}
}

// OutcomeFor returns how a match stands for one player. It is Lost if another side has won.
func OutcomeFor(s State, player Entity) Outcome {
	m := s.state().match()
	won := m.Winner == SideOf(s, player) || m.Winner.Player != 0 && m.Winner.Player == player
	if m.Winner != (Side{}) && !won {
		return Lost
	}
	return m.Outcome
}

// Leader returns the side with the highest score, or nobody if there is a tie.
func (w *World) Leader() Side {
	leader, _ := w.leader()
	return leader
}

func (w *World) leader() (leader Side, highest int32) {
	highest = math.MinInt32
	consider := func(side Side, score int32) {
		if score > highest {
			leader = side
			highest = score
		} else if score == highest {
			leader = Side{}
		}
	}
	mode := w.ModeRules()
	for i := range mode.Teams {
		consider(Side{Team: Team(i + 1)}, w.TeamScore(Team(i+1)))
	}
	if len(mode.Teams) == 0 {
		for e := range Players.All(w) {
			consider(Side{Player: e}, mode.Columns[0].Value(&w.Snapshot, e))
		}
	}
	return leader, highest
}

// TimeLeft returns what remains of the mode's time limit, and whether it has one.
func (s *Snapshot) TimeLeft() (left Tick, limited bool) {
	const maxMinutes = 24 * 60
	minutes := min(s.ModeRules().TimeLimit(s), maxMinutes)
	if minutes <= 0 {
		return 0, false
	}
	return max(0, Tick(minutes*60*TicksPerSecond)-s.tick), true
}

// SidesCompete reports whether only one side can win, as in a mode that is Versus, or has Teams or a Goal.
func (m *ModeRules) SidesCompete() bool { return m.Versus || len(m.Teams) > 0 || m.Goal > 0 }

func (w *World) judge() {
	m := w.match()
	m.Contested = m.Contested || Enemies.Count(w) > 0
	if m.Outcome != Undecided {
		return
	}
	verdict := w.standardVerdict()
	for _, judge := range w.rules.judges {
		verdict = judge(w, verdict)
	}
	if verdict == Won && w.ModeRules().SidesCompete() {
		w.EndMatch(w.Leader())
	} else if verdict != Undecided {
		w.decide(verdict, Side{})
	}
}

func (w *World) standardVerdict() Outcome {
	m := w.match()
	left, limited := w.TimeLeft()
	switch {
	case w.ModeRules().SidesCompete() && w.isGoalReached(), limited && left == 0:
		return Won
	case w.ModeRules().Versus:
		return Undecided
	case m.Mode == Solo && w.isEveryPlayerDead():
		return Lost
	case Enemies.Count(w) == 0 && m.Contested:
		return Won
	}
	return Undecided
}

// isGoalReached reports whether one side leads with at least the goal's score. A tie is played on.
func (w *World) isGoalReached() bool {
	if w.match().Goal == 0 {
		return false
	}
	leader, score := w.leader()
	return leader != Side{} && score >= w.match().Goal
}

func (w *World) isEveryPlayerDead() bool {
	for e := range Players.All(w) {
		if Living(w, e) {
			return false
		}
	}
	return Players.Count(w) > 0
}
