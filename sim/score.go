package sim

// MaxMultiplier is the highest [Score.Multiplier]. It may be tuned.
const MaxMultiplier = 8

// Keys lean fully and so seldom graze. These give their players a smaller stake in the multiplier.
const (
	wideDodgesPerStep = 5
	maxWideSteps      = 2
)

// In points, before the multiplier.
const (
	killPoints  = 100
	dodgePoints = 25
	grazePoints = 100 // in place of dodgePoints
)

const maxPoints = 10_000_000

// Dodges earn points only while the player fights back, or else it would pay to keep one enemy alive for ever.
const (
	dodgeAllowance = 15 // dodges in a row that earn points
	dodgesPerKill  = 5  // that a kill gives back
	damagePerDodge = 25 // dealt to a figure, which gives back one
)

// Score is a player's record in the match. It stops counting once the match is decided.
type Score struct {
	Points        int32 // the live score, to which [World.Award] adds
	Shots, Landed int32 // a shot lands once at most, however many things it hits
	Kills, Deaths int32
	HitsTaken     int32
	Dodges        int32
	Grazes        int32 // the dodges that were close
	Streak        int32 // dodges since the player was last hit
	LongestStreak int32
	GrazeStreak   int32   // grazes since the player was last hit
	BestMargin    float32 // the narrowest [Dodge.Margin] in metres, or 0

	pending bool    // whether the last shot has yet to land
	spent   float32 `net:"-"` // how much of dodgeAllowance is used up
}

// Multiplier returns the factor on the points that the player earns next. Each graze raises it by 1, up to
// [MaxMultiplier], and a hit drops it to 1. Wider dodges raise it too, but slowly and only part of the way.
func (s Score) Multiplier() int32 {
	wide := max(0, s.Streak-s.GrazeStreak)
	return min(1+s.GrazeStreak+min(wide/wideDodgesPerStep, maxWideSteps), MaxMultiplier)
}

// Award gives a player points, times their [Score.Multiplier]. Negative points are a penalty, which stops at a score of 0.
func (w *World) Award(player Entity, points int32) {
	if !w.predicting {
		addPoints(w.openScore(player), points)
	}
}

// SetScripted records that the match's attacks are scripted and finite, as on a ride. Every dodge then earns points,
// however seldom the player fires, and finishing early earns none.
func (w *World) SetScripted() { w.match().Scripted = true }

func addPoints(s *Score, points int32) {
	total := int64(s.Points) + int64(points)*int64(s.Multiplier())
	s.Points = int32(max(0, min(total, maxPoints)))
}

// openScore returns a player's score while it still counts, and otherwise one that nobody reads.
func (w *World) openScore(e Entity) *Score {
	if p := Players.Get(w, e); p != nil && w.Match().Outcome == Undecided {
		return &p.Score
	}
	return &Score{}
}

// Accuracy returns the share of shots that landed.
func (s Score) Accuracy() float32 { return float32(s.Landed) / float32(max(s.Shots, 1)) }

func keepScore(r *Rules) {
	On(r, scoreFire)
	On(r, scoreHit)
	On(r, scoreKill)
	On(r, scoreDeath)
	On(r, scoreDodge)
}

func scoreFire(w *World, e Fire) {
	s := w.openScore(e.Player)
	s.Shots++
	s.pending = true
	if p := Players.Get(w, e.Player); p != nil {
		p.exposed = 0
	}
}

func scoreHit(w *World, e Hit) {
	victim := w.openScore(e.Target)
	victim.HitsTaken++
	victim.Streak = 0
	victim.GrazeStreak = 0

	attacker := w.openScore(e.By)
	if attacker.pending {
		attacker.Landed++
		attacker.pending = false
	}
	if e.By != e.Target && Figures.Get(w, e.Target) != nil {
		attacker.spent = max(0, attacker.spent-e.Damage/damagePerDodge)
	}
}

func scoreKill(w *World, e Kill) {
	if Enemies.Get(w, e.Target) != nil { // and not, say, a parked car
		countKill(w.openScore(e.By))
		w.match().Contested = true
	}
}

func scoreDeath(w *World, e Death) {
	w.openScore(e.Player).Deaths++
	if !Allied(w, e.By, e.Player) {
		countKill(w.openScore(e.By))
	}
}

func countKill(s *Score) {
	s.Kills++
	s.spent = max(0, s.spent-dodgesPerKill)
	addPoints(s, killPoints)
}

func scoreDodge(w *World, e Dodge) {
	s := w.openScore(e.Player)
	s.Dodges++
	s.Streak++
	s.LongestStreak = max(s.LongestStreak, s.Streak)
	if e.Margin > 0 && (s.BestMargin == 0 || e.Margin < s.BestMargin) {
		s.BestMargin = e.Margin
	}

	points := int32(dodgePoints)
	if e.Grazed() {
		s.Grazes++
		s.GrazeStreak++
		points = grazePoints
	}
	switch {
	case w.match().Scripted:
		addPoints(s, points)
	case s.spent+1 <= dodgeAllowance:
		s.spent++
		addPoints(s, points)
	}
}
