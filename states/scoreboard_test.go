package states

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/assets/colour"
	"github.com/flinch-game/flinch/geom"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/internal/net/server"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/plugins/objectives"
	"github.com/flinch-game/flinch/plugins/plugintest"
	"github.com/flinch-game/flinch/scene"
	"github.com/flinch-game/flinch/sim"
)

// firstAddedMode is the mode that the first plugin to add one gets.
const firstAddedMode = sim.Deathmatch + 1

// teamMode returns a plugin with a mode of some teams, and three columns of its own.
func teamMode(teams ...string) plugins.Plugin {
	mode := sim.ModeRules{Name: "sides", Title: "Sides", About: "Pick a side.", Versus: true, FriendlyFire: true}
	for _, name := range teams {
		mode.Teams = append(mode.Teams, sim.TeamInfo{Name: name, Colour: colour.Gold})
	}
	for _, title := range []string{"Flags taken home", "Flags returned", "Seconds carried"} {
		mode.Columns = append(mode.Columns, sim.Column{Title: title, Value: func(*sim.Snapshot, sim.Entity) int32 { return 0 }})
	}
	return plugins.Plugin{Name: "sides", Simulate: func(r *sim.Rules) error {
		r.AddMode(mode)
		return nil
	}}
}

func TestEachViewerIsToldTheTruthAboutTheEnd(t *testing.T) {
	end := func(mode sim.Mode, verdict sim.Outcome, winner func(*plugintest.Match) sim.Side) string {
		judge := plugins.Plugin{Name: "judge", Simulate: func(r *sim.Rules) error {
			r.AddJudge(func(*sim.World, sim.Outcome) sim.Outcome { return verdict })
			return nil
		}}
		m := plugintest.New(t, "", teamMode("Blue", "Gold"), judge)
		m.SetMode(mode, 0)
		bo := m.Join()
		if winner != nil {
			m.EndMatch(winner(m))
		}
		m.Run(0)
		var told []string
		for _, viewer := range []sim.Entity{m.Player, bo, 0} {
			r := resultFor(&m.Snapshot, viewer, map[sim.Entity]string{m.Player: "Ada", bo: "Bo"})
			told = append(told, r.Outcome+": "+r.Text)
		}
		return strings.Join(told, ", ")
	}
	adas := func(m *plugintest.Match) sim.Side { return sim.SideOf(m, m.Player) }
	nobody := func(*plugintest.Match) sim.Side { return sim.Side{} }
	for want, got := range map[string]string{
		"won: Your team wins, lost: Blue wins, watched: Blue wins":                     end(firstAddedMode, sim.Undecided, adas),
		"won: You win, lost: Ada wins, watched: Ada wins":                              end(sim.Deathmatch, sim.Undecided, adas),
		"drawn: It is a draw, drawn: It is a draw, watched: It is a draw":              end(firstAddedMode, sim.Undecided, nobody),
		"won: All clear, won: All clear, watched: All clear":                           end(sim.Coop, sim.Won, nil),
		"lost: The round is lost, lost: The round is lost, watched: The round is lost": end(sim.Coop, sim.Lost, nil),
	} {
		if got != want {
			t.Errorf("they are told\n%s, not\n%s", got, want)
		}
	}
}

func TestAWinnerWhoHasLeftIsStillNamed(t *testing.T) {
	p := newOnlineRig(t, server.Config{Mode: sim.Deathmatch})
	ada, bo := p.join("Ada"), p.join("Bo")
	winner := sim.Side{Player: ada.Player()}
	p.await("Bo to know Ada", func() bool { return bo.Online.Name(winner.Player) != "" })
	ada.game.start()
	p.await("Ada to leave", func() bool { return len(bo.Online.Members) == 1 })
	p.World().EndMatch(winner)
	p.awaitText(bo, "Ada wins")
}

func TestNoticesGoUnderAModesHeaderAndAnAllysKillIsNoBoast(t *testing.T) {
	p := newOnlineRigOn(t, server.Config{Mode: firstAddedMode}, smallGround, teamMode("Blue", "Gold"))
	ada := p.join("Ada", teamMode("Blue", "Gold"), objectives.Plugin())
	p.awaitText(ada, "Pick a side.")
	notice, _ := ada.find("Pick a side.")
	if banner, shown := ada.find("Your team is Blue"); !shown || notice.Y < banner.Y+24 {
		t.Errorf("the notice is at %v, and the banner at %v", notice, banner)
	}
	bo := p.join("Bo", teamMode("Blue", "Gold"))
	sim.Players.Get(p.World(), bo.Player()).Team = 1
	p.kill(bo, ada)
	p.awaitText(ada, "You killed your ally Bo")
	p.awaitText(bo, "Your ally Ada got you")
}

func TestEightTeamsAndSixColumnsFitTheBoardInOrder(t *testing.T) {
	m := plugintest.New(t, "", teamMode(strings.Fields("t1 t2 t3 t4 t5 t6 t7 t8")...))
	m.SetMode(firstAddedMode, 0)
	m.AddTeamScore(5, 77)
	var members []protocol.Member
	for i := range 64 {
		columns := [sim.MaxColumns]int32{int32(i), -2_000_000_000, 3, 4, 5, 6}
		members = append(members, protocol.Member{Seat: i, Name: fmt.Sprint(i, "_", strings.Repeat("W", 20)), Player: uint64(i + 1), Team: sim.Team(i%8 + 1), Bot: i > 3, Columns: columns})
	}
	var s scoreboard
	var frame scene.Scene
	frame.Begin(960, 600)
	s.update(members, 3, &m.Snapshot)
	s.draw(&frame.Canvas, "Yard", "")

	var order []string
	var taken []scene.Rect
	bots := 0
	for _, mark := range frame.Canvas.Marks {
		box := mark.Bounds()
		crosses := func(r scene.Rect) bool {
			return box.X < r.X+r.W && r.X < box.X+box.W && box.Y < r.Y+r.H && r.Y < box.Y+box.H
		}
		if box.X < 0 || box.X+box.W > 960 || box.Y+box.H > 600 || mark.Text != "" && slices.ContainsFunc(taken, crosses) {
			t.Errorf("%q at %v is off the screen or crosses another text", mark.Text, box)
		}
		if mark.Text != "" {
			taken = append(taken, box)
		}
		if seat, _, isName := strings.Cut(mark.Text, "_"); isName || mark.Style.Font == teamStyle.Font && mark.Style.Size == teamStyle.Size {
			order = append(order, seat)
		}
		if mark.Text == "BOT" {
			bots++
		}
	}
	const want = "T5 77 60 T1 0 56 T2 0 57 T3 0 58 T4 0 59 3 T6 0 61 T7 0 62 T8 0"
	if got := strings.Join(order, " "); got != want || bots != 7 {
		t.Errorf("the rows are\n%s, not\n%s, with %d bots", got, want, bots)
	}
}

func TestPlayersWhoAreLevelInAModesColumnAreRankedByKillsAndThenByFewestDeaths(t *testing.T) {
	board := scoreboard{mode: &sim.ModeRules{Columns: make([]sim.Column, 4)}}
	want := []protocol.Member{
		{Seat: 3, Columns: [sim.MaxColumns]int32{1, 0, 9}},
		{Seat: 2, Columns: [sim.MaxColumns]int32{0, 5, 2}},
		{Seat: 1, Columns: [sim.MaxColumns]int32{0, 5, 3}},
		{Seat: 0},
	}
	players := slices.Clone(want)
	slices.Reverse(players)
	board.rank(players)
	if !slices.Equal(players, want) {
		t.Errorf("the order is %v", players)
	}
}

func TestAimAssistSlowsTheStickOverAnOpponentAndNotOverAnAlly(t *testing.T) {
	turned := func(team sim.Team) float32 {
		p := newOnlineRigOn(t, server.Config{Mode: firstAddedMode}, smallGround, teamMode("Blue", "Gold"))
		ada := p.join("Ada", teamMode("Blue", "Gold"))
		w := p.World()
		other := w.Join()
		sim.Players.Get(w, other).Team = team
		own := sim.Places.Get(w, ada.Player())
		own.At = geom.Heading(own.Yaw, 0).Scale(-3)
		sim.Places.Get(w, other).At = own.At.Scale(-1)
		p.pass(0.5)
		before := ada.Scene.Camera.Pose.Turn.Forward()
		ada.set("PadRightStickLeft", 0.6)
		ada.run(0.1)
		return ada.Scene.Camera.Pose.Turn.Forward().Dist(before)
	}
	if free, assisted := turned(1), turned(2); assisted <= 0 || assisted > 0.9*free {
		t.Errorf("the stick turned %v over an opponent, and %v over an ally", assisted, free)
	}
}
