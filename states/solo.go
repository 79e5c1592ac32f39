package states

import (
	"slices"
	"strings"

	"github.com/flinch-game/flinch/internal/client"
	"github.com/flinch-game/flinch/internal/client/campaign"
	"github.com/flinch-game/flinch/internal/client/menu"
	"github.com/flinch-game/flinch/internal/match"
	"github.com/flinch-game/flinch/maps"
	"github.com/flinch-game/flinch/sim"
)

const noChapter = -1

// soloSession is the player's tries at one map, in this process. It scores them, and saves the campaign's progress.
type soloSession struct {
	offline
	game   *Game
	client *client.Client

	chapter   int // or noChapter
	deaths    int
	strikeTip string    // about the last death; empty unless a strike caused it
	daily     *dailyRun // nil unless this is a daily ride

	recorded    *match.Match // the last match that was scored
	score, best campaign.Score
	ranked      bool   // whether the score was recorded, and so compared with the previous best
	passed      bool   // whether the match has finished the session's chapter
	excluded    string // why the score was kept out of every record, as a sentence; empty if it was not
}

// continueCampaign plays the chapter that is due.
func (g *Game) continueCampaign() { g.playMap(g.Campaign.Chapters[g.Progress.Due(g.Campaign)].Map) }

// playMap plays one of the content's maps, as a chapter if it is one. It offers to calibrate head tracking for a new
// player.
func (g *Game) playMap(name string) {
	introduction := g.cardFor(name)
	if g.changeMap(introduction, nil) {
		g.beginSolo(g.Campaign.Index(name), introduction)
		g.client.Host.HeadTracking.OfferCalibration()
	}
}

// playFreely plays the client's map, outside the campaign and with no introduction.
func (g *Game) playFreely() {
	if g.loadMatch(g.client.Play) {
		g.beginSolo(noChapter, card{})
	}
}

// beginSolo begins a session in the match that has just been loaded.
func (g *Game) beginSolo(chapter int, introduction card) {
	s := &soloSession{game: g, client: g.client, chapter: chapter}
	g.session = s
	s.enterPlay(introduction)
}

func (s *soloSession) close() { s.recordResult() }

// retry restarts the session's match.
func (s *soloSession) retry() {
	s.recordResult()
	if s.game.loadMatch(s.client.Play) {
		s.enterPlay(card{})
	}
}

// enterPlay hands the player the match that has just started.
func (s *soloSession) enterPlay(introduction card) {
	s.game.states = nil
	s.client.Input.Untoggle()
	s.reportChapter(campaign.Begun)
	underFire := sim.Enemies.Count(s.client.Match.Now) > 0 && s.client.Map.Kind != maps.Ride // A ride needs no hands to begin.
	s.game.Push(&play{session: s, card: introduction, waits: introduction.title != "" && underFire})
}

func (s *soloSession) reportChapter(status campaign.Status) {
	if i := s.chapter; i != noChapter {
		s.client.Report(campaign.Event{Map: s.game.Campaign.Chapters[i].Map, Number: i + 1, Status: status})
	}
}

// recordResult scores the match, once, and saves the progress. An endless match counts however it ends, and any other
// only if it is won.
func (s *soloSession) recordResult() {
	c := s.client
	if s.recorded == c.Match {
		return
	}
	m := c.Match.Now.Match()
	if m.Outcome == sim.Undecided && !m.Endless() {
		return
	}
	s.recorded = c.Match
	s.score = campaign.Rate(m, c.Match.Score(), c.Match.Now.Tick())
	s.score.Speed = c.SlowedTo()
	s.excluded = s.game.whyUnranked()
	s.best = s.game.Progress.Best(c.MapName, difficultyOf(m))
	if s.excluded == "" {
		s.score.Medal = s.thresholds(m).Earned(m, s.score)
		s.recordDaily()
	}
	if m.Outcome == sim.Lost {
		s.deaths++
		s.strikeTip = fatalStrikeTip(c.Match.Now, c.Match.Player) // The strike is gone by the time of the results.
	}
	counts := s.game.whyTampered() == "" && (m.Outcome == sim.Won || m.Endless())
	counts = counts && slices.Contains(maps.NamesIn(c.Host.Content), strings.ToLower(c.MapName))
	s.ranked = counts && s.excluded == ""
	s.passed = counts && m.Outcome == sim.Won && s.chapter != noChapter
	if s.ranked {
		s.game.Progress.Record(c.MapName, difficultyOf(m), s.score)
	}
	if s.passed {
		s.pass(campaign.Finished)
	} else if s.ranked {
		s.save()
	}
}

func difficultyOf(m sim.Match) string { return match.Difficulties[m.Difficulty-sim.Easy] }

// pass marks the session's chapter as finished or skipped.
func (s *soloSession) pass(how campaign.Status) {
	s.game.Progress.Pass(s.game.Campaign.Chapters[s.chapter].Map, how)
	s.save()
	s.reportChapter(how)
}

func (s *soloSession) save() {
	if err := s.game.Progress.Save(); err != nil {
		s.client.Warn(err)
	}
}

// nextMap returns the map of the next chapter or, after the last, of the first unfinished one. It returns "" at the end
// of the campaign.
func (s *soloSession) nextMap() string {
	next := s.chapter + 1
	if next == len(s.game.Campaign.Chapters) {
		next = s.game.Progress.Open(s.game.Campaign)
	}
	if next == noChapter {
		return ""
	}
	return s.game.Campaign.Chapters[next].Map
}

func (s *soloSession) skipItem() menu.Item {
	if s.game.Campaign.Chapters[s.chapter].Lesson {
		return menu.Item{Label: "Skip the lesson", Do: s.skip}
	}
	return menu.Item{Label: "Skip this chapter", Do: s.skip}
}

// skip skips the session's chapter.
func (s *soloSession) skip() {
	s.pass(campaign.Skipped)
	if next := s.nextMap(); next != "" {
		s.game.playMap(next)
	} else if screen := s.game.showStart(); screen != nil {
		screen.Show(s.game.withExitItems(screen, s.game.finalePage()))
	}
}
