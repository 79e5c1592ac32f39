package server

import (
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/base/privileged"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/internal/net/protocol"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

func (p *peer) expectResult(result, logged string) {
	p.rig.t.Helper()
	p.expectChat(": " + result + ". The next round begins in 10 seconds.")
	if !strings.Contains(p.rig.lines.String(), `msg=decided result="`+result+`" winner=`+logged+" ") {
		p.rig.t.Errorf("the log is:\n%s", &p.rig.lines)
	}
}

func TestTheChatAndTheLogSayHowARoundHasEnded(t *testing.T) {
	judging := func(verdict sim.Outcome) plugins.Plugin {
		return plugins.Plugin{Name: "judge", Simulate: func(r *sim.Rules) error {
			r.AddJudge(func(*sim.World, sim.Outcome) sim.Outcome { return verdict })
			return nil
		}}
	}
	ending := func(winner sim.Side) plugins.Plugin {
		return withMode(sim.ModeRules{Teams: twoTeams, Tick: func(w *sim.World) { w.EndMatch(winner) }})
	}
	for _, c := range []struct {
		mode           sim.Mode
		plugin         plugins.Plugin
		result, winner string
	}{
		{sim.Coop, judging(sim.Won), "The round is won", `""`},
		{sim.Coop, judging(sim.Lost), "The round is lost", `""`},
		{firstPluginMode, ending(sim.Side{}), "The round is drawn", `""`},
		{firstPluginMode, ending(sim.Side{Team: 2}), "Gold wins", "Gold"},
	} {
		r := newRig(t, Config{Mode: c.mode}, c.plugin)
		al := r.join("Al")
		r.steps(1)
		al.expectResult(c.result, c.winner)
	}
}

func TestAWinnerWhoHasLeftIsStillNamed(t *testing.T) {
	r := newRig(t, Config{Mode: sim.Deathmatch})
	al, bo := r.join("Al"), r.join("Bo")
	winner := bo.record().player()
	bo.leaveAndWait()
	r.join("Cy")
	r.World().EndMatch(sim.Side{Player: winner})
	r.steps(1)
	al.expectResult("Bo wins", "Bo")
}

func TestTheResultComesAfterTheFinalScoresHoweverBusyTheServerIs(t *testing.T) {
	r := newRig(t, Config{Mode: sim.Deathmatch, Goal: 1})
	al, bo := r.join("Al"), r.join("Bo")
	r.steps(100)
	r.broadcasts.nextScores = r.now + 1e9
	r.broadcasts.nextMembers = r.now + 1e9
	al.kill(bo)
	for r.broadcasts.queueChat("", "Noise") {
	}
	r.steps(1)
	bo.expectResult("Al wins", "Al")
	if bo.members[0].Columns[0] != 1 || bo.self().Columns[1] != 1 {
		t.Errorf("the roster is %v", bo.members)
	}
}

func TestWhenTimeIsUpTheLeaderWins(t *testing.T) {
	r := newRig(t, Config{Mode: sim.Deathmatch})
	al, bo := r.join("Al"), r.join("Bo")
	r.steps(100)
	bo.kill(al)
	r.steps(1)
	privileged.Of(&r.World().Snapshot).SetTick(maxRoundTicks - 1)
	r.steps(1)
	al.expectResult("Bo wins", "Bo")
}

func TestTheRosterHasTheModesColumnsWhichASpectatorKeeps(t *testing.T) {
	ticks := sim.Column{Title: "Ticks", Value: func(s *sim.Snapshot, _ sim.Entity) int32 { return -int32(s.Tick()) }}
	r := newRig(t, Config{Mode: firstPluginMode}, withMode(sim.ModeRules{Teams: twoTeams, Columns: []sim.Column{ticks}}))
	al, bo := r.join("Al"), r.join("Bo")
	r.steps(5)
	bo.send(protocol.Message{Watch: new(true)})
	bo.await("its wish is heard", func() bool { return bo.record().wantsToSpectate })
	r.steps(5)
	al.awaitRoster()
	if player, spectator := al.members[0], al.members[1]; player.Team != 1 || player.Columns[0] != -10 || spectator.Team != 0 || spectator.Columns[0] != -5 {
		t.Errorf("the roster is %v", al.members)
	}
}

func TestCoopPlayersOnAMapWithoutEnemiesAreToldSo(t *testing.T) {
	for _, hasEnemy := range []bool{false, true} {
		r := newRig(t, Config{})
		al := r.join("Al")
		if hasEnemy {
			sim.Enemies.Set(r.World(), r.World().Spawn(), sim.Enemy{})
		}
		r.steps(enemiesDueBy)
		r.join("Bo")
		al.expectChat(": Bo joined")
		if told := strings.Contains(strings.Join(al.chat, ""), "No enemies"); told == hasEnemy {
			t.Errorf("the chat is %v", al.chat)
		}
	}
}

func TestAnEliminatedPlayerStaysDeadEvenAfterSpectatingUntilTheModeRelents(t *testing.T) {
	lives := int32(1)
	isOut := func(s *sim.Snapshot, player sim.Entity) bool { return sim.Players.Get(s, player).Score.Deaths >= lives }
	var deathsAtSpawn int32
	noteDeaths := func(w *sim.World, player sim.Entity) sim.Team {
		deathsAtSpawn = sim.Players.Get(w, player).Score.Deaths
		return 0
	}
	r := newRig(t, Config{Mode: firstPluginMode}, withMode(sim.ModeRules{Teams: twoTeams, Assign: noteDeaths, Eliminated: isOut}))
	al, bo := r.join("Al"), r.join("Bo")
	r.steps(300)
	al.kill(bo)
	wantBo := func(when string, living bool) {
		t.Helper()
		if player := bo.record().player(); !r.World().Exists(player) || sim.Living(r.World(), player) != living {
			t.Fatalf("%s, Bo has the health %v", when, sim.Healths.Get(r.World(), player))
		}
	}
	r.steps(2 * int(match.RespawnAfter))
	wantBo("after the usual wait", false)

	bo.record().wantsToSpectate = true
	r.steps(1)
	bo.record().wantsToSpectate = false
	r.steps(2*int(match.RespawnAfter) + 2)
	wantBo("after spectating", false)
	if deathsAtSpawn != 1 {
		t.Errorf("as Bo came back, the mode saw %d deaths", deathsAtSpawn)
	}

	lives++
	r.steps(1)
	wantBo("with another life", true)
}
