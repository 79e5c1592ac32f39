package states

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/leaderboard"
	"github.com/flinch-game/flinch/internal/client/party"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

// rideRig is a rig at the start screen, with two rides and a short campaign, whose matches go as the test says.
type rideRig struct {
	*rig
	boardFile string
	now       time.Time

	outcome sim.Outcome
	points  int32
	damage  float32 // to the player, in each tick

	face      bool // whether one is in front of the camera
	recentred int
}

// fakeHead is head tracking that says only whether there is a face.
type fakeHead struct {
	plugins.HeadTracking
	rig *rideRig
}

func (h fakeHead) Head() plugins.Head { return plugins.Head{Tracked: h.rig.face} }
func (fakeHead) OfferCalibration()    {}

func newRideRig(t *testing.T) *rideRig {
	t.Helper()
	mod := t.TempDir()
	for name, text := range map[string]string{
		"campaign.toml": shortStory, "maps/pit.toml": raft, "maps/school.toml": raft, "maps/dock.toml": "title = 'The dock'\n" + raft,
		"maps/quay.toml":  "kind = 'ride'\norder = 1\ntitle = 'The quay'\n" + raft,
		"maps/metro.toml": "kind = 'ride'\norder = 2\ntitle = 'The metro'\n" + raft,
	} {
		path := filepath.Join(mod, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	r := &rideRig{boardFile: filepath.Join(t.TempDir(), "leaderboard.toml"), now: time.Date(2026, 1, 31, 12, 0, 0, 0, time.UTC)}
	r.rig = newModdedRig(t, raft, []string{mod}, plugins.Plugin{
		Name: "rails", MapKinds: []maps.Kind{maps.Ride}, Actions: []plugins.Action{{Name: "recentre"}},
		Provides: []plugins.Offer{plugins.Provide[plugins.HeadTracking](fakeHead{rig: r})},
		Simulate: func(rules *sim.Rules) error {
			rules.AddJudge(r.decide)
			rules.AddSystem(r.hurt)
			return nil
		},
		Draw: func(f *plugins.Frame) {
			if f.Pressed("recentre") {
				r.recentred++
			}
		},
	})
	var err error
	r.game.Campaign, err = campaign.Load(r.Host.Content, r.Host.Plugins)
	r.must(err)
	r.game.Now = func() time.Time { return r.now }
	r.Seed = nil
	r.reopen()
	return r
}

func (r *rideRig) hurt(w *sim.World) {
	for e, player := range sim.Players.All(w) {
		player.Score.Points = r.points
		if r.damage > 0 {
			w.Hurt(sim.Hit{Target: e, Damage: r.damage})
		}
	}
}

func (r *rideRig) decide(_ *sim.World, verdict sim.Outcome) sim.Outcome {
	return max(verdict, r.outcome)
}

// reopen goes to the start screen, with only the scores that were saved.
func (r *rideRig) reopen() {
	var err error
	r.game.Board, err = leaderboard.Load(r.boardFile)
	r.must(err)
	r.game.start()
	r.run(0)
}

// until plays in long frames until something is on the screen.
func (r *rideRig) until(text string) {
	r.t.Helper()
	for range 1000 {
		r.frame(0.1)
		if _, shown := r.find(text); shown {
			return
		}
	}
	r.expectText(text)
}

func (r *rideRig) finish(how sim.Outcome, points int32) {
	r.t.Helper()
	r.outcome, r.points = how, points
	r.until("Start screen")
	r.outcome, r.points = sim.Undecided, 0
}

func (r *rideRig) typeName(name string) {
	r.t.Helper()
	r.click("Type a name")
	r.Devices.Typed = name
	r.run(0)
	r.tap("Enter")
}

func TestOneButtonGoesThroughTheRidesAndOnToTheCampaign(t *testing.T) {
	r := newRideRig(t)
	r.game.Progress.Pass("school", campaign.Finished) // as a player of the release has
	r.reopen()
	r.expectText("Ride: The quay", "All rides", "Daily ride", "Party", "Continue: The dock", "More", "Settings", "Quit")
	for _, step := range []struct{ mapName, next string }{{"quay", "Next: The metro"}, {"metro", "Continue: The dock"}} {
		r.tap("Enter")
		if r.state() != "play" || r.Map.Name != step.mapName {
			t.Fatalf("the state is %s on %s, want play on %s", r.state(), r.Map.Name, step.mapName)
		}
		r.finish(sim.Won, 1200)
		r.expectText("Ride complete", step.next)
	}
	r.click("Start screen", "All rides")
	r.expectText("The quay", "The metro", "Best: 1,200")
	r.click("Back", "More", chaptersTitle)
	if _, listed := r.find("The quay"); listed {
		t.Error("a ride is listed among the chapters")
	}
}

func TestRidesAreNotOfferedWithoutAPluginThatPlaysThem(t *testing.T) {
	r := newRideRig(t)
	for i := range r.Host.Plugins {
		r.Host.Plugins[i].MapKinds = nil
	}
	r.reopen()
	for _, page := range [][]string{nil, {chaptersTitle}, {"Back", "Multiplayer", "Host", "Map"}} {
		r.click(page...)
		for _, text := range []string{"The quay", "Daily ride", "Party"} {
			if _, offered := r.find(text); offered {
				t.Errorf("%q is offered under %v", text, page)
			}
		}
		if slices.Contains(page, chaptersTitle) {
			r.tap("Up") // The end of the list comes into view.
		}
	}
}

func TestTheDailyRideHasOneSeedAndItsOwnBestForTheDay(t *testing.T) {
	r := newRideRig(t)
	r.Settings.Difficulty = "easy"
	daily, _ := campaign.DailyAt(r.now, r.Host.Content, r.Host.Plugins)
	r.click("Daily ride")
	r.finish(sim.Lost, 700)
	r.now = r.now.Add(13 * time.Hour) // A session keeps its date past midnight.
	r.click("Try again")
	if r.Map.Name != daily.Ride.Name || r.Match.Seed != daily.Seed || r.Match.Now.Match().Difficulty != sim.Normal {
		t.Fatalf("got %s with seed %d on %d, want %+v on normal", r.Map.Name, r.Match.Seed, r.Match.Now.Match().Difficulty, daily)
	}
	r.finish(sim.Won, 500)
	r.expectText("DAILY RIDE, 2026-01-31", "Your best of today is 700.")

	r.reopen()
	if _, shown := r.find("Best: "); shown {
		t.Error("yesterday's best is shown")
	}
	r.now = r.now.Add(-13 * time.Hour)
	r.run(0)
	r.expectText("Best: 700")
	r.tap("Enter")
	if r.Match.Seed == daily.Seed || r.Match.Now.Match().Difficulty != sim.Easy {
		t.Error("the day's seed or difficulty outlasted the daily ride")
	}
}

func TestAPartyTakesTimedTurnsOnOneSeedAndSavesOnlyItsOwnTable(t *testing.T) {
	const name = "%d Зоя 小明"
	r := newRideRig(t)
	r.click("Party", "Player 1")
	r.typeName(" otter ")
	r.expectText("Another player has that name.")
	r.tap("Escape")
	r.typeName(name)
	r.click("Add a player", "Lynx", "Start")

	r.points = 300
	r.expectText("TURN 1 OF 3", "Player 1: %d")
	seed := r.Match.Seed
	r.until(name + ": 300 points")
	if r.Match.Now.Tick() != sim.Ticks(party.TurnSeconds) {
		t.Errorf("the turn lasted %d ticks", r.Match.Now.Tick())
	}

	r.points, r.damage = 900, 1000
	r.until("TURN 2 OF 3")
	r.until("Knocked out")
	if ended := r.Match.Now.Match().Ended.Seconds(); r.Match.Seed != seed || ended < party.GraceSeconds || ended > party.GraceSeconds+0.1 {
		t.Errorf("the turn had seed %d after %d, and ended after %g s", r.Match.Seed, seed, ended)
	}

	r.points, r.damage, r.outcome = 100, 0, sim.Won
	r.until("Otter wins")
	r.expectText("900", "300", "100", "Another round")
	if best := r.game.Progress.Best("quay", "normal"); best.Points != 0 {
		t.Errorf("the ride's own best has become %+v", best)
	}

	r.outcome = sim.Undecided
	r.reopen()
	r.click("Party", "Best turns")
	r.expectText(name, "Otter", "Lynx", "900", "2026-01-31")
}

func TestATurnWaitsForTheNextFaceAndRecentresOnIt(t *testing.T) {
	r := newRideRig(t)
	r.face = true
	r.click("Party", "Start")
	r.face = false
	r.until("Waiting for a face")
	for range 50 {
		r.frame(0.2)
	}
	if r.state() != "next_up" || r.recentred != 0 || r.Match.Now.Tick() != 0 {
		t.Fatalf("without a face, the state is %s at tick %d, after %d recentrings", r.state(), r.Match.Now.Tick(), r.recentred)
	}
	r.face = true
	r.until("60 s")
	if r.recentred != 1 {
		t.Errorf("the head was recentred %d times", r.recentred)
	}

	r.face = false
	r.tap("Escape")
	r.click("Restart this turn")
	r.tap("Enter") // Someone plays with the keys.
	r.until("60 s")
}

func TestUpDownAndConfirmAloneCanFillAParty(t *testing.T) {
	r := newRideRig(t)
	r.click("Party")
	for players := party.MinPlayers; players < party.MaxPlayers; players++ {
		if players == party.MinPlayers {
			r.tap("PadDown", "PadDown")
		}
		r.tap("PadDown", "PadA", "PadDown", "PadDown", "PadA")
	}
	if names := strings.Join(r.game.partyPlan.names, " "); names != "Fox Otter Heron Lynx Gecko Wren Panda Orca" {
		t.Errorf("the players are %s", names)
	}
}

func TestAScoreFromASlowedGameSaysSoWhereverItIsShown(t *testing.T) {
	r := newRideRig(t)
	r.click("Daily ride")
	r.Settings.GameSpeed = 0.7
	r.run(0.1)
	r.Settings.GameSpeed = 1 // Part of a match is enough.
	r.finish(sim.Won, 700)
	r.expectText("AT 70% SPEED")
	r.reopen()
	r.expectText("Best: 700 at 70%")
	r.click("All rides")
	r.expectText("Best: 700 at 70%")

	r.click("Back", "Daily ride")
	r.finish(sim.Won, 900)
	r.expectText("Your best of today was 700 at 70% speed.")
	r.reopen()
	r.click("All rides")
	if _, marked := r.find("at 70%"); marked {
		t.Error("a best at full speed has kept the mark of the one that it beat")
	}

	r.Settings.GameSpeed = 0.5
	r.click("Back", "Party", "Start")
	r.points, r.outcome = 100, sim.Won
	r.until("Another round")
	r.expectText("at 50% speed")
	r.outcome = sim.Undecided
	r.reopen()
	r.click("Party", "Best turns")
	r.expectText("2026-01-31 at 50%")
}
