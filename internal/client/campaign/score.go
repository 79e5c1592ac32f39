package campaign

import (
	"cmp"

	"github.com/flinch-game/flinch/sim"
)

// These are the bonuses at the end of a match, in points.
const (
	perAccurateKill  = 100 // at an accuracy of 100%
	perStreakDodge   = 50  // in the longest streak
	perSecondSpared  = 5
	perStageSurvived = 250
)

const (
	parPerKill    = 20 // seconds
	dodgesPerKill = 5  // of the streak that earn points, or else it would pay to keep one robot alive for ever
	maxScoreField = 10_000_000
)

// Score is what is remembered of a match.
type Score struct {
	Points, Seconds       int
	Kills, Dodges, Streak int // the streak is the longest
	Stage                 int // zero unless the match is endless
	Grazes                int
	MarginMM              int // the narrowest of any dodge, in millimetres, or 0
	Speed                 int // the lowest game speed in percent, or 0 if the game was not slowed
	Medal                 Medal
}

// Rate returns a player's score in a match, at a tick: the live score, plus the bonuses. [Thresholds.Earned] gives its medal.
func Rate(m sim.Match, record sim.Score, now sim.Tick) Score {
	if m.Outcome != sim.Undecided {
		now = m.Ended
	}
	s := Score{
		Seconds: int(now.Seconds()), Kills: int(record.Kills),
		Dodges: int(record.Dodges), Streak: int(record.LongestStreak),
		Grazes: int(record.Grazes), MarginMM: int(1000*record.BestMargin + 0.5),
	}
	if m.Endless() {
		s.Stage = int(m.Stage())
	}
	counted := dodgesPerKill * max(s.Kills, 1)
	s.Points = int(record.Points)
	s.Points += int(perAccurateKill * float32(s.Kills) * record.Accuracy())
	s.Points += perStreakDodge * min(s.Streak, counted)
	s.Points += perStageSurvived * max(s.Stage-1, 0)
	if m.Outcome == sim.Won && !m.Scripted {
		s.Points += perSecondSpared * max(parPerKill*s.Kills-s.Seconds, 0)
	}
	return s
}

// Beats reports whether a score got to a later stage than another, or else has more points.
func (s Score) Beats(other Score) bool {
	return cmp.Or(cmp.Compare(s.Stage, other.Stage), cmp.Compare(s.Points, other.Points)) > 0
}

// merged returns the better of two scores, with the longer streak, the narrower margin and the better medal.
func (s Score) merged(other Score) Score {
	best := s
	if other.Beats(s) {
		best = other
	}
	best.Streak = max(s.Streak, other.Streak)
	best.MarginMM = cmp.Or(min(s.MarginMM, other.MarginMM), s.MarginMM, other.MarginMM)
	best.Medal = max(s.Medal, other.Medal)
	return best
}

// fields returns the figures by their keys in the file. The stage keeps the key that released progress files use.
func (s *Score) fields() map[string]*int {
	return map[string]*int{"points": &s.Points, "seconds": &s.Seconds, "kills": &s.Kills, "dodges": &s.Dodges, "streak": &s.Streak, "wave": &s.Stage}
}

// optionalFields returns the figures that the file leaves out while they are 0.
func (s *Score) optionalFields() map[string]*int {
	return map[string]*int{"grazes": &s.Grazes, "margin_mm": &s.MarginMM, "speed": &s.Speed}
}
