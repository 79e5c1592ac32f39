package sim

// Score is a player's record in the match. It stops counting once the match is decided.
type Score struct {
	Shots, Landed int32 // a shot lands once at most, however many things it hits
	Kills, Deaths int32
	HitsTaken     int32
	Dodges        int32
	Grazes        int32 // the dodges that were close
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
		if e.Grazed() {
			s.Grazes++
		}
		s.Streak++
		s.LongestStreak = max(s.LongestStreak, s.Streak)
	})
}
