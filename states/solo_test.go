package states

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/plugins"
	"github.com/flinch-game/flinch/sim"
)

const (
	shortStory = "chapter = [{map = 'school', idea = 'Learn to move.', lesson = true}, {map = 'dock', idea = 'Take cover.'}]\nendless = {map = 'pit'}"
	raft       = "box = [{at = [0, -1, 0], size = [4, 1, 4], material = 'chrome'}]\nentity = [{class = 'player', at = [0, 0, 0]}]\n"
)

// campaignRig is a rig at the start screen of a short campaign, whose matches go as the test says.
type campaignRig struct {
	*rig
	file    string
	outcome sim.Outcome
	wave    int32
	last    int32 // wave
	score   sim.Score
}

func newCampaignRig(t *testing.T) *campaignRig {
	t.Helper()
	mod := t.TempDir()
	for name, text := range map[string]string{
		"campaign.toml": shortStory, "maps/pit.toml": raft, "maps/ambush.toml": ground + rifleman, "maps/broken.toml": "box = ",
		"maps/school.toml": "title = 'The school'\n" + raft, "maps/dock.toml": "title = 'The dock'\n" + raft,
	} {
		path := filepath.Join(mod, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	j := &campaignRig{file: filepath.Join(t.TempDir(), "progress.toml")}
	j.rig = newModdedRig(t, raft, []string{mod}, plugins.Plugin{Name: "fate", Simulate: func(rules *sim.Rules) error {
		rules.StageName = "wave"
		rules.AddJudge(j.decide)
		return nil
	}})
	var err error
	j.game.Campaign, err = campaign.Load(j.Host.Content, j.Host.Plugins)
	j.must(err)
	j.reopen()
	return j
}

func (j *campaignRig) decide(w *sim.World, _ sim.Outcome) sim.Outcome {
	w.SetStage(j.wave)
	w.SetLastStage(j.last)
	for _, player := range sim.Players.All(w) {
		player.Score = j.score
	}
	return j.outcome
}

// reopen restarts the game at its start screen, so that it knows only what was saved.
func (j *campaignRig) reopen() {
	var err error
	j.game.Close()
	j.game.Progress, err = campaign.LoadProgress(j.file)
	j.must(err)
	j.game.start()
	j.run(0)
}

// choose presses a control, and lets any map load.
func (j *campaignRig) choose(control string) {
	j.tap(control)
	j.run(0)
}

func (j *campaignRig) end(how sim.Outcome, kills int32) {
	j.t.Helper()
	j.outcome = how
	j.score.Kills = kills
	j.score.Points = 100 * kills
	for range 8 {
		j.frame(0.2)
	}
	j.outcome = sim.Undecided
}

func (j *campaignRig) expectPlay(on string) {
	j.t.Helper()
	if j.state() != "play" || j.Map.Name != on {
		j.t.Fatalf("the state is %s on %s, want play on %s", j.state(), j.Map.Name, on)
	}
}

func TestOneButtonGoesThroughTheCampaignToTheFinaleAndOnToEndless(t *testing.T) {
	j := newCampaignRig(t)
	j.tap("PadA")
	j.game.loading.draw(&j.Scene.Canvas)
	j.expectText("Loading", "The school")
	j.run(0)
	j.expectPlay("school")
	j.expectText("CHAPTER 1 OF 2", "Learn to move.")
	j.end(sim.Won, 1)
	j.expectText("NEW BEST", "200", "Next: The dock")
	j.choose("PadA")
	j.expectPlay("dock")
	j.end(sim.Won, 6)
	j.choose("PadA")
	j.expectText("THE END", "1,400")
	j.choose("PadA")
	j.expectPlay("pit")
	j.reopen()
	j.expectText("Begin the campaign again")
}

func TestAChaptersTitleFadesAway(t *testing.T) {
	j := newCampaignRig(t)
	j.choose("Enter")
	for range 22 {
		j.frame(0.25)
	}
	if _, shown := j.find("The school"); shown {
		t.Error("the title stays")
	}
}

func TestRobotsWaitWhileThePlayerReadsTheTitle(t *testing.T) {
	for control, frames := range map[string]int{"W": 1, "PadRT": 1, "": 4 * maxCardWait} {
		j := newCampaignRig(t)
		j.click("Chapters", "ambush")
		j.run(0)
		began := j.Match.Now.Tick()
		j.frame(0.25)
		j.expectText("to begin")
		if j.Match.Now.Tick() != began {
			t.Fatal("the match does not wait")
		}
		if control != "" {
			j.tap(control)
		}
		for range frames {
			j.frame(0.25)
		}
		if j.Match.Now.Tick() == began {
			t.Errorf("%q does not begin the match", control)
		}
	}
}

func TestSkippingTheLastChapterAfterAFewDeathsShowsTheFinale(t *testing.T) {
	j := newCampaignRig(t)
	j.choose("Enter")
	j.end(sim.Won, 1)
	for range deathsBeforeHelp {
		j.choose("Enter")
		j.end(sim.Lost, 0)
	}
	j.click("Skip this chapter")
	j.expectText("THE END", "200")
}

func TestAWinIsSavedEvenIfThePlayerLeavesBeforeItIsShown(t *testing.T) {
	j := newCampaignRig(t)
	j.choose("Enter")
	j.outcome = sim.Won
	j.run(0.05)
	j.outcome = sim.Undecided
	if saved, _ := campaign.LoadProgress(j.file); saved.Status("school") != campaign.Finished {
		t.Error("the chapter is not saved")
	}
	j.reopen()
	j.expectText("Continue: The dock")
}

func TestTheLessonCanBeSkippedAndReplayedWhereOnlyABetterScoreIsABest(t *testing.T) {
	j := newCampaignRig(t)
	j.choose("Enter")
	j.tap("Escape")
	j.click("Skip the lesson")
	j.run(0)
	j.expectPlay("dock")
	j.reopen()
	j.click("Chapters")
	j.expectText("Skipped")
	j.click("The school")
	j.run(0)
	j.end(sim.Won, 2)
	j.click("Play again")
	j.end(sim.Won, 1)
	if _, shown := j.find("NEW BEST"); shown {
		t.Error("a worse score is called the best")
	}
	j.expectText("Your best on normal is 400 points.")
	j.click("Start screen", "Chapters")
	j.expectText("Finished", "Best: 400")
}

func TestAFewDeathsBringTheOfferOfAnEasierDifficulty(t *testing.T) {
	j := newCampaignRig(t)
	for range deathsBeforeHelp {
		if _, shown := j.find("easy"); shown {
			t.Fatal("the offer comes too soon")
		}
		j.choose("Enter")
		j.end(sim.Lost, 0)
	}
	j.click("Try it on easy")
	j.expectPlay("school")
	if j.Match.Now.Match().Difficulty != sim.Easy {
		t.Errorf("got %+v", j.Match.Now.Match())
	}
}

func TestEndlessKeepsTheWaveAndStreakOfARunThatWasLeft(t *testing.T) {
	j := newCampaignRig(t)
	j.click("Endless")
	j.wave = 4
	j.score.LongestStreak = 11
	j.run(0.1)
	j.tap("Escape")
	j.click("Restart")
	j.wave = 2
	j.score.LongestStreak = 3
	j.end(sim.Lost, 1)
	j.expectText("WAVE", "STREAK", "Your best on normal is wave 4", "longest streak is 11")
}

func TestTheScreensCallAStageWhatThePluginDoes(t *testing.T) {
	j := newCampaignRig(t)
	j.Host.Rules.StageName = "lap"
	j.game.playMap("pit")
	j.run(0)
	j.wave = 4
	j.end(sim.Lost, 0)
	j.expectText("LAP")
	if got := j.game.formatBest(campaign.Score{Stage: 4}); got != "Best: lap 4" {
		t.Errorf("the list of maps says %q", got)
	}
}

func TestWavesThatHaveALastAreLostAsAnyMapIs(t *testing.T) {
	j := newCampaignRig(t)
	j.click("Endless")
	j.wave = 2
	j.last = 5
	j.score.Kills = 3
	j.end(sim.Lost, 1)
	j.expectText("You died")
	if j.game.Progress.Best(j.MapName, "normal") != (campaign.Score{}) {
		t.Error("a defeat was kept as a best")
	}
}

func TestABrokenMapIsReportedAndThePlayerStaysInTheMenu(t *testing.T) {
	j := newCampaignRig(t)
	j.click("Chapters", "broken")
	j.run(0)
	if j.state() != "start" || !slices.ContainsFunc(j.warnings, func(c string) bool { return strings.Contains(c, "broken.toml:1") }) {
		t.Errorf("the state is %s, after %q", j.state(), j.warnings)
	}
	j.warnings = nil
}
