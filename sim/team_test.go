package sim

import (
	"fmt"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
)

func teamsOf(n int) (teams []TeamInfo) {
	for i := range n {
		teams = append(teams, TeamInfo{Name: fmt.Sprint("Team ", i+1), Colour: colour.Blue})
	}
	return teams
}

// inMode returns a match in a mode of its own, which nobody has joined yet.
func inMode(t *testing.T, mode ModeRules, toml string) *arena {
	t.Helper()
	r := NewRules()
	mode.Name = "test"
	id := r.AddMode(mode)
	a := arenaWith(t, r, toml)
	a.Despawn(a.player)
	a.setMode(id, mode.Goal)
	return a
}

func yard(half float32) string {
	return box(0, 0, -half, 2*half, 4, 1) + box(0, 0, half, 2*half, 4, 1) + box(-half, 0, 0, 1, 4, 2*half) + box(half, 0, 0, 1, 4, 2*half)
}

func TestNewcomersJoinTheSmallestTeamAndThenTheOneThatIsBehind(t *testing.T) {
	a := inMode(t, ModeRules{Versus: true, Teams: teamsOf(3)}, "")
	a.AddTeamScore(1, 5)
	var players [4]Entity
	var teams [4]Team
	for i := range players {
		players[i] = a.Join()
		teams[i] = TeamOf(a, players[i])
	}
	if got := fmt.Sprint(teams); got != "[2 3 1 2]" {
		t.Errorf("the teams are %s", got)
	}
	a.Despawn(players[2])
	a.Respawn(players[0])
	if kept, joined := TeamOf(a, players[0]), TeamOf(a, a.Join()); kept != 2 || joined != 1 {
		t.Errorf("a player respawned in team %d, and a newcomer joined team %d", kept, joined)
	}
}

func TestAModeChoosesTeamsAndSpawnPoints(t *testing.T) {
	wanted := Place{At: geom.V(120, 5, 40), Yaw: 1}
	a := inMode(t, ModeRules{
		Versus: true, Teams: teamsOf(2),
		Assign: func(w *World, player Entity) Team { return Team(1 + Players.Get(w, player).Score.Deaths) },
		Spawn:  func(*World, Entity) Place { return wanted },
	}, "")
	one, other := a.Join(), a.Join()
	first, second := *Places.Get(a, one), *Places.Get(a, other)
	if gap := first.At.Dist(second.At); first.At.Dist(wanted.At.Flat()) > 0.1 || gap < 1.2 || gap > 2 || first.Yaw != 1 || second.Yaw != 1 {
		t.Errorf("they entered at %v and %v", first, second)
	}
	for _, want := range []Team{2, 2} { // The third team does not exist, so the player keeps theirs.
		a.slay(other, 0)
		a.Respawn(other)
		if TeamOf(a, one) != 1 || TeamOf(a, other) != want {
			t.Errorf("the teams are %d and %d", TeamOf(a, one), TeamOf(a, other))
		}
	}
}

func TestAlliesAreSparedUnlessTheModeHasFriendlyFireWhichEarnsNoKill(t *testing.T) {
	for _, friendlyFire := range []bool{false, true} {
		a := inMode(t, ModeRules{Versus: true, Teams: teamsOf(2), FriendlyFire: friendlyFire}, "")
		one, opponent, ally := a.exposed(geom.V(0, 0, 0)), a.exposed(geom.V(3, 0, 0)), a.exposed(geom.V(6, 0, 0))
		a.slay(ally, one)
		a.slay(opponent, one)
		if kills := Players.Get(a, one).Score.Kills; Living(a, ally) == friendlyFire || Living(a, opponent) || kills != 1 {
			t.Errorf("with friendly fire %t, the ally lives: %t, the opponent: %t, and the kills are %d", friendlyFire, Living(a, ally), Living(a, opponent), kills)
		}
	}
}

func TestATieAtTheGoalIsPlayedOnAndEachSideLearnsItsOwnOutcome(t *testing.T) {
	a := inMode(t, ModeRules{Versus: true, Teams: teamsOf(2), Goal: 3}, "")
	loser, winner := a.Join(), a.Join()
	a.AddTeamScore(1, 3)
	a.AddTeamScore(2, 3)
	a.Step()
	if outcome := a.Match().Outcome; outcome != Undecided {
		t.Fatalf("a tie has outcome %d", outcome)
	}
	a.AddTeamScore(2, 1)
	a.Step()
	a.AddTeamScore(1, 9)
	a.EndMatch(Side{Team: 1})
	if a.Match().Winner != (Side{Team: 2}) || OutcomeFor(a, winner) != Won || OutcomeFor(a, loser) != Lost || a.TeamScore(1) != 3 {
		t.Errorf("the match is %+v", a.Match())
	}
}

func TestWithoutTeamsTheFirstColumnIsTheScore(t *testing.T) {
	height := Column{Title: "Height", Value: func(s *Snapshot, player Entity) int32 { return int32(Places.Get(s, player).At.Y) }}
	a := inMode(t, ModeRules{Versus: true, Goal: 10, Columns: []Column{height}}, "")
	low := a.exposed(geom.V(0, 5, 0))
	high := a.exposed(geom.V(3, 12, 0))
	if OutcomeFor(a, high) != Won || OutcomeFor(a, low) != Lost || len(a.ModeRules().Columns) != 4 {
		t.Errorf("the match is %+v", a.Match())
	}
}

func TestPlayersWhoDoNotFightEachOtherStillRaceToTheGoal(t *testing.T) {
	height := Column{Title: "Height", Value: func(s *Snapshot, player Entity) int32 { return int32(Places.Get(s, player).At.Y) }}
	a := inMode(t, ModeRules{Goal: 10, Columns: []Column{height}}, "")
	low := a.exposed(geom.V(0, 5, 0))
	high := a.exposed(geom.V(3, 12, 0))
	if OutcomeFor(a, high) != Won || OutcomeFor(a, low) != Lost || !Allied(a, low, high) {
		t.Errorf("the match is %+v", a.Match())
	}
}

func TestAMatchThatEndsLevelIsDrawnForEveryone(t *testing.T) {
	ticks := 0
	a := inMode(t, ModeRules{Versus: true, Teams: teamsOf(2), Tick: func(w *World) {
		ticks++
		w.EndMatch(w.Leader())
	}}, "")
	one := a.Join()
	a.Step()
	a.Step()
	if OutcomeFor(a, one) != Drawn || OutcomeFor(a, 0) != Drawn || ticks != 1 {
		t.Errorf("after %d of the mode's ticks, the match is %+v", ticks, a.Match())
	}
}

func TestBasesAreFarApartAndAboutAsFarFromTheMiddleWhichTheyFace(t *testing.T) {
	for _, teams := range []int{2, 4} {
		for _, half := range []float32{12, 21, 150} {
			a := inMode(t, ModeRules{Versus: true, Teams: teamsOf(teams)}, yard(half))
			middle := a.Base(0).At
			first := a.Base(1).At.Dist(middle)
			for team := Team(1); int(team) <= teams; team++ {
				base := a.Base(team)
				to := middle.Sub(base.At)
				entered := *Places.Get(a, a.Join())
				if to.Len() < min(half, 30)*0.8 || geom.Abs(to.Len()-first) > first/5 || to.Unit().Dot(geom.Heading(base.Yaw, 0)) < 0.99 || entered.At.Dist(base.At) > 0.1 {
					t.Errorf("within %g m, base %d of %d is %v, the middle is %v, and its player entered at %v", half, team, teams, base, middle, entered)
				}
			}
		}
	}
}

func TestAMapPlacesItsOwnBases(t *testing.T) {
	start := "[[entity]]\nclass = 'player'\nat = [%d, 0, 100]\nyaw = 90\nteam = %d\n"
	a := inMode(t, ModeRules{Versus: true, Teams: teamsOf(2)}, fmt.Sprintf(start+start, 20, 2, -20, 1))
	one, other, middle := a.Base(1), a.Base(2), a.Base(0)
	if one.At.Dist(geom.V(-20, 0, 100)) > 0.1 || other.At.Dist(geom.V(20, 0, 100)) > 0.1 || middle.At.Dist(geom.V(0, 0, 100)) > 2 {
		t.Errorf("the bases are %v and %v, and the middle is %v", one, other, middle)
	}
	wantAbout(t, "yaw", one.Yaw, 90*geom.Degree, 0.001)
}

func TestBasesAvoidAStartThatIsShutIn(t *testing.T) {
	outside := "[[entity]]\nclass = 'player'\nat = [100, 0, 0]\n"
	a := inMode(t, ModeRules{Versus: true, Teams: teamsOf(2)}, yard(4)+"[[entity]]\nclass = 'player'\nat = [0, 0, 0]\n"+outside)
	if gap := a.Base(1).At.Dist(a.Base(2).At); gap < 30 {
		t.Errorf("the bases are %g m apart", gap)
	}
}

func TestATeamSpawnsElsewhereWhileAnOpponentIsAtItsBase(t *testing.T) {
	a := inMode(t, ModeRules{Versus: true, Teams: teamsOf(2)}, yard(20))
	victim := a.Join()
	camper := a.exposed(a.Base(1).At.Add(geom.V(2, 0, 0)))
	a.Respawn(victim)
	if gap := Places.Get(a, victim).At.Dist(Places.Get(a, camper).At); gap < safeSpawnDistance {
		t.Errorf("they respawned %g m from an opponent", gap)
	}
}

func TestAMistakeInAModeIsNamed(t *testing.T) {
	for want, mode := range map[string]ModeRules{
		"lower-case":      {Name: "King of the hill"},
		"another mode":    {Name: "coop"},
		"from 2 to 8":     {Name: "a", Teams: teamsOf(1)},
		"opaque colour":   {Name: "a", Teams: []TeamInfo{{Name: "Red", Colour: 0xff0000}, {Name: "Green", Colour: 0x00ff00}}},
		"room for 3":      {Name: "a", Columns: make([]Column, 4)},
		"Title and a":     {Name: "a", Columns: make([]Column, 1)},
		"not be negative": {Name: "a", Goal: -1},
	} {
		r := NewRules()
		r.AddMode(mode)
		if r.err == nil || !strings.Contains(r.err.Error(), want) || !strings.Contains(r.err.Error(), mode.Name) {
			t.Errorf("got %v, want %q", r.err, want)
		}
	}
}

func TestAtTheTimeLimitTheLeaderWinsATieIsDrawnAndAlliesHaveLasted(t *testing.T) {
	for _, c := range []struct {
		teams, lead int
		want        Outcome
	}{{2, 1, Won}, {2, -1, Lost}, {2, 0, Drawn}, {0, 0, Won}} {
		a := inMode(t, ModeRules{Teams: teamsOf(c.teams), Goal: 9, TimeLimit: func(State) int { return 1 }}, "")
		player := a.Join()
		a.AddTeamScore(1, int32(c.lead))
		a.run(61, Command{})
		if got := OutcomeFor(a, player); got != c.want || a.Match().Ended != Ticks(60) {
			t.Errorf("%+v: the outcome is %d, at tick %d", c, got, a.Match().Ended)
		}
	}
}

func TestOnALongMapTheBasesAreAShortRunApartAndEitherTeamMayGetEither(t *testing.T) {
	a := inMode(t, ModeRules{Versus: true, Teams: teamsOf(2)}, box(-4, 0, 0, 1, 4, 400)+box(4, 0, 0, 1, 4, 400))
	northern := map[bool]int{}
	for range 16 {
		a.setMode(a.Match().Mode, 0)
		one, other := a.Base(1).At, a.Base(2).At
		northern[one.Z < other.Z]++
		if gap := one.Dist(other); gap < 80 || gap > 91 {
			t.Fatalf("the bases are %g m apart", gap)
		}
	}
	if len(northern) != 2 {
		t.Errorf("the first team is the northern one: %v", northern)
	}
}
